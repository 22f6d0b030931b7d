/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-likely-price.h"

#include "tps-text.h"

#define LOW_SHARE 0.35
#define HIGH_FACTOR 2.5

/* Where the market has no price: what a card keeps of its launch price each year, and how far
 * above that price shortages have taken cards. */
#define KEPT_A_YEAR 0.7
#define SHORTAGE_FACTOR 1.6

/* Where there is no launch price either. */
#define LOW_USD_PER_GIB 2
#define HIGH_USD_PER_GIB 700

#define LOW_RAM_USD_PER_GIB 0.5
#define HIGH_RAM_USD_PER_GIB 100
#define LOW_COMPUTER_USD 150
#define HIGH_COMPUTER_USD 1e6
#define SAMPLE_USD 1000000

static double
find_market_usd (const TpsPriceBook *book, TpsCard *card, gboolean used)
{
  const TpsConsensus *consensus = tps_market_get_consensus (
      tps_price_book_get_market (book), TPS_THING_CARD, tps_card_get_id (card), used);

  return consensus != NULL
             ? tps_money_to_double (tps_price_book_convert (book, consensus->offer.amount, "USD"))
             : NAN;
}

TpsLikelyPrice
tps_likely_price_of_card (const TpsPriceBook *book, TpsCard *card, gboolean used)
{
  double new_usd = find_market_usd (book, card, FALSE),
         used_usd = find_market_usd (book, card, TRUE);
  double launch_usd = tps_card_get_record (card)->launch_price_usd;
  double memory_gib = tps_card_get_spec (card)->memory_gib;
  /* By the market's date, so that a list is judged the same on any day. */
  double age_years = tps_text_to_year (tps_market_get_date (tps_price_book_get_market (book)))
                     - tps_card_get_year (card);
  double usual = used && !isnan (used_usd) ? used_usd : isnan (new_usd) ? used_usd : new_usd;
  double least = fmin (fmin (new_usd, used_usd), launch_usd), most = fmax (new_usd, used_usd);

  if (isnan (least))
    return (TpsLikelyPrice){ LOW_USD_PER_GIB * fmax (memory_gib, 1),
                             HIGH_USD_PER_GIB * fmax (memory_gib, 4), NAN };
  if (isnan (usual))
    {
      least = launch_usd * pow (KEPT_A_YEAR, fmax (age_years - 1, 0));
      most = fmax (SHORTAGE_FACTOR * least, launch_usd / HIGH_FACTOR);
      usual = launch_usd;
    }
  /* Old stock is still listed at what it cost when it was current. */
  return (TpsLikelyPrice){ LOW_SHARE * least,
                           fmax (HIGH_FACTOR * most, used ? NAN : SHORTAGE_FACTOR * launch_usd),
                           usual };
}

TpsLikelyPrice
tps_likely_price_of_goods (const TpsPriceBook *book, const TpsGoods *goods,
                           const TpsListing *listing)
{
  double cards_usd = 0;

  if (goods->thing == TPS_THING_MEMORY)
    return (TpsLikelyPrice){ LOW_RAM_USD_PER_GIB * goods->memory_gib,
                             HIGH_RAM_USD_PER_GIB * goods->memory_gib, NAN };
  if (goods->thing != TPS_THING_HOST && goods->thing != TPS_THING_COMPUTER)
    return (TpsLikelyPrice){ 0, INFINITY, NAN };
  if (goods->thing_id[0] != '\0')
    cards_usd = MAX (listing->stated_count, 1)
                * tps_likely_price_of_card (book, listing->candidates[0], listing->used).low;
  return (TpsLikelyPrice){ LOW_COMPUTER_USD + cards_usd, HIGH_COMPUTER_USD, NAN };
}

double
tps_likely_rate (const TpsPriceBook *book, const char *currency)
{
  TpsMoney sample = tps_money_of (SAMPLE_USD * TPS_MONEY_SCALE, "USD");

  return tps_money_to_double (tps_price_book_convert (book, sample, currency)) / SAMPLE_USD;
}
