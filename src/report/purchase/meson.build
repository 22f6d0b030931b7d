report_sources += files(
  'tps-purchase-brief.c',
  'tps-purchase-export.c',
  'tps-purchase-text.c',
  'tps-purchase-words.c',
  'tps-purchase-workbook.c',
)
