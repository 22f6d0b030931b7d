/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-quote-job.h"

#include <adwaita.h>

/* What the user says of a price list: its sheet, supplier, tax, currency, spellings and columns.
 *
 * Signal: "changed". */
#define TPS_TYPE_QUOTE_OPTIONS (tps_quote_options_get_type ())
G_DECLARE_FINAL_TYPE (TpsQuoteOptions, tps_quote_options, TPS, QUOTE_OPTIONS, AdwBin)

/* With each reading. Returns the first question about the list as a whole; NULL if none is open. */
const char *tps_quote_options_show (TpsQuoteOptions *self, const TpsQuoteList *list,
                                    const TpsPriceBook *book);

/* Moves the focus to the field that answers it. */
void tps_quote_options_ask (TpsQuoteOptions *self);

void tps_quote_options_set_sheet (TpsQuoteOptions *self, guint sheet);

/* The supplier lasts until the next change. */
TpsQuoteChoices tps_quote_options_get (TpsQuoteOptions *self);
