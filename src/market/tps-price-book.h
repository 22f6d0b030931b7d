/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-build-text.h"
#include "tps-money.h"

/* From the least trustworthy to the most. A build's price has the least of its cards' kinds. */
typedef enum
{
  TPS_PRICE_UNKNOWN,
  TPS_PRICE_ESTIMATED, /* a launch price that its maker never published */
  TPS_PRICE_LAUNCH,
  TPS_PRICE_QUOTED, /* the user's own */
} TpsPriceKind;

/* What a whole build costs. A plain value; all zeros but `comparable` is unknown. */
typedef struct
{
  TpsMoney amount;
  TpsPriceKind kind;
  gboolean converted; /* with a rate of the user's */

  /* The amount in the currency that was asked for, or else in the book's; NAN without a rate. Only
   * this may be ranked or plotted across builds. */
  double comparable;
} TpsPrice;

/* One of the user's own prices, for one card. Any text but the first two may be NULL. */
typedef struct
{
  gint64 id;
  const char *card_id;
  const char *card_name;
  TpsMoney amount;
  const char *supplier;
  const char *date; /* YYYY-MM-DD */
  gboolean used;    /* second-hand */
  const char *note;
  const char *source; /* the list that it was imported from */
} TpsQuote;

/* One of `base` is worth `scaled` × 10^-TPS_RATE_DECIMALS of `quote`, and the other way round. */
typedef struct
{
  const char *base;
  const char *quote;
  gint64 scaled;
  const char *date;
} TpsRate;

/* The user's prices and rates at one moment. Immutable, so any thread may read one. Wherever a book
 * is read, NULL stands for an empty one, which knows launch prices. */
typedef struct _TpsPriceBook TpsPriceBook;

/* Copies both arrays and their texts. */
TpsPriceBook *tps_price_book_new (const TpsQuote *quotes, guint n_quotes, const TpsRate *rates,
                                  guint n_rates);
TpsPriceBook *tps_price_book_ref (TpsPriceBook *book);
void tps_price_book_unref (TpsPriceBook *book);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsPriceBook, tps_price_book_unref)

/* What prices are compared in: the commonest currency of the user's prices, or else USD. */
const char *tps_price_book_get_currency (const TpsPriceBook *book);

/* The cheapest of the user's prices for each card; for a card that has none, its launch price,
 * unless `quoted_only`. With a `currency`, the price is in that or unknown. With NULL, it is in the
 * currency that its cards were priced in, or in the book's if those differ. */
TpsPrice tps_price_book_get_price (const TpsPriceBook *book, const TpsBuild *build,
                                   const char *currency, gboolean quoted_only);

/* The user's price that the above takes for this card; NULL if there is none. */
const TpsQuote *tps_price_book_find_quote (const TpsPriceBook *book, const char *card_id,
                                           const char *currency);

/* One card's prices, or with a NULL id all of them; by card, currency and amount. */
const TpsQuote *tps_price_book_get_quotes (const TpsPriceBook *book, const char *card_id,
                                           guint *n_quotes);
const TpsRate *tps_price_book_get_rates (const TpsPriceBook *book, guint *n_rates);

/* Unknown unless the user gave a rate between these very two currencies. */
TpsMoney tps_price_book_convert (const TpsPriceBook *book, TpsMoney money, const char *currency);

/* For people, with its kind unless it is the user's own: "$1,599 at launch". NULL if unknown. */
char *tps_price_format (const TpsPrice *price);

/* "estimated", "launch" or "quoted", and the same for people; NULL if unknown. */
const char *tps_price_kind_id (TpsPriceKind kind);
const char *tps_price_kind_label (TpsPriceKind kind);
