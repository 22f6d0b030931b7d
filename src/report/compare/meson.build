report_sources += files(
  'tps-comparison-charts.c',
  'tps-comparison-rows.c',
  'tps-comparison-verdict.c',
  'tps-comparison-words.c',
  'tps-scenario-words.c',
)
