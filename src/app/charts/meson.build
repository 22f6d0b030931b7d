app_sources += files(
  'tps-chart-canvas.c',
  'tps-chart-view.c',
)
