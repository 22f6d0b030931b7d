formats_sources = files(
  'tps-csv.c',
  'tps-date-text.c',
  'tps-field-text.c',
  'tps-hub-name.c',
  'tps-json.c',
  'tps-llama-bench-cells.c',
  'tps-llama-bench-log.c',
  'tps-llama-bench-run.c',
  'tps-llama-bench.c',
  'tps-model-file.c',
  'tps-model-name.c',
  'tps-pci-name.c',
  'tps-scenario-keys.c',
  'tps-scenario-text.c',
  'tps-schema.c',
  'tps-sheet.c',
  'tps-table.c',
  'tps-xlsx-writer.c',
)

subdir('config')
subdir('gguf')
subdir('spreadsheet')

formats_includes = include_directories('.', 'config', 'gguf', 'spreadsheet')
formats_needs = [base_dep, engine_dep, json_dep, archive_dep, expat_dep]

formats_dep = declare_dependency(
  link_with: static_library('tps-formats', formats_sources, include_directories: formats_includes, dependencies: formats_needs),
  include_directories: formats_includes,
  dependencies: formats_needs,
)
