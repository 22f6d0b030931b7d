market_sources += files(
  'tps-amount-text.c',
  'tps-listing-index.c',
  'tps-listing-product.c',
  'tps-listing.c',
  'tps-phrase.c',
  'tps-quote-columns.c',
  'tps-quote-lines.c',
  'tps-quote-list.c',
  'tps-quote-suppliers.c',
)
