advice_sources += files(
  'tps-capacity.c',
  'tps-cost.c',
  'tps-rentals.c',
  'tps-running-cost.c',
)
