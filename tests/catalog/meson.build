test_names = [
  'catalog',
  'match',
]
