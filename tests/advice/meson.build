test_names = [
  'plan',
]
