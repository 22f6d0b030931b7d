/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-quote-list.h"

#include <gtk/gtk.h>

/* A line of a price list under review: what it says, what was made of it, and any doubt. */
#define TPS_TYPE_QUOTE_ROW (tps_quote_row_get_type ())
G_DECLARE_FINAL_TYPE (TpsQuoteRow, tps_quote_row, TPS, QUOTE_ROW, GtkBox)

void tps_quote_row_set (TpsQuoteRow *self, const TpsQuoteLine *line);
