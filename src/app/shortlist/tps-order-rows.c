/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-order-rows.h"

#include "tps-purchase-words.h"
#include "tps-rows.h"
#include "tps-units.h"

#include <glib/gi18n.h>

#define MOST_LINES 12

static void
add_row (GtkListBox *list, const char *title, const char *subtitle, TpsMoney amount,
         gboolean is_sum)
{
  AdwActionRow *row = tps_row_new (title, subtitle);
  g_autofree char *figure = tps_money_format_in_full (amount);

  tps_row_add_figure (row, figure != NULL ? figure : _ ("No price"));
  if (is_sum)
    gtk_widget_add_css_class (GTK_WIDGET (row), "heading");
  gtk_list_box_append (list, GTK_WIDGET (row));
}

static void
add_line (GtkListBox *list, const TpsOrderLine *line)
{
  g_autofree char *count = tps_format_count ((double) line->quantity);
  g_autofree char *title =
      g_strdup_printf ("%s × %s", count, tps_order_line_get_description (line));
  g_autofree char *unit = tps_money_format_in_full (line->unit_price.amount);
  g_autoptr (GString) facts = g_string_new (NULL);

  if (line->quantity > 1 && unit != NULL)
    /* Translators: the price of one. */
    g_string_printf (facts, _ ("%s each"), unit);
  tps_append_fact (facts, g_strdup (line->offer.supplier));
  tps_append_fact (facts, tps_order_line_dup_terms (line));
  add_row (list, line->quantity > 1 ? title : tps_order_line_get_description (line), facts->str,
           tps_order_line_get_total (line), FALSE);
}

static void
add_sum (GtkListBox *list, const TpsOrderSum *sum)
{
  if (!tps_money_is_known (sum->split.tax))
    {
      add_row (list, _ ("Total"), NULL, sum->total, TRUE);
      return;
    }
  add_row (list, _ ("Before Tax"), NULL, sum->split.net,
           tps_money_equal (sum->total, sum->split.net));
  add_row (list, _ ("Tax"), NULL, sum->split.tax, FALSE);
  add_row (list, _ ("With Tax"), NULL, sum->split.gross, TRUE);
}

void
tps_show_order (GtkListBox *list, const TpsPurchaseOrder *order)
{
  guint n_more = order->lines->len - MIN (order->lines->len, MOST_LINES);
  g_autofree char *more = g_strdup_printf (
      ngettext ("%u more line is in the exports", "%u more lines are in the exports", n_more),
      n_more);

  gtk_list_box_remove_all (list);
  for (guint i = 0; i < order->lines->len - n_more; i++)
    add_line (list, tps_purchase_order_at (order, i));
  if (n_more > 0)
    gtk_list_box_append (list, GTK_WIDGET (tps_row_new (more, NULL)));
  for (guint i = 0; i < order->sums->len; i++)
    add_sum (list, &g_array_index (order->sums, TpsOrderSum, i));
}
