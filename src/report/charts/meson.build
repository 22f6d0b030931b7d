report_sources += files(
  'tps-chart.c',
  'tps-memory-chart.c',
)
