test_names = [
  'config',
  'csv',
  'gguf',
  'llama-bench',
  'scenario-text',
  'spreadsheet',
]
