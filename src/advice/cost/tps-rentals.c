/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The cheapest rented cards that do a build's work. */

#include "tps-cost-private.h"
#include "tps-text.h"

/* Its machines are home computers with one card each (docs.salad.com), which no price feed says. */
#define ONE_CARD_PROVIDERS "Salad"

static const guint rented_counts[] = { 1, 2, 4, 8 };

/* A provider that states its smallest machine for one of its terms has the same for the others. */
static guint
find_instance_size (const TpsOffer *offer, const TpsOffer *offers, guint n_offers)
{
  guint size = offer->quantity;

  for (guint i = 0; i < n_offers && size == 0; i++)
    if (g_strcmp0 (offers[i].supplier, offer->supplier) == 0)
      size = offers[i].quantity;
  return size;
}

/* Keeps the cheapest for each of the terms. */
static void
weigh_rentals (const TpsCost *cost, const TpsCapacity *capacity, TpsWay *best)
{
  const TpsCostRequest *request = &cost->request;
  const TpsBuildPart *part = &capacity->result.build.parts[0];
  guint n_offers;
  const TpsOffer *offers = tps_market_get_offers (tps_price_book_get_market (cost->prices),
                                                  TPS_THING_RENTAL, part->card->id, &n_offers);

  for (const TpsOffer *offer = offers; offer < offers + n_offers; offer++)
    {
      TpsWay way = _tps_way_new (TPS_WAY_RENT);
      double size;

      if (offer->doubtful
          || (part->count > 1 && tps_text_list_has (ONE_CARD_PROVIDERS, offer->supplier)))
        continue;
      way.offer = *offer;
      way.offer.quantity = find_instance_size (offer, offers, n_offers);
      size = MAX (way.offer.quantity, 1);
      way.capacity = *capacity;
      way.n_builds = ceil (request->tokens_a_day / tps_cost_get_tokens_a_build (cost, &way));
      way.n_cards_billed = ceil (way.n_builds * part->count / size) * size;
      way.unit_price =
          tps_restate_fine (cost->prices, offer->amount, offer->tax, request->currency);
      way.running = way.monthly_cost =
          way.n_cards_billed * way.unit_price * request->busy_hours * TPS_DAYS_A_MONTH;
      if (way.running > 0
          && (best[offer->terms].running == 0 || way.running < best[offer->terms].running))
        best[offer->terms] = way;
    }
}

static GArray *
list_rentable_builds (const TpsCost *cost, GPtrArray *cards)
{
  GArray *candidates = g_array_new (FALSE, FALSE, sizeof (TpsCandidate));

  for (guint i = 0; i < cards->len; i++)
    {
      guint n_offers = 0;

      tps_market_get_offers (tps_price_book_get_market (cost->prices), TPS_THING_RENTAL,
                             tps_card_get_id (cards->pdata[i]), &n_offers);
      if (n_offers == 0 || tps_card_get_standing (cards->pdata[i]) == TPS_STANDING_LEGACY)
        continue;
      for (guint j = 0; j < G_N_ELEMENTS (rented_counts); j++)
        {
          TpsCandidate candidate = { tps_build_of_card (cards->pdata[i], rented_counts[j]),
                                     TPS_NO_PRICE };

          g_array_append_val (candidates, candidate);
        }
    }
  return candidates;
}

gboolean
_tps_cost_add_rentals (TpsCost *cost, TpsService service, GPtrArray *cards,
                       GCancellable *cancellable)
{
  g_autoptr (GArray) candidates = list_rentable_builds (cost, cards);
  double bought_tps = tps_cost_way_at (cost, 0)->capacity.reply_tps;
  double least_tps =
      bought_tps > 0 ? MIN (bought_tps, service.min_speed_tps) : service.min_speed_tps;
  guint n_ways = cost->ways->len;
  g_autoptr (GArray) capacities = NULL;
  TpsWay best[TPS_N_TERMS] = { 0 };

  /* These belong to the user's own computer. */
  service.scenario.offload = (TpsOffload){ TPS_OFFLOAD_NONE };
  service.scenario.backend = TPS_BACKEND_AUTO;
  service.scenario.reserve_gib = 0;
  capacities = tps_capacities_find (&service, candidates, cancellable);
  if (capacities == NULL)
    return FALSE;
  for (guint i = 0; i < capacities->len; i++)
    {
      const TpsCapacity *capacity = &g_array_index (capacities, TpsCapacity, i);

      if (capacity->tokens_per_s > 0 && capacity->reply_tps >= least_tps)
        weigh_rentals (cost, capacity, best);
    }
  for (TpsTerms terms = 0; terms < TPS_N_TERMS; terms++)
    if (best[terms].running > 0)
      g_array_append_val (cost->ways, best[terms]);
  if (cost->ways->len > n_ways || service.tries_server)
    return TRUE;

  /* Nobody rents out what this runtime runs on, such as Macs. */
  service.tries_server = TRUE;
  return _tps_cost_add_rentals (cost, service, cards, cancellable);
}
