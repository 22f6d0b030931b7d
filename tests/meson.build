test_env = environment({
  'G_DEBUG': 'gc-friendly',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'GSETTINGS_BACKEND': 'memory',
  'GIO_USE_VFS': 'local',
  # No test reaches Hugging Face; those that fetch point this at a stand-in on loopback.
  'HF_ENDPOINT': 'none',
  # Nor the feeds of prices.
  'TPSCALC_FEEDS': 'none',
  'LC_ALL': 'C.UTF-8',
  'LANGUAGE': '',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'leaks.supp',
  # Prices age and quotes expire, and no test may fail for that.
  'TPSCALC_TODAY': '2026-12-26',
  'TPSCALC_CLI': cli_program.full_path(),
  'TPSCALC_COMPILE_CATALOG': compile_catalog.full_path(),
})

stand_in_nvml = shared_module('stand-in-nvml', 'system/stand-in-nvml.c', override_options: 'b_sanitize=none')

support_dep = declare_dependency(
  link_with: static_library(
    'tps-test-support',
    'support/tps-test-answers.c',
    'support/tps-test-feeds.c',
    'support/tps-test-gguf.c',
    'support/tps-test-hub.c',
    'support/tps-test-machine.c',
    'support/tps-test.c',
    dependencies: [render_dep, soup_dep],
  ),
  include_directories: 'support',
  dependencies: cli_dep,
)

# A folder lists its test_names. Each is test-NAME.c, and runs as `build-aux/dev test NAME`.
foreach folder : [
  'advice',
  'base',
  'catalog',
  'cli',
  'engine',
  'formats',
  'import',
  'market',
  'report',
  'store',
  'system',
]
  subdir(folder)
  foreach name : test_names
    test(
      name,
      executable('test-' + name, folder / 'test-' + name + '.c', dependencies: support_dep, build_by_default: false),
      depends: [cli_program, compile_catalog, stand_in_nvml],
      env: test_env,
      protocol: 'tap',
      suite: folder,
      timeout: 120,
    )
  endforeach
endforeach

window_support_dep = declare_dependency(
  link_with: static_library(
    'tps-window-test-support',
    'support/tps-virtual-display.c',
    'support/tps-widget-search.c',
    'support/tps-file-dialog-test.c',
    'support/tps-window-test.c',
    dependencies: [support_dep, app_dep],
  ),
  dependencies: [support_dep, app_dep],
)

window_env = test_env
window_env.set('GSETTINGS_SCHEMA_DIR', meson.project_build_root() / 'data')

# Tests draw with Cairo, and Mesa's software driver leaks.
window_test_env = window_env
window_test_env.set('GDK_DISABLE', 'gl')

# These drive the real window on a virtual display.
subdir('window')
foreach name : test_names
  test(
    name,
    executable('test-' + name, 'window' / 'test-' + name + '.c', dependencies: window_support_dep, build_by_default: false),
    depends: [cli_program, compiled_schemas, stand_in_nvml, translations[0]],
    env: window_test_env,
    protocol: 'tap',
    suite: 'window',
    timeout: 300,
  )
endforeach

foreach name : ['packaging', 'translations']
  test(
    name,
    find_program('check-' + name),
    args: [meson.project_source_root(), meson.project_build_root()],
    depends: [cli_program, desktop_file, metainfo_file, translations[0]],
    env: test_env,
    protocol: 'tap',
    suite: 'data',
    timeout: 120,
  )
endforeach

run_target(
  'screenshots',
  command: [
    executable('take-screenshots', 'screenshots.c', dependencies: window_support_dep, build_by_default: false),
    meson.project_source_root() / 'docs' / 'screenshots',
  ],
  depends: [cli_program, compiled_schemas],
  env: window_env,
)

subdir('fuzz')

subdir('benchmark')
