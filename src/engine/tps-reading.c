/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The time to read a prompt on the cards. See docs/estimates.md. */

#include "tps-timing-private.h"

#define REQUEST_S 5e-3
#define LAYER_S 200e-6
#define EXPERT_LAYER_S 300e-6

#define EXPERT_TILE_TOKENS 32.0
#define SOFTMAX_FLOPS 100.0
#define RECURRENCE_FLOPS 50.0
#define ACTIVATION_BYTES 8.0 /* written and read, in 32 bits */

/* The cards compute every layer of a prompt, even those that the host keeps. */
static void
time_on_cards (const TpsModelRun *run, const TpsCardSpec *card, const TpsReading *reading,
               TpsTerms *terms)
{
  const TpsWorkload *workload = run->workload;
  const TpsShape *shape = &workload->shape;
  const TpsWeights *weights = &run->format->weights;
  TpsCosts costs = _tps_costs_of (run, card);
  double tokens = reading->tokens * workload->passes;
  double chunks = reading->chunks * workload->passes;
  double flops =
      2 * reading->tokens * (workload->block_parameters + workload->active_expert_parameters);
  double woken_parameters =
      workload->active_share > 0
          ? reading->expert_share * workload->active_expert_parameters / workload->active_share
          : 0;

  terms->prompt_matrix = flops * costs.per_weight_flop;
  terms->prompt_vector = _tps_run_is_served (run) ? 0 : flops * costs.per_vector_flop / 4;
  terms->prompt_experts =
      reading->chunks * EXPERT_TILE_TOKENS * 2 * woken_parameters * costs.per_weight_flop;
  terms->prompt_weights =
      chunks * costs.per_byte * (weights->blocks + reading->expert_share * weights->experts);
  terms->prompt_activations =
      tokens * shape->layers * workload->activation_width * ACTIVATION_BYTES * costs.per_byte;
  terms->prompt_layer = chunks * shape->layers * LAYER_S;
  terms->prompt_expert_layer = chunks * shape->moe_layers * EXPERT_LAYER_S;
  terms->prompt_attention = reading->attending.flops * costs.per_matrix_flop;
  terms->prompt_softmax = reading->attending.scores * SOFTMAX_FLOPS * costs.per_vector_flop;
  if (_tps_run_is_unfused (run))
    terms->prompt_scores = reading->attending.scores * TPS_SCORE_BYTES * costs.per_byte;
  terms->prompt_recurrence = tokens * shape->recurrent_layers
                             * shape->recurrent_state_values_per_layer * RECURRENCE_FLOPS
                             * costs.per_vector_flop;
  terms->prompt_reduce = _tps_time_reduces (run, reading->tokens);
}

void
_tps_time_reading (const TpsModelRun *run, const TpsCardSpec *card, const TpsReading *reading,
                   TpsTerms *terms)
{
  for (guint i = TPS_FIRST_PROMPT_TERM; i < TPS_N_TERMS; i++)
    terms->all[i] = 0;
  terms->prompt_request = reading->chunks > 0 ? REQUEST_S : 0;
  if (card != NULL)
    time_on_cards (run, card, reading, terms);
  if (card == NULL || run->placement.offload.kind != TPS_OFFLOAD_NONE)
    _tps_time_host_reading (run, card, reading, terms);
}
