/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-feed.h"
#include "tps-store.h"

/* What the feeds brought at the last refresh of each. */

/* The catalogue's market, with all of that. */
TpsMarket *tps_feed_prices_load (TpsStore *store, GError **error);

/* Takes the place of the feed's last edition, unless that is a later one: then `is_older` is set,
 * and nothing changes. */
gboolean tps_feed_prices_put (TpsStore *store, const TpsEdition *edition, gboolean *is_older,
                              GError **error);
