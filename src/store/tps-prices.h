/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-date.h"
#include "tps-price-book.h"
#include "tps-store.h"

/* The user's prices and exchange rates in the store. */

/* With the market, and seen as the user chose. */
TpsPriceBook *tps_prices_load (TpsStore *store, GError **error);

gboolean tps_prices_put_view (TpsStore *store, const TpsPriceView *view, GError **error);

/* Adds the price, or takes the place of the one with its id unless that is 0. */
gboolean tps_prices_put (TpsStore *store, const TpsOffer *quote, GError **error);
gboolean tps_prices_remove (TpsStore *store, gint64 id, GError **error);

/* Stores prices in place of those that tps_price_book_find_superseded() names. All or nothing. */
gboolean tps_prices_replace (TpsStore *store, const TpsOffer *quotes, guint n_quotes,
                             GError **error);

/* The same, and returns a book of the prices that it replaced. */
TpsPriceBook *tps_prices_supersede (TpsStore *store, const TpsOffer *quotes, guint n_quotes,
                                    GError **error);

/* From two currencies and digits with a point. The rate is dated today. */
gboolean tps_rate_parse (const char *base, const char *quote, const char *digits, TpsRate *rate,
                         GError **error);

/* A pair of currencies has one rate, in whichever direction it was last given. */
gboolean tps_rates_put (TpsStore *store, const TpsRate *rate, GError **error);
gboolean tps_rates_remove (TpsStore *store, const char *base, const char *quote, GError **error);
