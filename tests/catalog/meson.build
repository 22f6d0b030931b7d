test_names = [
  'catalog',
  'catalog-file',
  'match',
  'model-names',
  'quality',
]
