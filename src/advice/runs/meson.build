advice_sources += files(
  'tps-bench-match.c',
  'tps-correction.c',
  'tps-own-run-check.c',
  'tps-own-runs.c',
)
