project(
  'tpscalc',
  'c',
  version: '1.0.0',
  license: 'GPL-3.0-or-later',
  meson_version: '>= 1.1.0',
  default_options: ['c_std=gnu11', 'warning_level=2', 'buildtype=debugoptimized'],
)

gnome = import('gnome')
i18n = import('i18n')
cc = meson.get_compiler('c')

app_id = 'org.example.TpsCalc'

# The oldest libraries that the code may use: newer API is a compiler warning, an error in CI.
glib_version = '2.80'
gtk_version = '4.14'
adwaita_version = '1.5'

math_dep = cc.find_library('m', required: false)
glib_dep = dependency('glib-2.0', version: '>=' + glib_version)
gio_dep = dependency('gio-2.0', version: '>=' + glib_version)
json_dep = dependency('json-glib-1.0', version: '>= 1.8')
sqlite_dep = dependency('sqlite3', version: '>= 3.37')
pangocairo_dep = dependency('pangocairo')
uchardet_dep = dependency('uchardet')
archive_dep = dependency('libarchive', version: '>= 3.6')
expat_dep = dependency('expat')
soup_dep = dependency('libsoup-3.0')
gtk_dep = dependency('gtk4', version: '>=' + gtk_version)
adwaita_dep = dependency('libadwaita-1', version: '>=' + adwaita_version)

foreach library, version : {'GLIB': glib_version, 'GDK': gtk_version, 'ADW': adwaita_version}
  foreach bound : ['MIN_REQUIRED', 'MAX_ALLOWED']
    add_project_arguments(
      '-D@0@_VERSION_@1@=@0@_VERSION_@2@'.format(library, bound, version.underscorify()),
      language: 'c',
    )
  endforeach
endforeach

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="TpsCalc"',
  '-DGETTEXT_PACKAGE="@0@"'.format(meson.project_name()),
  cc.get_supported_arguments(
    '-Wno-unused-parameter',
    '-Wno-missing-field-initializers',
    '-Wformat=2',
    '-Wmissing-prototypes',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wvla',
  ),
  language: 'c',
)

subdir('data')
subdir('po')
subdir('ui')
subdir('src')

# Here, so that both programs are at the top of the build directory.
cli_program = executable('tpscalc-cli', cli_sources, dependencies: cli_dep, install: true)
app_program = executable('tpscalc', 'src/app/main.c', dependencies: app_dep, install: true)

subdir('build-aux' / 'fit')
subdir('tests')
