/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-query.h"

/* How much work a build gets through when requests are served side by side, and reading their
 * prompts takes its turn with writing their replies. docs/costs.md gives the method. */

typedef struct
{
  TpsModel *model;
  TpsScenario scenario;
  double input_share;    /* of the tokens, those that are prompts */
  double min_speed_tps;  /* of each reply, where more than one is written at once */
  double min_bits;       /* of the quantisations tried, unless the scenario pins one */
  guint batch;           /* requests at once; 0 tries from 1 up */
  gboolean tries_server; /* as well as the scenario's runtime */
} TpsService;

/* Of the settings tried, those that serve the most. All zeros if the build does not run it. */
typedef struct
{
  double tokens_per_s;  /* prompts and replies together */
  double unhurried_tps; /* the same with the fewest requests at once that were tried */
  double reply_tps;     /* of each request */
  double reading_share; /* of the time */
  TpsScenario scenario; /* its users are the requests at once */
  TpsResult result;
} TpsCapacity;

/* An array of TpsCapacity, one for each TpsCandidate. NULL if cancelled. */
GArray *tps_capacities_find (const TpsService *service, GArray *candidates,
                             GCancellable *cancellable);
