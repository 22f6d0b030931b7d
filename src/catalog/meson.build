records_lib = static_library(
  'tps-records',
  'tps-host-record.c',
  'tps-market-record.c',
  'tps-fit-records.c',
  'tps-measurement-record.c',
  'tps-quality-records.c',
  'tps-records.c',
  'tps-task-record.c',
  'tps-tables.c',
  dependencies: formats_dep,
)

compile_catalog = executable(
  'compile-catalog',
  meson.project_source_root() / 'build-aux' / 'compile-catalog.c',
  link_with: records_lib,
  dependencies: [formats_dep, sqlite_dep],
)

catalog_database = custom_target(
  output: 'catalog.db',
  depfile: 'catalog.d',
  command: [compile_catalog, meson.project_source_root() / 'data', '@OUTPUT@', '@DEPFILE@'],
)

# Inside the programs, which then have no file to find.
catalog_resource = gnome.compile_resources(
  'tps-catalog-resource',
  'catalog.gresource.xml',
  c_name: 'tps_catalog_data',
  dependencies: catalog_database,
)

catalog_sources = files(
  'tps-accuracy.c',
  'tps-build-spelling.c',
  'tps-build-text.c',
  'tps-card-match-products.c',
  'tps-card-match.c',
  'tps-card.c',
  'tps-catalog-file.c',
  'tps-catalog.c',
  'tps-database.c',
  'tps-detected-cards.c',
  'tps-downloads.c',
  'tps-draft-model.c',
  'tps-keyed-table.c',
  'tps-match.c',
  'tps-measurement.c',
  'tps-model-match.c',
  'tps-model.c',
  'tps-ollama-tags.c',
  'tps-quality.c',
  'tps-scores.c',
  'tps-trial.c',
)

catalog_dep = declare_dependency(
  link_with: static_library(
    'tps-catalog',
    catalog_sources,
    catalog_resource,
    link_with: records_lib,
    dependencies: [formats_dep, sqlite_dep],
  ),
  include_directories: '.',
  dependencies: formats_dep,
)
