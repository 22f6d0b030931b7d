test_names = [
  'advice',
  'cost',
  'plan',
]
