report_sources += files(
  'tps-purchase-export.c',
  'tps-purchase-words.c',
)
