formats_sources += files(
  'tps-gguf-architecture.c',
  'tps-gguf-header.c',
  'tps-gguf-shape.c',
  'tps-gguf-tally.c',
  'tps-gguf.c',
)

foreach table : ['ggml-types', 'gguf-architectures', 'gguf-file-types']
  formats_sources += custom_target(
    input: meson.project_source_root() / 'data' / 'formats' / table + '.csv',
    output: table + '.inc',
    command: [csv_to_c, '@INPUT@', '@OUTPUT@'],
  )
endforeach
