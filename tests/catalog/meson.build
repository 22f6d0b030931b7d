test_names = [
  'catalog',
  'match',
  'model-names',
  'quality',
]
