/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What would make a model run. Each remedy is found by asking the estimator, so none can promise
 * what the estimate would then deny. */

#include "tps-remedy.h"

#include "tps-support.h"

#define CONTEXT_STEP_TOKENS 1024
#define MOST_HOST_GIB 2048

typedef struct
{
  const TpsModelSpec *model;
  TpsEstimate missed;
} Problem;

/* Changes the remedy's scenario or build, and says whether the model then runs. */
typedef gboolean (*Finder) (const Problem *problem, TpsRemedy *remedy);

static gboolean
runs (const Problem *problem, TpsRemedy *remedy)
{
  g_autoptr (TpsWorkload) workload = tps_workload_new (problem->model, &remedy->scenario);

  tps_estimate (workload, &remedy->build, &remedy->estimate);
  return tps_estimate_runs (&remedy->estimate);
}

static gboolean
find_backend (const Problem *problem, TpsRemedy *remedy)
{
  remedy->scenario.backend = TPS_BACKEND_AUTO;
  return problem->missed.obstacle == TPS_OBSTACLE_BACKEND && runs (problem, remedy);
}

static gboolean
find_split (const Problem *problem, TpsRemedy *remedy)
{
  remedy->scenario.split = TPS_SPLIT_AUTO;
  if (runs (problem, remedy))
    return TRUE;
  remedy->scenario.split = TPS_SPLIT_LAYER;
  return runs (problem, remedy);
}

static gboolean
find_flash_attention (const Problem *problem, TpsRemedy *remedy)
{
  remedy->scenario.flash_attention = TRUE;
  return runs (problem, remedy);
}

static gboolean
find_cache_type (const Problem *problem, TpsRemedy *remedy)
{
  static const TpsKvType largest_first[] = { TPS_KV_F16, TPS_KV_Q8_0, TPS_KV_FP8, TPS_KV_Q4_0 };

  for (guint i = 0; i < G_N_ELEMENTS (largest_first); i++)
    {
      remedy->scenario.kv_type = largest_first[i];
      if (runs (problem, remedy))
        return TRUE;
    }
  return FALSE;
}

/* Leaves the remedy at the largest value below `too_many` that runs. */
static gboolean
find_most (const Problem *problem, TpsRemedy *remedy, int too_many,
           void (*set) (TpsScenario *scenario, int value))
{
  int enough = 0;

  while (too_many - enough > 1)
    {
      int value = (enough + too_many) / 2;

      set (&remedy->scenario, value);
      if (runs (problem, remedy))
        enough = value;
      else
        too_many = value;
    }
  if (enough == 0)
    return FALSE;
  set (&remedy->scenario, enough);
  return runs (problem, remedy);
}

static void
set_context_steps (TpsScenario *scenario, int steps)
{
  scenario->context_tokens = steps * CONTEXT_STEP_TOKENS;
}

static gboolean
find_context (const Problem *problem, TpsRemedy *remedy)
{
  TpsScenario *scenario = &remedy->scenario;
  const TpsShape *shape = problem->model->shape;
  int longest = problem->missed.context_tokens - 1;

  if (shape != NULL && shape->max_context > 0)
    longest = (int) MIN (longest, shape->max_context);
  if (!find_most (problem, remedy, longest / CONTEXT_STEP_TOKENS + 1, set_context_steps))
    return FALSE;
  scenario->depth_tokens = MIN (scenario->depth_tokens, scenario->context_tokens);
  return TRUE;
}

static void
set_users (TpsScenario *scenario, int users)
{
  scenario->users = users;
}

static gboolean
find_users (const Problem *problem, TpsRemedy *remedy)
{
  return find_most (problem, remedy, remedy->scenario.users, set_users);
}

/* Pins the best format that runs if a format was pinned, and otherwise lowers the floor to it. */
static gboolean
find_quant (const Problem *problem, TpsRemedy *remedy)
{
  TpsScenario *scenario = &remedy->scenario;
  gboolean pins = scenario->quant != NULL || problem->model->file.tensor_bytes > 0;
  TpsScenario unbounded = *scenario;
  TpsModelSpec without_file = *problem->model;
  g_autoptr (GPtrArray) ladder = NULL;
  guint n_quants;
  const TpsQuant *quants = tps_quants (&n_quants);

  unbounded.quant = NULL;
  unbounded.min_quant = &quants[n_quants - 1];
  without_file.file = (TpsWeightFile){ 0 };
  ladder = tps_ladder (&without_file, &unbounded);
  for (guint i = 0; i < ladder->len; i++)
    {
      *(pins ? &scenario->quant : &scenario->min_quant) = ladder->pdata[i];
      if (runs (problem, remedy))
        return TRUE;
    }
  return FALSE;
}

static gboolean
find_offload (const Problem *problem, TpsRemedy *remedy)
{
  remedy->scenario.offload = (TpsOffload){ TPS_OFFLOAD_AUTO, 0 };
  return runs (problem, remedy);
}

static gboolean
find_host_memory (const Problem *problem, TpsRemedy *remedy)
{
  if (remedy->build.n_parts > 0
      && (find_offload (problem, remedy) || !remedy->estimate.host_is_short))
    return FALSE;
  /* The sizes that memory comes in: 16, 24, 32, 48 and so on. */
  for (int gib = 16; gib <= MOST_HOST_GIB; gib = gib % 3 == 0 ? gib / 3 * 4 : gib / 2 * 3)
    {
      remedy->scenario.host.ram_gib = gib;
      if (remedy->build.host.ram_gib > 0)
        remedy->build.host.ram_gib = gib;
      if (runs (problem, remedy))
        return TRUE;
    }
  return FALSE;
}

static gboolean
find_runtime (const Problem *problem, TpsRemedy *remedy)
{
  guint n_runtimes;
  const TpsRuntime *runtimes = tps_runtimes (&n_runtimes);

  for (guint i = 0; problem->missed.fit == TPS_FIT_UNSUPPORTED && i < n_runtimes; i++)
    {
      remedy->scenario.runtime = &runtimes[i];
      if (runs (problem, remedy))
        return TRUE;
    }
  return FALSE;
}

static gboolean
find_speculation (const Problem *problem, TpsRemedy *remedy)
{
  remedy->scenario.speculation = tps_scenario_default ().speculation;
  return runs (problem, remedy);
}

static gboolean
find_images (const Problem *problem, TpsRemedy *remedy)
{
  remedy->scenario.images = FALSE;
  return runs (problem, remedy);
}

static gboolean
find_cards (const Problem *problem, TpsRemedy *remedy)
{
  const TpsCardSpec *card = remedy->build.parts[0].card;
  gboolean wants_tensor_split =
      remedy->scenario.runtime->is_server && remedy->scenario.split != TPS_SPLIT_LAYER;
  gboolean is_found = FALSE;

  if (remedy->build.n_parts == 0)
    return FALSE;
  if (!tps_card_can_be_multiplied (card))
    {
      remedy->build.n_parts = remedy->build.parts[0].count = 1;
      return runs (problem, remedy);
    }
  for (TpsRemedy larger = *remedy; tps_build_card_count (&larger.build) < TPS_MACHINE_MAX_CARDS
                                   && tps_build_add (&larger.build, card, 1);)
    {
      if (!runs (problem, &larger))
        continue;
      /* A server is far slower on a count that does not divide the heads, so look further. */
      gboolean is_good = !wants_tensor_split || larger.estimate.tensor_gpus == larger.estimate.gpus;

      if (is_good || !is_found)
        *remedy = larger;
      is_found = TRUE;
      if (is_good)
        break;
    }
  return is_found;
}

GArray *
tps_find_remedies (const TpsModelSpec *model, const TpsBuild *build, const TpsScenario *scenario)
{
  static const Finder finders[TPS_N_REMEDIES] = {
    [TPS_REMEDY_BACKEND] = find_backend,
    [TPS_REMEDY_SPLIT] = find_split,
    [TPS_REMEDY_FLASH_ATTENTION] = find_flash_attention,
    [TPS_REMEDY_SPECULATION] = find_speculation,
    [TPS_REMEDY_IMAGES] = find_images,
    [TPS_REMEDY_CACHE_TYPE] = find_cache_type,
    [TPS_REMEDY_CONTEXT] = find_context,
    [TPS_REMEDY_USERS] = find_users,
    [TPS_REMEDY_QUANT] = find_quant,
    [TPS_REMEDY_OFFLOAD] = find_offload,
    [TPS_REMEDY_HOST_MEMORY] = find_host_memory,
    [TPS_REMEDY_RUNTIME] = find_runtime,
    [TPS_REMEDY_CARDS] = find_cards,
  };
  GArray *remedies = g_array_new (FALSE, FALSE, sizeof (TpsRemedy));
  TpsRemedy unchanged = { .scenario = *scenario, .build = *build };
  Problem problem = { .model = model };

  if (runs (&problem, &unchanged))
    return remedies;
  problem.missed = unchanged.estimate;
  for (TpsRemedyKind kind = 0; kind < TPS_N_REMEDIES; kind++)
    {
      TpsRemedy remedy = unchanged;

      remedy.kind = kind;
      if (finders[kind](&problem, &remedy))
        g_array_append_val (remedies, remedy);
    }
  return remedies;
}

gboolean
tps_obstacle_is_a_setting (TpsObstacle obstacle)
{
  return obstacle == TPS_OBSTACLE_FORMAT_RUNTIME || obstacle == TPS_OBSTACLE_CACHE_TYPE
         || obstacle == TPS_OBSTACLE_CACHE_NEEDS_FLASH_ATTENTION || obstacle == TPS_OBSTACLE_OFFLOAD
         || obstacle == TPS_OBSTACLE_SPECULATION || obstacle == TPS_OBSTACLE_NO_DRAFT
         || obstacle == TPS_OBSTACLE_DRAFT_VOCABULARY || obstacle == TPS_OBSTACLE_CACHE_BLOCKS
         || obstacle == TPS_OBSTACLE_USERS;
}
