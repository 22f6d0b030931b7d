/* SPDX-License-Identifier: GPL-3.0-or-later */
/* An item unfolded into the parts that are ordered for it, each in its supplier's currency. */

#include "tps-bill.h"
#include "tps-build-spelling.h"
#include "tps-purchase-private.h"

#define CENT (TPS_MONEY_SCALE / 100)

static const TpsPricePolicy any_price = { .launch_prices = TRUE };

static const char *
keep (TpsPurchase *purchase, char *text)
{
  const char *kept = g_string_chunk_insert_const (purchase->list->texts, text);

  g_free (text);
  return kept;
}

/* A price that does not divide among the cards to the cent is for the lot. */
static void
add_at_own_price (TpsPurchase *purchase, const TpsPurchaseLine *line)
{
  const TpsShortlistItem *item = line->item;
  const TpsBuild *build = &line->result.build;
  const TpsHostSpec *host = build->host.spec;
  TpsOrderLine part = {
    TPS_THING_COMPUTER,
    line->name,
    1,
    .offer = { .amount = item->price,
               .kind = TPS_PRICE_QUOTED,
               .tax = item->tax,
               .used = item->used,
               .date = item->price_date },
  };

  if ((host != NULL || line->lost_host) && item->owned_id == NULL)
    part.name = keep (
        purchase, g_strconcat (line->name, TPS_BUILD_JOINER,
                               host != NULL ? host->name : tps_thing_label (TPS_THING_HOST), NULL));
  else if (build->n_parts == 1 && item->owned_id == NULL
           && item->price.units % ((gint64) build->parts[0].count * CENT) == 0)
    {
      part.thing = TPS_THING_CARD;
      part.name = tps_card_get_name (tps_build_get_card (build, 0));
      part.quantity = build->parts[0].count;
      part.offer.thing_id = build->parts[0].card->id;
      part.offer.amount.units /= build->parts[0].count;
    }
  part.unit_price = tps_price_book_price_offer (purchase->prices, &part.offer, NULL);
  g_array_append_val (purchase->parts, part);
}

static gboolean
is_from (const TpsOffer *offer, const char *supplier)
{
  return offer->supplier != NULL && supplier != NULL
         && g_ascii_strcasecmp (offer->supplier, supplier) == 0;
}

/* Memory comes in kits of several sizes. Infinite if the price cannot be compared. */
static double
find_unit_cost (const TpsPriceBook *prices, const TpsOffer *offer)
{
  double cost = tps_price_book_price_offer (prices, offer, NULL).comparable;

  return fmin (offer->thing == TPS_THING_MEMORY ? cost / offer->memory_gib : cost, INFINITY);
}

/* The cheapest of the current or the outdated quotes for the same card or memory; anyone's if
 * `supplier` is NULL. */
static const TpsOffer *
find_quote_like (const TpsPriceBook *prices, const TpsOffer *like, const char *supplier,
                 gboolean outdated)
{
  const TpsOffer *quotes, *best = NULL;
  guint n_quotes;

  if (like->thing_id == NULL || (like->thing != TPS_THING_CARD && like->thing != TPS_THING_MEMORY))
    return NULL;
  quotes = tps_price_book_get_quotes_for (prices, like->thing, like->thing_id, &n_quotes);
  for (guint i = 0; i < n_quotes; i++)
    if ((supplier == NULL || is_from (&quotes[i], supplier))
        && tps_price_book_is_outdated (prices, &quotes[i]) == outdated
        && (like->thing == TPS_THING_CARD || quotes[i].memory_gib > 0)
        && (best == NULL || find_unit_cost (prices, &quotes[i]) < find_unit_cost (prices, best)))
      best = &quotes[i];
  return best;
}

/* The quote of the supplier that the item names comes before the book's choice. */
static void
settle_offer (TpsOrderLine *part, const TpsPriceBook *prices, const char *supplier)
{
  const TpsOffer *named = NULL, *outdated;

  for (int is_outdated = FALSE; supplier != NULL && named == NULL && is_outdated <= TRUE;
       is_outdated++)
    named = find_quote_like (prices, &part->offer, supplier, is_outdated);
  if (named != NULL)
    {
      part->offer = *named;
      part->unit_price = tps_price_book_price_offer (prices, named, NULL);
      return;
    }
  outdated = find_quote_like (prices, &part->offer, NULL, TRUE);
  if (outdated != NULL && !part->unit_price.outdated
      && (part->offer.kind != TPS_PRICE_QUOTED
          || find_unit_cost (prices, outdated) < find_unit_cost (prices, &part->offer)))
    part->outdated_quote = outdated;
}

static TpsOrderLine
order_from_bill (TpsPurchase *purchase, const TpsBillLine *billed, const char *supplier)
{
  TpsOrderLine part = { billed->thing, billed->name, billed->quantity, billed->unit_price,
                        billed->offer };

  if (part.name == NULL)
    part.name = tps_thing_label (part.thing);
  if (billed->card != NULL)
    part.unit_price =
        tps_price_book_price_card (purchase->prices, billed->card->owner, &any_price, &part.offer);
  else if (part.offer.kind == TPS_PRICE_QUOTED)
    part.unit_price = tps_price_book_price_offer (purchase->prices, &part.offer, NULL);
  settle_offer (&part, purchase->prices, supplier);
  if (billed->thing == TPS_THING_MEMORY)
    {
      double gib = part.offer.kind == TPS_PRICE_QUOTED ? part.offer.memory_gib : billed->memory_gib;

      part.quantity = (guint64) ceil (billed->memory_gib / gib);
      part.name = keep (purchase, g_strdup_printf ("%.0f GiB %s", gib, part.name));
    }
  return part;
}

static void
add_from_bill (TpsPurchase *purchase, const TpsItemSubject *subject, const char *supplier)
{
  TpsBill bill =
      tps_bill_of (&subject->build, tps_build_is_set (&subject->owned) ? &subject->owned : NULL,
                   purchase->prices, &any_price);

  for (const TpsBillLine *billed = bill.lines; billed < bill.lines + bill.n_lines; billed++)
    if (!billed->is_owned && !billed->is_included)
      {
        TpsOrderLine part = order_from_bill (purchase, billed, supplier);

        g_array_append_val (purchase->parts, part);
      }
  /* A build of nothing but an unnamed computer is not free. */
  if (subject->lost_host || bill.n_lines == 0)
    {
      TpsOrderLine host = { TPS_THING_HOST, tps_thing_label (TPS_THING_HOST), 1, TPS_NO_PRICE };

      g_array_append_val (purchase->parts, host);
    }
}

/* For a build that has left the catalogue: its cards' prices are still kept under their ids. */
static void
add_by_ids (TpsPurchase *purchase, const TpsShortlistItem *item)
{
  g_autoptr (TpsBuildSpelling) spelling = tps_build_spelling_parse (item->build_id, NULL);

  if (spelling == NULL || spelling->host_id != NULL || spelling->n_parts == 0)
    {
      TpsOrderLine whole = { TPS_THING_COMPUTER, item->build_name, 1, TPS_NO_PRICE };

      g_array_append_val (purchase->parts, whole);
      return;
    }
  for (const TpsSpelledPart *card = spelling->parts; card < spelling->parts + spelling->n_parts;
       card++)
    {
      TpsOrderLine part = { TPS_THING_CARD, .quantity = card->count };

      part.unit_price = tps_price_book_price_thing (purchase->prices, TPS_THING_CARD, card->name,
                                                    &any_price, &part.offer);
      settle_offer (&part, purchase->prices, item->supplier);
      part.name =
          part.offer.name != NULL ? part.offer.name : keep (purchase, g_strdup (card->name));
      g_array_append_val (purchase->parts, part);
    }
}

/* In their own currency if they share one, or else in the book's. */
static TpsPrice
add_up (const TpsOrderLine *parts, guint n_parts, const TpsPriceBook *prices)
{
  const char *currency =
      n_parts > 0 ? parts[0].unit_price.amount.currency : tps_price_book_get_currency (prices);
  TpsPrice sum;

  for (guint i = 1; i < n_parts; i++)
    if (!g_str_equal (parts[i].unit_price.amount.currency, currency))
      currency = tps_price_book_get_currency (prices);
  sum = tps_price_free_of_charge (currency);
  for (guint i = 0; i < n_parts; i++)
    {
      TpsPrice part = parts[i].unit_price;

      if (!g_str_equal (part.amount.currency, currency))
        {
          part.amount = tps_price_book_convert (prices, part.amount, currency);
          part.converted = TRUE;
        }
      sum = tps_price_add (sum, tps_price_times (part, (guint) parts[i].quantity));
    }
  return sum;
}

static TpsMoney
add_up_as_listed (const TpsOrderLine *parts, guint n_parts, const TpsPrice *restated)
{
  TpsMoney sum;

  if (n_parts == 0 || !tps_money_is_known (restated->amount) || !restated->tax.has_rate)
    return TPS_MONEY_UNKNOWN;
  sum = tps_money_of (0, restated->amount.currency);
  for (guint i = 0; i < n_parts; i++)
    {
      if (!tps_order_line_is_restated (&parts[i]))
        return TPS_MONEY_UNKNOWN;
      sum = tps_money_add (sum, tps_money_times (parts[i].offer.amount, (guint) parts[i].quantity));
    }
  return sum;
}

static const char *
join_suppliers (TpsPurchase *purchase, const TpsOrderLine *parts, guint n_parts)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_null_terminated (1, NULL, TRUE);

  for (guint i = 0; i < n_parts; i++)
    if (parts[i].offer.supplier != NULL
        && !g_ptr_array_find_with_equal_func (names, parts[i].offer.supplier, g_str_equal, NULL))
      g_ptr_array_add (names, (gpointer) parts[i].offer.supplier);
  return names->len > 0 ? keep (purchase, g_strjoinv (TPS_BUILD_JOINER, (char **) names->pdata))
                        : NULL;
}

void
_tps_purchase_unfold (TpsPurchase *purchase, TpsPurchaseLine *line, const TpsItemSubject *subject)
{
  const TpsShortlistItem *item = line->item;
  TpsOrderLine *parts;

  line->first_part = purchase->parts->len;
  if (tps_money_is_known (item->price))
    add_at_own_price (purchase, line);
  else if (line->has_build)
    add_from_bill (purchase, subject, item->supplier);
  else
    add_by_ids (purchase, item);
  line->n_parts = purchase->parts->len - line->first_part;
  parts = &g_array_index (purchase->parts, TpsOrderLine, line->first_part);
  line->unit_price = add_up (parts, line->n_parts, purchase->prices);
  line->listed_price = add_up_as_listed (parts, line->n_parts, &line->unit_price);
  for (TpsOrderLine *part = parts; part < parts + line->n_parts; part++)
    {
      part->quantity *= item->quantity;
      if (line->outdated_quote == NULL)
        line->outdated_quote = part->outdated_quote;
      /* Where the market saw a price is not who will supply it, and the terms of a nameless quote
       * are not those of the supplier that the item names. */
      if (part->offer.kind != TPS_PRICE_QUOTED)
        part->offer = (TpsOffer){ .thing = part->thing, .thing_id = part->offer.thing_id };
      if (item->supplier != NULL && part->offer.supplier == NULL)
        part->offer = (TpsOffer){ .thing = part->offer.thing,
                                  .thing_id = part->offer.thing_id,
                                  .kind = part->offer.kind,
                                  .amount = part->offer.amount,
                                  .tax = part->offer.tax,
                                  .supplier = item->supplier };
    }
  line->supplier = join_suppliers (purchase, parts, line->n_parts);
  line->shipping = tps_find_shipping_cost (parts, line->n_parts, purchase->prices);
}
