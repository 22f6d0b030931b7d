/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-market.h"

/* A price that differs between two markets: of a card or of memory in one condition, or of a card
 * rented from one provider. It borrows from the later market. */
typedef struct
{
  const TpsOffer *offer;
  TpsMoney before; /* unknown for a price that is new */
} TpsPriceChange;

/* An array of them: cards, memory and then rentals, each with the greatest change first. */
GArray *tps_market_find_changes (const TpsMarket *before, const TpsMarket *after);

/* By what share the price rose; NAN for a new one. */
double tps_price_change_get_share (const TpsPriceChange *change);

/* How many rates differ or are new. */
guint tps_market_count_changed_rates (const TpsMarket *before, const TpsMarket *after);
