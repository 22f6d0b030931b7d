/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-run-private.h"

/* No range can vouch for these, so the confidence is low. */
#define TPS_UNMEASURED_CAVEATS                                                                     \
  (TPS_CAVEAT_SHAPE_INFERRED | TPS_CAVEAT_SHAPE_DOUBTFUL | TPS_CAVEAT_RATES_ASSUMED                \
   | TPS_CAVEAT_MIXED_VENDORS | TPS_CAVEAT_SEVERAL_MACHINES)

/* Runtimes that are not servers were measured with up to so many users, none of whom brought a new
 * prompt. Any further users are taken to, as on a server. */
#define TPS_MOST_MEASURED_BATCH 32

/* In seconds. */
typedef struct
{
  double decode;
  double by_limit[TPS_N_LIMITS];
  double bus_floor;
  double prompt;
  double prompt_floor;
  double fill;
} TpsTimes;

/* A user's measurements are llama-bench's, and say nothing of other engines. */
static inline double
_tps_run_correction (const TpsModelRun *run, double measured_over_estimated)
{
  return measured_over_estimated > 0 && tps_runtime_loads_gguf (run->workload->scenario.runtime)
             ? measured_over_estimated
             : 1;
}

/* tps-drafting.c: the draft tokens and the acceptance that the scenario leaves open. */
void _tps_workload_settle_drafting (TpsWorkload *workload);

/* tps-certainty.c */
TpsDoubts _tps_run_doubts (const TpsModelRun *run); /* the first TPS_N_DOUBTS_OF_RUN */
void _tps_run_certainty (const TpsModelRun *run, const TpsTimes *times, TpsEstimate *estimate);
