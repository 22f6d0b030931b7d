test_names = [
  'bandwidth-rule',
  'memory',
  'properties',
  'speed',
  'speed-kinds',
]
