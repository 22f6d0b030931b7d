formats_sources += files(
  'tps-config-encoders.c',
  'tps-config-extras.c',
  'tps-config-ffn.c',
  'tps-config-json.c',
  'tps-config-keys.c',
  'tps-config-layers.c',
  'tps-config-recurrence.c',
  'tps-config-unread.c',
)

formats_sources += custom_target(
  input: meson.project_source_root() / 'data' / 'formats' / 'config-families.csv',
  output: 'config-families.inc',
  command: [csv_to_c, '@INPUT@', '@OUTPUT@'],
)
