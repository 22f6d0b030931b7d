/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-csv.h"
#include "tps-field-text.h"
#include "tps-tax.h"

/* A date of a list. With a text and no day, the list gives one that cannot be read. */
typedef struct
{
  const char *text;
  const char *day;         /* YYYY-MM-DD */
  gboolean has_open_order; /* as 03/04/2026 has */
} TpsQuoteDate;

/* What a quote's letterhead and notes say of all its lines. NULL is for what they leave out. */
typedef struct
{
  const char *supplier;
  const char *number;
  TpsQuoteDate date;
  TpsQuoteDate valid_until;
  guint valid_days; /* in place of a day */
  const char *lead_time;
  TpsTax tax;
  gboolean is_tax_unclear; /* the notes speak of net and gross, and settle neither */
} TpsQuoteTerms;

/* From rows that are no line items, of which the first `n_above` stand above the header. It notes
 * their dates in `style` and leaves them for tps_quote_date_read(). Its texts are in `texts`. */
TpsQuoteTerms tps_quote_terms_read (const GPtrArray *rows, guint n_above, TpsTextStyle *style,
                                    GStringChunk *texts);

/* A month stands for its first day, or with `is_end` for its last. An empty text is no date. */
TpsQuoteDate tps_quote_date_read (const char *text, const TpsTextStyle *style, gboolean is_end,
                                  GStringChunk *texts);

/* Of "30 days" or "2 Wochen"; 0 if the text has no such span. */
guint tps_quote_read_days (const char *text);

/* Interned. */
const char *tps_quote_day_after (const char *day, guint n_days);
