app_sources += files(
  'tps-item-actions.c',
  'tps-list-actions.c',
  'tps-order-rows.c',
  'tps-shortlist-actions.c',
  'tps-shortlist-row.c',
  'tps-shortlist-view.c',
)
