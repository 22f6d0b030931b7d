app_sources += files(
  'tps-price-forms.c',
  'tps-prices-dialogs.c',
  'tps-quote-actions.c',
  'tps-quote-dialog.c',
  'tps-quote-job.c',
  'tps-quote-lines-view.c',
  'tps-quote-options.c',
  'tps-quote-row.c',
)
