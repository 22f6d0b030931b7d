app_sources += files(
  'tps-cost-dialog.c',
  'tps-cost-fields.c',
)
