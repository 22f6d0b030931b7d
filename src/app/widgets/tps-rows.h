/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <adwaita.h>

/* Small pieces of lists. Every text is plain, never markup. */

typedef void (*TpsClicked) (GtkWidget *widget, gpointer data);

/* `subtitle` may be NULL. */
AdwActionRow *tps_row_new (const char *title, const char *subtitle);
void tps_row_add_figure (AdwActionRow *row, const char *figure);
/* The button owns `data`. */
void tps_row_add_button (AdwActionRow *row, const char *icon_name, const char *tooltip,
                         TpsClicked clicked, gpointer data, GDestroyNotify free_data);
/* Makes the whole row activate an action, with a string unless `target` is NULL. With no action it
 * emits "activated". */
void tps_row_set_link (AdwActionRow *row, const char *icon_name, const char *action,
                       const char *target);
/* Hides the label while it has nothing to say. */
void tps_label_set_optional (GtkLabel *label, const char *text);
/* Gives a widget one style class of "success", "warning" and "error", or none for NULL. */
void tps_widget_set_tone (gpointer widget, const char *tone);
/* For the dispose of an AdwBreakpointBin. GTK can keep a reference to its child after a breakpoint
 * changes under the focus, and no widget inside may outlive the state. */
void tps_breakpoint_bin_clear (gpointer bin);

/* Those of the parts that are not NULL, joined by " · "; NULL if none is left. */
#define tps_join_parts(...)                                                                        \
  tps_join_n_parts ((const char *[]){ __VA_ARGS__ },                                               \
                    sizeof ((const char *[]){ __VA_ARGS__ }) / sizeof (char *))
char *tps_join_n_parts (const char *const *parts, guint n_parts);
