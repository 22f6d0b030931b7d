config = configuration_data()
config.set_quoted('TPS_APP_ID', app_id)
config.set_quoted('TPS_VERSION', meson.project_version())
config.set_quoted('TPS_DATA_DIR', get_option('prefix') / get_option('datadir'))
config.set_quoted('TPS_LOCALE_DIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('TPS_GTK_DATA_DIR', gtk_dep.get_variable('prefix') / 'share')
config_header = configure_file(output: 'tps-config.h', configuration: config)

base_sources = files(
  'tps-currency.c',
  'tps-date.c',
  'tps-error.c',
  'tps-file.c',
  'tps-money.c',
  'tps-program.c',
  'tps-search.c',
  'tps-statistics.c',
  'tps-text.c',
)

base_dep = declare_dependency(
  link_with: static_library('tps-base', base_sources, dependencies: [gio_dep, math_dep, uchardet_dep]),
  include_directories: '.',
  dependencies: [gio_dep, math_dep],
)
