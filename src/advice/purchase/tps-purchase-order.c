/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-purchase-order.h"

static TpsMoney
times (TpsMoney money, guint64 count)
{
  return count <= G_MAXUINT ? tps_money_times (money, (guint) count) : TPS_MONEY_UNKNOWN;
}

TpsMoney
tps_order_line_get_total (const TpsOrderLine *line)
{
  return times (line->unit_price.amount, line->quantity);
}

gboolean
tps_order_line_is_restated (const TpsOrderLine *line)
{
  TpsTax tax = line->unit_price.tax;
  TpsTaxSplit listed =
      tps_tax_split (line->offer.amount, (TpsTax){ line->offer.tax.basis, tax.has_rate, tax.rate });

  return line->offer.kind == TPS_PRICE_QUOTED && line->offer.tax.basis != tax.basis
         && tps_money_equal (tax.basis == TPS_TAX_NET ? listed.net : listed.gross,
                             line->unit_price.amount);
}

TpsTaxSplit
tps_order_line_split (const TpsOrderLine *line)
{
  TpsTaxSplit split = tps_tax_split (tps_order_line_get_total (line), line->unit_price.tax);

  if (!tps_order_line_is_restated (line))
    return split;
  *(line->offer.tax.basis == TPS_TAX_NET ? &split.net : &split.gross) =
      times (line->offer.amount, line->quantity);
  split.tax = tps_money_of (split.gross.units - split.net.units, split.net.currency);
  return split;
}

static gboolean
are_one_quote (const TpsOffer *a, const TpsOffer *b)
{
  return g_strcmp0 (a->supplier, b->supplier) == 0 && g_strcmp0 (a->source, b->source) == 0;
}

/* Of several ways of shipping in one quote, the cheapest. */
static TpsOrderLine
find_shipping (const TpsOffer *quote, const TpsPriceBook *prices)
{
  guint n_offers;
  const TpsOffer *offers =
      tps_price_book_get_quotes_for (prices, TPS_THING_SHIPPING, NULL, &n_offers);
  TpsOrderLine best = { 0 };

  for (const TpsOffer *offer = offers; offer < offers + n_offers; offer++)
    if (are_one_quote (offer, quote)
        && (best.quantity == 0 || offer->amount.units < best.offer.amount.units))
      best = (TpsOrderLine){ TPS_THING_SHIPPING, tps_thing_label (TPS_THING_SHIPPING), 1,
                             tps_price_book_price_offer (prices, offer, NULL), *offer };
  return best;
}

/* Of the quote that this part is the first to come from; its quantity is 0 if there is none. */
static TpsOrderLine
shipping_with (const TpsOrderLine *parts, guint index, const TpsPriceBook *prices)
{
  const TpsOffer *quote = &parts[index].offer;

  /* A price that an item has of its own is in no quote. */
  if (quote->id == 0)
    return (TpsOrderLine){ 0 };
  for (guint i = 0; i < index; i++)
    if (parts[i].offer.id != 0 && are_one_quote (&parts[i].offer, quote))
      return (TpsOrderLine){ 0 };
  return find_shipping (quote, prices);
}

double
tps_find_shipping_cost (const TpsOrderLine *parts, guint n_parts, const TpsPriceBook *prices)
{
  double cost = 0;

  for (guint i = 0; i < n_parts; i++)
    cost += fmax (shipping_with (parts, i, prices).unit_price.comparable, 0);
  return cost;
}

static gboolean
are_alike (const TpsOrderLine *a, const TpsOrderLine *b)
{
  return a->offer.id == b->offer.id && tps_money_equal (a->unit_price.amount, b->unit_price.amount)
         && g_str_equal (a->name, b->name) && g_strcmp0 (a->offer.supplier, b->offer.supplier) == 0
         && a->unit_price.used == b->unit_price.used && a->unit_price.kind == b->unit_price.kind
         && a->unit_price.tax.basis == b->unit_price.tax.basis
         && a->unit_price.tax.rate == b->unit_price.tax.rate;
}

static void
add_part (GArray *lines, const TpsOrderLine *part)
{
  for (guint i = 0; i < lines->len; i++)
    if (are_alike (&g_array_index (lines, TpsOrderLine, i), part))
      {
        g_array_index (lines, TpsOrderLine, i).quantity += part->quantity;
        return;
      }
  g_array_append_val (lines, *part);
}

/* Lines that still lack a supplier come last. */
static int
compare_suppliers (gconstpointer a, gconstpointer b)
{
  const char *first = ((const TpsOrderLine *) a)->offer.supplier;
  const char *second = ((const TpsOrderLine *) b)->offer.supplier;

  return first != NULL && second != NULL ? g_utf8_collate (first, second)
                                         : (first == NULL) - (second == NULL);
}

/* FALSE if its total is unknown, or too large to add. */
static gboolean
add_to_sums (GArray *sums, const TpsOrderLine *line)
{
  TpsOrderSum added = { tps_order_line_get_total (line), tps_order_line_split (line) };

  if (!tps_money_is_known (added.total))
    return FALSE;
  for (guint i = 0; i < sums->len; i++)
    {
      TpsOrderSum *sum = &g_array_index (sums, TpsOrderSum, i);
      TpsMoney total = tps_money_add (sum->total, added.total);

      if (!g_str_equal (sum->total.currency, added.total.currency))
        continue;
      if (tps_money_is_known (total))
        *sum = (TpsOrderSum){ total,
                              { tps_money_add (sum->split.net, added.split.net),
                                tps_money_add (sum->split.tax, added.split.tax),
                                tps_money_add (sum->split.gross, added.split.gross) } };
      return tps_money_is_known (total);
    }
  g_array_append_val (sums, added);
  return TRUE;
}

TpsPurchaseOrder *
tps_purchase_order_new (const TpsOrderLine *parts, guint n_parts, const TpsPriceBook *prices)
{
  TpsPurchaseOrder *order = g_new0 (TpsPurchaseOrder, 1);
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (TpsOrderLine));

  order->lines = lines;
  order->sums = g_array_new (FALSE, FALSE, sizeof (TpsOrderSum));
  for (guint i = 0; i < n_parts; i++)
    add_part (lines, &parts[i]);
  for (guint i = 0, n_goods = lines->len; i < n_goods; i++)
    {
      TpsOrderLine shipping = shipping_with (tps_purchase_order_at (order, 0), i, prices);

      if (shipping.quantity > 0)
        g_array_append_val (lines, shipping);
    }
  for (guint i = 0; i < lines->len; i++)
    if (!add_to_sums (order->sums, tps_purchase_order_at (order, i)))
      order->n_unpriced++;
    else if (tps_purchase_order_at (order, i)->unit_price.kind != TPS_PRICE_QUOTED)
      order->n_unquoted++;
  g_array_sort (lines, compare_suppliers);
  return order;
}

void
tps_purchase_order_free (TpsPurchaseOrder *order)
{
  g_array_unref (order->lines);
  g_array_unref (order->sums);
  g_free (order);
}
