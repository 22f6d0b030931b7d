app_sources += files(
  'tps-card-prices.c',
  'tps-price-forms.c',
  'tps-prices-dialogs.c',
  'tps-quote-actions.c',
  'tps-quote-dialog.c',
  'tps-quote-job.c',
  'tps-quote-lines-view.c',
  'tps-quote-options.c',
  'tps-quote-row.c',
  'tps-quote-rows.c',
  'tps-refresh-actions.c',
)
