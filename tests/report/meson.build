test_names = [
  'charts',
  'comparison',
  'explain',
  'launch',
  'memo',
  'pages',
]
