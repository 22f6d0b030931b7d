/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Which offer sets a price, and how far it can be trusted. docs/prices.md gives the rules. */

#include "tps-date.h"
#include "tps-price-book.h"

#include <stdlib.h>

#define CURRENT_QUOTE_DAYS 180
#define YEAR_DAYS 365.0
#define YEARLY_MARGIN 0.12  /* for the market as a whole, and at most once */
#define OUTDATED_MARGIN 0.3 /* and as much again for each year */
#define LAUNCH_MARGIN 1.0   /* cards sell at up to 3.5 times their launch price */
#define UNWEIGHED_MARGIN 0.15
#define LEAST_USED_SAVING 0.05 /* below which nobody would give up a warranty */

typedef struct
{
  const TpsOffer *offer; /* NULL for none */
  TpsPrice price;
} Pick;

static double
find_age_years (const TpsPriceBook *book, const char *date)
{
  return MAX (tps_days_between (date, tps_price_book_get_today (book)), 0) / YEAR_DAYS;
}

/* Leaves the price as it is, and returns FALSE, if that takes a rate that is not known. */
static gboolean
restate_tax (TpsPrice *price, TpsTax wanted)
{
  TpsTaxSplit split;

  if (price->tax.basis == TPS_TAX_UNKNOWN)
    return TRUE;
  if (!price->tax.has_rate)
    price->tax = (TpsTax){ price->tax.basis, wanted.has_rate, wanted.rate };
  if (price->tax.basis == wanted.basis || !price->tax.has_rate)
    return price->tax.basis == wanted.basis;
  split = tps_tax_split (price->amount, price->tax);
  price->amount = wanted.basis == TPS_TAX_NET ? split.net : split.gross;
  price->tax.basis = wanted.basis;
  return TRUE;
}

static TpsPrice
price_with_margin (const TpsPriceBook *book, const TpsOffer *offer, const char *currency,
                   double margin)
{
  TpsPrice price = { offer->amount, offer->kind, .tax = offer->tax, .used = offer->used,
                     .date = g_intern_string (offer->date) };
  /* Every build needs a host and memory, which would otherwise have no price at all. */
  gboolean is_on_basis = restate_tax (&price, tps_price_book_get_tax (book))
                         || (offer->kind == TPS_PRICE_MARKET && offer->thing != TPS_THING_CARD);
  TpsMoney compared = tps_price_book_convert (
      book, price.amount, currency != NULL ? currency : tps_price_book_get_currency (book));

  if (currency != NULL || (offer->kind == TPS_PRICE_MARKET && tps_money_is_known (compared)))
    {
      price.converted = !tps_money_equal (compared, price.amount);
      price.amount = compared;
    }
  if (!tps_money_is_known (price.amount) || (currency != NULL && !is_on_basis))
    return TPS_NO_PRICE;
  price.comparable = is_on_basis ? tps_money_to_double (compared) : NAN;
  price.cautious = price.comparable * (1 + margin);
  return price;
}

gboolean
tps_price_book_is_outdated (const TpsPriceBook *book, const TpsOffer *quote)
{
  const char *today = tps_price_book_get_today (book);
  const char *market_date = tps_market_get_date (tps_price_book_get_market (book));

  if (quote->valid_until != NULL)
    return tps_offer_has_expired (quote, today);
  return tps_days_between (quote->date, today) > CURRENT_QUOTE_DAYS
         && tps_days_between (quote->date, market_date) > 0;
}

TpsPrice
tps_price_book_price_offer (const TpsPriceBook *book, const TpsOffer *offer, const char *currency)
{
  TpsPrice price;

  if (offer->kind == TPS_PRICE_MARKET)
    return price_with_margin (book, offer, currency, UNWEIGHED_MARGIN);
  if (offer->kind != TPS_PRICE_QUOTED)
    return price_with_margin (book, offer, currency, LAUNCH_MARGIN);
  if (!tps_price_book_is_outdated (book, offer))
    return price_with_margin (book, offer, currency, 0);
  price = price_with_margin (book, offer, currency,
                             OUTDATED_MARGIN * (1 + find_age_years (book, offer->date)));
  price.outdated = price.kind != TPS_PRICE_UNKNOWN;
  return price;
}

static gboolean
is_better_quote (const TpsPrice *price, const TpsPrice *best)
{
  if (price->outdated != best->outdated)
    return best->outdated;
  if (isnan (price->comparable) != isnan (best->comparable))
    return isnan (best->comparable);
  if (price->outdated && price->date != best->date)
    return g_strcmp0 (price->date, best->date) > 0;
  if (!isnan (price->comparable))
    return price->comparable < best->comparable;
  return g_str_equal (price->amount.currency, best->amount.currency)
         && price->amount.units < best->amount.units;
}

/* Memory comes in kits, so `gib` takes several of an offer; it is 0 for other things. */
static Pick
price_for_size (const TpsOffer *offer, TpsPrice price, double gib)
{
  if (gib > 0 && !(offer->memory_gib > 0))
    return (Pick){ NULL, TPS_NO_PRICE };
  return (Pick){ offer, gib > 0 ? tps_price_times (price, (guint) ceil (gib / offer->memory_gib))
                                : price };
}

static Pick
pick_quote (const TpsPriceBook *book, TpsThing thing, const char *thing_id, double gib,
            const TpsPricePolicy *policy)
{
  guint n_quotes;
  const TpsOffer *quotes = tps_price_book_get_quotes_for (book, thing, thing_id, &n_quotes);
  Pick best = { NULL, TPS_NO_PRICE };

  for (guint i = 0; i < n_quotes; i++)
    {
      Pick pick = price_for_size (
          &quotes[i], tps_price_book_price_offer (book, &quotes[i], policy->currency), gib);

      if (pick.price.kind != TPS_PRICE_UNKNOWN && !(policy->new_only && quotes[i].used)
          && (best.offer == NULL || is_better_quote (&pick.price, &best.price)))
        best = pick;
    }
  return best;
}

double
tps_price_book_get_margin (const TpsPriceBook *book, const TpsConsensus *consensus)
{
  const char *newest = tps_market_get_date (tps_price_book_get_market (book));

  return consensus->margin + YEARLY_MARGIN * MIN (find_age_years (book, newest), 1);
}

static Pick
pick_from_market (const TpsPriceBook *book, TpsThing thing, const char *thing_id, double gib,
                  const TpsPricePolicy *policy)
{
  const TpsMarket *market = tps_price_book_get_market (book);
  Pick best = { NULL, TPS_NO_PRICE };

  for (int used = FALSE; used <= !policy->new_only; used++)
    {
      const TpsConsensus *consensus = tps_market_get_consensus (market, thing, thing_id, used);
      double margin;
      Pick pick;

      if (consensus == NULL)
        continue;
      margin = tps_price_book_get_margin (book, consensus);
      pick = price_for_size (&consensus->offer,
                             price_with_margin (book, &consensus->offer, policy->currency, margin),
                             gib);
      if (pick.price.kind != TPS_PRICE_UNKNOWN
          && (best.offer == NULL
              || (pick.price.cautious < best.price.cautious
                  && pick.price.comparable < best.price.comparable * (1 - LEAST_USED_SAVING))))
        best = pick;
    }
  return best;
}

static Pick
pick_offer (const TpsPriceBook *book, TpsThing thing, const char *thing_id, double gib,
            const TpsPricePolicy *policy)
{
  Pick own = pick_quote (book, thing, thing_id, gib, policy);
  Pick market;

  if (policy->quoted_only || (own.offer != NULL && !own.price.outdated))
    return own;
  market = pick_from_market (book, thing, thing_id, gib, policy);
  return market.offer != NULL ? market : own;
}

static TpsPrice
hand_over (Pick pick, TpsOffer *offer)
{
  if (offer != NULL)
    *offer =
        pick.offer != NULL && pick.price.kind != TPS_PRICE_UNKNOWN ? *pick.offer : (TpsOffer){ 0 };
  return pick.price;
}

TpsPrice
tps_price_book_price_thing (const TpsPriceBook *book, TpsThing thing, const char *thing_id,
                            const TpsPricePolicy *policy, TpsOffer *offer)
{
  return hand_over (pick_offer (book, thing, thing_id, 0, policy), offer);
}

static TpsPrice
price_at_launch (const TpsPriceBook *book, TpsCard *card, const char *currency, TpsOffer *offer)
{
  TpsOffer launch = {
    .thing_id = tps_card_get_id (card),
    .name = tps_card_get_name (card),
    .amount = tps_money_of (
        llround (tps_card_get_record (card)->launch_price_usd * TPS_MONEY_SCALE), "USD"),
    .kind = tps_card_get_marks (card) & TPS_CARD_MARK_ESTIMATED_PRICE ? TPS_PRICE_ESTIMATED
                                                                      : TPS_PRICE_LAUNCH,
    .tax.basis = TPS_TAX_NET,
  };

  return hand_over ((Pick){ &launch, tps_price_book_price_offer (book, &launch, currency) }, offer);
}

TpsPrice
tps_price_book_price_card (const TpsPriceBook *book, TpsCard *card, const TpsPricePolicy *policy,
                           TpsOffer *offer)
{
  const char *id = tps_card_spec_get_listed_id (tps_card_get_spec (card));
  Pick pick = pick_offer (book, TPS_THING_CARD, id, 0, policy);
  guint n_quotes;

  /* A quote that merely cannot be converted is still better knowledge than a launch price. */
  if (pick.offer == NULL && policy->launch_prices && !policy->quoted_only
      && tps_card_get_record (card)->launch_price_usd > 0
      && tps_price_book_get_quotes (book, id, &n_quotes) == NULL)
    return price_at_launch (book, card, policy->currency, offer);
  return hand_over (pick, offer);
}

TpsPrice
tps_price_book_price_build (const TpsPriceBook *book, const TpsBuild *build,
                            const TpsPricePolicy *policy)
{
  TpsPricePolicy in_one_currency = *policy;
  TpsPrice sum = TPS_NO_PRICE;

  for (guint i = 0; i < build->n_parts; i++)
    {
      TpsPrice part = tps_price_times (
          tps_price_book_price_card (book, tps_build_get_card (build, i), policy, NULL),
          build->parts[i].count);

      sum = i == 0 ? part : tps_price_add (sum, part);
    }
  if (tps_money_is_known (sum.amount) || policy->currency != NULL || build->n_parts < 2)
    return sum;

  in_one_currency.currency = tps_price_book_get_currency (book);
  return tps_price_book_price_build (book, build, &in_one_currency);
}

/* "DDR4-2400 RDIMM" is a generation, a speed that may be missing, and a form that may be. */
typedef struct
{
  gsize generation_length;
  long speed;
  const char *form;
} MemoryType;

static MemoryType
split_memory_type (const char *text)
{
  gsize length = strcspn (text, "- ");

  return (MemoryType){ length, text[length] == '-' ? strtol (text + length + 1, NULL, 10) : 0,
                       text + strcspn (text, " ") };
}

/* Faster memory does for slower, so it is nearer than any that is slower. G_MAXLONG if it does not
 * go in the same sockets. */
static long
find_distance (const char *wanted_text, const char *offered_text)
{
  MemoryType wanted = split_memory_type (wanted_text), offered = split_memory_type (offered_text);

  if (wanted.generation_length != offered.generation_length
      || strncmp (wanted_text, offered_text, wanted.generation_length) != 0
      || !g_str_equal (wanted.form, offered.form))
    return G_MAXLONG;
  if (offered.speed == 0 || wanted.speed == 0)
    return offered.speed != wanted.speed;
  return offered.speed >= wanted.speed ? offered.speed - wanted.speed
                                       : G_MAXINT16 + wanted.speed - offered.speed;
}

static const char *
find_nearest_memory (const TpsOffer *offers, guint n_offers, const char *memory_type)
{
  const char *nearest = NULL;
  long least = G_MAXLONG;

  for (guint i = 0; i < n_offers; i++)
    {
      long distance = find_distance (memory_type, offers[i].thing_id);

      if (distance < least)
        {
          least = distance;
          nearest = offers[i].thing_id;
        }
    }
  return nearest;
}

TpsPrice
tps_price_book_price_memory (const TpsPriceBook *book, const char *memory_type, double gib,
                             const TpsPricePolicy *policy, TpsOffer *offer)
{
  guint n_offers;
  const TpsOffer *offers = tps_price_book_get_quotes_for (book, TPS_THING_MEMORY, NULL, &n_offers);
  const char *type =
      memory_type != NULL && gib > 0 ? find_nearest_memory (offers, n_offers, memory_type) : NULL;
  Pick pick = { NULL, TPS_NO_PRICE };

  if (type != NULL)
    pick = pick_offer (book, TPS_THING_MEMORY, type, gib, policy);
  if (memory_type == NULL || !(gib > 0) || (pick.offer != NULL && !pick.price.outdated))
    return hand_over (pick, offer);

  offers =
      tps_market_get_offers (tps_price_book_get_market (book), TPS_THING_MEMORY, NULL, &n_offers);
  type = find_nearest_memory (offers, n_offers, memory_type);
  return hand_over (type != NULL ? pick_offer (book, TPS_THING_MEMORY, type, gib, policy) : pick,
                    offer);
}

TpsPrice
tps_price_book_get_price (const TpsPriceBook *book, const TpsBuild *build, const char *currency,
                          gboolean quoted_only)
{
  return tps_price_book_price_build (
      book, build,
      &(TpsPricePolicy){ currency, .quoted_only = quoted_only, .launch_prices = TRUE });
}

const TpsOffer *
tps_price_book_find_quote (const TpsPriceBook *book, const char *card_id, const char *currency)
{
  Pick pick = pick_offer (book, TPS_THING_CARD, card_id, 0, &(TpsPricePolicy){ currency });

  return pick.price.kind == TPS_PRICE_QUOTED ? pick.offer : NULL;
}
