test_names = [
  'charts',
  'comparison',
  'explain',
  'memo',
  'pages',
]
