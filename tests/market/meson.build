test_names = [
  'quotes',
]
