render_sources += files(
  'tps-memo.c',
  'tps-paper.c',
)
