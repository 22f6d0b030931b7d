/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-date.h"
#include "tps-price-book.h"
#include "tps-quote-columns.h"

#define TPS_QUOTES_MAX_BYTES (10 * 1000 * 1000)
#define TPS_QUOTES_MAX_ROWS 50000

/* Why a line's price is not known. */
typedef enum
{
  TPS_PRICE_DOUBT_NONE,
  TPS_PRICE_DOUBT_MISSING,
  TPS_PRICE_DOUBT_UNREADABLE,
  TPS_PRICE_DOUBT_AMBIGUOUS,
  TPS_PRICE_DOUBT_STRAY_CELLS, /* the row is wider than the header, so a number may be cut in two */
  TPS_PRICE_DOUBT_CURRENCY,    /* `units` is known all the same */
} TpsPriceDoubt;

/* One line item. Its texts belong to the list. */
typedef struct
{
  guint line;
  const char *text;
  TpsListing listing;
  TpsCard *card;  /* NULL until it is settled; a reviewer may set it */
  guint quantity; /* 0 if unreadable */
  const char *price_text;
  gint64 units;         /* of one, as in TpsMoney; 0 if unknown */
  const char *currency; /* NULL if unknown */
  TpsPriceDoubt doubt;
  gboolean total_disagrees; /* with the quantity and the price */
  const char *supplier;
  const char *date;
} TpsQuoteLine;

/* What the user says where the file does not. */
typedef struct
{
  TpsQuoteColumns columns;
  char decimal_mark;    /* or 0 */
  const char *currency; /* a code, or NULL */
  const char *supplier; /* or NULL */
} TpsQuoteAnswers;

/* A supplier's price list. One thread at a time may use it. */
typedef struct
{
  char *name;
  TpsCsv *csv;
  TpsQuoteAnswers answers;
  GArray *lines; /* of TpsQuoteLine; empty until tps_quote_list_interpret() */
} TpsQuoteList;

/* Cuts a file's contents or pasted text into cells, and finds the columns. Errors start with
 * `name`. */
TpsQuoteList *tps_quote_list_new (GBytes *bytes, const char *name, const TpsListingIndex *index,
                                  GError **error);
void tps_quote_list_free (TpsQuoteList *list);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsQuoteList, tps_quote_list_free)

/* Whether the answers have a column of products, and one of prices or totals. */
gboolean tps_quote_list_has_columns (const TpsQuoteList *list);

/* Reads the lines afresh, by `answers`. */
void tps_quote_list_interpret (TpsQuoteList *list, const TpsListingIndex *index);

static inline TpsQuoteLine *
tps_quote_list_at (const TpsQuoteList *list, guint index)
{
  return &g_array_index (list->lines, TpsQuoteLine, index);
}

static inline gboolean
tps_quote_line_is_settled (const TpsQuoteLine *line)
{
  return line->card != NULL && line->doubt == TPS_PRICE_DOUBT_NONE;
}

/* The settled lines as an array of TpsQuote for tps_prices_replace(); it borrows from the list. */
GArray *tps_quote_list_to_quotes (const TpsQuoteList *list);

/* Why the line is not settled, or what is odd about it, as a sentence; NULL if nothing is. */
char *tps_quote_line_explain (const TpsQuoteLine *line);

/* "settled", "ambiguous-card", "no-price" and so on; never changed or translated. */
const char *tps_quote_line_get_status (const TpsQuoteLine *line);
