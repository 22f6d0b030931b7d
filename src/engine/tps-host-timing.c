/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The time of what the processor does, beside cards or without any. See docs/estimates.md. */

#include "tps-timing-private.h"

#include <math.h>

#define READ_EXCESS 0.12
#define LAYER_S 50e-6
#define TURN_S 30e-6

/* What one core gets through. */
#define CORE_BYTES_PER_S 50e9
#define CORE_STATE_BYTES_PER_S 1e9 /* of a recurrent state, which takes several passes */
#define CORE_VECTOR_FLOPS 100e9
#define CORE_MATRIX_FLOPS 80e9
#define CORE_ATTENTION_FLOPS 30e9

/* Threads wait for each other after every product, so cores beyond these add less and less. */
#define USUAL_CORES 8.0

/* Where only the memory is known: six cores at 50 GB/s, and twice as many at four times that. */
#define CORES_PER_ROOT_GBS 0.85

/* Threads read weights that lie on the other processor's memory, so a second adds little. */
static double
sockets_of (const TpsHost *host)
{
  return host->spec != NULL && host->spec->sockets > 1 ? host->spec->sockets : 1;
}

static double
bytes_per_s (const TpsHost *host)
{
  return host->ram_gbs * 1e9 / sqrt (sockets_of (host));
}

static double
working_cores (const TpsHost *host)
{
  double cores = host->spec != NULL && host->spec->cores > 0
                     ? host->spec->cores / sockets_of (host)
                     : CORES_PER_ROOT_GBS * sqrt (host->ram_gbs);

  return sqrt (USUAL_CORES * cores);
}

static double
weight_bytes (const TpsModelRun *run, double expert_share)
{
  const TpsWeights *weights = &run->format->weights;
  const TpsPlacement *placement = &run->placement;

  return placement->host_output * weights->output
         + run->workload->passes
               * (placement->host_layers * weights->blocks
                  + placement->host_experts * expert_share * weights->experts);
}

static double
layer_flops (const TpsModelRun *run)
{
  const TpsWorkload *workload = run->workload;

  return 2
         * (run->placement.host_layers * workload->block_parameters
            + run->placement.host_experts * workload->active_expert_parameters);
}

void
_tps_time_host_step (const TpsModelRun *run, double tokens, double expert_share, TpsTerms *terms)
{
  const TpsWorkload *workload = run->workload;
  const TpsPlacement *placement = &run->placement;
  double speed = bytes_per_s (&run->devices.host);
  double cores = working_cores (&run->devices.host);
  double flops = layer_flops (run) + placement->host_output * 2 * workload->output_parameters;
  double drafts =
      run->devices.gpus == 0 ? workload->drafting.tokens * run->format->draft_read_bytes : 0;
  double cache =
      placement->host_layers * workload->scenario.users
      * (workload->attending.values * workload->cache_value_bytes + 2 * workload->state_bytes);
  double bytes = weight_bytes (run, expert_share) + cache + drafts;

  terms->host_bus = bytes / speed;
  terms->host_read = READ_EXCESS * terms->host_bus;
  terms->host_stream = bytes / (cores * CORE_BYTES_PER_S);
  terms->host_compute = flops / (cores * CORE_VECTOR_FLOPS);
  terms->host_batch = (tokens - 1) * flops / (cores * CORE_MATRIX_FLOPS);
  terms->host_attention =
      tokens * placement->host_layers * workload->attending.flops / (cores * CORE_ATTENTION_FLOPS);
  terms->host_state =
      tokens * placement->host_layers * workload->state_bytes / (cores * CORE_STATE_BYTES_PER_S);
  terms->host_layer =
      placement->host_layers * (workload->shape.layers + workload->shape.moe_layers) * LAYER_S;
  terms->host_turn =
      (placement->host_experts - placement->host_layers) * workload->shape.moe_layers * TURN_S;
}

/* A card fetches the host's weights for each chunk. Without one, the processor does it all. */
void
_tps_time_host_reading (const TpsModelRun *run, const TpsCardSpec *card, const TpsReading *reading,
                        TpsTerms *terms)
{
  double speed = bytes_per_s (&run->devices.host);
  double cores = working_cores (&run->devices.host);

  if (card != NULL)
    speed = MIN (speed, card->traits.host_link_gbs * 1e9);
  terms->prompt_upload = reading->chunks * weight_bytes (run, reading->expert_share) / speed;
  if (card != NULL)
    return;
  /* An expert gets few of a chunk's tokens, and works at half the rate. */
  terms->prompt_host = reading->tokens
                       * (layer_flops (run) + 2 * run->workload->active_expert_parameters)
                       / (cores * CORE_MATRIX_FLOPS);
  terms->prompt_host_attention = reading->attending.flops / (cores * CORE_ATTENTION_FLOPS);
}
