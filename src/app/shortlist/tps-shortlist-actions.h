/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-shell.h"
#include "tps-shortlist.h"

/* Adds win.shortlist-add, which takes a build's id, and win.import-shortlist. */
void tps_shortlist_actions_install (TpsShell *shell);
void tps_open_shortlist (TpsShell *shell, const char *path);

/* To the list that is showing, or to a new one of alternatives. It copies the item. */
void tps_add_to_shortlist (gpointer widget, const TpsShortlistItem *item);

/* The list that is showing and that builds are added to; NULL if there are no lists. */
TpsShortlist *tps_find_current_shortlist (TpsState *state, GPtrArray *lists);
void tps_set_current_shortlist (TpsState *state, const char *name);

/* The two steps of a TpsWrite that adds a TpsShortlist, under another name if its own is taken. */
gboolean tps_store_shortlist_as_new (TpsStore *store, gpointer data, GError **error);
void tps_show_shortlist (TpsShell *shell, gpointer list);
