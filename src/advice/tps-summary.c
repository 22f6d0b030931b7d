/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-summary.h"

#include "tps-result-order.h"
#include "tps-statistics.h"

#include <math.h>

/* Q4_K_M loses less, and Q3_K_M more. */
#define SLIGHT_LOSS_POINTS 1.2

static gboolean
is_advisable (const TpsResult *result)
{
  return result->price.kind >= TPS_PRICE_MARKET && result->price.cautious > 0
         && tps_card_get_standing (tps_result_get_card (result)) == TPS_STANDING_CURRENT
         && result->estimate.decode_low_tps > TPS_READING_SPEED_TPS
         && tps_result_get_loss (result) < SLIGHT_LOSS_POINTS;
}

TpsSummary
tps_summarise (GArray *results, gboolean all_cards)
{
  g_autoptr (GArray) speeds = g_array_sized_new (FALSE, FALSE, sizeof (double), results->len);
  g_autoptr (GHashTable) quants = g_hash_table_new (g_str_hash, g_str_equal);
  TpsSummary summary = { 0 };

  for (guint i = 0; i < results->len; i++)
    {
      const TpsResult *result = &g_array_index (results, TpsResult, i);

      if (!all_cards && tps_card_get_standing (tps_result_get_card (result)) == TPS_STANDING_HIDDEN)
        continue;
      summary.n_cards++;
      if (result->estimate.fit == TPS_FIT_NO
          && (summary.nearest_miss == NULL
              || result->estimate.shortfall_gib < summary.nearest_miss->estimate.shortfall_gib))
        summary.nearest_miss = result;
      if (!tps_estimate_runs (&result->estimate))
        continue;
      summary.n_running++;
      summary.n_above_reading_speed += result->estimate.decode_tps > TPS_READING_SPEED_TPS;
      g_array_append_val (speeds, result->estimate.decode_tps);
      g_hash_table_add (quants, (gpointer) result->estimate.quant_name);
      if (summary.fastest == NULL || tps_result_is_faster (result, summary.fastest))
        summary.fastest = result;
      if ((summary.cheapest == NULL || result->price.cautious < summary.cheapest->price.cautious)
          && is_advisable (result))
        summary.cheapest = result;
      if (summary.smallest == NULL || tps_result_has_less_memory (result, summary.smallest))
        summary.smallest = result;
    }
  summary.median_tps = tps_median (speeds);
  summary.n_quants = g_hash_table_size (quants);
  return summary;
}

TpsResult
tps_summary_measure_miss (const TpsSummary *summary, const TpsScenario *scenario)
{
  const TpsResult *miss = summary->nearest_miss;
  TpsScenario at_q4 = *scenario;

  at_q4.quant = tps_quant_find ("Q4_K_M");
  if (scenario->method != TPS_METHOD_BANDWIDTH || scenario->quant != NULL
      || miss->estimate.quant_bits >= at_q4.quant->nominal_bits)
    return *miss;
  return tps_result_of (miss->model, &miss->build, &at_q4, NULL);
}
