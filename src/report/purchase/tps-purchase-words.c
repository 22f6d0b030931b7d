/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-purchase-words.h"

#include "tps-labels.h"
#include "tps-units.h"

#include <glib/gi18n.h>

char *
tps_purchase_format_totals (const TpsPurchase *purchase)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) amounts = NULL;

  for (guint i = 0; i < purchase->totals->len; i++)
    g_strv_builder_take (builder, tps_money_format (g_array_index (purchase->totals, TpsMoney, i)));
  amounts = g_strv_builder_end (builder);
  return amounts[0] != NULL ? g_strjoinv (" + ", amounts) : NULL;
}

char *
tps_purchase_dup_remarks (const TpsPurchase *purchase)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *grand_total = tps_money_format (purchase->grand_total);
  g_auto (GStrv) remarks = NULL;

  if (grand_total != NULL)
    g_strv_builder_take (builder,
                         g_strdup_printf (_ ("That is %s at your exchange rates."), grand_total));
  if (purchase->n_unpriced > 0)
    g_strv_builder_take (builder,
                         g_strdup_printf (ngettext ("%u item has no price and is left out.",
                                                    "%u items have no price and are left out.",
                                                    purchase->n_unpriced),
                                          purchase->n_unpriced));
  if (purchase->n_launch_priced > 0)
    g_strv_builder_take (
        builder,
        g_strdup_printf (
            ngettext ("%u item counts at its launch price, which may be far from today’s.",
                      "%u items count at their launch prices, which may be far from today’s.",
                      purchase->n_launch_priced),
            purchase->n_launch_priced));
  remarks = g_strv_builder_end (builder);
  return remarks[0] != NULL ? g_strjoinv (" ", remarks) : NULL;
}

char *
tps_purchase_line_dup_outcome (const TpsPurchaseLine *line)
{
  const TpsEstimate *estimate = &line->result.estimate;
  g_autofree char *speed = tps_format_speed_with_unit (estimate->decode_tps);
  g_autofree char *target = tps_format_speed (line->item->target_tps);

  if (!line->has_build)
    return g_strdup (_ ("No longer in the catalogue"));
  if (!line->has_result)
    return g_strdup (_ ("Its model is no longer in the catalogue"));
  if (speed == NULL)
    return g_strdup (tps_fit_label (estimate->fit));
  if (estimate->decode_tps < line->item->target_tps)
    /* Translators: a speed with its unit, a quantisation, and a speed without. */
    return g_strdup_printf (_ ("%s at %s, below the target of %s"), speed, estimate->quant_name,
                            target);
  /* Translators: a speed with its unit, and a quantisation. */
  return g_strdup_printf (_ ("%s at %s"), speed, estimate->quant_name);
}
