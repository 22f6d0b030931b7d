report_sources += files(
  'tps-card-page.c',
  'tps-card-record.c',
  'tps-model-columns.c',
  'tps-model-guide.c',
  'tps-model-history.c',
  'tps-model-page.c',
  'tps-model-questions.c',
  'tps-model-record.c',
  'tps-outcome.c',
  'tps-page-text.c',
  'tps-page.c',
  'tps-prose.c',
)
