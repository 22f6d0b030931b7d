report_sources += files(
  'tps-cost-sheet.c',
  'tps-cost-words.c',
)
