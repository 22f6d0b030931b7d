test_names = [
  'prices',
  'quotes',
]
