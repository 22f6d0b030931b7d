app_sources += files(
  'tps-bench-dialogs.c',
  'tps-computer-dialog.c',
  'tps-machine-dialog.c',
  'tps-memory-rows.c',
)
