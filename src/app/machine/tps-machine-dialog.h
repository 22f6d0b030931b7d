/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-shell.h"

/* Adds win.this-machine, which detects this machine's cards and offers them as the user's build. */
void tps_machine_dialog_install (TpsShell *shell);
