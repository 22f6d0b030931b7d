report_sources += files(
  'tps-explanation.c',
  'tps-launch-note.c',
  'tps-launch.c',
  'tps-measurement-text.c',
  'tps-obstacle-text.c',
  'tps-remedy-text.c',
)
