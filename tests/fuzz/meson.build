# Each is fuzz-NAME.c, with at least one file in inputs/NAME/. `tests/fuzz/run NAME` fuzzes it, and
# the test fuzz-NAME replays the inputs.
fuzz_targets = [
  'config',
  'feeds',
  'gguf',
  'llama-bench',
  'hub-name',
  'names',
  'quotes',
  'shortlist',
  'spreadsheet',
  'tables',
]

foreach name : fuzz_targets
  sources = ['fuzz-' + name + '.c', 'fuzz.c']
  test(
    'fuzz-' + name,
    executable(
      'test-fuzz-' + name,
      sources + 'replay.c',
      c_args: '-DTARGET="@0@"'.format(name),
      dependencies: cli_dep,
      build_by_default: false,
    ),
    env: test_env,
    protocol: 'tap',
    suite: 'fuzz',
    timeout: 120,
  )
  if '-fsanitize=fuzzer-no-link' in get_option('c_args')
    executable('fuzz-' + name, sources, link_args: '-fsanitize=fuzzer', dependencies: cli_dep, build_by_default: false)
  endif
endforeach
