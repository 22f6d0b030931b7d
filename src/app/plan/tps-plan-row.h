/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-plan.h"
#include "tps-state.h"

#include <gtk/gtk.h>

/* A build in the planner's lists. It opens the build's estimate. */
#define TPS_TYPE_PLAN_LIST_ROW (tps_plan_list_row_get_type ())
G_DECLARE_FINAL_TYPE (TpsPlanListRow, tps_plan_list_row, TPS, PLAN_LIST_ROW, GtkListBoxRow)

GtkWidget *tps_plan_list_row_new (TpsState *state, const TpsPlan *plan, const TpsPlanRow *row);
