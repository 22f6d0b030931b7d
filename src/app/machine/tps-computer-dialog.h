/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-shell.h"

/* Adds win.your-computer, where the user describes the computer that they own. */
void tps_computer_dialog_install (TpsShell *shell);
