app_sources += files(
  'tps-command-box.c',
  'tps-filter-choices.c',
  'tps-form.c',
  'tps-open.c',
  'tps-pick-row.c',
  'tps-picker.c',
  'tps-progress.c',
  'tps-row-page.c',
  'tps-rows.c',
  'tps-save.c',
  'tps-tile.c',
  'tps-undo.c',
)
