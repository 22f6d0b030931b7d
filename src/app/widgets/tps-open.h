/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-shell.h"

/* Not called if the user cancels. */
typedef void (*TpsOpened) (TpsShell *shell, const char *path);

/* `suffixes`, such as "csv tsv", are those of the files shown at first. */
void tps_open_file (TpsShell *shell, const char *title, const char *suffixes, TpsOpened opened);
void tps_open_folder (TpsShell *shell, const char *title, TpsOpened opened);
/* NULL, after telling the user, for a file that is not on this computer. */
const char *tps_require_local_path (TpsShell *shell, GFile *file);
