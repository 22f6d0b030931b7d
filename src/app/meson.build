app_folders = [
  'advice',
  'cards',
  'charts',
  'compare',
  'cost',
  'estimate',
  'import',
  'machine',
  'models',
  'pages',
  'plan',
  'prices',
  'scenario',
  'shell',
  'shortlist',
  'table',
  'widgets',
]
app_sources = []
foreach folder : app_folders
  subdir(folder)
endforeach

app_needs = [render_dep, gtk_dep, adwaita_dep]

# Without this folder's headers, so that no view can call the window.
views_library = static_library(
  'tps-views',
  app_sources,
  include_directories: app_folders,
  implicit_include_directories: false,
  dependencies: app_needs,
)

app_dep = declare_dependency(
  link_with: static_library(
    'tps-app',
    files('tps-about.c', 'tps-application.c', 'tps-features.c', 'tps-help.c', 'tps-shortcuts.c', 'tps-window.c'),
    ui_resource,
    include_directories: app_folders,
    link_with: views_library,
    dependencies: app_needs,
  ),
  include_directories: ['.', app_folders],
  dependencies: app_needs,
)
