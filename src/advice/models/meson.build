advice_sources += files(
  'tps-model-filter.c',
  'tps-model-rank.c',
  'tps-model-sweep.c',
  'tps-survey.c',
)
