/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-plan-words.h"

#include "tps-columns.h"
#include "tps-explanation.h"
#include "tps-labels.h"
#include "tps-power.h"
#include "tps-units.h"

#include <glib/gi18n.h>
#include <math.h>

#define SLOTS_IN_A_TOWER 8
#define CARDS_IN_A_TOWER 4

static char *
join (GStrvBuilder *builder)
{
  g_auto (GStrv) parts = g_strv_builder_end (builder);

  return parts[0] != NULL ? g_strjoinv (" · ", parts) : NULL;
}

static char *
describe_slowness (const TpsPlan *plan, const TpsPlanRow *row)
{
  double lack = 1 - row->result.estimate.decode_tps / plan->target.min_speed_tps;
  g_autofree char *share = tps_format_percent (ceil (100 * lack) / 100);
  g_autofree char *speed = tps_format_speed_with_unit (row->faster_tps);

  if (row->faster_quant == NULL)
    return g_strdup_printf (_ ("%s too slow"), share);
  return g_strdup_printf (_ ("Too slow at %1$s, but gives %2$s at %3$s"),
                          row->result.estimate.quant_name, speed, row->faster_quant->name);
}

char *
tps_plan_dup_why (const TpsPlan *plan, const TpsPlanRow *row)
{
  g_autoptr (GStrvBuilder) reasons = g_strv_builder_new ();
  const TpsMoney *price = &row->result.price.amount;
  g_autofree char *memory = tps_format_gib (row->result.estimate.shortfall_gib);
  g_autofree char *power =
      tps_format_watts (tps_build_power_w (&row->result.build) - plan->target.max_power_w);

  if (row->misses & TPS_MISS_MEMORY)
    g_strv_builder_take (reasons, g_strdup_printf (_ ("%s short of memory"), memory));
  if (row->has_remedy)
    {
      g_autofree char *remedy = tps_remedy_dup_title (&row->remedy);

      /* Translators: %s is an instruction, such as "Store the cache as q8_0". */
      g_strv_builder_take (reasons, g_strdup_printf (_ ("To fit: %s"), remedy));
    }
  if (row->misses & TPS_MISS_SPEED)
    g_strv_builder_take (reasons, describe_slowness (plan, row));
  if (row->misses & TPS_MISS_BUDGET)
    {
      g_autofree char *over = tps_money_format (
          tps_money_of (price->units - plan->target.budget.units, price->currency));

      g_strv_builder_take (reasons, g_strdup_printf (_ ("%s over the budget"), over));
    }
  if (row->misses & TPS_MISS_POWER)
    g_strv_builder_take (reasons, power != NULL
                                      ? g_strdup_printf (_ ("%s over the power limit"), power)
                                      : g_strdup (_ ("Its power is not on record")));
  return join (reasons);
}

char *
tps_plan_dup_notes (const TpsPlanRow *row)
{
  g_autoptr (GStrvBuilder) notes = g_strv_builder_new ();
  const TpsBuild *build = &row->result.build;
  g_autofree char *badges = tps_card_dup_badges (tps_result_get_card (&row->result));

  if (tps_build_is_whole_computer (build))
    g_strv_builder_add (notes, _ ("Whole computer"));
  else if (tps_card_is_server_module (build->parts[0].card))
    g_strv_builder_add (notes, _ ("Needs a server’s carrier board"));
  else if (tps_build_slots (build) > SLOTS_IN_A_TOWER
           || tps_build_card_count (build) > CARDS_IN_A_TOWER)
    g_strv_builder_add (notes, _ ("Too many for a tower case"));
  if (tps_card_lacks_fan (build->parts[0].card))
    g_strv_builder_add (notes, _ ("Has no fan"));
  if (row->result.estimate.fit == TPS_FIT_OFFLOADED)
    g_strv_builder_add (notes, tps_fit_label (TPS_FIT_OFFLOADED));
  if (row->result.price.converted)
    g_strv_builder_add (notes, _ ("Converted from another currency"));
  if (badges != NULL)
    g_strv_builder_add (notes, badges);
  return join (notes);
}

static gboolean
has_launch_price (GArray *rows)
{
  for (guint i = 0; i < rows->len; i++)
    if (tps_price_is_from_launch (&g_array_index (rows, TpsPlanRow, i).result.price))
      return TRUE;
  return FALSE;
}

GStrv
tps_plan_dup_remarks (const TpsPlan *plan)
{
  g_autoptr (GStrvBuilder) remarks = g_strv_builder_new ();
  g_autofree char *unpriced = tps_format_count (plan->n_unpriced);
  g_autofree char *without_rate = tps_format_count (plan->n_without_rate);

  if (plan->matches->len == 0 && plan->obstructed.model != NULL)
    g_strv_builder_take (remarks, tps_explain_fit (&plan->obstructed, &plan->scenario));
  if (plan->n_unpriced > 0)
    g_strv_builder_take (
        remarks,
        g_strdup_printf (ngettext ("%s card was left out because it has no current price.",
                                   "%s cards were left out because they have no current price.",
                                   plan->n_unpriced),
                         unpriced));
  if (plan->n_without_rate > 0)
    g_strv_builder_take (
        remarks,
        g_strdup_printf (
            ngettext ("%1$s card was left out because there is no exchange rate to %2$s.",
                      "%1$s cards were left out because there is no exchange rate to %2$s.",
                      plan->n_without_rate),
            without_rate, plan->target.currency));
  if (has_launch_price (plan->matches) || has_launch_price (plan->near_misses))
    g_strv_builder_add (remarks, _ ("Launch prices are often far from today’s."));
  if (plan->matches->len + plan->near_misses->len > 0)
    g_strv_builder_add (
        remarks,
        _ ("The price of a card leaves out the computer around it; that of a Mac or the like does not."));
  return g_strv_builder_end (remarks);
}

static const char *const table_keys[] = {
  "price", "card", "decode_tps", "decode_range", "quant", "power_w", NULL,
};

static const char *const machine_keys[] = { "power_w", "slots", "supply_w", NULL };

static void
put_for_people (TpsSheet *sheet, const TpsPlan *plan, const TpsPlanRow *row)
{
  g_autofree char *why = tps_plan_dup_why (plan, row);
  g_autofree char *notes = tps_plan_dup_notes (row);
  g_autoptr (GStrvBuilder) all_notes = g_strv_builder_new ();

  if (row->supplier != NULL)
    g_strv_builder_add (all_notes, row->supplier);
  if (notes != NULL)
    g_strv_builder_add (all_notes, notes);

  g_autofree char *joined = join (all_notes);

  tps_columns_put (sheet, table_keys, &row->result, TPS_SHEET_TABLE);
  tps_sheet_put_text (sheet, why != NULL                           ? why
                             : tps_plan_low_end_misses (plan, row) ? _ ("Met; low end misses")
                                                                   : C_ ("target", "Met"));
  tps_sheet_put_text (sheet, joined != NULL ? joined : "");
}

static void
put_for_programs (TpsSheet *sheet, const TpsPlan *plan, const TpsPlanRow *row,
                  TpsSheetFormat format)
{
  static const char *const miss_ids[] = { "memory", "speed", "budget", "power" };
  g_autoptr (GString) misses = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (miss_ids); i++)
    if (row->misses & 1u << i)
      g_string_append_printf (misses, "%s%s", misses->len > 0 ? ";" : "", miss_ids[i]);
  tps_columns_put (sheet, tps_estimate_keys, &row->result, format);
  tps_columns_put (sheet, machine_keys, &row->result, format);
  tps_sheet_put_text (sheet, row->supplier);
  tps_sheet_put_flag (sheet, tps_build_is_whole_computer (&row->result.build));
  tps_sheet_put_flag (sheet, tps_plan_low_end_misses (plan, row));
  tps_sheet_put_text (sheet, misses->len > 0 ? misses->str : NULL);
  tps_sheet_put_text (sheet, row->faster_quant != NULL ? row->faster_quant->name : NULL);
}

TpsSheet *
tps_plan_to_sheet (const TpsPlan *plan, gboolean with_near_misses, TpsSheetFormat format)
{
  static const char *const own_keys[] = { "supplier", "whole_computer", "low_end_misses", "misses",
                                          "meets_at_quant" };
  GArray *lists[] = { plan->matches, with_near_misses ? plan->near_misses : NULL, NULL };
  TpsSheet *sheet = tps_sheet_new ();

  if (format == TPS_SHEET_TABLE)
    {
      tps_columns_add (sheet, table_keys);
      tps_sheet_add_column (sheet, "target", _ ("Target"));
      tps_sheet_add_column (sheet, "notes", _ ("Notes"));
    }
  else
    {
      tps_columns_add (sheet, tps_estimate_keys);
      tps_columns_add (sheet, machine_keys);
      for (guint i = 0; i < G_N_ELEMENTS (own_keys); i++)
        tps_sheet_add_column (sheet, own_keys[i], NULL);
    }
  for (GArray **list = lists; *list != NULL; list++)
    for (guint i = 0; i < (*list)->len; i++)
      if (format == TPS_SHEET_TABLE)
        put_for_people (sheet, plan, &g_array_index (*list, TpsPlanRow, i));
      else
        put_for_programs (sheet, plan, &g_array_index (*list, TpsPlanRow, i), format);
  return sheet;
}
