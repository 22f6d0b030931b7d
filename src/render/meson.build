render_sources = []

render_folders = ['charts', 'memo']
foreach folder : render_folders
  subdir(folder)
endforeach

render_needs = [report_dep, pangocairo_dep]

render_dep = declare_dependency(
  link_with: static_library(
    'tps-render',
    render_sources,
    include_directories: render_folders,
    dependencies: render_needs,
  ),
  include_directories: ['.', render_folders],
  dependencies: render_needs,
)
