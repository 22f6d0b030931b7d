app_sources += files(
  'tps-cards-filters.c',
  'tps-cards-view.c',
  'tps-value-chart-page.c',
)
