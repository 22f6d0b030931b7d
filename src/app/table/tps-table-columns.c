/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-table-columns.h"

#include "tps-cell.h"
#include "tps-compare-actions.h"
#include "tps-labels.h"
#include "tps-quality-text.h"
#include "tps-rows.h"
#include "tps-state.h"
#include "tps-units.h"

#include <glib/gi18n.h>

#define BUILD_ID_KEY "tps-build-id"
#define COMPACT_NAME_CHARS 12
#define COMPACT_SPEED_CHARS 8

const char *
tps_table_column_get_title (const TpsTableColumn *column)
{
  if (column->title != NULL)
    return _ (column->title);
  return column->key != NULL ? tps_column_get_title (tps_column_find (column->key)) : NULL;
}

static void
on_ticked (GtkCheckButton *tick)
{
  const char *build_id = g_object_get_data (G_OBJECT (tick), BUILD_ID_KEY);

  if (!gtk_check_button_get_active (tick))
    tps_state_set_is_compared (tps_state_of (tick), build_id, FALSE);
  else if (!tps_compare_add (tick, build_id))
    gtk_check_button_set_active (tick, FALSE);
}

GtkWidget *
tps_table_column_create_cell (const TpsTableColumn *column)
{
  GtkWidget *tick;

  if (column->kind != TPS_CELL_TICK)
    return tps_cell_new ((TpsCellStyle){ column->width_chars, tps_table_column_is_figure (column),
                                         column->kind == TPS_CELL_SPEED });
  tick = g_object_new (GTK_TYPE_CHECK_BUTTON, "valign", GTK_ALIGN_CENTER, NULL);
  g_signal_connect (tick, "toggled", G_CALLBACK (on_ticked), NULL);
  return tick;
}

static void
fill_tick (GtkWidget *tick, const TpsResult *result, const char *const *compared)
{
  const char *build_id = tps_build_get_id (&result->build);

  if (g_object_get_data (G_OBJECT (tick), BUILD_ID_KEY) != build_id)
    {
      /* Translators: a check box; %s is a card's name. */
      g_autofree char *label =
          g_strdup_printf (_ ("Compare %s"), tps_build_get_name (&result->build));

      g_object_set_data (G_OBJECT (tick), BUILD_ID_KEY, (gpointer) build_id);
      gtk_accessible_update_property (GTK_ACCESSIBLE (tick), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                      -1);
    }
  g_signal_handlers_block_by_func (tick, on_ticked, NULL);
  gtk_check_button_set_active (GTK_CHECK_BUTTON (tick), g_strv_contains (compared, build_id));
  g_signal_handlers_unblock_by_func (tick, on_ticked, NULL);
}

/* The marks first, since a narrow cell drops the last parts. */
static char *
describe_card (const TpsResult *result)
{
  TpsCard *card = tps_result_get_card (result);
  g_autofree char *badges = tps_card_dup_badges (card);

  return tps_join_parts (badges, tps_build_get_vendor (&result->build),
                         tps_segment_label (tps_card_get_spec (card)->segment));
}

static const char *
describe_price (const TpsPrice *price)
{
  if (tps_price_is_from_launch (price))
    return C_ ("price", "at launch");
  if (price->kind == TPS_PRICE_QUOTED)
    return C_ ("price", "yours");
  if (price->kind == TPS_PRICE_UNKNOWN)
    return NULL;
  return price->used ? C_ ("condition", "used") : C_ ("condition", "new");
}

/* What the columns that have made way would say. */
static char *
describe_compactly (const TpsTableColumn *column, const TpsResult *result)
{
  g_autofree char *fit = tps_column_format (tps_column_find ("fit"), result);
  g_autofree char *price = column->kind == TPS_CELL_CARD ? tps_price_format (&result->price) : NULL;
  g_autofree char *quality = g_str_equal (column->key, "model")
                                 ? tps_label_quality (tps_result_get_quality (result).mean)
                                 : NULL;

  if (!tps_estimate_runs (&result->estimate))
    return tps_join_parts (quality, fit, price);
  return tps_join_parts (quality, result->estimate.quant_name,
                         result->estimate.fit != TPS_FIT_COMFORTABLE ? fit : NULL, price);
}

static char *
dup_subtitle (const TpsTableColumn *column, const TpsResult *result)
{
  if (column->get_subtitle != NULL)
    return column->get_subtitle (result);
  if (column->kind == TPS_CELL_PRICE)
    return g_strdup (describe_price (&result->price));
  if (column->kind == TPS_CELL_SPEED)
    return tps_estimate_dup_range (&result->estimate);
  return column->kind == TPS_CELL_CARD ? describe_card (result) : NULL;
}

static void
fill_bar (const TpsTableColumn *column, TpsCell *cell, const TpsEstimate *estimate,
          const TpsTableContext *context)
{
  double full_tps = context->is_compact ? NAN : context->full_bar_tps;

  if (column->longest_bar_tps > 0 && column->longest_bar_tps < full_tps)
    full_tps = column->longest_bar_tps;
  tps_cell_set_width (cell, context->is_compact ? COMPACT_SPEED_CHARS : column->width_chars);
  tps_cell_set_bar (cell, (TpsCellBar){ estimate->decode_low_tps / full_tps,
                                        estimate->decode_tps / full_tps,
                                        estimate->decode_high_tps / full_tps });
}

void
tps_table_column_fill_cell (const TpsTableColumn *column, GtkWidget *cell, const TpsResult *result,
                            const TpsTableContext *context)
{
  gboolean stands_in = context->is_compact && column->expands && tps_build_is_set (&result->build);
  g_autofree char *text = NULL;
  g_autofree char *subtitle = NULL;

  if (column->kind == TPS_CELL_TICK)
    {
      fill_tick (cell, result, context->compared);
      return;
    }
  text = column->kind == TPS_CELL_PRICE ? tps_price_format_amount (&result->price)
                                        : tps_column_format (tps_column_find (column->key), result);
  subtitle = stands_in ? describe_compactly (column, result) : dup_subtitle (column, result);
  tps_cell_set_text (TPS_CELL (cell), text != NULL ? text : TPS_UNKNOWN_MARK, subtitle,
                     text == NULL                   ? "dim-label"
                     : column->kind == TPS_CELL_FIT ? tps_fit_tone (result->estimate.fit)
                                                    : NULL);
  if (column->kind == TPS_CELL_SPEED)
    fill_bar (column, TPS_CELL (cell), &result->estimate, context);
  else if (column->kind == TPS_CELL_PRICE && text != NULL)
    /* An amount that lacks some digits is another amount. */
    tps_cell_set_width (TPS_CELL (cell), MAX (column->width_chars, (int) g_utf8_strlen (text, -1)));
  else if (column->expands)
    tps_cell_set_width (TPS_CELL (cell),
                        context->is_compact ? COMPACT_NAME_CHARS : column->width_chars);
}

char *
tps_table_column_dup_tooltip (const TpsTableColumn *column, const TpsResult *result)
{
  g_autofree char *remarks = NULL;

  switch (column->kind)
    {
    case TPS_CELL_TICK:
      return g_strdup (_ ("Compare"));
    case TPS_CELL_CARD:
      remarks = tps_card_dup_remarks (tps_result_get_card (result));
      return g_strjoin ("\n", tps_build_get_name (&result->build), remarks, NULL);
    case TPS_CELL_PRICE:
      return tps_price_describe (&result->price);
    case TPS_CELL_TEXT:
      return tps_column_format (tps_column_find (column->key), result);
    default:
      return NULL;
    }
}

const char *
tps_fit_tone (TpsFit fit)
{
  return fit == TPS_FIT_COMFORTABLE ? "success" : fit < TPS_FIT_NO ? "warning" : "error";
}
