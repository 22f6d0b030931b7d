/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-measurement.h"

/* A measurement beside the engine's answer to it. Speeds are 0 where it says “does not run”. */
typedef struct
{
  const TpsMeasurement *measurement;
  TpsFit fit;
  gboolean has_experts;
  double decode_tps;
  double decode_low_tps;
  double decode_high_tps;
  double prefill_tps;
  double rule_tps;
} TpsCheck;

/* Errors are relative; a figure that does not apply is NAN. */
typedef struct
{
  const char *group; /* as in tps_score_find() */
  const char *title;
  guint rows;
  double median_error;
  double p90_error;
  double rule_median_error;
  double range_share;
  double right_share; /* of the verdicts on whether it fits */
} TpsGroupScore;

/* An array of TpsCheck, which borrows the measurements. Why each of the others could not be posed
 * is added to `skipped`, once for each cause. */
GArray *tps_check_measurements (const GArray *measurements, TpsCatalog *catalog,
                                GPtrArray *skipped);

/* An array of TpsGroupScore, for the groups that have rows. */
GArray *tps_score_checks (const GArray *checks);
