/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-shell.h"

/* Every card that runs the chosen model. */
#define TPS_TYPE_CARDS_VIEW (tps_cards_view_get_type ())
G_DECLARE_FINAL_TYPE (TpsCardsView, tps_cards_view, TPS, CARDS_VIEW, AdwBreakpointBin)

GtkWidget *tps_cards_view_new (TpsState *state);
