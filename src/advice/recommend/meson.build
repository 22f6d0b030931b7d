advice_sources += files(
  'tps-advice.c',
  'tps-computers.c',
  'tps-frontier.c',
  'tps-setups.c',
  'tps-wish.c',
)
