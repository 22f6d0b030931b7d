advice_sources += files(
  'tps-competing-quotes.c',
  'tps-purchase-choice.c',
  'tps-purchase-order.c',
  'tps-purchase-parts.c',
  'tps-purchase.c',
  'tps-shortlist-merge.c',
)
