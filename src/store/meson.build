store_sources = files(
  'tps-entries.c',
  'tps-feed-prices.c',
  'tps-machine-parts.c',
  'tps-prices.c',
  'tps-shortlist.c',
  'tps-store-aside.c',
  'tps-store-rows.c',
  'tps-store-schema.c',
  'tps-store.c',
  'tps-stored-record.c',
  'tps-stored-runs.c',
)

store_needs = [market_dep, sqlite_dep]

store_dep = declare_dependency(
  link_with: static_library(
    'tps-store',
    store_sources,
    dependencies: store_needs,
  ),
  include_directories: '.',
  dependencies: store_needs,
)
