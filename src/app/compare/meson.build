app_sources += files(
  'tps-compare-actions.c',
  'tps-compare-grid.c',
  'tps-compare-job.c',
  'tps-compare-tile.c',
  'tps-compare-view.c',
  'tps-own-settings.c',
)
