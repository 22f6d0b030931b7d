/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-comparison-words.h"

#include "tps-columns.h"
#include "tps-odds.h"
#include "tps-power.h"
#include "tps-scenario-text.h"
#include "tps-units.h"

#include <glib/gi18n.h>
#include <math.h>

GStrv
tps_comparison_dup_cautions (const TpsComparison *comparison)
{
  g_autoptr (GStrvBuilder) cautions = g_strv_builder_new ();
  g_autofree char *depth = tps_format_tokens (comparison->results[0].estimate.depth_tokens);
  gboolean mixes_contexts = FALSE;
  guint n_launch = 0, n_computers = 0, n_cards = 0;

  for (guint i = 0; i < comparison->n_builds; i++)
    {
      const TpsResult *result = &comparison->results[i];

      mixes_contexts |=
          result->estimate.depth_tokens != comparison->results[0].estimate.depth_tokens;
      if (result->price.kind == TPS_PRICE_UNKNOWN)
        continue;
      n_launch += tps_price_is_from_launch (&result->price);
      ++*(tps_build_is_whole_computer (&result->build) ? &n_computers : &n_cards);
    }
  if (mixes_contexts && comparison->scenario.method != TPS_METHOD_BANDWIDTH)
    g_strv_builder_add (cautions,
                        _ ("These builds hold different contexts, and a shorter one is faster."));
  else if (depth != NULL && comparison->scenario.method != TPS_METHOD_BANDWIDTH)
    /* Translators: %s is a number of tokens, such as "32k". */
    g_strv_builder_take (
        cautions, g_strdup_printf (_ ("Speeds are taken with %s tokens in context."), depth));
  if (tps_comparison_mixes_quants (comparison))
    g_strv_builder_add (
        cautions,
        _ ("These builds run different quantisations. A smaller copy of the model is faster, and worse."));
  if (n_launch > 0)
    g_strv_builder_add (cautions, _ ("Launch prices are often far from today’s."));
  if (n_computers > 0 && n_cards > 0)
    g_strv_builder_add (
        cautions,
        _ ("The price of a card leaves out the computer around it; that of a Mac or the like does not."));
  if (tps_comparison_lacks_rate (comparison))
    g_strv_builder_add (cautions,
                        _ ("Prices in different currencies are not ranked until you give a rate."));
  return g_strv_builder_end (cautions);
}

char *
tps_comparison_dup_assumptions (const TpsComparison *comparison)
{
  g_autofree char *tariff = tps_money_format (comparison->tariff);
  g_autofree char *host = tps_format_watts (TPS_HOST_POWER_W);
  g_autofree char *headroom = tps_format_percent (TPS_SUPPLY_HEADROOM);

  return g_strdup_printf (
      _ ("Energy is what the cards draw while generating, estimated from their rated power, and leaves out the computer around it. Electricity costs %1$s a kilowatt-hour. The supply allows %2$s for that computer and %3$s of headroom. Slots, length and connectors are those of the reference design."),
      tariff, host, headroom);
}

TpsSheet *
tps_comparison_to_sheet (const TpsComparison *comparison, TpsSheetFormat format)
{
  static const char *const machine_keys[] = {
    "power_w", "slots", "length_mm", "connectors", "supply_w", "kwh_per_million_tokens", NULL,
  };
  static const char *const own_keys[] = {
    "whole_computer", "tps_per_1000",    "tps_per_1000_currency", "cost_per_million_tokens",
    "tariff",         "tariff_currency", "speed_vs_baseline",     "users",
    "kv_type",        "runtime",         "faster_probability",
  };
  const TpsEstimate *baseline = &comparison->results[comparison->baseline].estimate;
  g_autofree char *tariff = tps_money_to_decimal (comparison->tariff);
  TpsSheet *sheet = tps_sheet_new ();

  tps_columns_add (sheet, tps_estimate_keys);
  tps_columns_add (sheet, machine_keys);
  for (guint i = 0; i < G_N_ELEMENTS (own_keys); i++)
    tps_sheet_add_column (sheet, own_keys[i], NULL);
  for (guint i = 0; i < comparison->n_builds; i++)
    {
      const TpsResult *result = &comparison->results[i];

      tps_columns_put (sheet, tps_estimate_keys, result, format);
      tps_columns_put (sheet, machine_keys, result, format);
      tps_sheet_put_flag (sheet, tps_build_is_whole_computer (&result->build));
      tps_sheet_put_number (sheet, tps_comparison_tps_per_1000 (comparison, i));
      tps_sheet_put_text (sheet, comparison->currency);
      tps_sheet_put_number (sheet, tps_comparison_cost_per_million_tokens (comparison, i));
      tps_sheet_put_decimal (sheet, tariff);
      tps_sheet_put_text (sheet, comparison->tariff.currency);
      tps_sheet_put_number (sheet, result->estimate.decode_tps / baseline->decode_tps);
      tps_sheet_put_number (sheet, comparison->scenarios[i].users);
      tps_sheet_put_text (sheet, tps_kv_type_ids[comparison->scenarios[i].kv_type]);
      tps_sheet_put_text (sheet, comparison->scenarios[i].runtime->id);
      tps_sheet_put_number (sheet, i != comparison->baseline ? tps_faster_probability (
                                       result, &comparison->results[comparison->baseline])
                                                             : NAN);
    }
  return sheet;
}
