/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-shell.h"

/* What to buy: one of the user's shortlists, its totals and its exports. */
#define TPS_TYPE_SHORTLIST_VIEW (tps_shortlist_view_get_type ())
G_DECLARE_FINAL_TYPE (TpsShortlistView, tps_shortlist_view, TPS, SHORTLIST_VIEW, AdwBin)

GtkWidget *tps_shortlist_view_new (TpsState *state);
