render_sources += files(
  'tps-memo.c',
  'tps-pdf-writer.c',
)
