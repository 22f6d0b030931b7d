/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-date.h"
#include "tps-price-book.h"
#include "tps-store.h"

/* The user's prices and exchange rates in the store. */

TpsPriceBook *tps_prices_load (TpsStore *store, GError **error);

/* Adds the price, or takes the place of the one with its id unless that is 0. */
gboolean tps_prices_put (TpsStore *store, const TpsQuote *quote, GError **error);
gboolean tps_prices_remove (TpsStore *store, gint64 id, GError **error);

/* Stores prices in place of the earlier ones for the same card and condition that came from the
 * same source and supplier: a list's next edition replaces the last. All or nothing. */
gboolean tps_prices_replace (TpsStore *store, const TpsQuote *quotes, guint n_quotes,
                             GError **error);

/* From two currencies and digits with a point. The rate is dated today. */
gboolean tps_rate_parse (const char *base, const char *quote, const char *digits, TpsRate *rate,
                         GError **error);

/* A pair of currencies has one rate, in whichever direction it was last given. */
gboolean tps_rates_put (TpsStore *store, const TpsRate *rate, GError **error);
gboolean tps_rates_remove (TpsStore *store, const char *base, const char *quote, GError **error);
