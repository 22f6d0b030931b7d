/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-market.h"

#include "tps-date.h"

typedef struct
{
  TpsConsensus by_condition[2]; /* new, used; without sources where there is none */
} Prices;

struct _TpsMarket
{
  GArray *offers;
  GArray *rates;
  GHashTable *prices[TPS_THING_MEMORY + 1]; /* by the thing's id */
  const char *date;
  GStringChunk *texts;
};

/* Zero for observations that are editions of one another. */
static int
compare_series (const TpsOffer *a, const TpsOffer *b)
{
  int sign = tps_offer_compare_things (a, b);

  if (sign == 0)
    sign = a->used != b->used ? a->used - b->used : (int) a->terms - (int) b->terms;
  if (sign == 0)
    sign = g_strcmp0 (a->region, b->region);
  if (sign == 0)
    sign = g_strcmp0 (a->supplier, b->supplier);
  /* A provider has one price, whoever reports it. */
  return sign != 0 || a->supplier != NULL ? sign : g_strcmp0 (a->source, b->source);
}

static int
by_series_newest_first (gconstpointer first, gconstpointer second)
{
  const TpsOffer *a = first, *b = second;
  int sign = compare_series (a, b);

  if (sign == 0)
    sign = g_strcmp0 (b->date, a->date);
  return sign != 0 ? sign : a->doubtful - b->doubtful;
}

static int
by_thing_and_amount (gconstpointer first, gconstpointer second)
{
  const TpsOffer *a = first, *b = second;
  int sign = tps_offer_compare_things (a, b);

  if (sign == 0)
    sign = strcmp (a->amount.currency, b->amount.currency);
  return sign != 0 ? sign
                   : (a->amount.units > b->amount.units) - (a->amount.units < b->amount.units);
}

static void
keep_latest_offers (TpsMarket *market)
{
  TpsOffer *offers;
  guint n_kept = 0;

  g_array_sort (market->offers, by_series_newest_first);
  offers = (TpsOffer *) market->offers->data;
  for (guint i = 0; i < market->offers->len; i++)
    {
      const TpsOffer *last = n_kept > 0 ? &offers[n_kept - 1] : NULL;

      if (last != NULL && compare_series (last, &offers[i]) == 0
          && (g_strcmp0 (last->date, offers[i].date) != 0 || last->supplier != NULL
              || tps_money_equal (last->amount, offers[i].amount)))
        continue;
      offers[n_kept++] = offers[i];
    }
  g_array_set_size (market->offers, n_kept);
  g_array_sort (market->offers, by_thing_and_amount);
}

static int
by_currency (gconstpointer a, gconstpointer b)
{
  return strcmp (((const TpsRate *) a)->quote, ((const TpsRate *) b)->quote);
}

static void
add_rate (TpsMarket *market, const TpsRate *given)
{
  TpsRate rate = { "USD", g_intern_string (given->quote), given->scaled,
                   g_intern_string (given->date), g_intern_string (given->source) };

  for (guint i = 0; i < market->rates->len; i++)
    {
      TpsRate *known = &g_array_index (market->rates, TpsRate, i);

      if (known->quote != rate.quote)
        continue;
      if (g_strcmp0 (rate.date, known->date) >= 0)
        *known = rate;
      return;
    }
  g_array_append_val (market->rates, rate);
}

static void
find_prices (TpsMarket *market, TpsThing thing)
{
  guint n_offers, n_same;
  const TpsOffer *offers = tps_market_get_offers (market, thing, NULL, &n_offers);

  market->prices[thing] = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  for (guint i = 0; i < n_offers; i += n_same)
    {
      Prices *prices = g_new0 (Prices, 1);

      tps_offers_find (offers + i, n_offers - i, thing, offers[i].thing_id, &n_same);
      for (int used = FALSE; used <= TRUE; used++)
        tps_consensus_find (offers + i, n_same, used, market->date, &prices->by_condition[used]);
      g_hash_table_insert (market->prices[thing], (gpointer) offers[i].thing_id, prices);
    }
}

TpsMarket *
tps_market_new (const TpsOffer *offers, guint n_offers, const TpsRate *rates, guint n_rates)
{
  TpsMarket *market = g_atomic_rc_box_new0 (TpsMarket);

  market->offers = g_array_sized_new (FALSE, FALSE, sizeof (TpsOffer), n_offers);
  market->rates = g_array_new (FALSE, FALSE, sizeof (TpsRate));
  market->texts = g_string_chunk_new (4096);
  for (guint i = 0; i < n_offers; i++)
    {
      TpsOffer offer = offers[i];

      offer.kind = TPS_PRICE_MARKET;
      tps_offer_keep_texts (&offer, market->texts);
      if (offer.thing == TPS_THING_CARD && g_strcmp0 (offer.date, market->date) > 0)
        market->date = offer.date;
      g_array_append_val (market->offers, offer);
    }
  keep_latest_offers (market);
  for (guint thing = 0; thing < G_N_ELEMENTS (market->prices); thing++)
    find_prices (market, thing);
  for (guint i = 0; i < n_rates; i++)
    add_rate (market, &rates[i]);
  g_array_sort (market->rates, by_currency);
  return market;
}

TpsMarket *
tps_market_ref (TpsMarket *market)
{
  return market != NULL ? g_atomic_rc_box_acquire (market) : NULL;
}

static void
clear_market (gpointer data)
{
  TpsMarket *market = data;

  for (guint thing = 0; thing < G_N_ELEMENTS (market->prices); thing++)
    g_hash_table_unref (market->prices[thing]);
  g_array_unref (market->offers);
  g_array_unref (market->rates);
  g_string_chunk_free (market->texts);
}

void
tps_market_unref (TpsMarket *market)
{
  if (market != NULL)
    g_atomic_rc_box_release_full (market, clear_market);
}

const TpsOffer *
tps_market_get_offers (const TpsMarket *market, TpsThing thing, const char *thing_id,
                       guint *n_offers)
{
  *n_offers = 0;
  return market != NULL ? tps_offers_find ((TpsOffer *) market->offers->data, market->offers->len,
                                           thing, thing_id, n_offers)
                        : NULL;
}

const TpsConsensus *
tps_market_get_consensus (const TpsMarket *market, TpsThing thing, const char *thing_id,
                          gboolean used)
{
  const Prices *prices = market != NULL && thing < G_N_ELEMENTS (market->prices)
                             ? g_hash_table_lookup (market->prices[thing], thing_id)
                             : NULL;

  return prices != NULL && prices->by_condition[used].n_sources > 0 ? &prices->by_condition[used]
                                                                    : NULL;
}

const TpsRate *
tps_market_get_rates (const TpsMarket *market, guint *n_rates)
{
  *n_rates = market != NULL ? market->rates->len : 0;
  return market != NULL ? (TpsRate *) market->rates->data : NULL;
}

const char *
tps_market_get_date (const TpsMarket *market)
{
  return market != NULL ? market->date : NULL;
}
