/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-table-columns.h"

#include "tps-cell.h"
#include "tps-compare-actions.h"
#include "tps-labels.h"
#include "tps-state.h"
#include "tps-units.h"

#include <glib/gi18n.h>

#define BUILD_ID_KEY "tps-build-id"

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
    return tps_cell_new ((TpsCellStyle){ column->width_chars, column->kind == TPS_CELL_FIGURE,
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

static char *
describe_card (const TpsResult *result)
{
  TpsCard *card = tps_result_get_card (result);
  g_autofree char *badges = tps_card_dup_badges (card);

  return g_strjoin (" · ", tps_build_get_vendor (&result->build),
                    tps_segment_label (tps_card_get_spec (card)->segment), badges, NULL);
}

static char *
dup_subtitle (const TpsTableColumn *column, const TpsResult *result)
{
  if (column->get_subtitle != NULL)
    return column->get_subtitle (result);
  if (column->kind == TPS_CELL_SPEED)
    return tps_estimate_dup_range (&result->estimate);
  return column->kind == TPS_CELL_CARD ? describe_card (result) : NULL;
}

void
tps_table_column_fill_cell (const TpsTableColumn *column, GtkWidget *cell, const TpsResult *result,
                            double full_bar_tps, const char *const *compared)
{
  const TpsEstimate *estimate = &result->estimate;
  g_autofree char *text = NULL;
  g_autofree char *subtitle = NULL;

  if (column->kind == TPS_CELL_TICK)
    {
      fill_tick (cell, result, compared);
      return;
    }
  if (column->longest_bar_tps > 0)
    full_bar_tps = MIN (full_bar_tps, column->longest_bar_tps);
  text = tps_column_format (tps_column_find (column->key), result);
  subtitle = dup_subtitle (column, result);
  tps_cell_set_text (TPS_CELL (cell), text != NULL ? text : TPS_UNKNOWN_MARK, subtitle,
                     text == NULL                   ? "dim-label"
                     : column->kind == TPS_CELL_FIT ? tps_fit_tone (estimate->fit)
                                                    : NULL);
  if (column->kind == TPS_CELL_SPEED)
    tps_cell_set_bar (TPS_CELL (cell), (TpsCellBar){ estimate->decode_low_tps / full_bar_tps,
                                                     estimate->decode_tps / full_bar_tps,
                                                     estimate->decode_high_tps / full_bar_tps });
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
