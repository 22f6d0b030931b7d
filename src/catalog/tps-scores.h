/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-model.h"
#include "tps-quality-records.h"

/* One of the published scores that a model's quality is fitted to. */
typedef struct
{
  const TpsScoreRecord *record;
  const TpsBenchmarkRecord *benchmark;
  const char *source_name;
  gboolean is_independent;
} TpsScore;

/* An array of TpsScore, by the benchmark's name and then the best first. Any thread may ask. */
GArray *tps_model_list_scores (TpsModel *model);
