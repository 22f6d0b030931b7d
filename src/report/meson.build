report_sources = files(
  'tps-column-table.c',
  'tps-columns.c',
  'tps-glossary.c',
  'tps-labels.c',
  'tps-own-run-text.c',
  'tps-quality-text.c',
  'tps-refresh-words.c',
  'tps-units.c',
)

report_folders = ['advice', 'charts', 'compare', 'cost', 'explain', 'pages', 'plan', 'purchase']
foreach folder : report_folders
  subdir(folder)
endforeach

report_needs = [advice_dep, system_dep, import_dep]

report_dep = declare_dependency(
  link_with: static_library(
    'tps-report',
    report_sources,
    include_directories: report_folders,
    dependencies: report_needs,
  ),
  include_directories: ['.', report_folders],
  dependencies: report_needs,
)
