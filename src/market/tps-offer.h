/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-tax.h"

/* What is priced, which settles what `thing_id` is and what the amount buys. */
typedef enum
{
  TPS_THING_CARD,     /* a card's id; a Mac or the like is one of the catalogue's cards too */
  TPS_THING_COMPUTER, /* a supplier's computer with its cards; the id of those, as a build's */
  TPS_THING_HOST,     /* a computer without cards; a host's id */
  TPS_THING_MEMORY,   /* `memory_gib` of a type such as "DDR5" or "DDR4-3200 RDIMM" */
  TPS_THING_SHIPPING,
  TPS_THING_OTHER,
  TPS_THING_RENTAL,       /* an hour of one card; its id */
  TPS_THING_HOSTED_MODEL, /* a million tokens of input; a model's id */
  TPS_THING_ELECTRICITY,  /* a kilowatt-hour for "households" or "business" in `region` */
  TPS_N_THINGS,
} TpsThing;

/* From the least trustworthy to the most. */
typedef enum
{
  TPS_PRICE_UNKNOWN,
  TPS_PRICE_ESTIMATED, /* a launch price that its maker never published */
  TPS_PRICE_LAUNCH,
  TPS_PRICE_MARKET,
  TPS_PRICE_QUOTED, /* the user's own */
} TpsPriceKind;

/* What a market's amount is the amount of. */
typedef enum
{
  TPS_TERMS_NONE,
  TPS_TERMS_SOLD,    /* completed sales */
  TPS_TERMS_RETAIL,  /* the typical shop price */
  TPS_TERMS_LIST,    /* the maker's */
  TPS_TERMS_LISTING, /* one shop's */
  TPS_TERMS_ASKING,  /* the median listing */
  TPS_TERMS_LOWEST,  /* the cheapest few listings */
  TPS_TERMS_ESTIMATE,
  TPS_TERMS_ON_DEMAND,   /* rented from a provider */
  TPS_TERMS_MARKETPLACE, /* rented from whoever offers a machine */
  TPS_TERMS_SPOT,        /* rented, and may be taken away at any time */
  TPS_N_TERMS,
} TpsTerms;

/* A price for one of a thing: the user's, the market's or a launch price. A plain value that
 * borrows its texts. What is zero is unknown, but `thing_id` is "" where the thing has no id. */
typedef struct
{
  gint64 id; /* of the user's, in the store */
  const char *thing_id;
  const char *name;
  TpsMoney amount;
  const char *supplier;
  const char *date; /* YYYY-MM-DD, or from the market YYYY-MM too */
  gboolean used;    /* second-hand */
  const char *note;
  const char *source; /* the list that it was imported from, or who published it */

  TpsThing thing;
  TpsPriceKind kind; /* set by whatever holds the offer */
  TpsTax tax;
  guint quantity;           /* that was quoted for; the fewest cards that can be rented */
  double memory_gib;        /* of memory, or included in a computer */
  guint gpu_slots;          /* of a computer */
  const char *product_text; /* the supplier's own words for it */

  /* Of a quote. */
  const char *quote_number;
  const char *valid_until; /* YYYY-MM-DD */
  const char *lead_time;

  /* Of the market. */
  TpsTerms terms;
  TpsMoney low, high;
  guint n_observations; /* sales or listings */
  gboolean doubtful;    /* `note` says why */
  const char *region;
  const char *url;

  /* Of a hosted model, for a million tokens. */
  TpsMoney output_amount, cached_amount;
} TpsOffer;

/* One of `base` is worth `scaled` × 10^-TPS_RATE_DECIMALS of `quote`, and the other way round. */
typedef struct
{
  const char *base;
  const char *quote;
  gint64 scaled;
  const char *date;
  const char *source; /* NULL for the user's own */
} TpsRate;

#define TPS_RATE_SCALE G_GINT64_CONSTANT (10000000000)

/* Makes the offer borrow its texts from `texts`. */
void tps_offer_keep_texts (TpsOffer *offer, GStringChunk *texts);

/* By thing and then its id. */
int tps_offer_compare_things (const TpsOffer *a, const TpsOffer *b);

/* Of offers in that order, the first for this thing; with a NULL id, for any thing of its sort. */
const TpsOffer *tps_offers_find (const TpsOffer *offers, guint n_offers, TpsThing thing,
                                 const char *thing_id, guint *n_found);

gboolean tps_offer_has_expired (const TpsOffer *offer, const char *today);

/* "card", "computer", "host", "memory", "shipping", "other"…; what is none of them is "other". */
const char *tps_thing_id (TpsThing thing);
TpsThing tps_thing_from_id (const char *id);
const char *tps_thing_label (TpsThing thing);

/* "sold", "retail"…, "on-demand", "marketplace", "spot"; NULL for none. */
const char *tps_terms_id (TpsTerms terms);
TpsTerms tps_terms_from_id (const char *id);
const char *tps_terms_label (TpsTerms terms);

/* "estimated", "launch", "market" or "quoted", and the same for people; NULL if unknown. */
const char *tps_price_kind_id (TpsPriceKind kind);
const char *tps_price_kind_label (TpsPriceKind kind);
