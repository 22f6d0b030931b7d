test_names = [
  'prices',
  'quote-evidence',
  'quote-lists',
  'quotes',
]
