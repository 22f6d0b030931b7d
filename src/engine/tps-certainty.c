/* SPDX-License-Identifier: GPL-3.0-or-later */

/* How sure an estimate is: its ranges and its confidence. build-aux/fit/ranges.py fits them. */

#include "tps-speed-private.h"

#include <math.h>

#define HALF_DEEP_TOKENS 16384.0

static TpsBasis
basis_of_card (const TpsModelRun *run, const TpsCardSpec *card)
{
  guint stack = _tps_stack (run->workload->scenario.runtime, run->devices.backend);
  const TpsFactorSet *runs =
      run->workload->shape.moe_layers > 0 ? card->traits.expert_runs : card->traits.dense_runs;

  if (_tps_run_correction (run, card->decode_correction) != 1)
    return TPS_BASIS_CARD;
  if (!_tps_factors_measured (card->traits.factors[TPS_SCOPE_GENERATION], stack))
    return TPS_BASIS_NONE;
  return _tps_factors_measured (runs, stack) ? TPS_BASIS_CARD : TPS_BASIS_GENERATION;
}

static TpsBasis
basis_of (const TpsModelRun *run)
{
  const TpsBuild *build = run->devices.build;
  TpsBasis least = build->n_parts > 0 ? TPS_BASIS_CARD : TPS_BASIS_NONE;

  for (guint i = 0; i < build->n_parts; i++)
    {
      TpsBasis basis = basis_of_card (run, build->parts[i].card);

      least = MIN (least, basis);
    }
  return least;
}

TpsDoubts
_tps_run_doubts (const TpsModelRun *run)
{
  const TpsWorkload *workload = run->workload;
  const TpsRuntime *runtime = workload->scenario.runtime;
  TpsBackend backend = run->devices.backend;
  const TpsBuild *build = run->devices.build;
  double depth = workload->blank.depth_tokens / (workload->blank.depth_tokens + HALF_DEEP_TOKENS);

  return (TpsDoubts){
    .experts = workload->shape.moe_layers > 0,
    .batch = workload->scenario.users > 1,
    .server = runtime->is_server,
    .wrapper = workload->borrows_fit && !runtime->is_server,
    .portable_backend = backend == TPS_BACKEND_VULKAN || backend == TPS_BACKEND_SYCL,
    .intel = build->n_parts > 0 && build->parts[0].card->vendor == TPS_VENDOR_INTEL,
    .several_cards = run->devices.gpus > 1,
    .offload = run->devices.gpus > 0 && run->placement.offload.kind != TPS_OFFLOAD_NONE,
    .no_card = run->devices.gpus == 0,
    .speculation = workload->drafting.tokens > 0,
    .inferred =
        (workload->blank.caveats & (TPS_CAVEAT_SHAPE_INFERRED | TPS_CAVEAT_SHAPE_DOUBTFUL)) != 0,
    .depth = depth,
    .depth_without_cuda = backend != TPS_BACKEND_CUDA ? depth : 0,
  };
}

static double
scale_of (const TpsReach *reach, const TpsDoubts *doubts)
{
  double sum = 0;

  for (guint i = 0; i < TPS_N_DOUBTS; i++)
    sum += reach->widening.all[i] * doubts->all[i];
  return exp (sum);
}

void
_tps_run_certainty (const TpsModelRun *run, const TpsTimes *times, TpsEstimate *estimate)
{
  const TpsConstants *constants = _tps_constants (run->workload->model.calibration);
  TpsDoubts doubts = _tps_run_doubts (run);
  double scale, below, above;

  estimate->basis = basis_of (run);
  /* A measured card is worth no more than its generation beside a different one. */
  doubts.other_card = estimate->basis != TPS_BASIS_CARD || run->devices.build->n_parts > 1;
  doubts.other_generation = estimate->basis == TPS_BASIS_NONE;
  doubts.cache = times->by_limit[TPS_LIMIT_CACHE] / times->decode;
  doubts.compute = times->by_limit[TPS_LIMIT_COMPUTE] / times->decode;
  doubts.latency = times->by_limit[TPS_LIMIT_LATENCY] / times->decode;
  doubts.link = times->by_limit[TPS_LIMIT_LINK] / times->decode;
  doubts.host = times->by_limit[TPS_LIMIT_HOST] / times->decode;

  scale = scale_of (&constants->prefill, &doubts);
  estimate->prefill_low_tps = estimate->prefill_tps * exp (-scale * constants->prefill.below);
  estimate->prefill_high_tps = MIN (estimate->prefill_tps * exp (scale * constants->prefill.above),
                                    run->workload->prompt.tokens / times->prompt_floor);

  scale = scale_of (&constants->decode, &doubts);
  below = exp (scale * constants->decode.below);
  above = exp (scale * constants->decode.above);
  estimate->decode_low_tps = estimate->decode_tps / below;
  estimate->decode_high_tps = MIN (estimate->decode_tps * above, 1 / times->bus_floor);

  if (doubts.other_generation > 0 || (estimate->caveats & TPS_UNMEASURED_CAVEATS) != 0
      || (doubts.server == 0 && run->workload->scenario.users > TPS_MOST_MEASURED_BATCH)
      || below * above > constants->widest_medium)
    estimate->confidence = TPS_CONFIDENCE_LOW;
  else if (doubts.other_card > 0 || below * above > constants->widest_high)
    estimate->confidence = TPS_CONFIDENCE_MEDIUM;
  else
    estimate->confidence = TPS_CONFIDENCE_HIGH;
}
