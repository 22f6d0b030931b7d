app_sources += files(
  'tps-advice-view.c',
  'tps-choice-actions.c',
  'tps-choice-page.c',
  'tps-wish-settings.c',
  'tps-wish-sidebar.c',
)
