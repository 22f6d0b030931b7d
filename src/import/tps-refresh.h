/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-feed.h"
#include "tps-market-changes.h"
#include "tps-store.h"

/* Brings the market's prices and rates up to date from the open feeds, or from their saved files.
 */

#define TPS_REFRESH_MAX_FILES 200

typedef enum
{
  TPS_FEED_UPDATED,
  TPS_FEED_OLDER, /* than what an earlier refresh brought */
  TPS_FEED_FAILED,
} TpsFeedStatus;

/* What became of one feed, or of one file. */
typedef struct
{
  TpsFeed feed; /* TPS_N_FEEDS for a file that could not be told */
  TpsFeedStatus status;
  char *problem;       /* names the file or the address */
  TpsEdition *edition; /* NULL if it failed */
  guint n_changed;
} TpsFeedOutcome;

typedef struct
{
  GArray *outcomes;
  GArray *changes; /* TpsPriceChange */
  TpsMarket *market;
  TpsCatalog *catalog; /* the built-in cards, which the changes are of */
} TpsRefresh;

/* Before each feed or file is read, with what it is called. */
typedef void (*TpsRefreshProgress) (const char *what, guint n_done, guint n_all, gpointer data);

/* Blocks; `folder` and `progress` may be NULL. A feed that fails leaves its old prices, and the
 * others are stored together. If it returns NULL, as when cancelled, nothing has changed.
 * TPSCALC_FEEDS in the environment is an address under which to find the feeds' files instead. */
TpsRefresh *tps_refresh (TpsStore *store, const char *folder, TpsRefreshProgress progress,
                         gpointer data, GCancellable *cancellable, GError **error);
void tps_refresh_free (TpsRefresh *refresh);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsRefresh, tps_refresh_free)

#define tps_refresh_outcome_at(refresh, i)                                                         \
  (&g_array_index ((refresh)->outcomes, TpsFeedOutcome, (i)))

guint tps_refresh_count_failures (const TpsRefresh *refresh);
