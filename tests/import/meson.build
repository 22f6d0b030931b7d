test_names = [
  'import-hub',
  'import-installed',
  'import-models',
  'import-tables',
  'refresh',
]
