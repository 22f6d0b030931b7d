/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-competing-quotes.h"

#include "tps-assembly.h"

#include "tps-power.h"

static gboolean
uses_offer (const TpsOrderLine *parts, guint n_parts, const TpsOffer *offer)
{
  for (guint i = 0; i < n_parts; i++)
    if (parts[i].offer.id == offer->id)
      return TRUE;
  return FALSE;
}

/* `paid` is what the order pays for what `quote` would replace. */
static void
add_quote (GArray *quotes, const TpsPurchase *purchase, TpsCompetingQuote quote, double paid)
{
  quote.unit_price = tps_price_book_price_offer (purchase->prices, quote.offer, NULL);
  quote.price_gap =
      quote.quantity > 0 ? quote.unit_price.comparable * (double) quote.quantity - paid : NAN;
  quote.loss = quote.quantity == 0         ? TPS_LOSS_CANNOT_MEET
               : quote.unit_price.outdated ? TPS_LOSS_OUTDATED
               : isnan (quote.price_gap)   ? TPS_LOSS_NOT_COMPARABLE
               : quote.price_gap > 0       ? TPS_LOSS_DEARER
                                           : TPS_LOSS_NONE;
  g_array_append_val (quotes, quote);
}

static void
add_other_prices (GArray *quotes, const TpsPurchase *purchase, const TpsOrderLine *line)
{
  const GArray *lines = purchase->order->lines;
  guint n_offers = 0;
  const TpsOffer *offers = line->offer.thing_id != NULL && line->thing != TPS_THING_SHIPPING
                                   && line->thing != TPS_THING_MEMORY
                               ? tps_price_book_get_quotes_for (purchase->prices, line->offer.thing,
                                                                line->offer.thing_id, &n_offers)
                               : NULL;

  for (guint i = 0; i < n_offers; i++)
    if (!uses_offer ((const TpsOrderLine *) lines->data, lines->len, &offers[i]))
      add_quote (quotes, purchase, (TpsCompetingQuote){ &offers[i], .quantity = line->quantity },
                 line->unit_price.comparable * (double) line->quantity);
}

/* Whether an item takes the offer, or it is among the earlier quotes. */
static gboolean
is_told (const TpsPurchase *purchase, const GArray *quotes, guint n_earlier, const TpsOffer *offer)
{
  for (guint i = 0; i < n_earlier; i++)
    if (g_array_index (quotes, TpsCompetingQuote, i).offer == offer)
      return TRUE;
  return uses_offer ((const TpsOrderLine *) purchase->parts->data, purchase->parts->len, offer);
}

/* The fewest of the card that do the item's task under either workload; 0 if none do. */
static guint
count_needed (const TpsWorkload *const workloads[2], const TpsPurchaseLine *line, TpsCard *card,
              TpsEstimate *estimate)
{
  for (guint count = 1; count <= TPS_MACHINE_MAX_CARDS; count++)
    for (guint i = 0; i < 2; i++)
      {
        TpsBuild build = tps_build_of_card (card, count);

        tps_estimate (workloads[i], &build, estimate);
        if (tps_estimate_runs (estimate) && !(estimate->decode_tps < line->target_tps))
          return count;
      }
  return 0;
}

/* With their computer, where they have no price apart from it. */
static double
find_cards_price (const TpsPurchase *purchase)
{
  double price = 0;

  for (guint i = 0; i < purchase->order->lines->len; i++)
    {
      const TpsOrderLine *line = tps_purchase_order_at (purchase->order, i);

      if (line->thing == TPS_THING_CARD || line->thing == TPS_THING_COMPUTER)
        price += line->unit_price.comparable * (double) line->quantity;
    }
  return price;
}

/* A card that is too slow at the best quantisation that it holds may do at the bought one's. */
static void
add_other_cards (GArray *quotes, const TpsPurchase *purchase, const TpsPurchaseLine *line,
                 GPtrArray *cards)
{
  const TpsModelSpec *model = tps_model_get_spec (line->result.model);
  TpsScenario pinned = line->item->scenario;
  g_autoptr (TpsWorkload) as_listed = tps_workload_new (model, &pinned);
  g_autoptr (TpsWorkload) as_bought = NULL;
  double paid = find_cards_price (purchase);
  guint n_earlier = quotes->len;

  if (tps_estimate_runs (&line->result.estimate))
    pinned.quant = tps_quant_find (line->result.estimate.quant_name);
  as_bought = tps_workload_new (model, &pinned);
  for (guint i = 0; i < cards->len; i++)
    {
      guint n_offers = 0;
      const TpsOffer *offers = tps_price_book_get_quotes (
          purchase->prices, tps_card_get_id (cards->pdata[i]), &n_offers);
      TpsCompetingQuote quote = { 0 };

      if (n_offers > 0)
        quote.quantity = (guint64) line->item->quantity
                         * count_needed ((const TpsWorkload *[]){ as_listed, as_bought }, line,
                                         cards->pdata[i], &quote.estimate);
      if (quote.quantity > 0 && line->result.build.host.spec != NULL)
        {
          TpsBuild build =
              tps_build_of_card (cards->pdata[i], quote.quantity / line->item->quantity);

          quote.lacks_room = !tps_host_takes_cards (line->result.build.host.spec, &build);
        }
      for (guint j = 0; j < n_offers; j++)
        {
          quote.offer = &offers[j];
          if (!is_told (purchase, quotes, n_earlier, quote.offer))
            add_quote (quotes, purchase, quote, paid);
        }
    }
}

/* Other prices for the very same things before other cards. */
static int
compare_quotes (gconstpointer a, gconstpointer b)
{
  const TpsCompetingQuote *first = a, *second = b;
  int kinds = (first->estimate.context_tokens > 0) - (second->estimate.context_tokens > 0);
  double gaps[] = { fmin (first->price_gap, G_MAXDOUBLE), fmin (second->price_gap, G_MAXDOUBLE) };

  return kinds != 0 ? kinds : (gaps[0] > gaps[1]) - (gaps[0] < gaps[1]);
}

GArray *
tps_find_competing_quotes (const TpsPurchase *purchase, GPtrArray *cards)
{
  GArray *quotes = g_array_new (FALSE, FALSE, sizeof (TpsCompetingQuote));
  const TpsPurchaseLine *bought = tps_purchase_get_only_bought (purchase);

  for (guint i = 0; i < purchase->order->lines->len; i++)
    add_other_prices (quotes, purchase, tps_purchase_order_at (purchase->order, i));
  if (bought != NULL && bought->has_result)
    add_other_cards (quotes, purchase, bought, cards);
  g_array_sort (quotes, compare_quotes);
  return quotes;
}
