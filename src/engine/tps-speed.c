/* SPDX-License-Identifier: GPL-3.0-or-later */

/* From ideal seconds to speeds and watts: the fitted factors, the user's corrections and the bus
 * limit. */

#include "tps-speed-private.h"
#include "tps-timing-private.h"

#include <math.h>

#define TERM_LIMIT(name, limit) TPS_LIMIT_##limit,

static const TpsLimit term_limits[TPS_N_TERMS] = { TPS_TERMS (TERM_LIMIT) };

static void
gather_factors (const TpsModelRun *run, const TpsCardSpec *card, TpsTerms *factors)
{
  const TpsWorkload *workload = run->workload;
  guint stack = _tps_stack (workload->scenario.runtime, run->devices.backend);

  for (guint i = 0; i < TPS_N_TERMS; i++)
    factors->all[i] = 1;
  _tps_factors_apply (workload->shared_factors, stack, factors);
  _tps_factors_apply (workload->runtime_factors, stack, factors);
  _tps_factors_apply (workload->family_factors, stack, factors);
  _tps_factors_apply (run->format->factors, stack, factors);
  for (guint i = 0; card != NULL && i < TPS_CARD_FACTOR_SETS; i++)
    _tps_factors_apply (card->traits.factors[i], stack, factors);
}

static double
reading_seconds (const TpsModelRun *run, const TpsCardSpec *card, const TpsReading *reading,
                 const TpsTerms *factors, double *floor_s)
{
  double correction = card != NULL ? _tps_run_correction (run, card->prefill_correction) : 1;
  TpsTerms terms;
  double seconds = 0;

  _tps_time_reading (run, card, reading, &terms);
  for (guint i = TPS_FIRST_PROMPT_TERM; i < TPS_N_TERMS; i++)
    seconds += terms.all[i] * factors->all[i];
  *floor_s = _tps_reading_floor_s (&terms);
  return MAX (seconds / correction, *floor_s);
}

/* With no card, on the host alone. */
static TpsTimes
times_on (const TpsModelRun *run, const TpsCardSpec *card)
{
  double scale = card != NULL ? 1 / _tps_run_correction (run, card->decode_correction) : 1;
  TpsTimes times = { 0 };
  double fill_floor;
  TpsTerms factors;
  TpsTerms terms;

  gather_factors (run, card, &factors);
  _tps_time_decode (run, card, &terms);
  times.bus_floor = _tps_decode_floor_s (&terms);
  for (guint i = 0; i < TPS_N_TERMS; i++)
    times.by_limit[term_limits[i]] += terms.all[i] * factors.all[i];
  for (TpsLimit limit = 0; limit < TPS_N_LIMITS; limit++)
    {
      if (limit != TPS_LIMIT_HOST)
        times.by_limit[limit] *= scale;
      times.decode += times.by_limit[limit];
    }
  times.prompt = reading_seconds (run, card, &run->workload->prompt, &factors, &times.prompt_floor);
  times.fill = reading_seconds (run, card, &run->workload->fill, &factors, &fill_floor);
  return times;
}

/* Cards that split the layers take turns. */
static void
add_turn (TpsTimes *total, const TpsTimes *times, double share)
{
  total->decode += share * times->decode;
  for (TpsLimit limit = 0; limit < TPS_N_LIMITS; limit++)
    total->by_limit[limit] += share * times->by_limit[limit];
  total->bus_floor += share * times->bus_floor;
  total->prompt += share * times->prompt;
  total->prompt_floor += share * times->prompt_floor;
  total->fill += share * times->fill;
}

/* Cards that split each tensor wait for the slowest. */
static void
wait_for (TpsTimes *total, const TpsTimes *times)
{
  TpsTimes slowest = times->decode > total->decode ? *times : *total;

  slowest.bus_floor = MAX (total->bus_floor, times->bus_floor);
  slowest.prompt = MAX (total->prompt, times->prompt);
  slowest.prompt_floor = MAX (total->prompt_floor, times->prompt_floor);
  slowest.fill = MAX (total->fill, times->fill);
  *total = slowest;
}

static TpsTimes
times_of (const TpsModelRun *run)
{
  const TpsBuild *build = run->devices.build;
  TpsTimes total = { 0 };

  if (build->n_parts <= 1)
    return times_on (run, build->n_parts > 0 ? build->parts[0].card : NULL);
  for (guint i = 0; i < build->n_parts; i++)
    {
      TpsTimes times = times_on (run, build->parts[i].card);

      if (run->devices.tensor_gpus > 1)
        wait_for (&total, &times);
      else
        add_turn (&total, &times, run->devices.part_shares[i]);
    }
  return total;
}

/* A card draws most while it reads or computes, and less while it waits: for its next kernel, for
 * the host, or for the card whose turn it is. */
static double
draw_w (const TpsModelRun *run, const TpsTimes *times)
{
  const TpsBuild *build = run->devices.build;
  double idle = _tps_constants (run->workload->model.calibration)->idle_share;
  double waiting = times->by_limit[TPS_LIMIT_LATENCY] + times->by_limit[TPS_LIMIT_LINK]
                   + times->by_limit[TPS_LIMIT_HOST];
  double stages_at_work = _tps_run_is_served (run) ? run->workload->scenario.users : 1;
  double busy, watts = 0;

  if (build->n_parts == 0)
    return NAN;
  busy = (1 - waiting / times->decode)
         * MIN (1, stages_at_work * run->devices.tensor_gpus / run->devices.gpus);
  for (guint i = 0; i < build->n_parts; i++)
    {
      const TpsCardSpec *card = build->parts[i].card;

      if (!(card->rated_w > 0))
        return NAN;
      watts += build->parts[i].count * card->rated_w
               * MIN (1, card->traits.draw_scale * (idle + (1 - idle) * busy));
    }
  return watts;
}

static TpsCaveats
caveats_of (const TpsModelRun *run)
{
  const TpsBuild *build = run->devices.build;
  TpsCaveats caveats = 0;

  for (guint i = 0; i < build->n_parts; i++)
    if (_tps_run_correction (run, build->parts[i].card->decode_correction) != 1
        || _tps_run_correction (run, build->parts[i].card->prefill_correction) != 1)
      caveats |= TPS_CAVEAT_USER_CORRECTED;
  if (run->devices.tensor_gpus > 1 && !run->devices.has_fabric)
    caveats |= TPS_CAVEAT_SPLIT_OVER_PCIE;
  return caveats;
}

void
_tps_run_speeds (const TpsModelRun *run, TpsEstimate *estimate)
{
  TpsTimes times = times_of (run);

  estimate->caveats |= caveats_of (run);
  estimate->decode_tps = 1 / MAX (times.decode, times.bus_floor);
  estimate->total_tps = run->workload->scenario.users * estimate->decode_tps;
  estimate->prefill_tps = run->workload->prompt.tokens / times.prompt;
  estimate->first_token_s = times.prompt;
  estimate->fill_s = times.fill;
  estimate->draw_w = draw_w (run, &times);
  _tps_run_certainty (run, &times, estimate);

  estimate->limit = 0;
  for (TpsLimit limit = 1; limit < TPS_N_LIMITS; limit++)
    if (times.by_limit[limit] > times.by_limit[estimate->limit])
      estimate->limit = limit;
  estimate->limit_share = times.by_limit[estimate->limit] / times.decode;
}
