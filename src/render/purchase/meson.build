render_sources += files(
  'tps-purchase-export.c',
  'tps-purchase-import.c',
)
