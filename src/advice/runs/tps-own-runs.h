/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-build-text.h"
#include "tps-stored-runs.h"

/* Whether a run can speak for its card, and if not, why. */
typedef enum
{
  TPS_RUN_COUNTS,
  TPS_RUN_UNASSIGNED,
  TPS_RUN_ON_PROCESSOR,
  TPS_RUN_OTHER_MODEL,
  TPS_RUN_UNUSUAL_SETTINGS,
  TPS_RUN_NO_ESTIMATE,
  TPS_RUN_OFFLOADED,
  TPS_RUN_TOO_LARGE,
  TPS_RUN_MIXED_CARDS,
  TPS_RUN_COMBINED_TEST,
  TPS_RUN_SHORT_PROMPT,
  TPS_RUN_UNSTEADY,
  TPS_RUN_FAR_OFF,
} TpsRunVerdict;

/* One of the user's own measurements. A plain value that borrows from the catalogue. */
typedef struct
{
  gint64 id; /* 0 until it is stored */
  TpsBenchRun bench;
  const char *build_id; /* these two outlast a card or a model that the user removes */
  const char *model_id;
  TpsBuild build;  /* no parts if it is not known */
  TpsModel *model; /* NULL if it is not known */

  /* Set by tps_own_run_check(). */
  double estimated_tps; /* without any correction; NAN if there is none */
  TpsRunVerdict verdict;
} TpsOwnRun;

/* Asks the estimator the run's question. Call it after setting the build or the model. */
void tps_own_run_check (TpsOwnRun *run, TpsCatalog *catalog);

/* Whether a run can be of this model, by its count of parameters. */
gboolean tps_bench_run_suits_model (const TpsBenchRun *bench, TpsModel *model);

const char *tps_run_verdict_id (TpsRunVerdict verdict);

/* Every stored run, checked, the oldest first. */
GArray *tps_own_runs_load (TpsStore *store, TpsCatalog *catalog, GError **error);

/* Stores all or none, and sets their ids; each must have its build and model. A run that is there
 * already takes the new build and model, and is not counted in `n_new`. */
gboolean tps_own_runs_save (TpsStore *store, GArray *runs, guint *n_new, GError **error);

/* Removes all or none. */
gboolean tps_own_runs_remove (TpsStore *store, GArray *runs, GError **error);
