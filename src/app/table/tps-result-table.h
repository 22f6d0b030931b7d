/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-state.h"
#include "tps-table-columns.h"

#include <adwaita.h>

/* A sortable table of results, whose columns make way as it narrows. At a phone's width only
 * the ticks, the column that expands and the speed are left.
 *
 * Signal: "activated" (const TpsResult *). Property: "order", as tps_order_parse() reads it. */
#define TPS_TYPE_RESULT_TABLE (tps_result_table_get_type ())
G_DECLARE_FINAL_TYPE (TpsResultTable, tps_result_table, TPS, RESULT_TABLE, AdwBreakpointBin)

/* Once, before all else. `columns` must be static, and `label` is the table's accessible name. */
void tps_result_table_set_columns (TpsResultTable *self, const TpsTableColumn *columns,
                                   guint n_columns, const char *label);

/* Shows `rows`, which it sorts; they point into `results`. It takes a reference to each. */
void tps_result_table_set_rows (TpsResultTable *self, GArray *results, GPtrArray *rows);

/* The rows as shown. */
GPtrArray *tps_result_table_get_rows (TpsResultTable *self);

void tps_result_table_scroll_to_top (TpsResultTable *self);

/* For a table with a TPS_CELL_TICK column, before its first rows. */
void tps_result_table_tick_compared (TpsResultTable *self, TpsState *state);

/* Gives a button the menu of orders: column headers cannot be reached by keyboard, and some are
 * hidden in a narrow window. */
void tps_result_table_attach_sort_menu (TpsResultTable *self, GtkMenuButton *button);

/* Typing in the table goes to the field. From there, Down goes to the first row, Enter opens it,
 * and Escape clears the search. */
void tps_result_table_attach_search (TpsResultTable *self, GtkSearchEntry *entry);

/* Gives rows a context menu, made afresh for each. */
void tps_result_table_set_row_menu (TpsResultTable *self,
                                    GMenuModel *(*create_menu) (const TpsResult *result));

/* For such menus: an item that activates an action with a string. */
void tps_menu_append_with_id (GMenu *menu, const char *label, const char *action, const char *id);
