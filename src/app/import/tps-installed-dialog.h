/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-import.h"
#include "tps-shell.h"

/* Lets the user choose among the models that tps_import_installed() found. Takes the import. */
void tps_offer_installed (TpsShell *shell, TpsImport *import);
