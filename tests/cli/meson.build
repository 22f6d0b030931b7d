test_names = [
  'accuracy',
  'cli',
  'models',
]
