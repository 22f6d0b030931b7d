/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-quote-list.h"

#include <adwaita.h>

/* A price list's lines in groups, the questions first. The user mends a line or accepts a group,
 * which changes the list, and holds for later readings of the same sheet.
 *
 * Signal: "changed". */
#define TPS_TYPE_QUOTE_LINES_VIEW (tps_quote_lines_view_get_type ())
G_DECLARE_FINAL_TYPE (TpsQuoteLinesView, tps_quote_lines_view, TPS, QUOTE_LINES_VIEW, AdwBin)

/* Borrows the list until the next call. */
void tps_quote_lines_view_set (TpsQuoteLinesView *self, TpsQuoteList *list);
