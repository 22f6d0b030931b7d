/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-chart.h"

#define TPS_RULER_MAX_TICKS 24

/* An axis with round ticks. */
typedef struct
{
  TpsScale scale;
  double min;
  double max;
  double ticks[TPS_RULER_MAX_TICKS];
  guint n_ticks;
} TpsRuler;

/* Spans the two values with no more than `max_ticks`, which counts as at least 3. */
TpsRuler tps_ruler_fit (TpsScale scale, double lowest, double highest, guint max_ticks);

/* 0 at the ruler's start and 1 at its end. */
double tps_ruler_share (const TpsRuler *ruler, double value);
