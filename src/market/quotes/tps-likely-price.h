/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-goods.h"
#include "tps-price-book.h"

/* What a thing can believably cost, in US dollars. It is wide, as it must hold every country's tax
 * and a season's swing: it catches another column's number and another product's price. */
typedef struct
{
  double low;
  double high;
  double usual; /* NAN if nothing is known of this very thing */
} TpsLikelyPrice;

TpsLikelyPrice tps_likely_price_of_card (const TpsPriceBook *book, TpsCard *card, gboolean used);
TpsLikelyPrice tps_likely_price_of_goods (const TpsPriceBook *book, const TpsGoods *goods,
                                          const TpsListing *listing);

/* How much of a currency a US dollar is worth; NAN without a rate. */
double tps_likely_rate (const TpsPriceBook *book, const char *currency);
