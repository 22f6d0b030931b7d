/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-shell.h"

#include <adwaita.h>

/* A scrolling page of rows in groups, made in code. */
#define TPS_TYPE_ROW_PAGE (tps_row_page_get_type ())
G_DECLARE_FINAL_TYPE (TpsRowPage, tps_row_page, TPS, ROW_PAGE, AdwPreferencesPage)

/* Both are plain text, and may be NULL. */
void tps_row_page_add_group (TpsRowPage *self, const char *title, const char *description);
/* Adds to the last group, and returns the row. */
gpointer tps_row_page_add (TpsRowPage *self, gpointer row);
/* Says how many rows were left out, if any were. */
void tps_row_page_add_rest (TpsRowPage *self, guint n_all, guint n_shown);

/* In a dialog of its own. */
void tps_row_page_present (TpsRowPage *self, gpointer parent, const char *title);

typedef void (*TpsFillPage) (TpsRowPage *page, TpsState *state, const char *subject);

/* A dialog whose page is filled anew, with the focus kept in its place, whenever the user's data
 * changes. `subject` may be NULL. */
void tps_present_live_page (gpointer parent, const char *title, TpsFillPage fill,
                            const char *subject);
