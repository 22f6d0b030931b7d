/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Setups come most capable first and computers cheapest first, so a setup need only be tried on
 * computers cheaper than the last choice that was kept. */

#include "tps-frontier.h"

#include "tps-assembly.h"
#include "tps-download.h"
#include "tps-setups.h"

#include <math.h>

/* Of the cards' memory, where nothing is offloaded. */
#define MOST_USED_SHARE 0.96

/* An embedding table this small stays in the page cache of any computer. */
#define NEGLIGIBLE_HOST_GIB 4

typedef struct
{
  const TpsSearchSpace *space;
  TpsLimits limits;
  double most_cost;
  double least_merit;
  GArray *frontier;

  /* Of the setup that is being tried. */
  double merit;
  double least_gib;        /* that any computer must hold; 0 until an attempt has shown it */
  guint *tried_with_setup; /* by cards_index: one past the setup for which the host is no help */
} Walk;

TpsCandidate
tps_computer_to_candidate (const TpsComputer *computer)
{
  TpsCandidate candidate = { computer->build };

  candidate.build.host.ram_gib = computer->most_ram_gib;
  return candidate;
}

/* Of the model, what the host's own memory must hold. */
static double
find_host_gib (const TpsResult *result)
{
  const TpsEstimate *estimate = &result->estimate;

  if (result->build.cpu_only)
    return fmax (estimate->needs_gib, estimate->host_gib);
  if (result->build.parts[0].card->unified
      || (estimate->fit != TPS_FIT_OFFLOADED && estimate->host_gib < NEGLIGIBLE_HOST_GIB))
    return 0;
  return estimate->host_gib;
}

static gboolean
has_memory_to_spare (const TpsResult *result)
{
  const TpsEstimate *estimate = &result->estimate;

  return result->build.cpu_only || estimate->fit == TPS_FIT_OFFLOADED
         || estimate->needs_gib <= MOST_USED_SHARE * estimate->usable_gib;
}

/* The cheap half of settling. */
static gboolean
price_choice (const TpsSearchSpace *space, const TpsAttempt *attempt, TpsChoice *choice)
{
  const TpsComputer *computer = &g_array_index (space->computers, TpsComputer, attempt->candidate);
  TpsBuild *build = &choice->result.build;

  choice->result = attempt->result;
  if (!tps_computer_fit_memory (computer, space->wish, find_host_gib (&attempt->result), build))
    return FALSE;
  choice->deal = computer->deal;
  choice->bill = tps_computer_bill (computer, build, space->wish, space->prices);
  choice->cost = tps_bill_get_cost (&choice->bill);
  return !isnan (choice->cost);
}

static gboolean
confirm_choice (const TpsSearchSpace *space, const TpsAttempt *attempt, const TpsLimits *limits,
                TpsChoice *choice)
{
  const TpsSetup *setup = &g_array_index (space->setups, TpsSetup, attempt->setup);
  g_autoptr (TpsWorkload) workload = NULL;
  TpsAttempt again = { .result = choice->result };

  choice->merit = tps_setup_get_merit (setup, space->wish->area);
  choice->scenario = setup->scenario;
  choice->scenario.reserve_gib = space->wish->scenario.reserve_gib;
  choice->scenario.offload = attempt->result.estimate.offload;
  choice->scenario.host = tps_build_get_host (&again.result.build, &setup->scenario.host);
  workload = tps_workload_new (tps_model_get_spec (setup->model), &choice->scenario);
  tps_estimate (workload, &again.result.build, &again.result.estimate);
  tps_attempt_judge (&again, limits);
  choice->result = again.result;
  choice->result.area = space->wish->area;
  choice->result.price = choice->bill.cards;
  if (choice->bill.cards.amount.units == 0)
    choice->result.price.kind = TPS_PRICE_UNKNOWN; /* nobody set a price on what is owned */
  return again.misses == 0 && tps_wish_accepts (space->wish, choice->merit, choice->cost > 0)
         && has_memory_to_spare (&again.result)
         && (!space->must_start || tps_result_get_start (&again.result) == TPS_START_POSSIBLE);
}

gboolean
tps_choice_settle (const TpsSearchSpace *space, const TpsAttempt *attempt, const TpsLimits *limits,
                   TpsChoice *choice)
{
  return attempt->misses == 0 && price_choice (space, attempt, choice)
         && confirm_choice (space, attempt, limits, choice);
}

static TpsChoice *
get_last (const Walk *walk)
{
  GArray *frontier = walk->frontier;

  return frontier->len > 0 ? &g_array_index (frontier, TpsChoice, frontier->len - 1) : NULL;
}

/* At the same cost, only a choice of the same merit can be better: by being faster. */
static gboolean
is_too_dear (const Walk *walk, double cost)
{
  const TpsChoice *last = get_last (walk);

  if (!tps_wish_accepts (walk->space->wish, walk->merit, cost > 0))
    return TRUE;
  if (last == NULL)
    return cost > walk->most_cost;
  return cost > last->cost || (cost == last->cost && walk->merit < last->merit);
}

static double
find_room_gib (const TpsComputer *computer, const TpsScenario *scenario)
{
  gboolean uses_ram = computer->build.cpu_only || scenario->offload.kind != TPS_OFFLOAD_NONE;

  return tps_build_memory_gib (&computer->build) + (uses_ram ? computer->most_ram_gib : 0);
}

static TpsStep
steer (gpointer objective, guint setup_index, guint candidate)
{
  Walk *walk = objective;
  const TpsSetup *setup = &g_array_index (walk->space->setups, TpsSetup, setup_index);
  const TpsComputer *computer = &g_array_index (walk->space->computers, TpsComputer, candidate);

  if (candidate == 0)
    {
      walk->merit = tps_setup_get_merit (setup, walk->space->wish->area);
      walk->least_gib = 0;
      if (walk->merit < walk->least_merit)
        return TPS_STEP_STOP;
    }
  if (is_too_dear (walk, computer->cost))
    return candidate == 0 ? TPS_STEP_STOP : TPS_STEP_NEXT_SETUP;
  if (walk->tried_with_setup[computer->cards_index] == setup_index + 1
      || find_room_gib (computer, &setup->scenario) < walk->least_gib)
    return TPS_STEP_NEXT_CANDIDATE;
  return TPS_STEP_TRY;
}

/* What an attempt shows of those to come. */
static void
learn (Walk *walk, const TpsAttempt *attempt)
{
  const TpsEstimate *estimate = &attempt->result.estimate;
  const TpsComputer *computer =
      &g_array_index (walk->space->computers, TpsComputer, attempt->candidate);
  const TpsSetup *setup = &g_array_index (walk->space->setups, TpsSetup, attempt->setup);
  gboolean depends_on_host =
      computer->build.cpu_only || estimate->offload.kind != TPS_OFFLOAD_NONE
      || (estimate->fit == TPS_FIT_NO && setup->scenario.offload.kind != TPS_OFFLOAD_NONE)
      || (attempt->misses == 0 && find_host_gib (&attempt->result) > 0);

  if (computer->build.n_parts > 0 && estimate->tensor_gpus <= 1)
    walk->least_gib =
        fmax (walk->least_gib,
              estimate->weights_gib + estimate->kv_gib
                  + (estimate->offload.kind != TPS_OFFLOAD_NONE ? estimate->host_gib : 0));
  if (!depends_on_host)
    walk->tried_with_setup[computer->cards_index] = attempt->setup + 1;
}

static void
take (gpointer objective, const TpsAttempt *attempt)
{
  Walk *walk = objective;
  TpsChoice *last = get_last (walk);
  TpsChoice choice;

  learn (walk, attempt);
  if (attempt->misses != 0 || !price_choice (walk->space, attempt, &choice)
      || is_too_dear (walk, choice.cost)
      || !confirm_choice (walk->space, attempt, &walk->limits, &choice))
    return;
  if (last == NULL || choice.merit < last->merit)
    g_array_append_val (walk->frontier, choice);
  else if (choice.cost < last->cost
           || choice.result.estimate.decode_tps > last->result.estimate.decode_tps)
    *last = choice;
}

GArray *
tps_find_frontier (const TpsSearchSpace *space, const TpsLimits *limits, double most_cost,
                   double least_merit, GCancellable *cancellable)
{
  g_autoptr (GArray) frontier = g_array_new (FALSE, FALSE, sizeof (TpsChoice));
  g_autoptr (GArray) candidates =
      g_array_sized_new (FALSE, FALSE, sizeof (TpsCandidate), space->computers->len);
  g_autofree guint *tried_with_setup = NULL;
  Walk walk = { space, *limits, most_cost, least_merit, frontier };
  TpsQuery query = { space->setups,      candidates,     .screens = TRUE,
                     .objective = &walk, .steer = steer, .take = take };
  guint most_index = 0;

  for (guint i = 0; i < space->computers->len; i++)
    {
      const TpsComputer *computer = &g_array_index (space->computers, TpsComputer, i);
      TpsCandidate candidate = tps_computer_to_candidate (computer);

      g_array_append_val (candidates, candidate);
      most_index = MAX (most_index, computer->cards_index);
    }
  walk.tried_with_setup = tried_with_setup = g_new0 (guint, most_index + 1);
  walk.limits.budget = TPS_MONEY_UNKNOWN;
  query.limits = walk.limits;
  return tps_query_run (&query, cancellable) ? g_steal_pointer (&frontier) : NULL;
}
