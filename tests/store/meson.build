test_names = [
  'order',
  'shortlist',
  'store',
]
