/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-run-private.h"

/* The physics: each term's seconds on ideal hardware, were the whole model to run on GPUs like one
 * card's, or with no card on the host. The fit scales every term, so the constants in these files
 * are only where it starts from. */

#define TPS_SCORE_BYTES                                                                            \
  16.0 /* of an unfused attention score: written and read twice, in 32 bits                        \
        */

/* Seconds for a unit of work, shared between the GPUs of a tensor split. */
typedef struct
{
  double per_byte;
  double per_vector_flop;
  double per_matrix_flop;
  double per_weight_flop; /* in the weights' own format */
} TpsCosts;

/* tps-timing.c */
TpsCosts _tps_costs_of (const TpsModelRun *run, const TpsCardSpec *card);
double _tps_time_reduces (const TpsModelRun *run, double tokens);
void _tps_time_decode (const TpsModelRun *run, const TpsCardSpec *card, TpsTerms *terms);

/* tps-reading.c: sets only the prompt terms. */
void _tps_time_reading (const TpsModelRun *run, const TpsCardSpec *card, const TpsReading *reading,
                        TpsTerms *terms);

/* tps-host-timing.c: each sets only the host's terms. */
void _tps_time_host_step (const TpsModelRun *run, double tokens, double expert_share,
                          TpsTerms *terms);
void _tps_time_host_reading (const TpsModelRun *run, const TpsCardSpec *card,
                             const TpsReading *reading, TpsTerms *terms);

/* The least that a token or a prompt can take: its bytes at the full speed of each bus. */
static inline double
_tps_decode_floor_s (const TpsTerms *terms)
{
  return terms->weight_bus + terms->draft_bus + terms->cache_bus + terms->host_bus;
}

static inline double
_tps_reading_floor_s (const TpsTerms *terms)
{
  return MAX (terms->prompt_weights, terms->prompt_upload);
}

static inline gboolean
_tps_run_is_served (const TpsModelRun *run)
{
  return run->workload->scenario.runtime->is_server;
}

static inline gboolean
_tps_run_is_unfused (const TpsModelRun *run)
{
  return tps_runtime_loads_gguf (run->workload->scenario.runtime)
         && !run->workload->scenario.flash_attention;
}
