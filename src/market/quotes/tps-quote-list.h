/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-date.h"
#include "tps-price-book.h"
#include "tps-quote-columns.h"
#include "tps-quote-line.h"
#include "tps-quote-terms.h"
#include "tps-spreadsheet.h"

#define TPS_QUOTES_MAX_BYTES (10 * 1000 * 1000)
#define TPS_QUOTES_MAX_ROWS 50000

typedef enum
{
  TPS_DATE_ORDER_OPEN,
  TPS_DATE_ORDER_DAY_FIRST,
  TPS_DATE_ORDER_MONTH_FIRST,
} TpsDateOrder;

/* What the user says where the file does not. What is zero is left open. */
typedef struct
{
  TpsQuoteColumns columns;
  char decimal_mark;
  const char *currency; /* a code */
  const char *supplier;
  TpsTax tax;
  TpsDateOrder date_order;
} TpsQuoteAnswers;

/* A supplier's price list. One thread at a time may use it. */
typedef struct
{
  char *name;
  GPtrArray *sheets; /* of TpsWorksheet: those that hold prices, or all if none does */
  guint sheet;
  TpsCsv *csv; /* the cells of that sheet */
  TpsQuoteAnswers answers;

  /* Empty until tps_quote_list_interpret(). */
  TpsQuoteTerms terms;
  GArray *lines; /* of TpsQuoteLine */
} TpsQuoteList;

/* Cuts a workbook, a file's text or pasted text into cells, and chooses the first sheet. Errors
 * start with `name`. */
TpsQuoteList *tps_quote_list_new (GBytes *bytes, const char *name, const TpsListingIndex *index,
                                  GError **error);
void tps_quote_list_free (TpsQuoteList *list);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsQuoteList, tps_quote_list_free)

/* Finds its columns too. */
void tps_quote_list_choose_sheet (TpsQuoteList *list, guint sheet, const TpsListingIndex *index);

static inline const char *
tps_quote_list_get_sheet_name (const TpsQuoteList *list, guint sheet)
{
  return ((const TpsWorksheet *) list->sheets->pdata[sheet])->name;
}

/* Whether the answers have a column of products, and one of prices or totals. */
gboolean tps_quote_list_has_columns (const TpsQuoteList *list);

/* Reads the lines afresh, by `answers`, and holds their prices against the book's market. */
void tps_quote_list_interpret (TpsQuoteList *list, const TpsListingIndex *index,
                               const TpsPriceBook *book);

/* Only the latter, for when lines have been given other cards. */
void tps_quote_list_check_prices (TpsQuoteList *list, const TpsPriceBook *book);

static inline TpsQuoteLine *
tps_quote_list_at (const TpsQuoteList *list, guint index)
{
  return &g_array_index (list->lines, TpsQuoteLine, index);
}

/* The lines that are kept, as an array of TpsOffer that borrows from the list. */
GArray *tps_quote_list_to_offers (const TpsQuoteList *list);

typedef enum
{
  TPS_TAX_QUESTION_NONE,
  TPS_TAX_QUESTION_RATE,
  TPS_TAX_QUESTION_BASIS,
} TpsTaxQuestion;

/* What the list leaves open of its tax, if that matters beside the book's prices. */
TpsTaxQuestion tps_quote_list_find_tax_question (const TpsQuoteList *list,
                                                 const TpsPriceBook *book);
