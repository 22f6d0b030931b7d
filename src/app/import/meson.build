app_sources += files(
  'tps-entry-forms.c',
  'tps-import-actions.c',
  'tps-import-outcome.c',
  'tps-installed-dialog.c',
)
