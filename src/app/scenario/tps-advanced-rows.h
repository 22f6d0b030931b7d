/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-shell.h"

/* A folded row for each group of the scenario's other settings, added to `group`. */
void tps_advanced_rows_add (AdwPreferencesGroup *group, TpsState *state);

/* Whether any of those settings is not its default, and making them all so. */
gboolean tps_advanced_rows_are_changed (const TpsScenario *scenario);
void tps_advanced_rows_reset (TpsState *state);
