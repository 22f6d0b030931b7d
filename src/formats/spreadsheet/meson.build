formats_sources += files(
  'tps-cell-text.c',
  'tps-ods-reader.c',
  'tps-spreadsheet.c',
  'tps-xlsx-reader.c',
)
