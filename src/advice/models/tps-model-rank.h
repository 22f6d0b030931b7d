/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-result.h"

/* Whether only a part of the model works on each token. */
gboolean tps_model_has_experts (TpsModel *model);

/* Of such a model: as published, or else as counted from its architecture. NAN for any other. */
double tps_model_get_active_parameters (TpsModel *model);

/* What an upgrade does to a model, in the order of its list. */
typedef enum
{
  TPS_CHANGE_GAINED,
  TPS_CHANGE_KEPT,
  TPS_CHANGE_LOST,
  TPS_CHANGE_NONE, /* it runs on neither build, or there is no upgrade */
} TpsChange;

TpsChange tps_result_get_change (const TpsResult *result);

/* It runs as fast as people read, and within its own limit of context. */
gboolean tps_result_is_usable (const TpsResult *result);

/* The answer to "what should I run?"; higher comes first. docs/models-and-pages.md has the rule. */
double tps_result_get_rank (const TpsResult *result);

/* Of one build's usable models with a known quality. Either is NULL if there is none. */
typedef struct
{
  const TpsResult *best;
  const TpsResult *faster; /* the best of those that are clearly faster, and not far worse */
  guint n_running;
} TpsModelChoices;

TpsModelChoices tps_choose_models (GPtrArray *results);
