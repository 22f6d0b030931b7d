test_names = [
  'accuracy',
  'cli',
  'models',
  'reported-faults',
]
