report_sources += files(
  'tps-advice-words.c',
  'tps-choice-words.c',
)
