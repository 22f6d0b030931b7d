/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-build-text.h"
#include "tps-market.h"
#include "tps-price.h"

/* How the user wants prices stated. What is zero is left to the book. */
typedef struct
{
  const char *currency; /* static */
  TpsTax tax;           /* the rate is for offers that give none */
} TpsPriceView;

/* Which offers may set a price. All zeros takes the user's and the market's, new or used. */
typedef struct
{
  /* The price is in this or unknown. With NULL it is in the currency of the user's offer or of a
   * launch price, and else in the book's. */
  const char *currency;
  gboolean new_only;
  gboolean quoted_only;
  gboolean launch_prices; /* for cards that have no other */
} TpsPricePolicy;

/* Every offer and rate on one day, and the user's view of them. Immutable, so any thread may read
 * one. Wherever a book is read, NULL stands for an empty one, which knows launch prices. */
typedef struct _TpsPriceBook TpsPriceBook;

/* The user's offers and rates alone. Copies both arrays and their texts. */
TpsPriceBook *tps_price_book_new (const TpsOffer *quotes, guint n_quotes, const TpsRate *rates,
                                  guint n_rates);

/* The catalogue's market alone. */
TpsPriceBook *tps_price_book_new_from_catalog (void);

/* A copy with another market, view or day (YYYY-MM-DD); NULL keeps each. */
TpsPriceBook *tps_price_book_derive (const TpsPriceBook *book, TpsMarket *market,
                                     const TpsPriceView *view, const char *today);

TpsPriceBook *tps_price_book_ref (TpsPriceBook *book);
void tps_price_book_unref (TpsPriceBook *book);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsPriceBook, tps_price_book_unref)

const TpsMarket *tps_price_book_get_market (const TpsPriceBook *book);
const char *tps_price_book_get_today (const TpsPriceBook *book);

/* What the user chose. */
TpsPriceView tps_price_book_get_view (const TpsPriceBook *book);

/* What prices are compared in: the view's, or the commonest of the user's prices, or USD. */
const char *tps_price_book_get_currency (const TpsPriceBook *book);

/* The basis that prices are stated on, never unknown, and the view's rate or else the commonest of
 * the user's prices. */
TpsTax tps_price_book_get_tax (const TpsPriceBook *book);

/* The user's prices for a card, or with a NULL id for things of every sort; by thing, currency and
 * amount. */
const TpsOffer *tps_price_book_get_quotes (const TpsPriceBook *book, const char *card_id,
                                           guint *n_quotes);

/* The same for any thing, or with a NULL id for all of its sort. */
const TpsOffer *tps_price_book_get_quotes_for (const TpsPriceBook *book, TpsThing thing,
                                               const char *thing_id, guint *n_quotes);

/* Those of the user's prices whose place these would take: a list's next edition replaces the
 * last. The array borrows them from the book. */
GPtrArray *tps_price_book_find_superseded (const TpsPriceBook *book, const TpsOffer *quotes,
                                           guint n_quotes);

/* The user's own. */
const TpsRate *tps_price_book_get_rates (const TpsPriceBook *book, guint *n_rates);

/* By the user's rate between the two, or else through USD, by the user's rates before the
 * market's; unknown without. It rounds to the smallest coin, so multiply small amounts first. */
TpsMoney tps_price_book_convert (const TpsPriceBook *book, TpsMoney money, const char *currency);

/* The policy, in tps-price-policy.c. The user's cheapest current offer comes first, then the
 * market's price, the user's newest outdated offer, and a launch price. Every price is on the
 * book's basis of tax, where an offer that does not say is taken as it stands. */

TpsPrice tps_price_book_price_build (const TpsPriceBook *book, const TpsBuild *build,
                                     const TpsPricePolicy *policy); /* its cards alone */

/* These also give the offer that set the price, unless `offer` is NULL; all zeros if none did. */
TpsPrice tps_price_book_price_card (const TpsPriceBook *book, TpsCard *card,
                                    const TpsPricePolicy *policy, TpsOffer *offer);
TpsPrice tps_price_book_price_thing (const TpsPriceBook *book, TpsThing thing, const char *thing_id,
                                     const TpsPricePolicy *policy, TpsOffer *offer);

/* Of a type such as "DDR5-6000" or "DDR4-2400 RDIMM", or of the nearest that would do for it. */
TpsPrice tps_price_book_price_memory (const TpsPriceBook *book, const char *memory_type, double gib,
                                      const TpsPricePolicy *policy, TpsOffer *offer);

/* Of this very offer, whoever's it is; `currency` is as in a policy. */
TpsPrice tps_price_book_price_offer (const TpsPriceBook *book, const TpsOffer *offer,
                                     const char *currency);

/* The share by which a buyer may well have to pay more than this price of the market today. */
double tps_price_book_get_margin (const TpsPriceBook *book, const TpsConsensus *consensus);

/* Whether one of the user's offers has expired, or is old and older than the market's price. */
gboolean tps_price_book_is_outdated (const TpsPriceBook *book, const TpsOffer *quote);

/* For showing: whatever price a build has, even a launch price, unless `quoted_only`. */
TpsPrice tps_price_book_get_price (const TpsPriceBook *book, const TpsBuild *build,
                                   const char *currency, gboolean quoted_only);

/* The user's offer that the above takes for this card; NULL if it takes none of theirs. */
const TpsOffer *tps_price_book_find_quote (const TpsPriceBook *book, const char *card_id,
                                           const char *currency);

/* A sentence on prices that cannot be stated on the book's basis of tax; NULL if all can. */
char *tps_price_book_describe_tax_gap (const TpsPriceBook *book);

/* "Market prices are 3 months old", once even the newest is two; NULL before. */
char *tps_price_book_describe_old_age (const TpsPriceBook *book);
