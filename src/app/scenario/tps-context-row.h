/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-shell.h"

/* The scenario's context: a slider over the usual sizes, and a field for an exact one. */
#define TPS_TYPE_CONTEXT_ROW (tps_context_row_get_type ())
G_DECLARE_FINAL_TYPE (TpsContextRow, tps_context_row, TPS, CONTEXT_ROW, AdwPreferencesRow)

/* Once, before it is shown. */
void tps_context_row_set_state (TpsContextRow *self, TpsState *state);

void tps_context_row_focus_field (TpsContextRow *self);
