/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-own-runs.h"

/* A checked TpsOwnRun for each run of the file, whose texts it borrows. Each has the build and the
 * model that the file settles; the catalogue's thread only.
 *
 * `build`, unless NULL, is every run's. `model`, unless NULL, is that of the runs of its size, or
 * of all runs if they share one model. */
GArray *tps_bench_match (const TpsBenchFile *file, TpsCatalog *catalog, const TpsBuild *build,
                         TpsModel *model);

/* What a file calls a run's model: its file, or else its type. */
const char *tps_bench_run_get_model_name (const TpsBenchRun *bench);

gboolean tps_bench_runs_share_model (const TpsBenchRun *a, const TpsBenchRun *b);
