app_sources += files(
  'tps-plan-dialog.c',
  'tps-plan-form.c',
  'tps-plan-row.c',
)
