/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-refresh.h"

/* "12 prices changed. 1 feed could not be read, and keeps its old prices." */
char *tps_refresh_dup_summary (const TpsRefresh *refresh);

/* The feed's title, and "Pricify, CC BY 4.0"; NULL for a file that could not be told. */
const char *tps_feed_get_title (TpsFeed feed);
char *tps_feed_dup_credit (TpsFeed feed);

/* "25 prices of 20 December 2026, 12 changed", or the problem. */
char *tps_feed_outcome_describe (const TpsFeedOutcome *outcome);

/* "GeForce RTX 5090, new", and "$6,500 → $6,900 (+6 %)". */
char *tps_price_change_dup_name (const TpsPriceChange *change, TpsCatalog *catalog);
char *tps_price_change_describe (const TpsPriceChange *change);
