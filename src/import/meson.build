import_sources = files(
  'tps-file-kind.c',
  'tps-http.c',
  'tps-import-cards.c',
  'tps-import-epoch.c',
  'tps-import-hand.c',
  'tps-import-hub.c',
  'tps-import-installed.c',
  'tps-import-model.c',
  'tps-import-path.c',
  'tps-import-shortlist.c',
  'tps-import.c',
  'tps-refresh.c',
)

# libsoup is left out of what the layers above see: only tps-http.c may use the network.
import_dep = declare_dependency(
  link_with: static_library('tps-import', import_sources, dependencies: [store_dep, soup_dep]),
  include_directories: '.',
  dependencies: store_dep,
)
