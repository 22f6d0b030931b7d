/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-result.h"

/* Which of two builds is faster. Their ranges may overlap widely and the answer still be sure,
 * since much of the error is shared: build-aux/fit/ranges.py fits how much. */

#define TPS_WINNING_PROBABILITY 0.9

typedef enum
{
  TPS_SPEED_GENERATION,
  TPS_SPEED_PROMPT,
} TpsSpeedKind;

/* That `a` generates faster than `b`; NAN unless both run. */
double tps_faster_probability (const TpsResult *a, const TpsResult *b);

/* That `a` is truly ahead in a figure that goes with one of the speeds, such as tokens for the
 * money. `lead` is how many times better its estimate is. */
double tps_lead_probability (const TpsResult *a, const TpsResult *b, TpsSpeedKind kind,
                             double lead);
