/* SPDX-License-Identifier: GPL-3.0-or-later */

/* From ideal seconds to speeds: the fitted factors, the user's corrections, the bus limit, and the
 * range. */

#include "tps-run-private.h"

#include <math.h>

#define TERM_LIMIT(name, limit) TPS_LIMIT_##limit,

static const TpsLimit term_limits[TPS_N_TERMS] = { TPS_TERMS (TERM_LIMIT) };

/* In seconds. */
typedef struct
{
  double decode;
  double by_limit[TPS_N_LIMITS];
  double bus_floor;
  double prompt;
  double fill;
} Times;

static void
gather_factors (const TpsModelRun *run, const TpsCardSpec *card, TpsTerms *factors)
{
  const TpsRuntime *runtime = run->workload->scenario.runtime;
  TpsBackend backend = run->devices.backend;

  for (guint i = 0; i < TPS_N_TERMS; i++)
    factors->all[i] = 1;
  _tps_factors_apply (run->workload->shared_factors, runtime, backend, factors);
  _tps_factors_apply (run->workload->family_factors, runtime, backend, factors);
  _tps_factors_apply (run->format->factors, runtime, backend, factors);
  for (guint i = 0; i < TPS_CARD_FACTOR_SETS; i++)
    _tps_factors_apply (card->traits.factors[i], runtime, backend, factors);
}

/* A user's measurements are llama-bench's, and say nothing of a server. */
static double
correction (const TpsModelRun *run, double measured_over_estimated)
{
  return measured_over_estimated > 0 && tps_runtime_loads_gguf (run->workload->scenario.runtime)
             ? measured_over_estimated
             : 1;
}

static double
reading_seconds (const TpsModelRun *run, const TpsCardSpec *card, const TpsReading *reading,
                 const TpsTerms *factors)
{
  TpsTerms terms;
  double seconds = 0;

  _tps_time_reading (run, card, reading, &terms);
  for (guint i = TPS_FIRST_PROMPT_TERM; i < TPS_N_TERMS; i++)
    seconds += terms.all[i] * factors->all[i];
  return MAX (seconds / correction (run, card->prefill_correction),
              _tps_time_reading_floor (&terms));
}

static Times
times_on (const TpsModelRun *run, const TpsCardSpec *card)
{
  double scale = 1 / correction (run, card->decode_correction);
  Times times = { 0 };
  TpsTerms factors;
  TpsTerms terms;

  gather_factors (run, card, &factors);
  _tps_time_decode (run, card, &terms);
  times.bus_floor = _tps_time_decode_floor (&terms);
  for (guint i = 0; i < TPS_N_TERMS; i++)
    times.by_limit[term_limits[i]] += terms.all[i] * factors.all[i];
  for (TpsLimit limit = 0; limit < TPS_N_LIMITS; limit++)
    {
      if (limit != TPS_LIMIT_HOST)
        times.by_limit[limit] *= scale;
      times.decode += times.by_limit[limit];
    }
  times.prompt = reading_seconds (run, card, &run->workload->prompt, &factors);
  times.fill = reading_seconds (run, card, &run->workload->fill, &factors);
  return times;
}

/* Cards that split the layers take turns. */
static void
add_turn (Times *total, const Times *times, double share)
{
  total->decode += share * times->decode;
  for (TpsLimit limit = 0; limit < TPS_N_LIMITS; limit++)
    total->by_limit[limit] += share * times->by_limit[limit];
  total->bus_floor += share * times->bus_floor;
  total->prompt += share * times->prompt;
  total->fill += share * times->fill;
}

/* Cards that split each tensor wait for the slowest. */
static void
wait_for (Times *total, const Times *times)
{
  Times slowest = times->decode > total->decode ? *times : *total;

  slowest.bus_floor = MAX (total->bus_floor, times->bus_floor);
  slowest.prompt = MAX (total->prompt, times->prompt);
  slowest.fill = MAX (total->fill, times->fill);
  *total = slowest;
}

static TpsBasis
basis_of (const TpsModelRun *run, const TpsCardSpec *card)
{
  const TpsRuntime *runtime = run->workload->scenario.runtime;

  if (correction (run, card->decode_correction) != 1)
    return TPS_BASIS_CARD;
  if ((card->traits.generation_stacks & 1u << _tps_stack (runtime, run->devices.backend)) == 0)
    return TPS_BASIS_NONE;
  return card->traits.card_stacks & 1u << _tps_stack (runtime, TPS_BACKEND_AUTO)
             ? TPS_BASIS_CARD
             : TPS_BASIS_GENERATION;
}

static gboolean
is_unmeasured_split (const TpsModelRun *run)
{
  return tps_runtime_loads_gguf (run->workload->scenario.runtime) && run->devices.tensor_gpus > 1;
}

TpsCase
_tps_run_case (const TpsModelRun *run)
{
  const TpsWorkload *workload = run->workload;

  /* A split that nobody measured borrows the range of the least measured case. */
  if (run->placement.offload.kind != TPS_OFFLOAD_NONE || is_unmeasured_split (run))
    return TPS_CASE_OFFLOAD;
  if (workload->scenario.runtime->is_server)
    return TPS_CASE_SERVER;
  if (workload->scenario.users > 1)
    return TPS_CASE_BATCH;
  if (workload->blank.caveats & (TPS_CAVEAT_SHAPE_INFERRED | TPS_CAVEAT_SHAPE_DOUBTFUL))
    return TPS_CASE_INFERRED;
  return workload->shape.moe_layers > 0 ? TPS_CASE_EXPERTS : TPS_CASE_DENSE;
}

/* A measured card is worth no more than its generation in a kind of build that nobody measured. */
static TpsBasis
range_basis (const TpsModelRun *run, const TpsEstimate *estimate)
{
  if (run->devices.build->n_parts > 1 || (estimate->caveats & TPS_CAVEAT_SPLIT_OVER_PCIE) != 0)
    return MIN (estimate->basis, TPS_BASIS_GENERATION);
  return estimate->basis;
}

static TpsConfidence
confidence_of (const TpsModelRun *run, const TpsEstimate *estimate)
{
  const TpsCaveats doubts = TPS_CAVEAT_SHAPE_INFERRED | TPS_CAVEAT_SHAPE_DOUBTFUL
                            | TPS_CAVEAT_RATES_ASSUMED | TPS_CAVEAT_OFFLOADED
                            | TPS_CAVEAT_SPLIT_UNMEASURED | TPS_CAVEAT_MIXED_VENDORS
                            | TPS_CAVEAT_SEVERAL_MACHINES;

  if (estimate->basis == TPS_BASIS_NONE || (estimate->caveats & doubts) != 0)
    return TPS_CONFIDENCE_LOW;
  /* llama.cpp's batches were measured on only two machines. */
  if (range_basis (run, estimate) == TPS_BASIS_GENERATION || _tps_run_case (run) == TPS_CASE_BATCH)
    return TPS_CONFIDENCE_MEDIUM;
  return TPS_CONFIDENCE_HIGH;
}

void
_tps_run_speeds (const TpsModelRun *run, TpsEstimate *estimate)
{
  const TpsBuild *build = run->devices.build;
  Times total = { 0 };
  double bus_tps;
  TpsRange range;

  estimate->basis = TPS_BASIS_CARD;
  for (guint i = 0; i < build->n_parts; i++)
    {
      const TpsCardSpec *card = build->parts[i].card;
      Times times = times_on (run, card);
      TpsBasis basis = basis_of (run, card);

      if (run->devices.tensor_gpus > 1)
        wait_for (&total, &times);
      else
        add_turn (&total, &times, run->devices.part_shares[i]);
      estimate->basis = MIN (estimate->basis, basis);
      if (correction (run, card->decode_correction) != 1
          || correction (run, card->prefill_correction) != 1)
        estimate->caveats |= TPS_CAVEAT_USER_CORRECTED;
    }
  if (is_unmeasured_split (run))
    estimate->caveats |= TPS_CAVEAT_SPLIT_UNMEASURED;
  else if (run->devices.tensor_gpus > 1 && !run->devices.has_fabric)
    estimate->caveats |= TPS_CAVEAT_SPLIT_OVER_PCIE;
  estimate->confidence = confidence_of (run, estimate);

  bus_tps = 1 / total.bus_floor;
  range = _tps_range (run->workload->model.calibration, _tps_run_case (run),
                      range_basis (run, estimate));
  estimate->decode_tps = MIN (1 / total.decode, bus_tps);
  estimate->decode_low_tps = range.low * estimate->decode_tps;
  estimate->decode_high_tps = MIN (range.high * estimate->decode_tps, bus_tps);
  estimate->total_tps = run->workload->scenario.users * estimate->decode_tps;
  estimate->prefill_tps = run->workload->prompt.tokens / total.prompt;
  estimate->first_token_s = total.prompt;
  estimate->fill_s = total.fill;

  estimate->limit = 0;
  for (TpsLimit limit = 1; limit < TPS_N_LIMITS; limit++)
    if (total.by_limit[limit] > total.by_limit[estimate->limit])
      estimate->limit = limit;
  estimate->limit_share = total.by_limit[estimate->limit] / total.decode;
}
