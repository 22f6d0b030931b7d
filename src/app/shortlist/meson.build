app_sources += files(
  'tps-shortlist-actions.c',
  'tps-shortlist-row.c',
  'tps-shortlist-view.c',
)
