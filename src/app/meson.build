app_sources = files(
  'tps-about.c',
  'tps-application.c',
  'tps-features.c',
  'tps-shortcuts.c',
  'tps-state.c',
  'tps-window.c',
  'tps-worker.c',
)

app_folders = ['cards', 'charts', 'compare', 'estimate', 'import', 'machine', 'models', 'pages', 'plan', 'prices', 'scenario', 'shortlist', 'table', 'widgets']
foreach folder : app_folders
  subdir(folder)
endforeach

app_needs = [render_dep, gtk_dep, adwaita_dep]

app_dep = declare_dependency(
  link_with: static_library(
    'tps-app',
    app_sources,
    ui_resource,
    include_directories: app_folders,
    dependencies: app_needs,
  ),
  include_directories: ['.', app_folders],
  dependencies: app_needs,
)
