test_names = [
  'adapting',
  'buying-window',
  'cards-window',
  'estimate-dialog',
  'import-window',
  'keyboard',
  'models-window',
  'plan-dialog',
  'prices-window',
  'worker',
]
