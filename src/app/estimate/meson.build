app_sources += files(
  'tps-estimate-dialog.c',
)
