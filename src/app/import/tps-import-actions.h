/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-shell.h"

/* Adds the win.import-… actions for models and cards, and makes the window take drops. */
void tps_import_actions_install (TpsShell *shell);
/* Hands each file to the reader that it suits. */
void tps_import_files (TpsShell *shell, GFile *const *files, guint n_files);
