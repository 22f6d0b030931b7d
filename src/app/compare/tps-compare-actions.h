/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-build-text.h"
#include "tps-shell.h"

/* Adds win.compare-add. */
void tps_compare_actions_install (TpsShell *shell);

/* Adds a build to the comparison, or says in a toast that there is no room. */
gboolean tps_compare_add (gpointer widget, const char *build_id);
/* Puts a build in the place of another, or says in a toast that it is there already. */
void tps_compare_replace (gpointer widget, const char *old_id, const TpsBuild *build);
/* Adds one card to a build, or says in a toast that there is no room. */
gboolean tps_build_extend (gpointer widget, TpsBuild *build, TpsCard *card);
