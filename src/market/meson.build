market_sources = files(
  'tps-consensus.c',
  'tps-market-changes.c',
  'tps-market-tables.c',
  'tps-market.c',
  'tps-offer.c',
  'tps-price-book.c',
  'tps-price-policy.c',
  'tps-price.c',
  'tps-tax.c',
)

market_folders = ['feeds', 'quotes']
foreach folder : market_folders
  subdir(folder)
endforeach

market_needs = [catalog_dep]

market_dep = declare_dependency(
  link_with: static_library(
    'tps-market',
    market_sources,
    include_directories: market_folders,
    dependencies: market_needs,
  ),
  include_directories: ['.', market_folders],
  dependencies: market_needs,
)
