/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-result.h"
#include "tps-shell.h"

/* One estimate, opened: what fills the memory, what limits the speed, the measurements behind it,
 * and the command to run it or what would make it run. */
#define TPS_TYPE_ESTIMATE_DIALOG (tps_estimate_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TpsEstimateDialog, tps_estimate_dialog, TPS, ESTIMATE_DIALOG, AdwDialog)

void tps_estimate_dialog_present (GtkWidget *parent, TpsModel *model, const TpsBuild *build);

/* For a build in the comparison: under its own settings, which alone a remedy changes. */
void tps_estimate_dialog_present_compared (GtkWidget *parent, const TpsBuild *build,
                                           const TpsScenario *scenario);

/* Adds win.explain (s build id), for the chosen model. */
void tps_estimate_dialog_install (TpsShell *shell);
