system_sources = files(
  'tps-device-match.c',
  'tps-device-names.c',
  'tps-machine.c',
  'tps-nvml.c',
  'tps-probe.c',
)

system_needs = [store_dep, dependency('dl')]

system_dep = declare_dependency(
  link_with: static_library('tps-system', system_sources, dependencies: system_needs),
  include_directories: '.',
  dependencies: system_needs,
)
