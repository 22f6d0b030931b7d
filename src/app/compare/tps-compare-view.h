/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-shell.h"

/* Up to six builds side by side. */
#define TPS_TYPE_COMPARE_VIEW (tps_compare_view_get_type ())
G_DECLARE_FINAL_TYPE (TpsCompareView, tps_compare_view, TPS, COMPARE_VIEW, AdwBreakpointBin)

GtkWidget *tps_compare_view_new (TpsState *state);
