/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-odds.h"

#include "tps-accuracy.h"

#include <math.h>

static double
spread_of (const TpsEstimate *estimate, TpsSpeedKind kind)
{
  return log (kind == TPS_SPEED_PROMPT ? estimate->prefill_high_tps / estimate->prefill_low_tps
                                       : estimate->decode_high_tps / estimate->decode_low_tps)
         / 2;
}

/* One maker's cards run much the same kernels on a backend, and so err the same way. */
static gboolean
are_akin (const TpsResult *a, const TpsResult *b)
{
  return a->estimate.backend == b->estimate.backend && a->build.n_parts > 0 && b->build.n_parts > 0
         && a->build.parts[0].card->vendor == b->build.parts[0].card->vendor;
}

double
tps_lead_probability (const TpsResult *a, const TpsResult *b, TpsSpeedKind kind, double lead)
{
  static const char *const names[][2] = {
    [TPS_SPEED_GENERATION] = { "odds.decode.apart", "odds.decode.akin" },
    [TPS_SPEED_PROMPT] = { "odds.prefill.apart", "odds.prefill.akin" },
  };
  const TpsCalibration *calibration = tps_calibration_get ();
  double slope = tps_calibration_get_constant (calibration, names[kind][are_akin (a, b)], 0);
  double exponent = tps_calibration_get_constant (calibration, "odds.exponent", 1);
  /* The root, since what widens both ranges is largely shared. */
  double spreads =
      log (lead) / sqrt (hypot (spread_of (&a->estimate, kind), spread_of (&b->estimate, kind)));

  return 1 / (1 + exp (-slope * copysign (pow (fabs (spreads), exponent), spreads)));
}

double
tps_faster_probability (const TpsResult *a, const TpsResult *b)
{
  return tps_lead_probability (a, b, TPS_SPEED_GENERATION,
                               a->estimate.decode_tps / b->estimate.decode_tps);
}
