test_names = [
  'catalog',
  'match',
  'quality',
]
