/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-query.h"

#include "tps-power.h"

#include <math.h>

static void
note_miss (TpsAttempt *attempt, TpsMisses miss, double distance)
{
  attempt->misses |= miss;
  attempt->distance = MAX (attempt->distance, distance);
}

static void
judge_running (TpsAttempt *attempt, const TpsLimits *limits)
{
  const TpsEstimate *estimate = &attempt->result.estimate;
  double speed_tps = estimate->decode_tps;
  double wait_s = estimate->first_token_s;

  if (limits->at_low_end)
    {
      speed_tps = fmin (speed_tps, estimate->decode_low_tps);
      wait_s *= fmax (estimate->prefill_tps / estimate->prefill_low_tps, 1);
    }
  if (!isfinite (speed_tps))
    note_miss (attempt, TPS_MISS_SPEED, 1);
  else if (speed_tps < limits->min_speed_tps)
    note_miss (attempt, TPS_MISS_SPEED, 1 - speed_tps / limits->min_speed_tps);
  if (estimate->decode_tps < limits->min_likely_tps)
    note_miss (attempt, TPS_MISS_SPEED, 1 - estimate->decode_tps / limits->min_likely_tps);
  if (limits->max_wait_s > 0 && wait_s > limits->max_wait_s)
    note_miss (attempt, TPS_MISS_WAIT, 1 - limits->max_wait_s / wait_s);
}

void
tps_attempt_judge (TpsAttempt *attempt, const TpsLimits *limits)
{
  const TpsEstimate *estimate = &attempt->result.estimate;
  gint64 price_units = attempt->result.price.amount.units;

  attempt->misses = 0;
  attempt->distance = 0;
  if (tps_estimate_runs (estimate))
    judge_running (attempt, limits);
  else
    note_miss (attempt, TPS_MISS_MEMORY,
               estimate->shortfall_gib / fmax (estimate->needs_gib, estimate->shortfall_gib));
  if (tps_money_is_known (limits->budget) && price_units > limits->budget.units)
    note_miss (attempt, TPS_MISS_BUDGET, 1 - (double) limits->budget.units / (double) price_units);
  if (limits->max_power_w > 0 && attempt->result.build.n_parts > 0)
    {
      double power_w = tps_build_power_w (&attempt->result.build);

      if (!(power_w <= limits->max_power_w))
        note_miss (attempt, TPS_MISS_POWER,
                   isnan (power_w) ? TPS_NEAR_DISTANCE : 1 - limits->max_power_w / power_w);
    }
}

/* FALSE if the objective wants no more. */
static gboolean
try_setup (const TpsQuery *query, guint index)
{
  const TpsSetup *setup = &g_array_index (query->setups, TpsSetup, index);
  g_autoptr (TpsWorkload) workload = NULL; /* many setups are never tried */
  TpsAttempt attempt = { .setup = index, .result.model = setup->model };

  for (guint i = 0; i < query->candidates->len; i++)
    {
      const TpsCandidate *candidate = &g_array_index (query->candidates, TpsCandidate, i);
      TpsStep step =
          query->steer != NULL ? query->steer (query->objective, index, i) : TPS_STEP_TRY;

      if (step == TPS_STEP_NEXT_CANDIDATE)
        continue;
      if (step != TPS_STEP_TRY)
        return step == TPS_STEP_NEXT_SETUP;
      if (workload == NULL)
        workload = (query->screens ? tps_workload_new_for_screening : tps_workload_new) (
            tps_model_get_spec (setup->model), &setup->scenario);
      attempt.candidate = i;
      attempt.result.build = candidate->build;
      attempt.result.price = candidate->price;
      tps_estimate (workload, &attempt.result.build, &attempt.result.estimate);
      tps_attempt_judge (&attempt, &query->limits);
      query->take (query->objective, &attempt);
    }
  return TRUE;
}

gboolean
tps_query_run (const TpsQuery *query, GCancellable *cancellable)
{
  for (guint i = 0; i < query->setups->len && !g_cancellable_is_cancelled (cancellable); i++)
    if (!try_setup (query, i))
      break;
  return !g_cancellable_is_cancelled (cancellable);
}
