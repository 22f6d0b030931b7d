/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-capacity.h"

#include <math.h>

/* Past these, nothing that the estimates rest on was measured. */
#define MOST_AT_ONCE 32
#define MOST_AT_ONCE_ON_A_SERVER 256

typedef struct
{
  const TpsService *service;
  GArray *setups;
  GArray *capacities;
  double *unhurried_tps; /* of each candidate at the current quantisation; 0 once it is full */
} Objective;

static guint
first_batch (const TpsService *service)
{
  return MAX (service->batch, 1);
}

/* 1, 2, 3, 4, 6, 8, 12, 16… */
static guint
next_batch (guint batch)
{
  return batch + MAX (batch / (batch % 3 == 0 ? 3 : 2), 1);
}

static void
add_setups (GArray *setups, const TpsService *service, TpsScenario scenario)
{
  const TpsModelSpec *model = tps_model_get_spec (service->model);
  g_autoptr (GPtrArray) ladder =
      scenario.quant != NULL ? g_ptr_array_new () : tps_ladder (model, &scenario);
  guint most = service->batch > 0            ? service->batch
               : scenario.runtime->is_server ? MOST_AT_ONCE_ON_A_SERVER
                                             : MOST_AT_ONCE;

  if (scenario.quant != NULL)
    g_ptr_array_add (ladder, (gpointer) scenario.quant);
  scenario.method = TPS_METHOD_CALIBRATED;
  /* A reply this long keeps prompts out of a server's speed: they are counted here instead. */
  scenario.reply_tokens = 2 * tps_context_tokens (model, &scenario);
  for (guint i = 0; i < ladder->len; i++)
    {
      scenario.quant = ladder->pdata[i];
      if (scenario.quant != NULL && scenario.quant->nominal_bits < service->min_bits)
        continue;
      for (guint batch = first_batch (service); batch <= most; batch = next_batch (batch))
        {
          TpsSetup setup = { service->model, scenario };

          setup.scenario.users = (int) batch;
          g_array_append_val (setups, setup);
        }
    }
}

static const TpsScenario *
scenario_at (const Objective *objective, guint setup)
{
  return &g_array_index (objective->setups, TpsSetup, setup).scenario;
}

static gboolean
starts_quant (const Objective *objective, guint setup)
{
  return (guint) scenario_at (objective, setup)->users == first_batch (objective->service);
}

static TpsStep
steer (gpointer data, guint setup, guint candidate)
{
  const Objective *objective = data;

  return starts_quant (objective, setup) || objective->unhurried_tps[candidate] > 0
             ? TPS_STEP_TRY
             : TPS_STEP_NEXT_CANDIDATE;
}

static void
take (gpointer data, const TpsAttempt *attempt)
{
  const Objective *objective = data;
  const TpsService *service = objective->service;
  const TpsScenario *scenario = scenario_at (objective, attempt->setup);
  const TpsEstimate *estimate = &attempt->result.estimate;
  TpsCapacity *best = &g_array_index (objective->capacities, TpsCapacity, attempt->candidate);
  double *unhurried_tps = &objective->unhurried_tps[attempt->candidate];
  double reading_s = service->input_share / estimate->prefill_tps;
  double writing_s = (1 - service->input_share) / estimate->total_tps;
  /* A reply waits while the other requests' prompts are read. */
  double waiting_s =
      scenario->users > 1 ? (scenario->users - 1) * reading_s / (1 - service->input_share) : 0;
  TpsCapacity tried = {
    .tokens_per_s = 1 / (reading_s + writing_s),
    .reply_tps = 1 / (1 / estimate->decode_tps + waiting_s),
    .reading_share = reading_s / (reading_s + writing_s),
    .scenario = *scenario,
    .result = attempt->result,
  };
  gboolean serves = isnormal (tried.tokens_per_s) && estimate->quant_bits >= service->min_bits;

  if (!serves
      || (!starts_quant (objective, attempt->setup) && tried.reply_tps < service->min_speed_tps))
    *unhurried_tps = 0;
  else if (starts_quant (objective, attempt->setup))
    *unhurried_tps = tried.tokens_per_s;
  tried.unhurried_tps = *unhurried_tps;
  tried.scenario.reply_tokens = service->scenario.reply_tokens;
  if (*unhurried_tps > 0 && tried.tokens_per_s > best->tokens_per_s)
    *best = tried;
}

GArray *
tps_capacities_find (const TpsService *service, GArray *candidates, GCancellable *cancellable)
{
  g_autoptr (GArray) setups = g_array_new (FALSE, FALSE, sizeof (TpsSetup));
  g_autoptr (GArray) capacities = g_array_new (FALSE, TRUE, sizeof (TpsCapacity));
  g_autofree double *unhurried_tps = g_new0 (double, candidates->len);
  Objective objective = { service, setups, g_array_set_size (capacities, candidates->len),
                          unhurried_tps };
  TpsQuery query = { setups, candidates, .objective = &objective, .steer = steer, .take = take };

  add_setups (setups, service, service->scenario);
  if (service->tries_server && !service->scenario.runtime->is_server)
    {
      TpsScenario served = tps_scenario_default ();

      served.runtime = tps_runtime_find ("vllm");
      served.context_tokens = service->scenario.context_tokens;
      served.depth_tokens = service->scenario.depth_tokens;
      served.prompt_tokens = service->scenario.prompt_tokens;
      served.min_quant = service->scenario.min_quant;
      served.reserve_gib = service->scenario.reserve_gib;
      add_setups (setups, service, served);
    }
  return tps_query_run (&query, cancellable) ? g_steal_pointer (&capacities) : NULL;
}
