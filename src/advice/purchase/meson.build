advice_sources += files(
  'tps-purchase.c',
  'tps-shortlist-merge.c',
)
