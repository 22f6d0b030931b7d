/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-consensus.h"

/* What things cost in the world, and exchange rates: the catalogue's, and what feeds have brought
 * since. Immutable, so any thread may read one. NULL stands for an empty one. */
typedef struct _TpsMarket TpsMarket;

/* Copies both arrays and their texts. Of the observations that one source made of one thing on the
 * same terms, those of the latest date count; so does the latest rate from USD to each currency. */
TpsMarket *tps_market_new (const TpsOffer *offers, guint n_offers, const TpsRate *rates,
                           guint n_rates);

/* The catalogue's, together with these. */
TpsMarket *tps_market_new_from_catalog (const TpsOffer *offers, guint n_offers,
                                        const TpsRate *rates, guint n_rates);

TpsMarket *tps_market_ref (TpsMarket *market);
void tps_market_unref (TpsMarket *market);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsMarket, tps_market_unref)

/* Every observation of a thing, or with a NULL id of all things of its sort; by id and amount. */
const TpsOffer *tps_market_get_offers (const TpsMarket *market, TpsThing thing,
                                       const char *thing_id, guint *n_offers);

/* Of a card, a host or memory; NULL if there is none. */
const TpsConsensus *tps_market_get_consensus (const TpsMarket *market, TpsThing thing,
                                              const char *thing_id, gboolean used);

/* From USD, by currency. */
const TpsRate *tps_market_get_rates (const TpsMarket *market, guint *n_rates);

/* Of the newest price of a card; NULL if there is none. */
const char *tps_market_get_date (const TpsMarket *market);
