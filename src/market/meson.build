market_sources = files(
  'tps-price-book.c',
)

market_folders = ['quotes']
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
