/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-build-text.h"
#include "tps-shell.h"

/* Adds win.compare-add. */
void tps_compare_actions_install (TpsShell *shell);

/* Adds a build to the comparison, or says in a toast that there is no room. */
gboolean tps_compare_add (gpointer widget, const char *build_id);
/* Puts a build in the place of another, with the scenario that it alone is to have; NULL keeps the
 * other's. FALSE, after a toast, if the build is there already. */
gboolean tps_compare_replace (gpointer widget, const char *old_id, const TpsBuild *build,
                              const TpsScenario *scenario);
/* Takes a build out of the comparison, and offers to undo that. */
void tps_compare_remove (gpointer widget, const TpsBuild *build);
/* Adds one card to a build, or says in a toast that there is no room. */
gboolean tps_build_extend (gpointer widget, TpsBuild *build, TpsCard *card);
