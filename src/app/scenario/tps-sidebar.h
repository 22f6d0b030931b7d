/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-shell.h"

/* The scenario, which every view follows. */
#define TPS_TYPE_SIDEBAR (tps_sidebar_get_type ())
G_DECLARE_FINAL_TYPE (TpsSidebar, tps_sidebar, TPS, SIDEBAR, AdwBin)

/* Once, before it is shown. */
void tps_sidebar_set_state (TpsSidebar *self, TpsState *state);

void tps_sidebar_focus_context (TpsSidebar *self);
