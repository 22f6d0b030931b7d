/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-shell.h"

/* The settings in which one compared build differs from the scenario. It follows the scenario in
 * all others. They are kept as the command line spells them, by the build's id. */
#define TPS_OWN_SETTINGS_KEY "compare-settings"

TpsScenario tps_own_settings_get_scenario (TpsState *state, const char *build_id);

/* Keeps what differs from the shared scenario. NULL leaves the build no settings of its own. */
void tps_own_settings_set_scenario (TpsState *state, const char *build_id,
                                    const TpsScenario *scenario);

/* "Cache Type: q8_0", a line for each; NULL if there are none. */
char *tps_own_settings_describe (TpsState *state, const char *build_id);

/* A form to change them. */
void tps_own_settings_present (gpointer parent, const TpsBuild *build);
