/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-shell.h"

/* Adds win.add-model and win.add-card; and win.edit-model, win.remove-model, win.copy-card,
 * win.edit-card and win.remove-card, which take an id. */
void tps_entry_forms_install (TpsShell *shell);
