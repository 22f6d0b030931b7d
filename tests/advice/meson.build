test_names = [
  'advice',
  'plan',
]
