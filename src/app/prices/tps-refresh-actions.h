/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-shell.h"

/* The actions that bring prices and the catalogue up to date. */
void tps_refresh_actions_install (TpsShell *shell);
