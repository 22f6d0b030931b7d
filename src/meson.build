# Lowest layer first. A layer sees only the headers of the layers that it names as dependencies.
csv_to_c = executable(
  'csv-to-c',
  meson.project_source_root() / 'build-aux' / 'csv-to-c.c',
  dependencies: glib_dep,
)

subdir('engine')
subdir('base')
subdir('formats')
subdir('catalog')
subdir('market')
subdir('store')
subdir('system')
subdir('import')
subdir('advice')
subdir('report')
subdir('render')
subdir('cli')
subdir('app')
