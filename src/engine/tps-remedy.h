/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-estimate.h"

/* In the order offered: what costs least in quality, speed and money comes first. */
typedef enum
{
  TPS_REMEDY_BACKEND,
  TPS_REMEDY_SPLIT,
  TPS_REMEDY_FLASH_ATTENTION,
  TPS_REMEDY_SPECULATION,
  TPS_REMEDY_IMAGES,
  TPS_REMEDY_CACHE_TYPE,
  TPS_REMEDY_CONTEXT,
  TPS_REMEDY_USERS,
  TPS_REMEDY_QUANT,
  TPS_REMEDY_OFFLOAD,
  TPS_REMEDY_HOST_MEMORY, /* offload, on a host with more memory than was stated */
  TPS_REMEDY_RUNTIME,
  TPS_REMEDY_CARDS, /* more of the first card; or just one, where a computer holds no more */
  TPS_N_REMEDIES
} TpsRemedyKind;

/* One change that makes a model run. To apply it, take its scenario and its build. */
typedef struct
{
  TpsRemedyKind kind;
  TpsScenario scenario;
  TpsBuild build;
  TpsEstimate estimate;
} TpsRemedy;

/* An array of TpsRemedy, at most one of each kind, each the mildest that works. Empty if the model
 * already runs, or if no single change is enough. */
GArray *tps_find_remedies (const TpsModelSpec *model, const TpsBuild *build,
                           const TpsScenario *scenario);

/* Whether settings contradict each other, so that another card would not help. */
gboolean tps_obstacle_is_a_setting (TpsObstacle obstacle);
