report_sources += files(
  'tps-explanation.c',
  'tps-launch.c',
  'tps-measurement-text.c',
  'tps-remedy-text.c',
)
