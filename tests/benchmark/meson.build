benchmark_lib = static_library('tps-benchmark', 'tps-benchmark.c', dependencies: glib_dep, build_by_default: false)

# Two programs that report their first frame and quit. The baseline links nothing of ours.
first_frame_programs = [
  executable(
    'first-frame-empty',
    'first-frame-empty.c',
    link_with: benchmark_lib,
    dependencies: [adwaita_dep, gtk_dep],
    build_by_default: false,
  ),
  executable(
    'first-frame-app',
    'first-frame-app.c',
    link_with: benchmark_lib,
    dependencies: app_dep,
    build_by_default: false,
  ),
]

foreach name, sources : {'engine': [], 'shortlist': [], 'window': ['tps-plain-table.c']}
  benchmark(
    name + '-speed',
    executable(
      'benchmark-' + name,
      'benchmark-' + name + '.c',
      sources,
      link_with: benchmark_lib,
      dependencies: name == 'engine' ? support_dep : window_support_dep,
      build_by_default: false,
    ),
    depends: [cli_program, compiled_schemas, first_frame_programs],
    env: window_env,
    timeout: 900,
  )
endforeach
