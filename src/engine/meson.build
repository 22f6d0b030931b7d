engine_tables = []
foreach table : [
  'families',
  'family-rules',
  'generations',
  'mixes',
  'quants',
  'runtimes',
  'tensor-types',
  'unified-shares',
]
  engine_tables += custom_target(
    input: meson.project_source_root() / 'data' / 'engine' / table + '.csv',
    output: table + '.inc',
    command: [csv_to_c, '@INPUT@', '@OUTPUT@'],
  )
endforeach

engine_sources = files(
  'tps-bandwidth-rule.c',
  'tps-build.c',
  'tps-calibrated.c',
  'tps-calibration.c',
  'tps-card-spec.c',
  'tps-certainty.c',
  'tps-devices.c',
  'tps-draft.c',
  'tps-drafting.c',
  'tps-estimate.c',
  'tps-fit-keys.c',
  'tps-host-timing.c',
  'tps-ladder.c',
  'tps-memory.c',
  'tps-quant.c',
  'tps-reading.c',
  'tps-refusals.c',
  'tps-remedy.c',
  'tps-runtime.c',
  'tps-scenario.c',
  'tps-shape.c',
  'tps-speed.c',
  'tps-stages.c',
  'tps-support.c',
  'tps-timing.c',
  'tps-weights.c',
  'tps-workload.c',
)

engine_dep = declare_dependency(
  link_with: static_library('tps-engine', engine_sources, engine_tables, dependencies: [glib_dep, math_dep]),
  include_directories: '.',
  dependencies: [glib_dep, math_dep],
)
