/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-state.h"

/* The sidebar of the Advice view. */
GtkWidget *tps_wish_sidebar_new (TpsState *state);

/* The same in two short lines, for when the sidebar is hidden. */
void tps_wish_sidebar_describe (TpsState *state, char **title, char **subtitle);
