test_names = [
  'adapting',
  'buying-window',
  'cards-window',
  'cost-dialog',
  'estimate-dialog',
  'import-window',
  'keyboard',
  'models-window',
  'plan-dialog',
  'prices-window',
  'shortlist-view',
  'worker',
]
