report_sources += files(
  'tps-plan-words.c',
)
