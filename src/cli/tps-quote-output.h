/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-call.h"
#include "tps-quote-list.h"

/* What "import quotes" prints. */

TpsSheet *tps_quote_output_make_sheet (const TpsQuoteList *list, TpsSheetFormat format);

/* On standard error: how the list was read, and what it leaves open, with the option that answers.
 */
void tps_quote_output_note_questions (const TpsQuoteList *list, const TpsPriceBook *book);

/* Both arrays are of TpsOffer, the second by pointer. */
void tps_quote_output_note_stored (const GArray *offers, const GPtrArray *replaced,
                                   gboolean is_dry_run);
