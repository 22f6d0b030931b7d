/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-plan.h"
#include "tps-shell.h"

/* The planner's target, remembered in GSettings.
 *
 * Signal: "changed". */
#define TPS_TYPE_PLAN_FORM (tps_plan_form_get_type ())
G_DECLARE_FINAL_TYPE (TpsPlanForm, tps_plan_form, TPS, PLAN_FORM, GtkBox)

/* Once, before it is shown. */
void tps_plan_form_set_state (TpsPlanForm *self, TpsState *state);

/* FALSE if a field cannot be read, which it marks. */
gboolean tps_plan_form_read (TpsPlanForm *self, TpsPlanTarget *target, GError **error);
