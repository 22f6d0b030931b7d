app_sources += files(
  'tps-cell.c',
  'tps-result-table.c',
  'tps-row-list.c',
  'tps-table-columns.c',
)
