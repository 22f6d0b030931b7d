/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-shell.h"

/* Adds win.prices, and win.edit-price, which takes the id of a card or of a build. */
void tps_prices_install (TpsShell *shell);
