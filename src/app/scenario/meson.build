app_sources += files(
  'tps-advanced-rows.c',
  'tps-context-row.c',
  'tps-setting-row.c',
  'tps-sidebar.c',
)
