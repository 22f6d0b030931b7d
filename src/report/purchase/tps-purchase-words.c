/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-purchase-words.h"

#include "tps-assembly.h"
#include "tps-cost-words.h"
#include "tps-labels.h"
#include "tps-units.h"

#include <glib/gi18n.h>
#include <math.h>

void
tps_append_fact (GString *facts, char *text)
{
  if (text != NULL && *text != '\0')
    g_string_append_printf (facts, "%s%s", facts->len > 0 ? " · " : "", text);
  g_free (text);
}

char *
tps_purchase_line_dup_name (const TpsPurchaseLine *line)
{
  const TpsHostSpec *host = line->result.build.host.spec;

  if (line->item->owned_id != NULL)
    return g_strdup_printf (_ ("%s in your computer"), line->name);
  /* Translators: cards, and the computer that they go into. */
  return host != NULL ? g_strdup_printf (_ ("%1$s in %2$s"), line->name, host->name)
                      : g_strdup (line->name);
}

char *
tps_purchase_dup_headline (const TpsPurchase *purchase)
{
  const TpsPurchaseLine *line = tps_purchase_get_only_bought (purchase);
  g_autofree char *name = line != NULL ? tps_purchase_line_dup_name (line) : NULL;

  if (line != NULL && line->item->quantity > 1)
    return g_strdup_printf (_ ("Buy %1$u builds of %2$s"), line->item->quantity, name);
  if (line != NULL)
    return g_strdup_printf (_ ("Buy %s"), name);
  if (purchase->list->holds_alternatives || purchase->n_lines == 0)
    return g_strdup (_ ("Nothing is chosen yet"));
  return g_strdup_printf (ngettext ("Buy %u item", "Buy %u items together", purchase->n_lines),
                          purchase->n_lines);
}

static guint
count_standing (const TpsPurchase *purchase, TpsItemStanding standing)
{
  guint count = 0;

  for (guint i = 0; i < purchase->n_lines; i++)
    count += purchase->lines[i].standing == standing;
  return count;
}

char *
tps_purchase_dup_reason (const TpsPurchase *purchase)
{
  const TpsPurchaseLine *line = tps_purchase_get_only_bought (purchase);

  if (line != NULL && line->has_result && !tps_purchase_line_meets_target (line))
    return g_strdup (_ ("It does not meet the requirement."));
  if (!purchase->list->holds_alternatives || purchase->n_lines < 2)
    return NULL;
  if (line == NULL)
    return g_strdup (count_standing (purchase, TPS_ITEM_OTHER_TASK) > 0
                         ? _ ("The options are for different tasks, so the choice is yours.")
                         : _ ("No option that has a price meets the requirement."));
  if (!line->has_result || isnan (line->unit_price.comparable))
    return NULL;
  for (guint i = 0; i < purchase->n_lines; i++)
    if (purchase->lines[i].standing == TPS_ITEM_PASSED_OVER && purchase->lines[i].price_gap < 0)
      return g_strdup (_ ("It was chosen over a cheaper option that also meets the requirement."));
  if (count_standing (purchase, TPS_ITEM_UNSURE_PRICE) > 0)
    return g_strdup (_ (
        "It is the cheapest option that meets the requirement at a price that can be counted on."));
  return g_strdup (_ ("It is the cheapest priced option that meets the requirement."));
}

/* One member of each TpsOrderSum; NULL unless all have it. */
static char *
join_sums (const GArray *sums, gsize offset)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < sums->len; i++)
    {
      g_autofree char *amount = tps_money_format (
          G_STRUCT_MEMBER (TpsMoney, &g_array_index (sums, TpsOrderSum, i), offset));

      if (amount == NULL)
        return NULL;
      g_string_append_printf (text, "%s%s", i > 0 ? " + " : "", amount);
    }
  return text->len > 0 ? g_strdup (text->str) : NULL;
}

char *
tps_purchase_format_totals (const TpsPurchase *purchase)
{
  return join_sums (purchase->order->sums, G_STRUCT_OFFSET (TpsOrderSum, total));
}

char *
tps_purchase_describe_price (const TpsPurchase *purchase)
{
  g_autofree char *net =
      join_sums (purchase->order->sums, G_STRUCT_OFFSET (TpsOrderSum, split.net));
  g_autofree char *gross =
      join_sums (purchase->order->sums, G_STRUCT_OFFSET (TpsOrderSum, split.gross));

  if (net != NULL && gross != NULL)
    return g_strdup_printf (tps_price_book_get_tax (purchase->prices).basis == TPS_TAX_GROSS
                                ? _ ("%2$s with tax, %1$s before tax")
                                : _ ("%1$s before tax, %2$s with tax"),
                            net, gross);
  if (net != NULL)
    return g_strdup_printf (_ ("%s before tax"), net);
  return gross != NULL ? g_strdup_printf (_ ("%s with tax"), gross)
                       : tps_purchase_format_totals (purchase);
}

static char *
describe_replacement (const TpsOrderLine *line)
{
  g_autofree char *then = tps_money_format (line->outdated_quote->amount);
  g_autofree char *now = tps_price_format_amount (&line->unit_price);
  gboolean is_named = line->unit_price.kind == TPS_PRICE_QUOTED && line->offer.supplier != NULL;

  /* Translators: an amount, a card, another amount, and its supplier or "Market price". */
  return g_strdup_printf (
      _ ("The quote of %1$s for %2$s is out of date, so %3$s (%4$s) takes its place."), then,
      line->name, now != NULL ? now : TPS_UNKNOWN_MARK,
      is_named ? line->offer.supplier : tps_price_kind_label (line->unit_price.kind));
}

char *
tps_purchase_line_dup_outdated_note (const TpsPurchaseLine *line)
{
  const TpsOffer *quote = line->outdated_quote;
  g_autofree char *amount = quote != NULL ? tps_money_format (quote->amount) : NULL;

  if (amount == NULL)
    return NULL;
  /* Translators: follows a price; an amount, and a card. */
  return g_strdup_printf (_ ("In place of an outdated quote of %1$s for %2$s"), amount,
                          quote->name);
}

static void
add_order_remarks (GStrvBuilder *remarks, const TpsPurchaseOrder *order)
{
  guint n_launch = 0, n_outdated = 0, n_net = 0, n_gross = 0, n_unstated = 0;

  for (guint i = 0; i < order->lines->len; i++)
    {
      const TpsPrice *price = &tps_purchase_order_at (order, i)->unit_price;

      if (tps_purchase_order_at (order, i)->outdated_quote != NULL)
        g_strv_builder_take (remarks, describe_replacement (tps_purchase_order_at (order, i)));
      n_launch += tps_price_is_from_launch (price);
      n_outdated += price->outdated;
      n_net += price->tax.basis == TPS_TAX_NET;
      n_gross += price->tax.basis == TPS_TAX_GROSS;
      n_unstated += price->tax.basis == TPS_TAX_UNKNOWN && price->kind != TPS_PRICE_UNKNOWN;
    }
  if (order->n_unpriced > 0)
    g_strv_builder_take (
        remarks,
        g_strdup_printf (ngettext ("%u part has no price and is left out.",
                                   "%u parts have no price and are left out.", order->n_unpriced),
                         order->n_unpriced));
  if (order->n_unquoted > n_launch)
    g_strv_builder_take (
        remarks,
        g_strdup_printf (ngettext ("%u part counts at its market price and still needs a quote.",
                                   "%u parts count at their market prices and still need a quote.",
                                   order->n_unquoted - n_launch),
                         order->n_unquoted - n_launch));
  if (n_launch > 0)
    g_strv_builder_take (
        remarks,
        g_strdup_printf (
            ngettext ("%u part counts at its launch price, which may be far from today’s.",
                      "%u parts count at their launch prices, which may be far from today’s.",
                      n_launch),
            n_launch));
  if (n_outdated > 0)
    g_strv_builder_take (
        remarks, g_strdup_printf (ngettext ("%u quoted price is out of date.",
                                            "%u quoted prices are out of date.", n_outdated),
                                  n_outdated));
  if (n_unstated > 0)
    g_strv_builder_take (
        remarks,
        g_strdup_printf (ngettext ("%u price does not say whether it includes tax.",
                                   "%u prices do not say whether they include tax.", n_unstated),
                         n_unstated));
  if (n_net > 0 && n_gross > 0)
    g_strv_builder_add (
        remarks,
        _ ("The total adds prices with tax to prices without, because no rate of tax is known."));
}

/* NULL if the line's price buys all that is needed to switch it on, as far as is known. */
static const char *
name_missing_parts (const TpsPurchaseLine *line)
{
  const TpsHostSpec *host = line->result.build.host.spec;
  const TpsHostRecord *record = host != NULL ? tps_host_get_record (host) : NULL;

  if (tps_purchase_line_lacks_computer (line))
    return _ ("The cards need a computer, which is not in the order.");
  if (record == NULL || line->item->owned_id != NULL || tps_money_is_known (line->item->price))
    return NULL;
  if (record->offer_id != 0)
    return record->included_gib > 0
               ? NULL
               : _ (
                   "The quote for the computer names no memory. Ask whether it comes with processors, memory and a disk.");
  return record->price_lacks != NULL
             ? _ ("The computer’s price leaves out its processors and a disk.")
             : _ ("The computer’s price is the sum of its parts, without a disk or a cooler.");
}

char *
tps_purchase_dup_remarks (const TpsPurchase *purchase)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *grand_total = tps_money_format (purchase->grand_total);
  g_auto (GStrv) remarks = NULL;
  g_autoptr (GHashTable) said = g_hash_table_new (NULL, NULL);

  if (grand_total != NULL)
    g_strv_builder_take (
        builder, g_strdup_printf (_ ("That is %s at current exchange rates."), grand_total));
  add_order_remarks (builder, purchase->order);
  for (const TpsPurchaseLine *line = purchase->lines; line < purchase->lines + purchase->n_lines;
       line++)
    {
      const TpsBuild *build = &line->result.build;
      const char *const doubts[] = {
        build->host.spec != NULL && !tps_host_takes_cards (build->host.spec, build)
            ? _ ("The computer may lack the slots or the power for these cards.")
            : NULL,
        name_missing_parts (line),
      };

      for (guint i = 0; line->standing == TPS_ITEM_BOUGHT && i < G_N_ELEMENTS (doubts); i++)
        if (doubts[i] != NULL && g_hash_table_add (said, (gpointer) doubts[i]))
          g_strv_builder_add (builder, doubts[i]);
    }
  remarks = g_strv_builder_end (builder);
  return remarks[0] != NULL ? g_strjoinv (" ", remarks) : NULL;
}

static char *
describe_speed (const TpsEstimate *estimate)
{
  g_autofree char *speed = tps_format_speed_with_unit (estimate->decode_tps);

  if (speed == NULL)
    return g_strdup (tps_fit_label (estimate->fit));
  /* Translators: a speed with its unit, and a quantisation. */
  return g_strdup_printf (_ ("%s at %s"), speed, estimate->quant_name);
}

char *
tps_purchase_line_dup_outcome (const TpsPurchaseLine *line)
{
  const TpsEstimate *estimate = &line->result.estimate;
  g_autofree char *speed = tps_format_speed_with_unit (estimate->decode_tps);
  g_autofree char *target = tps_format_speed (line->target_tps);

  if (!line->has_build)
    return g_strdup (_ ("No longer in the catalogue"));
  if (!line->has_result)
    return g_strdup (_ ("Its model is no longer in the catalogue"));
  if (estimate->decode_tps < line->target_tps)
    /* Translators: a speed with its unit, a quantisation, and a speed without. */
    return g_strdup_printf (_ ("%s at %s, below the target of %s"), speed, estimate->quant_name,
                            target);
  return describe_speed (estimate);
}

static char *
describe_gap (const TpsPurchase *purchase, double gap)
{
  g_autofree char *amount =
      tps_format_cost (fabs (gap), tps_price_book_get_currency (purchase->prices));

  if (amount == NULL)
    return g_strdup (_ ("Not chosen"));
  if (gap == 0)
    return g_strdup (_ ("The same price"));
  return g_strdup_printf (gap > 0 ? _ ("Costs %s more") : _ ("Costs %s less, but was not chosen"),
                          amount);
}

char *
tps_purchase_line_dup_standing (const TpsPurchase *purchase, const TpsPurchaseLine *line)
{
  switch (line->standing)
    {
    case TPS_ITEM_BOUGHT:
      return !purchase->list->holds_alternatives
                 ? NULL
                 : g_strdup (line->item->chosen || purchase->n_lines == 1 ? _ ("Chosen")
                                                                          : _ ("Recommended"));
    case TPS_ITEM_UNKNOWN:
      return g_strdup (_ ("Cannot be estimated"));
    case TPS_ITEM_DOES_NOT_RUN:
      return g_strdup (_ ("Does not run the model"));
    case TPS_ITEM_TOO_SLOW:
      return g_strdup (_ ("Too slow"));
    case TPS_ITEM_UNPRICED:
      return g_strdup (tps_money_is_known (line->total) ? _ ("Its price cannot be compared")
                                                        : _ ("No price"));
    case TPS_ITEM_NO_COMPUTER:
      return g_strdup (_ ("Cards without a computer"));
    case TPS_ITEM_OTHER_TASK:
      return g_strdup (purchase->choice != NULL ? _ ("For another task") : _ ("Not chosen"));
    case TPS_ITEM_UNSURE_PRICE:
      return g_strdup (_ ("May be cheaper: get a quote"));
    default:
      return describe_gap (purchase, line->price_gap);
    }
}

const char *
tps_item_standing_id (TpsItemStanding standing)
{
  static const char *const ids[] = { "bought",       "unknown",     "does-not-run", "too-slow",
                                     "unpriced",     "no-computer", "other-task",   "dearer",
                                     "unsure-price", "passed-over" };

  return ids[standing];
}

const char *
tps_order_line_get_description (const TpsOrderLine *line)
{
  return line->offer.product_text != NULL ? line->offer.product_text : line->name;
}

char *
tps_order_line_dup_terms (const TpsOrderLine *line)
{
  const TpsOffer *offer = &line->offer;
  g_autofree char *valid_until = tps_format_date (offer->valid_until);
  g_autofree char *date = tps_format_date (line->unit_price.date);
  GString *facts = g_string_new (NULL);

  if (line->unit_price.kind != TPS_PRICE_QUOTED)
    tps_append_fact (facts, g_strdup (tps_price_kind_label (line->unit_price.kind)));
  if (line->unit_price.used)
    tps_append_fact (facts, g_strdup (_ ("Second-hand")));
  if (offer->quote_number != NULL)
    tps_append_fact (facts, g_strdup_printf (_ ("Quote %s"), offer->quote_number));
  if (valid_until != NULL)
    tps_append_fact (facts, g_strdup_printf (line->unit_price.outdated ? _ ("Expired on %s")
                                                                       : _ ("Valid until %s"),
                                             valid_until));
  else if (date != NULL)
    tps_append_fact (facts, g_strdup_printf (_ ("As of %s"), date));
  if (offer->quantity > 1 && offer->quantity != line->quantity)
    tps_append_fact (facts, g_strdup_printf (_ ("Quoted for a quantity of %u"), offer->quantity));
  if (offer->lead_time != NULL)
    tps_append_fact (facts, g_strdup_printf (_ ("Delivery: %s"), offer->lead_time));
  return g_string_free (facts, FALSE);
}

char *
tps_competing_quote_dup_loss (const TpsPurchase *purchase, const TpsCompetingQuote *quote)
{
  GString *facts = g_string_new (NULL);

  if (quote->loss == TPS_LOSS_CANNOT_MEET)
    g_string_printf (facts, _ ("Misses the requirement with up to %d cards"),
                     TPS_MACHINE_MAX_CARDS);
  else if (quote->loss == TPS_LOSS_OUTDATED)
    g_string_append (facts, _ ("Out of date"));
  else if (quote->loss == TPS_LOSS_NOT_COMPARABLE)
    g_string_append (facts, _ ("Its price cannot be compared"));
  else if (quote->loss == TPS_LOSS_NONE && quote->lacks_room)
    g_string_append (facts, _ ("The computer lacks the slots or the power for this many"));
  else if (quote->loss == TPS_LOSS_NONE && quote->estimate.quant_name != NULL)
    g_string_append (facts,
                     _ ("The cards alone cost no more, but no option on the shortlist uses them"));
  else
    tps_append_fact (facts, describe_gap (purchase, quote->price_gap));
  if (quote->quantity > 0 && quote->estimate.quant_name != NULL)
    tps_append_fact (facts, describe_speed (&quote->estimate));
  return g_string_free (facts, FALSE);
}
