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

static TpsOrderLine
order_from_bill (TpsPurchase *purchase, const TpsBillLine *billed)
{
  TpsOrderLine part = { billed->thing, billed->name, billed->quantity, billed->unit_price,
                        billed->offer };
  gboolean is_quoted = billed->offer.kind == TPS_PRICE_QUOTED;

  if (part.name == NULL)
    part.name = tps_thing_label (part.thing);
  if (billed->card != NULL)
    part.unit_price =
        tps_price_book_price_card (purchase->prices, billed->card->owner, &any_price, &part.offer);
  else if (is_quoted)
    part.unit_price = tps_price_book_price_offer (purchase->prices, &part.offer, NULL);
  if (billed->thing == TPS_THING_MEMORY)
    {
      double gib = is_quoted ? part.offer.memory_gib : billed->memory_gib;

      part.quantity = (guint64) ceil (billed->memory_gib / gib);
      part.name = keep (purchase, g_strdup_printf ("%.0f GiB %s", gib, part.name));
    }
  return part;
}

static void
add_from_bill (TpsPurchase *purchase, const TpsItemSubject *subject)
{
  TpsBill bill =
      tps_bill_of (&subject->build, tps_build_is_set (&subject->owned) ? &subject->owned : NULL,
                   purchase->prices, &any_price);

  for (const TpsBillLine *billed = bill.lines; billed < bill.lines + bill.n_lines; billed++)
    if (!billed->is_owned && !billed->is_included)
      {
        TpsOrderLine part = order_from_bill (purchase, billed);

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
    add_from_bill (purchase, subject);
  else
    add_by_ids (purchase, item);
  line->n_parts = purchase->parts->len - line->first_part;
  parts = &g_array_index (purchase->parts, TpsOrderLine, line->first_part);
  line->unit_price = add_up (parts, line->n_parts, purchase->prices);
  for (TpsOrderLine *part = parts; part < parts + line->n_parts; part++)
    {
      part->quantity *= item->quantity;
      /* Where the market saw a price is not who will supply it, and a quote's terms are not those
       * of another supplier that the item names. */
      if (part->offer.kind != TPS_PRICE_QUOTED)
        part->offer = (TpsOffer){ .thing = part->thing, .thing_id = part->offer.thing_id };
      if (item->supplier != NULL && g_strcmp0 (item->supplier, part->offer.supplier) != 0)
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
