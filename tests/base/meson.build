test_names = [
  'text',
]
