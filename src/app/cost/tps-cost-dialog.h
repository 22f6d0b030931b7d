/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-cost.h"
#include "tps-shell.h"

/* Buy, rent or call an API: the answer, each way, a chart, and every assumption to edit. */
#define TPS_TYPE_COST_DIALOG (tps_cost_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TpsCostDialog, tps_cost_dialog, TPS, COST_DIALOG, AdwDialog)

/* Adds win.cost, which takes a build's id, and is for the current model and scenario. */
void tps_cost_dialog_install (TpsShell *shell);

/* The load is the one that the user gave last. */
void tps_present_cost (gpointer widget, TpsModel *model, const TpsScenario *scenario,
                       const TpsBuild *build);
void tps_present_cost_request (gpointer widget, const TpsCostRequest *request);
