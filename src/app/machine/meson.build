app_sources += files(
  'tps-bench-dialogs.c',
  'tps-machine-dialog.c',
)
