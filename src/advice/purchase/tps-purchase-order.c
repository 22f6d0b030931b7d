/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-purchase-order.h"

#include "tps-phrase.h"

/* What marks a shipping line as one choice among several, and as a charge on top of any. */
#define CHOICE_WORDS                                                                               \
  " express expressversand expres expresso espresso overnight priority economy standard"           \
  " standardversand estandar urgent urgente eilversand pickup *abholung option optional"           \
  " upgrade alternative alternativ alternatively wahlweise "
#define CARRIER_WORDS " dhl ups fedex dpd gls usps tnt "
#define SURCHARGE_WORDS                                                                            \
  " insurance *versicherung assurance seguro assicurazione verzekering surcharge *zuschlag"        \
  " *aufpreis *aufschlag supplement protection customs duty zoll douane recargo aduana "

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

static double
find_cost (const TpsOrderLine *line)
{
  return fmax (line->unit_price.comparable, 0) * (double) line->quantity;
}

static gboolean
says (const TpsOrderLine *line, const char *words)
{
  TpsPhrase phrase;

  tps_phrase_read (&phrase, line->offer.name != NULL ? line->offer.name : "");
  return tps_phrase_has (&phrase, words);
}

/* Of ways of shipping that are plainly alternatives, only the cheapest is ordered. */
static void
add_charges (GArray *lines, const TpsOrderLine *charges, guint n_charges)
{
  const TpsOrderLine *cheapest = NULL;
  guint n_choices = 0, n_carriers = 0;

  for (const TpsOrderLine *charge = charges; charge < charges + n_charges; charge++)
    if (!says (charge, SURCHARGE_WORDS))
      {
        n_choices += says (charge, CHOICE_WORDS);
        n_carriers += says (charge, CARRIER_WORDS);
        if (cheapest == NULL || find_cost (charge) < find_cost (cheapest))
          cheapest = charge;
      }
  for (const TpsOrderLine *charge = charges; charge < charges + n_charges; charge++)
    if (says (charge, SURCHARGE_WORDS) ? !says (charge, CHOICE_WORDS)
                                       : charge == cheapest || (n_choices == 0 && n_carriers < 2))
      g_array_append_vals (lines, charge, 1);
}

static void
add_shipping_of (GArray *lines, const TpsOffer *quote, const TpsPriceBook *prices)
{
  g_autoptr (GArray) charges = g_array_new (FALSE, FALSE, sizeof (TpsOrderLine));
  guint n_offers;
  const TpsOffer *offers =
      tps_price_book_get_quotes_for (prices, TPS_THING_SHIPPING, NULL, &n_offers);

  for (guint i = 0; i < n_offers; i++)
    if (are_one_quote (&offers[i], quote))
      {
        TpsOrderLine charge = { TPS_THING_SHIPPING, tps_thing_label (TPS_THING_SHIPPING),
                                MAX (offers[i].quantity, 1),
                                tps_price_book_price_offer (prices, &offers[i], NULL), offers[i] };

        g_array_append_val (charges, charge);
      }
  if (charges->len > 0)
    add_charges (lines, (TpsOrderLine *) charges->data, charges->len);
}

static gboolean
is_first_of_its_quote (const TpsOrderLine *parts, guint index)
{
  for (guint i = 0; i < index; i++)
    if (parts[i].offer.id != 0 && are_one_quote (&parts[i].offer, &parts[index].offer))
      return FALSE;
  /* A price that an item has of its own is in no quote. */
  return parts[index].offer.id != 0;
}

/* Of TpsOrderLine. */
static GArray *
list_shipping (const TpsOrderLine *parts, guint n_parts, const TpsPriceBook *prices)
{
  GArray *lines = g_array_new (FALSE, FALSE, sizeof (TpsOrderLine));

  for (guint i = 0; i < n_parts; i++)
    if (is_first_of_its_quote (parts, i))
      add_shipping_of (lines, &parts[i].offer, prices);
  return lines;
}

double
tps_find_shipping_cost (const TpsOrderLine *parts, guint n_parts, const TpsPriceBook *prices)
{
  g_autoptr (GArray) shipping = list_shipping (parts, n_parts, prices);
  double cost = 0;

  for (guint i = 0; i < shipping->len; i++)
    cost += find_cost (&g_array_index (shipping, TpsOrderLine, i));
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
  g_autoptr (GArray) shipping = NULL;

  order->lines = lines;
  order->sums = g_array_new (FALSE, FALSE, sizeof (TpsOrderSum));
  for (guint i = 0; i < n_parts; i++)
    add_part (lines, &parts[i]);
  shipping = list_shipping ((TpsOrderLine *) lines->data, lines->len, prices);
  g_array_append_vals (lines, shipping->data, shipping->len);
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
