/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-shell.h"

/* Adds win.import-quotes and win.paste-quotes. */
void tps_quote_actions_install (TpsShell *shell);
void tps_open_quotes (TpsShell *shell, const char *path);
