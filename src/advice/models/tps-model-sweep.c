/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-model-sweep.h"

#include "tps-model-rank.h"
#include "tps-query.h"
#include "tps-statistics.h"
#include "tps-support.h"

#include <math.h>

struct _TpsModelSweep
{
  TpsPriceBook *prices;
  GArray *setups;
};

TpsModelSweep *
tps_model_sweep_new (GPtrArray *models, const TpsScenario *scenario, TpsPriceBook *prices)
{
  TpsModelSweep *sweep = g_new0 (TpsModelSweep, 1);

  sweep->prices = prices != NULL ? tps_price_book_ref (prices) : NULL;
  sweep->setups = g_array_sized_new (FALSE, FALSE, sizeof (TpsSetup), models->len);
  for (guint i = 0; i < models->len; i++)
    if (tps_model_has_open_weights (models->pdata[i]))
      g_array_append_vals (sweep->setups, &(TpsSetup){ models->pdata[i], *scenario }, 1);
  return sweep;
}

void
tps_model_sweep_free (TpsModelSweep *sweep)
{
  g_clear_pointer (&sweep->prices, tps_price_book_unref);
  g_array_unref (sweep->setups);
  g_free (sweep);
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

/* The objective of a sweep: a row for each model on the last build, set beside the one before. */
typedef struct
{
  const TpsModelSweep *sweep;
  GArray *results;
} Listing;

static void
take_attempt (gpointer objective, const TpsAttempt *attempt)
{
  Listing *listing = objective;
  const TpsSetup *setup = &g_array_index (listing->sweep->setups, TpsSetup, attempt->setup);
  TpsResult *row;
  TpsBefore before;

  if (attempt->candidate == 0)
    {
      g_array_append_vals (listing->results, &attempt->result, 1);
      return;
    }
  row = &g_array_index (listing->results, TpsResult, attempt->setup);
  before = (TpsBefore){
    .is_set = TRUE,
    .runs = tps_estimate_runs (&row->estimate),
    .quant_name = row->estimate.quant_name,
    .quant_bits = row->estimate.quant_bits,
    .decode_tps = row->estimate.decode_tps,
    .speed_up = find_speed_up (&setup->scenario, row, &attempt->result),
    .loss_points = tps_result_get_loss (row),
  };
  *row = attempt->result;
  row->before = before;
}

static GArray *
run_on (const TpsModelSweep *sweep, const TpsBuild *builds, guint n_builds,
        GCancellable *cancellable)
{
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (TpsCandidate));
  g_autoptr (GArray) results =
      g_array_sized_new (FALSE, FALSE, sizeof (TpsResult), sweep->setups->len);
  TpsQuery query = { sweep->setups, candidates, .objective = &(Listing){ sweep, results },
                     .take = take_attempt };

  for (guint i = 0; i < n_builds; i++)
    {
      TpsCandidate candidate = { builds[i], tps_price_book_get_price (sweep->prices, &builds[i],
                                                                      NULL, FALSE) };

      g_array_append_val (candidates, candidate);
    }
  return tps_query_run (&query, cancellable) ? g_steal_pointer (&results) : NULL;
}

GArray *
tps_model_sweep_run (const TpsModelSweep *sweep, const TpsBuild *build, GCancellable *cancellable)
{
  return run_on (sweep, build, 1, cancellable);
}

TpsBuild
tps_build_in_host_of (const TpsBuild *cards, const TpsBuild *computer)
{
  TpsBuild build = *cards;
  gboolean names_host = build.host.spec != NULL || build.host.ram_gib > 0 || build.host.ram_gbs > 0;

  if (!names_host && (build.n_parts == 0 || tps_card_can_be_multiplied (build.parts[0].card)))
    build.host = computer->host;
  return build;
}

GArray *
tps_model_sweep_upgrade (const TpsModelSweep *sweep, const TpsBuild *present,
                         const TpsBuild *upgrade, GCancellable *cancellable)
{
  TpsBuild builds[] = { *present, tps_build_in_host_of (upgrade, present) };

  return run_on (sweep, builds, G_N_ELEMENTS (builds), cancellable);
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

double
tps_result_get_quality_before (const TpsResult *result)
{
  return result->before.runs
             ? tps_model_get_quality (result->model, result->area).mean - result->before.loss_points
             : NAN;
}

static const TpsResult *
find_best_before (GPtrArray *results)
{
  const TpsResult *best = NULL;

  for (guint i = 0; i < results->len; i++)
    {
      const TpsResult *result = results->pdata[i];

      if (result->before.decode_tps >= TPS_READING_SPEED_TPS
          && !(result->estimate.caveats & TPS_CAVEAT_PAST_CONTEXT_LIMIT)
          && tps_result_get_quality_before (result)
                 > (best != NULL ? tps_result_get_quality_before (best) : 0))
        best = result;
    }
  return best;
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
  upgrade.best = tps_choose_models (results).best;
  upgrade.best_before = find_best_before (results);
  upgrade.median_speed_up = tps_median (speed_ups);
  return upgrade;
}
