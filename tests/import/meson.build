test_names = [
  'import-hub',
  'import-models',
  'import-tables',
  'refresh',
]
