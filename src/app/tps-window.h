/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-shell.h"

/* The sidebar beside a stack of pages, the lowest of which holds the views. It is their TpsShell.
 *
 * win.search and win.export go to the view or page that is showing, if its class installs the
 * actions view.search and view.export. */
#define TPS_TYPE_WINDOW (tps_window_get_type ())
G_DECLARE_FINAL_TYPE (TpsWindow, tps_window, TPS, WINDOW, AdwApplicationWindow)

/* The state must outlive it. */
TpsWindow *tps_window_new (GtkApplication *application, TpsState *state);

/* The view that is showing, or the content of the top page. */
GtkWidget *tps_window_get_showing (TpsWindow *self);
