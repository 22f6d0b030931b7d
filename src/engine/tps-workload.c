/* SPDX-License-Identifier: GPL-3.0-or-later */

/* All that the calibrated method can work out before it sees a card. */

#include "tps-speed-private.h"

#include <math.h>
#include <string.h>

#define STATE_VALUE_BYTES 4
#define ENCODER_VALUE_BYTES 2

/* The longest prompt of any measured server. What a context holds beyond it is taken to be in the
 * prefix cache already. */
#define LONGEST_FRESH_PROMPT 8192

/* A row of data/engine/families.csv: how llama.cpp treats a family. */
typedef struct
{
  const char *name;
  gboolean fused_qkv;
  gboolean window_ignored;
} Family;

static const Family families[] = {
#include "families.inc"
};

static Family
find_family (const char *name)
{
  for (guint i = 0; name != NULL && i < G_N_ELEMENTS (families); i++)
    if (strcmp (name, families[i].name) == 0)
      return families[i];
  return (Family){ 0 };
}

static void
settle_shape (TpsWorkload *workload)
{
  const TpsModelSpec *model = &workload->model;

  if (model->shape != NULL && model->shape->hidden > 0)
    {
      workload->shape = _tps_shape_complete (model->shape);
      if (model->shape_is_doubtful)
        workload->blank.caveats |= TPS_CAVEAT_SHAPE_DOUBTFUL;
      return;
    }
  workload->shape = tps_shape_infer (model);
  workload->blank.caveats |= TPS_CAVEAT_SHAPE_INFERRED;
  if (!(model->active_parameters > 0))
    workload->blank.caveats |= TPS_CAVEAT_TAKEN_AS_DENSE;
}

static void
count_parameters (TpsWorkload *workload, const TpsTensors *tensors)
{
  workload->active_share = _tps_shape_active_share (&workload->shape);
  for (guint i = 0; i < tensors->n_groups; i++)
    {
      const TpsTensorGroup *group = &tensors->groups[i];

      if (group->routed)
        workload->active_expert_parameters += workload->active_share * group->parameters;
      else if (group->role == TPS_ROLE_OUTPUT)
        workload->output_parameters += group->parameters;
      else if (group->role > TPS_ROLE_OUTPUT)
        workload->block_parameters += group->parameters;
    }
  workload->block_parameters = workload->passes * fmax (0, workload->block_parameters);
  workload->active_expert_parameters *= workload->passes;
}

static double
activation_width (const TpsShape *shape)
{
  double active = shape->experts_active;
  double dense = 3 * fmax (shape->dense_layers > 0 ? shape->ffn : 0, shape->shared_expert_ffn)
                 + 4 * shape->hidden;

  if (shape->moe_layers == 0)
    return dense;
  return fmax (dense, fmax (3 * active * shape->expert_ffn + 4 * shape->hidden,
                            (2 * active + 5) * shape->expert_hidden));
}

static double
cache_value_bytes (TpsKvType type)
{
  static const double bytes[] = {
    [TPS_KV_F16] = 2,
    [TPS_KV_Q8_0] = 34.0 / 32,
    [TPS_KV_Q4_0] = 18.0 / 32,
    [TPS_KV_FP8] = 1,
  };

  return bytes[type];
}

/* The work of meeting so many cached tokens in each full layer, and in each sliding one. */
static TpsAttending
attend (const TpsWorkload *workload, double full_tokens, double sliding_tokens, gboolean absorbed)
{
  const TpsShape *shape = &workload->shape;
  double own_layers = shape->full_attention_layers + shape->sliding_layers;
  /* Layers that borrow a cache read it again. */
  double repeats =
      workload->passes * (own_layers > 0 ? 1 + shape->shared_kv_layers / own_layers : 1);
  double full = repeats * full_tokens * shape->full_attention_layers;
  double sliding = repeats * sliding_tokens * shape->sliding_layers;
  double extra = full_tokens * shape->extra_kv_values_per_token;
  double head_width = shape->kv_lora_rank > 0 && absorbed
                          ? 2 * shape->kv_lora_rank + shape->rope_head_dim
                          : shape->head_dim + shape->v_head_dim;

  return (TpsAttending){
    .values = full * shape->full_kv_values_per_layer + sliding * shape->sliding_kv_values_per_layer
              + extra,
    .flops = 2 * shape->heads * (full * head_width + extra)
             + 4 * sliding * shape->sliding_heads * shape->sliding_head_dim,
    .scores = full * shape->heads + sliding * shape->sliding_heads,
  };
}

/* The tokens that the first so many attend to between them, none looking past the window. */
static double
pairs_within (double tokens, double window)
{
  return tokens <= window ? tokens * tokens / 2 : window * (tokens - window / 2);
}

double
_tps_workload_expert_share (const TpsWorkload *workload, double tokens)
{
  if (tokens <= 1 || workload->active_share >= 1)
    return workload->active_share;
  return 1 - pow (1 - workload->active_share, tokens);
}

static TpsReading
read_prompt (const TpsWorkload *workload, double depth, double tokens, double times)
{
  gboolean server = workload->scenario.runtime->is_server;
  double chunk_tokens = workload->scenario.runtime->chunk_tokens;
  double chunks = fmax (1, tokens / chunk_tokens);
  double window = workload->shape.sliding_window + (server ? 0 : chunk_tokens);
  double end = depth + tokens;

  return (TpsReading){
    .tokens = times * tokens,
    .chunks = times * chunks,
    .expert_share = _tps_workload_expert_share (workload, tokens / chunks),
    .attending =
        attend (workload, times * tokens * (depth + end) / 2,
                times * (pairs_within (end, window) - pairs_within (depth, window)), !server),
  };
}

static void
measure_context (TpsWorkload *workload)
{
  const TpsScenario *scenario = &workload->scenario;
  double depth = workload->blank.depth_tokens;
  double reply = MAX (scenario->reply_tokens, 1);
  int arriving = scenario->users - (scenario->runtime->is_server ? 1 : TPS_MOST_MEASURED_BATCH);

  workload->attending =
      attend (workload, depth, fmin (depth, workload->shape.sliding_window), TRUE);
  workload->prompt = read_prompt (workload, depth, MAX (scenario->prompt_tokens, 1), 1);
  workload->fill = read_prompt (workload, 0, workload->blank.context_tokens, 1);
  if (arriving > 0)
    {
      workload->arrivals = read_prompt (
          workload, 0, CLAMP (depth - reply / 2, 0, LONGEST_FRESH_PROMPT), arriving / reply);
      /* They ride along with a step that reads the weights anyway. */
      workload->arrivals.chunks = 0;
    }
}

void
_tps_workload_prepare (TpsWorkload *workload)
{
  TpsShape *shape = &workload->shape;
  gboolean llama_cpp = tps_runtime_loads_gguf (workload->scenario.runtime);
  Family family;
  TpsTensors tensors;

  workload->scenario.users = MAX (workload->scenario.users, 1);
  settle_shape (workload);
  family = find_family (shape->family);
  if (shape->sliding_window == 0 || (llama_cpp && family.window_ignored))
    shape->sliding_window = 2.0 * TPS_MAX_CONTEXT_TOKENS;

  _tps_shape_list_tensors (shape, family.fused_qkv, &tensors);
  _tps_workload_apply_rules (workload);
  workload->passes =
      1 + MIN (shape->looped_layers, shape->layers) * MAX (shape->loops - 1, 0) / shape->layers;
  _tps_workload_add_formats (workload, &tensors);
  count_parameters (workload, &tensors);
  workload->activation_width = activation_width (shape);
  workload->cache_value_bytes = cache_value_bytes (workload->scenario.kv_type);
  workload->state_bytes = STATE_VALUE_BYTES * workload->passes * shape->recurrent_layers
                          * shape->recurrent_state_values_per_layer;
  if (workload->scenario.images || workload->scenario.runtime->always_loads_encoder)
    workload->encoder_bytes = ENCODER_VALUE_BYTES * shape->vision_parameters;
  _tps_workload_attach_fit (workload);
  if (shape->vision_parameters > 0 && workload->encoder_bytes == 0)
    workload->blank.caveats |= TPS_CAVEAT_IMAGES_LEFT_OUT;
  if (workload->obstacle == TPS_OBSTACLE_NONE)
    _tps_workload_add_draft (workload);
  measure_context (workload);
}
