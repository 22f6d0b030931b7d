/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-market-changes.h"

#include <math.h>

static void
add_change (GArray *changes, const TpsOffer *old, const TpsOffer *offer)
{
  TpsPriceChange change = { offer, old != NULL ? old->amount : TPS_MONEY_UNKNOWN };

  if (!tps_money_equal (change.before, offer->amount))
    g_array_append_val (changes, change);
}

static void
compare_sales (GArray *changes, const TpsMarket *before, const TpsMarket *after, TpsThing thing)
{
  guint n_offers;
  const TpsOffer *offers = tps_market_get_offers (after, thing, NULL, &n_offers);

  for (guint i = 0; i < n_offers; i++)
    for (int used = FALSE; used <= TRUE; used++)
      {
        const TpsConsensus *old =
            tps_market_get_consensus (before, thing, offers[i].thing_id, used);
        const TpsConsensus *now = tps_market_get_consensus (after, thing, offers[i].thing_id, used);

        if (now != NULL && (i == 0 || tps_offer_compare_things (&offers[i - 1], &offers[i]) != 0))
          add_change (changes, old != NULL ? &old->offer : NULL, &now->offer);
      }
}

static const TpsOffer *
find_same_rental (const TpsMarket *market, const TpsOffer *rental)
{
  guint n_offers;
  const TpsOffer *offers =
      tps_market_get_offers (market, rental->thing, rental->thing_id, &n_offers);

  for (guint i = 0; i < n_offers; i++)
    if (offers[i].terms == rental->terms && g_strcmp0 (offers[i].supplier, rental->supplier) == 0)
      return &offers[i];
  return NULL;
}

double
tps_price_change_get_share (const TpsPriceChange *change)
{
  return tps_money_to_double (change->offer->amount) / tps_money_to_double (change->before) - 1;
}

static int
by_thing_and_size (gconstpointer first, gconstpointer second)
{
  const TpsPriceChange *a = first, *b = second;
  double size_a = fmax (fabs (tps_price_change_get_share (a)), 0);
  double size_b = fmax (fabs (tps_price_change_get_share (b)), 0);

  if (a->offer->thing != b->offer->thing)
    return (int) a->offer->thing - (int) b->offer->thing;
  return (size_a < size_b) - (size_a > size_b);
}

GArray *
tps_market_find_changes (const TpsMarket *before, const TpsMarket *after)
{
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (TpsPriceChange));
  guint n_rentals;
  const TpsOffer *rentals = tps_market_get_offers (after, TPS_THING_RENTAL, NULL, &n_rentals);

  compare_sales (changes, before, after, TPS_THING_CARD);
  compare_sales (changes, before, after, TPS_THING_MEMORY);
  for (guint i = 0; i < n_rentals; i++)
    add_change (changes, find_same_rental (before, &rentals[i]), &rentals[i]);
  g_array_sort (changes, by_thing_and_size);
  return changes;
}

guint
tps_market_count_changed_rates (const TpsMarket *before, const TpsMarket *after)
{
  guint n_before, n_after, n_same = 0;
  const TpsRate *old = tps_market_get_rates (before, &n_before);
  const TpsRate *now = tps_market_get_rates (after, &n_after);

  for (guint i = 0; i < n_after; i++)
    for (guint j = 0; j < n_before; j++)
      n_same += g_str_equal (now[i].quote, old[j].quote) && now[i].scaled == old[j].scaled;
  return n_after - n_same;
}
