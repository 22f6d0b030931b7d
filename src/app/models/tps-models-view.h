/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-shell.h"

/* Every model on the user's own build, and what an upgrade would add. */
#define TPS_TYPE_MODELS_VIEW (tps_models_view_get_type ())
G_DECLARE_FINAL_TYPE (TpsModelsView, tps_models_view, TPS, MODELS_VIEW, AdwBreakpointBin)

GtkWidget *tps_models_view_new (TpsState *state);
