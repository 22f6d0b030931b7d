/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-catalog.h"
#include "tps-market.h"

/* The open feeds of prices and rates, as files. docs/prices.md lists them. */

#define TPS_FEED_MAX_BYTES 20000000

typedef enum
{
  TPS_FEED_NVIDIA_CARDS,
  TPS_FEED_OTHER_CARDS,
  TPS_FEED_SHOP_LISTINGS,
  TPS_FEED_MEMORY,
  TPS_FEED_RENTALS,
  TPS_FEED_RATES,
  TPS_N_FEEDS,
} TpsFeed;

typedef struct
{
  const char *id;
  const char *title; /* untranslated */
  const char *source;
  const char *licence; /* may be NULL */
  const char *link;    /* that the credit is to have */
  const char *address;
} TpsFeedInfo;

const TpsFeedInfo *tps_feed_get_info (TpsFeed feed);

/* What one file holds. */
typedef struct
{
  TpsFeed feed; /* TPS_N_FEEDS for a sound file of a publisher's that is about something else */
  const char *date;
  GArray *offers;   /* TpsOffer */
  GArray *rates;    /* TpsRate, from USD */
  guint n_left_out; /* prices of unknown cards, and those past belief */
  GStringChunk *texts;
} TpsEdition;

void tps_edition_free (TpsEdition *edition);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsEdition, tps_edition_free)

/* Tells the feed by the text, which is UTF-8. Prices are held against those of `known`, which may
 * be NULL. `name` is what errors call the file. */
TpsEdition *tps_feed_read (const char *text, const char *name, TpsCatalog *catalog,
                           const TpsMarket *known, GError **error);
