/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-catalog.h"
#include "tps-scenario.h"

/* A scenario is a plain value that outlives any catalogue, so the draft model that it points to is
 * a copy that is kept for good. Any thread may call these. */

void tps_scenario_set_draft (TpsScenario *scenario, TpsModel *model);

/* Looks up the id of a scenario that was read from text. An unknown one stays without a model,
 * which the estimator answers as unsupported. */
void tps_scenario_find_draft (TpsScenario *scenario, TpsCatalog *catalog);

/* NULL unless one of the above has set it. */
TpsModel *tps_speculation_get_model (const TpsSpeculation *speculation);
