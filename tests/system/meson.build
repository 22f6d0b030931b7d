test_names = [
  'detect',
  'own-runs',
]
