/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-card.h"

/* Which card a supplier's line offers. Unlike tps_match_card(), which takes a name, this finds one
 * inside a text that is mostly something else, and may well be about something else. */

#define TPS_LISTING_MAX_CANDIDATES 12

typedef enum
{
  TPS_LISTING_NO_CARD,
  TPS_LISTING_OTHER_PRODUCT, /* an accessory or a whole computer that names a card */
  TPS_LISTING_UNSURE,
  TPS_LISTING_CARD,
} TpsListingKind;

/* Why a listing is unsure. With any but the first, its first candidate is the card that it names.
 */
typedef enum
{
  TPS_LISTING_DOUBT_NONE,
  TPS_LISTING_DOUBT_WORDS,  /* it has words that may name another product */
  TPS_LISTING_DOUBT_BUNDLE, /* something seems to come with the card */
} TpsListingDoubt;

typedef struct
{
  TpsListingKind kind;
  TpsCard *candidates[TPS_LISTING_MAX_CANDIDATES]; /* for TPS_LISTING_CARD, the first is it */
  guint n_candidates;
  gboolean used;
  guint pack_size;    /* 2 for "2x RTX 3090" or "RTX 3090 (2 pcs)"; else 1 */
  guint stated_count; /* right before the name, as in "2x EPYC, 4x NVIDIA L4"; 0 if none is */
  TpsListingDoubt doubt;
  gboolean is_one_card; /* whatever is on offer, the card that it names is the first candidate */
  gboolean is_evident;  /* it says more of a card than its name: a maker's line, a size */
} TpsListing;

/* What a heading or a category says of the lines under it. */
typedef struct
{
  gboolean is_understood; /* every word of it */
  gboolean names_cards;
  gboolean is_other;        /* they are not cards for sale */
  gboolean is_not_for_sale; /* whatever they are */
  gboolean used;
} TpsHeading;

/* Immutable, so any thread may use one. It borrows the cards, but not their array. */
typedef struct _TpsListingIndex TpsListingIndex;

TpsListingIndex *tps_listing_index_new (GPtrArray *cards);
void tps_listing_index_free (TpsListingIndex *index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsListingIndex, tps_listing_index_free)

TpsListing tps_listing_read (const TpsListingIndex *index, const char *text);

TpsHeading tps_listing_read_heading (const char *text);

/* Whether a name, such as "ASUS" or "PNY Technologies", is that of a maker of hardware. */
gboolean tps_listing_names_maker (const char *name);
