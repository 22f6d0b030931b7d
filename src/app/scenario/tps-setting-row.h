/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-scenario-keys.h"
#include "tps-shell.h"

/* A row that shows a setting of the state's scenario and changes it. */
GtkWidget *tps_setting_row_new (const TpsScenarioKey *key, TpsState *state);

/* The row for what a choice needs further, such as a number of layers; NULL for most settings. */
GtkWidget *tps_setting_detail_row_new (const TpsScenarioKey *key, TpsState *state);

/* A setting's value for people. */
char *tps_setting_dup_label (const TpsScenarioKey *key, const TpsScenario *scenario);
