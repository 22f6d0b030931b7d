test_names = [
  'shortlist',
  'store',
]
