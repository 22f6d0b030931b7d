render_sources += files(
  'tps-chart-file.c',
  'tps-chart-style.c',
  'tps-plot-bars.c',
  'tps-plot-marks.c',
  'tps-plot-points.c',
  'tps-plot.c',
  'tps-ruler.c',
)
