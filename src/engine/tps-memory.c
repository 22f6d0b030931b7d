/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Where a run's bytes lie, and whether they fit. See docs/estimates.md. */

#include "tps-run-private.h"

#include <math.h>

#define WINDOW_SLACK_TOKENS 512
#define USUAL_DRAFT_TOKENS 3
#define MOST_LEADING_DENSE_LAYERS 4

static int
cache_step (const TpsWorkload *workload)
{
  return workload->scenario.runtime->cache_step_tokens;
}

double
_tps_workload_cells (const TpsWorkload *workload, double tokens)
{
  gint64 step = cache_step (workload);

  return (double) (((gint64) tokens + step - 1) & -step);
}

static double
cache_bytes (const TpsWorkload *workload, double cells)
{
  const TpsShape *shape = &workload->shape;
  /* The window is kept whole while a chunk is read. */
  double window_cells = _tps_workload_cells (workload, shape->sliding_window + WINDOW_SLACK_TOKENS);
  double values =
      cells
          * (shape->full_attention_layers * shape->full_kv_values_per_layer
             + shape->extra_kv_values_per_token)
      + MIN (cells, window_cells) * shape->sliding_layers * shape->sliding_kv_values_per_layer;

  return workload->scenario.users * workload->passes * values * workload->cache_value_bytes;
}

/* For one GPU. */
static double
compute_bytes (const TpsModelRun *run, double cells)
{
  const TpsWorkload *workload = run->workload;
  const TpsShape *shape = &workload->shape;
  double per_token = 4 * workload->activation_width + 2 * cells;

  if (!tps_runtime_loads_gguf (workload->scenario.runtime))
    return 2 * workload->scenario.runtime->chunk_tokens * workload->activation_width
               / run->devices.tensor_gpus
           + 4 * shape->vocab * workload->scenario.users;
  if (!workload->scenario.flash_attention)
    per_token = MAX (per_token, 4 * ((shape->heads + 1) * cells + 5 * shape->hidden));
  /* To read a prompt, the card borrows the host's tensors one at a time. */
  return workload->scenario.runtime->chunk_tokens * per_token
         + (run->placement.offload.kind != TPS_OFFLOAD_NONE ? run->format->weights.largest_tensor
                                                            : 0);
}

/* CUDA attends to a quantised cache through a 16-bit copy of one layer's. */
static double
unpacked_cache_bytes (const TpsModelRun *run, double cells)
{
  const TpsWorkload *workload = run->workload;

  if (!tps_runtime_loads_gguf (workload->scenario.runtime)
      || run->devices.backend != TPS_BACKEND_CUDA || workload->scenario.kv_type == TPS_KV_F16
      || workload->shape.full_attention_layers == 0)
    return 0;
  return 2 * cells * workload->scenario.users * workload->shape.full_kv_values_per_layer
         / run->devices.tensor_gpus;
}

/* Draft weights and their cache lie on the cards. */
static void
add_draft (const TpsModelRun *run, double cells, TpsFootprint *footprint)
{
  const TpsWorkload *workload = run->workload;
  const TpsWorkload *draft = workload->draft;
  int tokens = workload->blank.speculation.draft_tokens;
  double kv = draft != NULL
                  ? cache_bytes (draft, cells)
                  : workload->scenario.users * cells * workload->shape.full_kv_values_per_layer
                        * workload->cache_value_bytes;
  /* A recurrent state cannot be wound back, so it is kept as it was before each drafted token. */
  double state = (tokens > 0 ? tokens : USUAL_DRAFT_TOKENS) * footprint->state
                 + (draft != NULL ? workload->scenario.users * draft->state_bytes : 0);
  double compute = compute_bytes (run, cells);

  footprint->weights += run->format->draft_bytes;
  footprint->kv += kv;
  footprint->state += state;
  footprint->compute += compute;
  footprint->draft = run->format->draft_bytes + kv + state + compute;
}

static TpsFootprint
footprint_of (const TpsModelRun *run)
{
  const TpsWorkload *workload = run->workload;
  double cells = run->cells;
  const TpsWeights *weights = &run->format->weights;
  const TpsPlacement *placement = &run->placement;
  int gpus = run->devices.gpus;
  double moved_layers = gpus > 0 ? placement->host_layers : 0;
  double kv = cache_bytes (workload, cells);
  double state = workload->scenario.users * workload->state_bytes;
  TpsFootprint footprint = {
    .weights = weights->file + weights->padding,
    .kv = (1 - moved_layers) * kv * run->devices.cache_copies,
    .state = (1 - moved_layers) * state,
    .compute = MAX (gpus, 1) * compute_bytes (run, cells),
    .overhead = run->devices.overhead_bytes + gpus * unpacked_cache_bytes (run, cells),
    .host_kv = moved_layers * kv,
  };

  /* llama.cpp leaves the input embedding with the host, which helps if its memory is another. */
  if (gpus > 0 && !run->devices.is_unified && tps_runtime_loads_gguf (workload->scenario.runtime))
    {
      double moved = moved_layers * weights->blocks + placement->host_experts * weights->experts
                     + placement->host_output * weights->output;

      footprint.weights = MAX (0, weights->blocks + weights->experts + weights->output - moved);
      footprint.host = weights->input + moved + moved_layers * (kv + state);
    }
  footprint.weights += workload->encoder_bytes;
  if (workload->scenario.speculation.kind != TPS_SPECULATION_NONE)
    add_draft (run, cells, &footprint);
  footprint.needs =
      footprint.weights + footprint.kv + footprint.state + footprint.compute + footprint.overhead;
  if (gpus == 0)
    footprint.host = footprint.needs;
  return footprint;
}

static void
measure (TpsModelRun *run)
{
  run->footprint = footprint_of (run);
  if (run->devices.n_stages > 0 && run->footprint.needs <= run->devices.usable_bytes)
    run->footprint.stranded = _tps_run_stranded_bytes (run);
}

static gboolean
fits_cards (const TpsModelRun *run)
{
  return run->footprint.needs <= run->devices.usable_bytes && run->footprint.stranded == 0;
}

double
_tps_shape_leading_dense_layers (const TpsShape *shape)
{
  double others = shape->layers - shape->moe_layers;

  return others <= MOST_LEADING_DENSE_LAYERS ? MAX (others, 0) : 0;
}

/* The share of the experts that lies in the first so many layers. */
static double
experts_in_first (const TpsShape *shape, double layers)
{
  double leading = _tps_shape_leading_dense_layers (shape);

  return CLAMP ((layers - leading) / (shape->layers - leading), 0, 1);
}

void
_tps_run_place (TpsModelRun *run, TpsOffload offload)
{
  const TpsShape *shape = &run->workload->shape;
  TpsPlacement placement = { 0 };

  /* The output counts as a layer, and is the first to go to the card. */
  if (offload.kind == TPS_OFFLOAD_GPU_LAYERS && offload.layers <= shape->layers)
    {
      placement.host_layers = 1 - MAX (offload.layers - 1, 0) / shape->layers;
      placement.host_experts = placement.host_layers;
      placement.host_output = offload.layers <= 0;
    }
  if (offload.kind == TPS_OFFLOAD_CPU_MOE && shape->moe_layers > 0)
    placement.host_experts = experts_in_first (shape, offload.layers);
  if (placement.host_experts > 0)
    placement.offload = offload;

  if (run->devices.gpus == 0)
    placement = (TpsPlacement){ .host_layers = 1, .host_experts = 1, .host_output = 1 };

  run->placement = placement;
  measure (run);
}

gboolean
_tps_run_place_to_fit (TpsModelRun *run, TpsOffloadKind kind)
{
  int layers = (int) MIN (run->workload->shape.layers, G_MAXINT16);
  int too_few = 0; /* layers moved to the host */
  int enough = layers;

  while (enough - too_few > 1)
    {
      int moved = (too_few + enough) / 2;

      _tps_run_place (
          run, (TpsOffload){ kind, kind == TPS_OFFLOAD_CPU_MOE ? moved : layers + 1 - moved });
      if (fits_cards (run))
        enough = moved;
      else
        too_few = moved;
    }
  _tps_run_place (run,
                  (TpsOffload){ kind, kind == TPS_OFFLOAD_CPU_MOE ? enough : layers + 1 - enough });
  return _tps_run_fits (run);
}

/* The host's memory is only asked about where something was offloaded to it. */
double
_tps_run_host_shortfall (const TpsModelRun *run)
{
  if (run->placement.offload.kind == TPS_OFFLOAD_NONE)
    return 0;
  return MAX (0, run->footprint.host - run->devices.host_bytes);
}

gboolean
_tps_run_fits (const TpsModelRun *run)
{
  return fits_cards (run) && _tps_run_host_shortfall (run) == 0;
}

static gboolean
fits_as_placed (TpsModelRun *run)
{
  measure (run);
  return _tps_run_fits (run);
}

static gboolean
fits_with_offload (TpsModelRun *run)
{
  return _tps_run_place_to_fit (run, TPS_OFFLOAD_GPU_LAYERS);
}

/* The most steps of cache that fit, from those known to fit up to the limit. */
static int
most_steps (TpsModelRun *run, int fitting, int limit, gboolean (*fits) (TpsModelRun *run))
{
  int too_many = limit + 1;

  /* The limit first, since it often fits. */
  for (int steps = limit; steps > fitting; steps = (fitting + too_many) / 2)
    {
      run->cells = (double) steps * cache_step (run->workload);
      if (fits (run))
        fitting = steps;
      else
        too_many = steps;
    }
  return fitting;
}

double
_tps_run_max_context (const TpsModelRun *run)
{
  const TpsWorkload *workload = run->workload;
  double model_limit = workload->shape.max_context;
  double limit =
      model_limit > 0 ? MIN (model_limit, TPS_MAX_CONTEXT_TOKENS) : TPS_MAX_CONTEXT_TOKENS;
  int step = cache_step (workload);
  int limit_steps = (int) _tps_workload_cells (workload, limit) / step;
  int steps = _tps_run_fits (run) ? (int) run->cells / step : 0;
  TpsModelRun trial = *run;

  trial.cells = step;
  if (steps > 0 || fits_as_placed (&trial))
    steps = most_steps (&trial, steps, limit_steps, fits_as_placed);
  if (workload->scenario.offload.kind == TPS_OFFLOAD_AUTO && run->devices.can_offload)
    steps = most_steps (&trial, steps, limit_steps, fits_with_offload);
  return MIN (limit, (double) steps * step);
}
