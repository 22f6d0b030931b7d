/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-shell.h"

/* The review of a supplier's price list, before anything of it is stored. */
#define TPS_TYPE_QUOTE_DIALOG (tps_quote_dialog_get_type ())
G_DECLARE_FINAL_TYPE (TpsQuoteDialog, tps_quote_dialog, TPS, QUOTE_DIALOG, AdwDialog)

/* `name` is the file's, for errors and for the prices' source. */
void tps_quote_dialog_present (TpsShell *shell, GBytes *bytes, const char *name);
