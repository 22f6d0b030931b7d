/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-model-sweep.h"

#include "tps-model-rank.h"
#include "tps-statistics.h"

#include <math.h>

#define MODELS_BETWEEN_CANCEL_CHECKS 64

struct _TpsModelSweep
{
  TpsScenario scenario;
  TpsPriceBook *prices;
  GPtrArray *models;
  GPtrArray *workloads; /* one for each model */
};

TpsModelSweep *
tps_model_sweep_new (GPtrArray *models, const TpsScenario *scenario, TpsPriceBook *prices)
{
  TpsModelSweep *sweep = g_new0 (TpsModelSweep, 1);

  sweep->scenario = *scenario;
  sweep->prices = prices != NULL ? tps_price_book_ref (prices) : NULL;
  sweep->models = g_ptr_array_sized_new (models->len);
  sweep->workloads = g_ptr_array_new_full (models->len, (GDestroyNotify) tps_workload_free);
  for (guint i = 0; i < models->len; i++)
    if (tps_model_has_open_weights (models->pdata[i]))
      {
        g_ptr_array_add (sweep->models, models->pdata[i]);
        g_ptr_array_add (sweep->workloads,
                         tps_workload_new (tps_model_get_spec (models->pdata[i]), scenario));
      }
  return sweep;
}

void
tps_model_sweep_free (TpsModelSweep *sweep)
{
  g_clear_pointer (&sweep->prices, tps_price_book_unref);
  g_ptr_array_unref (sweep->models);
  g_ptr_array_unref (sweep->workloads);
  g_free (sweep);
}

static gboolean
is_cancelled_at (guint index, GCancellable *cancellable)
{
  return index % MODELS_BETWEEN_CANCEL_CHECKS == 0 && g_cancellable_is_cancelled (cancellable);
}

GArray *
tps_model_sweep_run (const TpsModelSweep *sweep, const TpsBuild *build, GCancellable *cancellable)
{
  g_autoptr (GArray) results =
      g_array_sized_new (FALSE, FALSE, sizeof (TpsResult), sweep->models->len);
  TpsPrice price = tps_price_book_get_price (sweep->prices, build, NULL, FALSE);

  for (guint i = 0; i < sweep->models->len; i++)
    {
      TpsResult result = { .model = sweep->models->pdata[i], .build = *build, .price = price };

      if (is_cancelled_at (i, cancellable))
        return NULL;
      tps_estimate (sweep->workloads->pdata[i], build, &result.estimate);
      g_array_append_val (results, result);
    }
  return g_steal_pointer (&results);
}

TpsScenario
tps_scenario_at_quant_of (const TpsScenario *scenario, const TpsResult *result)
{
  TpsScenario held = *scenario;
  gboolean runs_own_file = tps_model_get_spec (result->model)->file.tensor_bytes > 0
                           && scenario->method != TPS_METHOD_BANDWIDTH;

  if (held.quant == NULL && !runs_own_file)
    held.quant = tps_quant_find (result->estimate.quant_name);
  return held;
}

/* More memory is spent on a better and slower copy, so speeds are compared at one quantisation:
 * the smaller of the two, which both builds hold. */
static double
find_speed_up (const TpsScenario *scenario, const TpsResult *before, const TpsResult *after)
{
  TpsResult old = *before, new = *after;
  TpsScenario held;

  if (!tps_estimate_runs (&before->estimate) || !tps_estimate_runs (&after->estimate))
    return NAN;
  if (before->estimate.quant_bits < after->estimate.quant_bits)
    {
      held = tps_scenario_at_quant_of (scenario, before);
      new = tps_result_of (after->model, &after->build, &held, NULL);
    }
  else if (before->estimate.quant_bits > after->estimate.quant_bits)
    {
      held = tps_scenario_at_quant_of (scenario, after);
      old = tps_result_of (before->model, &before->build, &held, NULL);
    }
  return new.estimate.decode_tps / old.estimate.decode_tps;
}

GArray *
tps_model_sweep_upgrade (const TpsModelSweep *sweep, const TpsBuild *present,
                         const TpsBuild *upgrade, GCancellable *cancellable)
{
  g_autoptr (GArray) befores = tps_model_sweep_run (sweep, present, cancellable);
  g_autoptr (GArray) afters = tps_model_sweep_run (sweep, upgrade, cancellable);

  if (befores == NULL || afters == NULL)
    return NULL;
  for (guint i = 0; i < afters->len; i++)
    {
      const TpsResult *before = &g_array_index (befores, TpsResult, i);
      TpsResult *after = &g_array_index (afters, TpsResult, i);

      if (is_cancelled_at (i, cancellable))
        return NULL;
      after->before = (TpsBefore){
        .is_set = TRUE,
        .runs = tps_estimate_runs (&before->estimate),
        .quant_name = before->estimate.quant_name,
        .quant_bits = before->estimate.quant_bits,
        .decode_tps = before->estimate.decode_tps,
        .speed_up = find_speed_up (&sweep->scenario, before, after),
      };
    }
  return g_steal_pointer (&afters);
}

GArray *
tps_list_models (GPtrArray *models)
{
  GArray *results = g_array_sized_new (FALSE, FALSE, sizeof (TpsResult), models->len);

  for (guint i = 0; i < models->len; i++)
    {
      TpsResult result = {
        .model = models->pdata[i],
        .estimate = { .fit = TPS_FIT_NO, .decode_tps = NAN, .shortfall_gib = NAN },
        .price.comparable = NAN,
      };

      g_array_append_val (results, result);
    }
  return results;
}

TpsUpgrade
tps_upgrade_summarise (GPtrArray *results)
{
  g_autoptr (GArray) speed_ups = g_array_new (FALSE, FALSE, sizeof (double));
  TpsUpgrade upgrade = { 0 };

  for (guint i = 0; i < results->len; i++)
    {
      const TpsResult *result = results->pdata[i];
      TpsChange change = tps_result_get_change (result);

      upgrade.n_gained += change == TPS_CHANGE_GAINED;
      upgrade.n_lost += change == TPS_CHANGE_LOST;
      upgrade.n_better_quant +=
          change == TPS_CHANGE_KEPT && result->estimate.quant_bits > result->before.quant_bits;
      if (isfinite (result->before.speed_up))
        g_array_append_val (speed_ups, result->before.speed_up);
      if (change == TPS_CHANGE_GAINED
          && (upgrade.best_gained == NULL
              || tps_result_get_rank (result) > tps_result_get_rank (upgrade.best_gained)))
        upgrade.best_gained = result;
    }
  upgrade.median_speed_up = tps_median (speed_ups);
  return upgrade;
}
