advice_sources = files(
  'tps-plan.c',
  'tps-power.c',
  'tps-result.c',
)

advice_needs = [store_dep]

advice_dep = declare_dependency(
  link_with: static_library(
    'tps-advice',
    advice_sources,
    dependencies: advice_needs,
  ),
  include_directories: '.',
  dependencies: advice_needs,
)
