/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The time of a generated token on the cards. See docs/estimates.md. */

#include "tps-support-private.h"
#include "tps-timing-private.h"

#include <math.h>

#define TOKEN_S 200e-6
#define LOGIT_S 1e-9
#define LAYER_S 40e-6
#define SERVER_LAYER_S 20e-6 /* fused kernels, replayed from a captured graph */
#define EXPERT_LAYER_S 40e-6
#define RECURRENT_LAYER_S 20e-6
#define UNFUSED_LAYER_S 5e-6
#define BATCH_LAYER_S 20e-6
#define SEQUENCE_S 20e-6
#define DRAFT_STEP_S 500e-6
#define HOP_S 200e-6
#define FABRIC_REDUCE_S 5e-6
#define PCIE_REDUCE_S 20e-6

/* A read takes its bytes at the bus's full speed, which no fit scales, and this much again. */
#define READ_EXCESS 0.12

#define SMALL_BATCH 16.0  /* up to here, each further token costs a pass of vector arithmetic */
#define UNPACK_BYTES 1.25 /* what unpacking a cached value costs, as if it were a read */
#define MATRIX_EFFICIENCY 0.8
#define REDUCES_PER_LAYER 2.0

/* One pass through the model. */
typedef struct
{
  double users;
  double tokens; /* more than the users where each one's draft is verified */
  double expert_share;
} Step;

TpsCosts
_tps_costs_of (const TpsModelRun *run, const TpsCardSpec *card)
{
  double scale = card->traits.gpus / (run->devices.tensor_gpus * 1e12);
  TpsCosts costs = {
    .per_byte = 1000 * scale / card->bandwidth_gbs,
    .per_vector_flop = scale / card->traits.fp32_tflops,
    .per_matrix_flop = scale / card->traits.matrix_tflops,
  };

  costs.per_weight_flop = costs.per_matrix_flop;
  if (_tps_run_is_served (run)
      && tps_card_format_support (card, run->workload->scenario.runtime, run->format->quant)
             == TPS_FORMAT_SUPPORTED)
    costs.per_weight_flop *= run->format->nominal_bits / 16;
  return costs;
}

static Step
step_of (const TpsModelRun *run)
{
  Step step = { .users = run->workload->scenario.users };

  /* A server keeps every stage of a pipeline busy with a share of the users. */
  if (_tps_run_is_served (run) && run->devices.gpus > 0)
    step.users = MAX (1, step.users * run->devices.tensor_gpus / run->devices.gpus);
  step.tokens = step.users * (1 + run->workload->drafting.tokens);
  step.expert_share = _tps_workload_expert_share (run->workload, step.tokens);
  return step;
}

/* Each GPU sends and receives the activations of so many tokens twice in every layer. */
double
_tps_time_reduces (const TpsModelRun *run, double tokens)
{
  const TpsShape *shape = &run->workload->shape;
  double others = 1 - 1.0 / run->devices.tensor_gpus;

  return REDUCES_PER_LAYER * shape->layers * tokens * 2 * shape->hidden * 2 * others
         / (run->devices.link_gbs * 1e9);
}

static void
time_weights (const TpsModelRun *run, const TpsCosts *costs, const Step *step, TpsTerms *terms)
{
  const TpsWorkload *workload = run->workload;
  const TpsWeights *weights = &run->format->weights;
  double blocks = 1 - run->placement.host_layers;
  double experts = 1 - run->placement.host_experts;
  double output = 1 - run->placement.host_output;
  double others = step->tokens - 1;
  double dense_flops =
      2 * (blocks * workload->block_parameters + output * workload->output_parameters);
  double expert_flops = 2 * experts * workload->active_expert_parameters;
  double dense_seconds =
      (workload->passes * blocks * weights->blocks + output * weights->output) * costs->per_byte;
  double expert_seconds = workload->passes * experts * weights->experts * costs->per_byte;

  terms->weight_bus = dense_seconds + workload->active_share * expert_seconds;
  terms->weight_read = READ_EXCESS * dense_seconds;
  terms->expert_read = READ_EXCESS * workload->active_share * expert_seconds;
  terms->batch_expert_read = (step->expert_share - workload->active_share) * expert_seconds;
  /* A server's kernels use the matrix units even for one token. */
  if (!_tps_run_is_served (run))
    {
      terms->unpack = (dense_flops + expert_flops) * costs->per_vector_flop;
      terms->small_batch = MIN (others, SMALL_BATCH - 1) * dense_flops * costs->per_vector_flop / 2;
    }
  terms->large_batch = others * dense_flops * costs->per_weight_flop;
  /* Arithmetic hides behind the reading of the weights until it takes longer. No fit scales this,
   * so a batch larger than any measured cannot pass the card's rate. */
  terms->batch_wall = hypot (dense_seconds, terms->large_batch / MATRIX_EFFICIENCY) - dense_seconds;
  terms->batch_experts = others * expert_flops * costs->per_matrix_flop;
}

static void
time_layers (const TpsModelRun *run, const Step *step, TpsTerms *terms)
{
  const TpsShape *shape = &run->workload->shape;
  double on_cards = (1 - run->placement.host_layers) * run->workload->passes;
  /* A usual layer is two blocks, attention and feed-forward; some hybrids' layers are one. */
  double attention_layers =
      shape->full_attention_layers + shape->sliding_layers + shape->shared_kv_layers;
  double layers =
      on_cards
      * (attention_layers + shape->recurrent_layers + shape->dense_layers + shape->moe_layers) / 2;

  terms->layer = layers * (_tps_run_is_served (run) ? SERVER_LAYER_S : LAYER_S);
  terms->expert_layer = on_cards * shape->moe_layers * EXPERT_LAYER_S;
  terms->recurrent_layer = on_cards * shape->recurrent_layers * RECURRENT_LAYER_S;
  if (_tps_run_is_unfused (run))
    terms->unfused_layer = on_cards * attention_layers * UNFUSED_LAYER_S;
  terms->batch_layer = (1 - 1 / step->tokens) * layers * BATCH_LAYER_S;
}

static void
time_context (const TpsModelRun *run, const TpsCosts *costs, const Step *step, TpsTerms *terms)
{
  const TpsWorkload *workload = run->workload;
  const TpsAttending *attending = &workload->attending;
  double on_cards = 1 - run->placement.host_layers;
  double values = on_cards * step->users * attending->values;
  double state_seconds = on_cards * 2 * workload->state_bytes * costs->per_byte;

  terms->cache_bus =
      values * workload->cache_value_bytes * run->devices.cache_copies * costs->per_byte;
  terms->cache_read = READ_EXCESS * terms->cache_bus;
  terms->attention = on_cards * step->tokens * attending->flops * costs->per_matrix_flop;
  if (!_tps_run_is_served (run))
    {
      terms->attention_vector =
          on_cards * step->users * attending->flops * costs->per_vector_flop / 2;
      if (workload->scenario.kv_type != TPS_KV_F16)
        terms->cache_unpack = values * UNPACK_BYTES * costs->per_byte;
    }
  if (_tps_run_is_unfused (run))
    terms->unfused_scores =
        on_cards * step->tokens * attending->scores * TPS_SCORE_BYTES * costs->per_byte;
  terms->state = state_seconds;
  terms->batch_state = (step->tokens - 1) * state_seconds;
}

static void
time_link (const TpsModelRun *run, const Step *step, TpsTerms *terms)
{
  const TpsDevices *devices = &run->devices;
  double waits;

  terms->hop = ((double) devices->gpus / devices->tensor_gpus - 1) * HOP_S;
  if (devices->tensor_gpus == 1)
    return;
  waits = REDUCES_PER_LAYER * run->workload->shape.layers * log2 (devices->tensor_gpus);
  if (devices->has_fabric)
    terms->fabric_wait = waits * FABRIC_REDUCE_S;
  else
    terms->pcie_wait = waits * PCIE_REDUCE_S;
  terms->reduce_bytes = _tps_time_reduces (run, step->tokens);
}

/* Drafted tokens come one after another, each from a pass through the drafter. */
static void
time_drafting (const TpsModelRun *run, const TpsCosts *costs, TpsTerms *terms)
{
  const TpsDrafting *drafting = &run->workload->drafting;
  double bytes = drafting->tokens * run->format->draft_read_bytes;
  double layers = run->workload->draft != NULL ? run->workload->draft->shape.layers : 1;

  terms->draft_step = drafting->tokens * (DRAFT_STEP_S + layers * LAYER_S);
  terms->draft_bus = bytes * costs->per_byte;
  for (guint i = 0; i < TPS_FIRST_PROMPT_TERM; i++)
    terms->all[i] /= drafting->yield;
}

/* Other users' prompts are read in steps that read the weights anyway. */
static void
time_arrivals (const TpsModelRun *run, const TpsCosts *costs, const Step *step, TpsTerms *terms)
{
  const TpsWorkload *workload = run->workload;
  const TpsReading *arrivals = &workload->arrivals;
  double flops =
      2 * arrivals->tokens * (workload->block_parameters + workload->active_expert_parameters);
  double own_stage = step->users / workload->scenario.users;

  terms->arrivals =
      own_stage
      * (flops * costs->per_weight_flop + arrivals->attending.flops * costs->per_matrix_flop
         + _tps_time_reduces (run, arrivals->tokens));
}

void
_tps_time_decode (const TpsModelRun *run, const TpsCardSpec *card, TpsTerms *terms)
{
  TpsCosts costs = card != NULL ? _tps_costs_of (run, card) : (TpsCosts){ 0 };
  Step step = step_of (run);

  *terms = (TpsTerms){
    .token = TOKEN_S,
    /* A server samples all its tokens at once; the others, one by one on the processor. */
    .sampling = (_tps_run_is_served (run) ? 1 : step.tokens) * run->workload->shape.vocab * LOGIT_S,
    .sequence = (step.tokens - 1) * SEQUENCE_S,
  };
  if (card != NULL)
    {
      time_weights (run, &costs, &step, terms);
      time_layers (run, &step, terms);
      time_context (run, &costs, &step, terms);
      time_link (run, &step, terms);
    }
  if (card == NULL || run->placement.offload.kind != TPS_OFFLOAD_NONE)
    _tps_time_host_step (run, step.tokens, step.expert_share, terms);
  if (run->workload->drafting.tokens > 0)
    time_drafting (run, &costs, terms);
  if (card != NULL && run->workload->arrivals.tokens > 0)
    time_arrivals (run, &costs, &step, terms);
}
