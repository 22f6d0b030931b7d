/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-estimate.h"
#include "tps-model-name.h"

/* Pins the format that a model's name states, or else the nearest that the scenario's runtime
 * loads. FALSE if it had to take another. */
gboolean tps_scenario_pin_stated (TpsScenario *scenario, const TpsStatedFormat *format);

/* The runtime for such a file: the scenario's if it loads it, or else one that does, and that runs
 * on `build` unless that is NULL. Failing both, the scenario's again. */
const TpsRuntime *tps_find_runtime_for_stated (const TpsStatedFormat *format,
                                               const TpsModelSpec *model,
                                               const TpsScenario *scenario, const TpsBuild *build);
