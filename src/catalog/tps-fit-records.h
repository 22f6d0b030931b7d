/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-calibration.h"
#include "tps-schema.h"

/* A row of data/engine/fitted-scores.csv: the errors of fits that had not seen the rows they were
 * scored on. Errors are relative, so 0.08 is 8 %; NAN where a figure does not apply. */
typedef struct
{
  const char *group;    /* "generation", "experts", "deep", "prompt", "batches_and_servers", … */
  const char *hold_out; /* whole "sources", whole "cards", or "pairs" of card and model */
  double rows;
  double median_error;
  double p90_error;
  double range_share; /* of measurements that lie in the estimate's range */
  double rule_median_error;
  double rule_p90_error;
} TpsScore;

extern const TpsSchema tps_factor_schema;
extern const TpsSchema tps_evidence_schema;
extern const TpsSchema tps_constant_schema;
extern const TpsSchema tps_accuracy_schema;
