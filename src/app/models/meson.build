app_sources += files(
  'tps-model-browser.c',
  'tps-model-filters.c',
  'tps-model-tables.c',
  'tps-models-view.c',
)
