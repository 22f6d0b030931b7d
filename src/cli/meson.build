cli_sources = files(
  'main.c',
  'tps-call.c',
  'tps-command-accuracy.c',
  'tps-command-bench.c',
  'tps-command-cards.c',
  'tps-command-compare.c',
  'tps-command-detect.c',
  'tps-command-entries.c',
  'tps-command-estimate.c',
  'tps-command-import-quotes.c',
  'tps-command-import.c',
  'tps-command-list-hosts.c',
  'tps-command-list.c',
  'tps-command-models.c',
  'tps-command-plan.c',
  'tps-command-price.c',
  'tps-command-shortlist.c',
  'tps-command-show.c',
  'tps-commands.c',
  'tps-import-output.c',
)

cli_dep = [render_dep]
