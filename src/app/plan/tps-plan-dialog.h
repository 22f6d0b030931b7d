/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-shell.h"

/* The cheapest builds that meet a target under the scenario. */
#define TPS_TYPE_PLAN_DIALOG (tps_plan_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TpsPlanDialog, tps_plan_dialog, TPS, PLAN_DIALOG, AdwDialog)

/* Adds win.plan. */
void tps_plan_dialog_install (TpsShell *shell);

/* The speed for each user that the planner is showing builds for; NAN if it is not open. */
double tps_plan_dialog_get_target_tps (TpsShell *shell);
