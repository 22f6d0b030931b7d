app_sources += files(
  'tps-block-widgets.c',
  'tps-page-job.c',
  'tps-page-view.c',
)
