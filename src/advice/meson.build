advice_sources = files(
  'tps-assembly.c',
  'tps-bill.c',
  'tps-card-filter.c',
  'tps-comparison.c',
  'tps-download.c',
  'tps-odds.c',
  'tps-own-entries.c',
  'tps-plan.c',
  'tps-power.c',
  'tps-query.c',
  'tps-quoted-hosts.c',
  'tps-result-order.c',
  'tps-result.c',
  'tps-scoring.c',
  'tps-stated-format.c',
  'tps-summary.c',
  'tps-user-data.c',
)

advice_folders = ['cost', 'models', 'purchase', 'recommend', 'runs']
foreach folder : advice_folders
  subdir(folder)
endforeach

advice_needs = [system_dep]

advice_dep = declare_dependency(
  link_with: static_library(
    'tps-advice',
    advice_sources,
    include_directories: advice_folders,
    dependencies: advice_needs,
  ),
  include_directories: ['.', advice_folders],
  dependencies: advice_needs,
)
