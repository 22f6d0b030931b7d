report_sources += files(
  'tps-purchase.c',
)
