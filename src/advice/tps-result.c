/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-result.h"

#define CARDS_BETWEEN_CANCEL_CHECKS 128

TpsResult
tps_result_of (TpsModel *model, const TpsBuild *build, const TpsScenario *scenario,
               const TpsPriceBook *prices)
{
  g_autoptr (TpsWorkload) workload = tps_workload_new (tps_model_get_spec (model), scenario);
  TpsResult result = { .model = model, .build = *build };

  tps_estimate (workload, build, &result.estimate);
  result.price = tps_price_book_get_price (prices, build, NULL, FALSE);
  return result;
}

GArray *
tps_sweep_cards (GPtrArray *cards, guint count, TpsModel *model, const TpsScenario *scenario,
                 const TpsPriceBook *prices, GCancellable *cancellable)
{
  g_autoptr (TpsWorkload) workload = tps_workload_new (tps_model_get_spec (model), scenario);
  g_autoptr (GArray) results = g_array_sized_new (FALSE, FALSE, sizeof (TpsResult), cards->len);

  for (guint i = 0; i < cards->len; i++)
    {
      TpsResult result = { .model = model, .build = tps_build_of_card (cards->pdata[i], count) };

      if (i % CARDS_BETWEEN_CANCEL_CHECKS == 0 && g_cancellable_is_cancelled (cancellable))
        return NULL;
      tps_estimate (workload, &result.build, &result.estimate);
      result.price = tps_price_book_get_price (prices, &result.build, NULL, FALSE);
      g_array_append_val (results, result);
    }
  return g_steal_pointer (&results);
}

double
tps_result_get_loss (const TpsResult *result)
{
  const TpsEstimate *estimate = &result->estimate;

  if (!tps_estimate_runs (estimate))
    return 0;
  return tps_model_get_quant_loss (result->model, estimate->quant_name, estimate->quant_bits)
         + tps_model_get_cache_loss (result->model, estimate->kv_type);
}

TpsQuality
tps_result_get_quality (const TpsResult *result)
{
  TpsQuality quality = tps_model_get_quality (result->model, result->area);

  if (quality.mean > 0)
    quality.mean = MAX (0, quality.mean - tps_result_get_loss (result));
  return quality;
}

GPtrArray *
tps_results_select (GArray *results,
                    gboolean (*passes) (gconstpointer filter, const TpsSearch *search,
                                        const TpsResult *result),
                    gconstpointer filter, const TpsSearch *search)
{
  GPtrArray *passing = g_ptr_array_sized_new (results->len);

  for (guint i = 0; i < results->len; i++)
    if (passes (filter, search, &g_array_index (results, TpsResult, i)))
      g_ptr_array_add (passing, &g_array_index (results, TpsResult, i));
  return passing;
}
