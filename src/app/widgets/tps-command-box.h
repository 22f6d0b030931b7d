/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-result.h"

#include <gtk/gtk.h>

/* The command that starts a result, with a button to copy it and its note below.
 *
 * Property: "brief" keeps it to three lines, and moves the note into a tooltip. */
#define TPS_TYPE_COMMAND_BOX (tps_command_box_get_type ())
G_DECLARE_FINAL_TYPE (TpsCommandBox, tps_command_box, TPS, COMMAND_BOX, GtkBox)

/* It hides if the model does not run, and says why if it does but no command would start it. */
void tps_command_box_set (TpsCommandBox *self, const TpsResult *result);
