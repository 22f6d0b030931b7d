/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-result.h"

/* The other direction: one build against many models. */

/* The open-weights models under one scenario, ready to be tried on any number of builds. It is
 * immutable, so threads may share it. */
typedef struct _TpsModelSweep TpsModelSweep;

TpsModelSweep *tps_model_sweep_new (GPtrArray *models, const TpsScenario *scenario,
                                    TpsPriceBook *prices);
void tps_model_sweep_free (TpsModelSweep *sweep);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsModelSweep, tps_model_sweep_free)

/* An array of TpsResult, whether or not they fit. NULL if cancelled. */
GArray *tps_model_sweep_run (const TpsModelSweep *sweep, const TpsBuild *build,
                             GCancellable *cancellable);

/* The cards put into another build's host, unless they name their own or are a Mac or the like. */
TpsBuild tps_build_in_host_of (const TpsBuild *cards, const TpsBuild *computer);

/* A run on `upgrade`, in the present host, with each result's `before` filled in from `present`. */
GArray *tps_model_sweep_upgrade (const TpsModelSweep *sweep, const TpsBuild *present,
                                 const TpsBuild *upgrade, GCancellable *cancellable);

/* An array of TpsResult without a build or figures, for every model, open or not. */
GArray *tps_list_models (GPtrArray *models);

/* The scenario held to the quantisation that a result runs. */
TpsScenario tps_scenario_at_quant_of (const TpsScenario *scenario, const TpsResult *result);

/* The quality of an upgrade's row on the present build; NAN if it does not run there. */
double tps_result_get_quality_before (const TpsResult *result);

/* What an upgrade changes, over pointers to the results of tps_model_sweep_upgrade(). */
typedef struct
{
  guint n_gained;
  guint n_lost;
  guint n_better_quant;
  double median_speed_up; /* NAN if no model runs on both */
  const TpsResult *best_gained;

  /* The most capable of what is fast enough to use, after and before; NULL if there is none. */
  const TpsResult *best, *best_before;
} TpsUpgrade;

TpsUpgrade tps_upgrade_summarise (GPtrArray *results);
