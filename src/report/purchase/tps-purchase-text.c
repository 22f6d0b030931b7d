/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-purchase-text.h"

#include "tps-purchase-words.h"
#include "tps-sheet.h"

#include <glib/gi18n.h>

static TpsSheet *
new_table (const char *const *titles)
{
  TpsSheet *sheet = tps_sheet_new ();

  for (; *titles != NULL; titles++)
    tps_sheet_add_column (sheet, "", *titles);
  return sheet;
}

static void
put_prices (TpsSheet *sheet, const TpsPrice *unit_price, TpsMoney total)
{
  g_autofree char *each = tps_price_format (unit_price);
  g_autofree char *all = tps_money_format (total);

  tps_sheet_put_figure (sheet, each);
  tps_sheet_put_figure (sheet, all);
}

static GString *
write_items (const TpsPurchase *purchase)
{
  gboolean has_choice = purchase->list->holds_alternatives;
  g_autoptr (TpsSheet) sheet = new_table ((const char *[]){
      _ ("Item"), _ ("Quantity"), _ ("Build"), _ ("Unit Price"), _ ("Total"), _ ("Supplier"),
      _ ("Model"), _ ("Speed"), _ ("Note"), has_choice ? _ ("Outcome") : NULL, NULL });

  for (guint i = 0; i < purchase->n_lines; i++)
    {
      const TpsPurchaseLine *line = &purchase->lines[i];
      g_autofree char *name = tps_purchase_line_dup_name (line);
      g_autofree char *outcome = tps_purchase_line_dup_outcome (line);
      g_autofree char *standing = tps_purchase_line_dup_standing (purchase, line);
      g_autoptr (GString) notes = g_string_new (line->item->note);

      tps_append_fact (notes, tps_purchase_line_dup_outdated_note (line));
      tps_sheet_put_number (sheet, i + 1);
      tps_sheet_put_number (sheet, line->item->quantity);
      tps_sheet_put_text (sheet, name);
      put_prices (sheet, &line->unit_price, line->total);
      tps_sheet_put_text (sheet, line->supplier);
      tps_sheet_put_text (sheet, line->item->model_name);
      tps_sheet_put_text (sheet, outcome);
      tps_sheet_put_text (sheet, notes->len > 0 ? notes->str : NULL);
      if (has_choice)
        tps_sheet_put_text (sheet, standing);
    }
  return tps_sheet_write (sheet, TPS_SHEET_TABLE);
}

static GString *
write_order (const TpsPurchaseOrder *order)
{
  g_autoptr (TpsSheet) sheet =
      new_table ((const char *[]){ _ ("Quantity"), C_ ("purchase", "Order"), _ ("Unit Price"),
                                   _ ("Total"), _ ("Supplier"), _ ("Terms"), NULL });

  for (guint i = 0; i < order->lines->len; i++)
    {
      const TpsOrderLine *line = tps_purchase_order_at (order, i);
      g_autofree char *terms = tps_order_line_dup_terms (line);

      tps_sheet_put_number (sheet, (double) line->quantity);
      tps_sheet_put_text (sheet, tps_order_line_get_description (line));
      put_prices (sheet, &line->unit_price, tps_order_line_get_total (line));
      tps_sheet_put_text (sheet, line->offer.supplier);
      tps_sheet_put_text (sheet, terms);
    }
  return tps_sheet_write (sheet, TPS_SHEET_TABLE);
}

GString *
tps_purchase_write_text (const TpsPurchase *purchase)
{
  GString *text = write_items (purchase);
  g_autoptr (GString) order = write_order (purchase->order);
  g_autofree char *price = tps_purchase_describe_price (purchase);
  g_autofree char *total = price != NULL ? g_strdup_printf (_ ("Total: %s"), price) : NULL;
  g_autofree char *reason = tps_purchase_dup_reason (purchase);
  g_autofree char *remarks = tps_purchase_dup_remarks (purchase);
  const char *const lines[] = { total, reason, remarks };

  if (purchase->order->lines->len > 0)
    g_string_append_printf (text, "\n%s", order->str);
  g_string_append_c (text, '\n');
  for (guint i = 0; i < G_N_ELEMENTS (lines); i++)
    if (lines[i] != NULL)
      g_string_append_printf (text, "%s\n", lines[i]);
  return text;
}
