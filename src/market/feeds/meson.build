market_sources += files(
  'tps-feed-listings.c',
  'tps-feed-pricify.c',
  'tps-feed-rates.c',
  'tps-feed-rentals.c',
  'tps-feed.c',
)
