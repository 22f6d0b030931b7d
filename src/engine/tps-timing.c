/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The physics: each term's seconds on ideal hardware. The fit scales every term, so the constants
 * here are only where it starts from. See docs/estimates.md. */

#include "tps-run-private.h"
#include "tps-support-private.h"

#include <math.h>

#define TOKEN_S 200e-6
#define LAYER_S 30e-6
#define EXPERT_LAYER_S 30e-6
#define RECURRENT_LAYER_S 15e-6
#define UNFUSED_LAYER_S 5e-6
#define BATCH_LAYER_S 20e-6
#define SEQUENCE_S 20e-6
#define HOP_S 100e-6
#define FABRIC_REDUCE_S 5e-6
#define PCIE_REDUCE_S 20e-6
#define HOST_TURN_S 50e-6
#define PROMPT_LAYER_S 200e-6
#define PROMPT_EXPERT_LAYER_S 300e-6
#define HOST_FLOPS 1e12

/* A read takes its bytes at the bus's full speed, which no fit scales, and this much again. */
#define READ_EXCESS 0.12

#define SMALL_BATCH 16.0 /* up to here, each further token costs a pass of vector arithmetic */
#define EXPERT_TILE_TOKENS 32.0
#define UNPACK_BYTES 1.25 /* what unpacking a cached value costs, as if it were a read */
#define SOFTMAX_FLOPS 100.0
#define RECURRENCE_FLOPS 50.0
#define SCORE_BYTES 16.0     /* written and read twice, in 32 bits */
#define ACTIVATION_BYTES 8.0 /* written and read, in 32 bits */
#define REDUCES_PER_LAYER 2.0

/* Seconds for a unit of work, shared between the GPUs of a tensor split. */
typedef struct
{
  double per_byte;
  double per_vector_flop;
  double per_matrix_flop;
  double per_weight_flop; /* in the weights' own format */
} Costs;

static gboolean
is_server (const TpsModelRun *run)
{
  return run->workload->scenario.runtime->is_server;
}

static Costs
costs_of (const TpsModelRun *run, const TpsCardSpec *card)
{
  double scale = card->traits.gpus / (run->devices.tensor_gpus * 1e12);
  Costs costs = {
    .per_byte = 1000 * scale / card->bandwidth_gbs,
    .per_vector_flop = scale / card->traits.fp32_tflops,
    .per_matrix_flop = scale / card->traits.matrix_tflops,
  };

  costs.per_weight_flop = costs.per_matrix_flop;
  if (is_server (run)
      && tps_card_format_support (card, run->workload->scenario.runtime, run->format->quant)
             == TPS_FORMAT_SUPPORTED)
    costs.per_weight_flop *= run->format->nominal_bits / 16;
  return costs;
}

/* A server keeps every stage of a pipeline busy with a share of the users. */
static double
batch_size (const TpsModelRun *run)
{
  double users = run->workload->scenario.users;

  return is_server (run) ? MAX (1, users * run->devices.tensor_gpus / run->devices.gpus) : users;
}

static gboolean
is_unfused (const TpsModelRun *run)
{
  return !is_server (run) && !run->workload->scenario.flash_attention;
}

static double
dense_bytes_on_cards (const TpsModelRun *run)
{
  return (1 - run->placement.host_layers) * run->format->weights.blocks
         + (1 - run->placement.host_output) * run->format->weights.output;
}

static double
cache_bytes_read (const TpsModelRun *run)
{
  return batch_size (run) * run->workload->attending.values * run->workload->cache_value_bytes;
}

/* Each GPU sends and receives the activations of so many tokens twice in every layer. */
static double
reduce_seconds (const TpsModelRun *run, double tokens)
{
  const TpsShape *shape = &run->workload->shape;
  double others = 1 - 1.0 / run->devices.tensor_gpus;

  return REDUCES_PER_LAYER * shape->layers * tokens * 2 * shape->hidden * 2 * others
         / (run->devices.link_gbs * 1e9);
}

static void
time_weights (const TpsModelRun *run, const Costs *costs, double expert_share, TpsTerms *terms)
{
  const TpsWorkload *workload = run->workload;
  double others = batch_size (run) - 1;
  double dense_flops = 2
                       * ((1 - run->placement.host_layers) * workload->block_parameters
                          + (1 - run->placement.host_output) * workload->output_parameters);
  double expert_flops = 2 * (1 - run->placement.host_experts) * workload->active_expert_parameters;
  double dense_seconds = dense_bytes_on_cards (run) * costs->per_byte;
  double expert_seconds =
      (1 - run->placement.host_experts) * run->format->weights.experts * costs->per_byte;

  terms->weight_bus = dense_seconds + workload->active_share * expert_seconds;
  terms->weight_read = READ_EXCESS * dense_seconds;
  terms->expert_read = READ_EXCESS * workload->active_share * expert_seconds;
  terms->batch_expert_read = (expert_share - workload->active_share) * expert_seconds;
  if (run->format->nominal_bits < 16)
    terms->unpack = (dense_flops + expert_flops) * costs->per_vector_flop;
  if (!is_server (run))
    terms->small_batch = MIN (others, SMALL_BATCH - 1) * dense_flops * costs->per_vector_flop / 2;
  terms->large_batch = others * dense_flops * costs->per_weight_flop;
  terms->batch_experts = others * expert_flops * costs->per_matrix_flop;
}

static void
time_layers (const TpsModelRun *run, TpsTerms *terms)
{
  const TpsShape *shape = &run->workload->shape;
  double on_cards = 1 - run->placement.host_layers;
  double batch = batch_size (run);
  /* A usual layer is two blocks, attention and feed-forward; some hybrids' layers are one. */
  double attention_layers =
      shape->full_attention_layers + shape->sliding_layers + shape->shared_kv_layers;
  double layers =
      on_cards
      * (attention_layers + shape->recurrent_layers + shape->dense_layers + shape->moe_layers) / 2;

  terms->token = TOKEN_S;
  terms->layer = layers * LAYER_S;
  terms->expert_layer = on_cards * shape->moe_layers * EXPERT_LAYER_S;
  terms->recurrent_layer = on_cards * shape->recurrent_layers * RECURRENT_LAYER_S;
  terms->unfused_layer = is_unfused (run) ? on_cards * attention_layers * UNFUSED_LAYER_S : 0;
  terms->batch_layer = (1 - 1 / batch) * layers * BATCH_LAYER_S;
  terms->sequence = (batch - 1) * SEQUENCE_S;
}

static void
time_context (const TpsModelRun *run, const Costs *costs, TpsTerms *terms)
{
  const TpsWorkload *workload = run->workload;
  const TpsAttending *attending = &workload->attending;
  double on_cards = 1 - run->placement.host_layers;
  double batch = batch_size (run);
  double state_seconds = on_cards * 2 * workload->state_bytes * costs->per_byte;

  terms->cache_bus =
      on_cards * cache_bytes_read (run) * run->devices.cache_copies * costs->per_byte;
  terms->cache_read = READ_EXCESS * terms->cache_bus;
  if (!is_server (run) && workload->scenario.kv_type != TPS_KV_F16)
    terms->cache_unpack = on_cards * batch * attending->values * UNPACK_BYTES * costs->per_byte;
  terms->attention = on_cards * batch * attending->flops * costs->per_matrix_flop;
  if (!is_server (run))
    terms->attention_vector = on_cards * batch * attending->flops * costs->per_vector_flop / 2;
  if (is_unfused (run))
    terms->unfused_scores = on_cards * batch * attending->scores * SCORE_BYTES * costs->per_byte;
  terms->state = state_seconds;
  terms->batch_state = (batch - 1) * state_seconds;
}

static void
time_link (const TpsModelRun *run, TpsTerms *terms)
{
  const TpsDevices *devices = &run->devices;

  terms->hop = ((double) devices->gpus / devices->tensor_gpus - 1) * HOP_S;
  if (devices->tensor_gpus == 1)
    return;
  terms->reduce_wait = REDUCES_PER_LAYER * run->workload->shape.layers * log2 (devices->tensor_gpus)
                       * (devices->has_fabric ? FABRIC_REDUCE_S : PCIE_REDUCE_S);
  terms->reduce_bytes = reduce_seconds (run, batch_size (run));
}

static double
host_bytes_read (const TpsModelRun *run, double expert_share)
{
  const TpsWeights *weights = &run->format->weights;
  const TpsPlacement *placement = &run->placement;

  return placement->host_layers * weights->blocks + placement->host_output * weights->output
         + placement->host_experts * expert_share * weights->experts;
}

static double
host_read_seconds (const TpsModelRun *run, double expert_share)
{
  return (host_bytes_read (run, expert_share) + run->placement.host_layers * cache_bytes_read (run))
         / (run->devices.host.ram_gbs * 1e9);
}

static void
time_host (const TpsModelRun *run, double expert_share, TpsTerms *terms)
{
  const TpsWorkload *workload = run->workload;
  const TpsPlacement *placement = &run->placement;
  double flops =
      placement->host_layers * (2 * workload->block_parameters + workload->attending.flops)
      + placement->host_experts * 2 * workload->active_expert_parameters
      + placement->host_output * 2 * workload->output_parameters;

  terms->host_bus = host_read_seconds (run, workload->active_share);
  terms->host_read = (1 + READ_EXCESS) * host_read_seconds (run, expert_share) - terms->host_bus;
  terms->host_compute = batch_size (run) * flops / HOST_FLOPS;
  terms->host_turn = placement->host_experts * workload->shape.layers * HOST_TURN_S;
}

void
_tps_time_decode (const TpsModelRun *run, const TpsCardSpec *card, TpsTerms *terms)
{
  Costs costs = costs_of (run, card);
  double expert_share = _tps_workload_expert_share (run->workload, batch_size (run));

  *terms = (TpsTerms){ 0 };
  time_weights (run, &costs, expert_share, terms);
  time_layers (run, terms);
  time_context (run, &costs, terms);
  time_link (run, terms);
  if (run->placement.offload.kind != TPS_OFFLOAD_NONE)
    time_host (run, expert_share, terms);
  if (run->workload->arrivals.tokens > 0)
    {
      double own_stage = batch_size (run) / run->workload->scenario.users;

      _tps_time_reading (run, card, &run->workload->arrivals, terms);
      for (guint i = TPS_FIRST_PROMPT_TERM; i < TPS_N_TERMS; i++)
        terms->all[i] *= own_stage;
    }
}

/* The cards compute every layer of a prompt, and fetch the host's weights to do so. */
void
_tps_time_reading (const TpsModelRun *run, const TpsCardSpec *card, const TpsReading *reading,
                   TpsTerms *terms)
{
  const TpsWorkload *workload = run->workload;
  const TpsShape *shape = &workload->shape;
  const TpsWeights *weights = &run->format->weights;
  Costs costs = costs_of (run, card);
  double flops =
      2 * reading->tokens * (workload->block_parameters + workload->active_expert_parameters);
  double woken_parameters =
      workload->active_share > 0
          ? reading->expert_share * workload->active_expert_parameters / workload->active_share
          : 0;

  terms->prompt_matrix = flops * costs.per_weight_flop;
  terms->prompt_vector = is_server (run) ? 0 : flops * costs.per_vector_flop / 4;
  terms->prompt_experts =
      reading->chunks * EXPERT_TILE_TOKENS * 2 * woken_parameters * costs.per_weight_flop;
  terms->prompt_weights = reading->chunks * costs.per_byte
                          * (weights->blocks + reading->expert_share * weights->experts);
  terms->prompt_activations = reading->tokens * shape->layers * workload->activation_width
                              * ACTIVATION_BYTES * costs.per_byte;
  terms->prompt_layer = reading->chunks * shape->layers * PROMPT_LAYER_S;
  terms->prompt_expert_layer = reading->chunks * shape->moe_layers * PROMPT_EXPERT_LAYER_S;
  terms->prompt_attention = reading->attending.flops * costs.per_matrix_flop;
  terms->prompt_softmax = reading->attending.scores * SOFTMAX_FLOPS * costs.per_vector_flop;
  terms->prompt_scores =
      is_unfused (run) ? reading->attending.scores * SCORE_BYTES * costs.per_byte : 0;
  terms->prompt_recurrence = reading->tokens * shape->recurrent_layers
                             * shape->recurrent_state_values_per_layer * RECURRENCE_FLOPS
                             * costs.per_vector_flop;
  terms->prompt_reduce = reduce_seconds (run, reading->tokens);
  terms->prompt_upload = reading->chunks * host_bytes_read (run, reading->expert_share)
                         / (card->traits.host_link_gbs * 1e9);
}

double
_tps_time_reading_floor (const TpsTerms *terms)
{
  return MAX (terms->prompt_weights, terms->prompt_upload);
}

double
_tps_time_decode_floor (const TpsTerms *terms)
{
  return terms->weight_bus + terms->cache_bus + terms->host_bus;
}
