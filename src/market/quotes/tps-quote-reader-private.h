/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-quote-list.h"

/* What a list as a whole says, which settles what single cells leave open, and where in it the
 * reading has come to. */
typedef struct
{
  TpsQuoteList *list;
  const TpsListingIndex *index;
  char decimal_mark;
  const char *currency; /* a mention: what its notes and lines agree on */
  gboolean has_other_dollars;
  TpsTextStyle dates;
  gboolean lines_name_suppliers;

  /* A sheet may hold several tables, each with sections. */
  TpsQuoteColumns columns;
  const TpsCsvRow *header; /* or NULL */
  TpsQuoteTitle titles[TPS_QUOTES_MAX_TITLES];
  gboolean has_tax_amounts;  /* in place of rates */
  const char *unread_header; /* a title of a later header that tells nothing */
  const char *heading_text;
  TpsHeading heading;
} TpsQuoteReader;

static inline const char *
_tps_quote_cell (const TpsQuoteReader *reader, const TpsCsvRow *row, TpsQuoteRole role)
{
  return tps_csv_unguard (tps_csv_cell (row, reader->columns.of[role]));
}

static inline TpsQuoteRole
_tps_quote_price_role (const TpsQuoteReader *reader)
{
  return reader->columns.of[TPS_QUOTE_PRICE] >= 0 ? TPS_QUOTE_PRICE : TPS_QUOTE_TOTAL;
}

/* Each fills its part of the line, with its doubts. */
void _tps_quote_read_product (const TpsQuoteReader *reader, const TpsCsvRow *row,
                              TpsQuoteLine *line);
void _tps_quote_read_price (const TpsQuoteReader *reader, const TpsCsvRow *row, TpsQuoteLine *line);
void _tps_quote_read_minimum (const TpsQuoteReader *reader, const TpsCsvRow *row,
                              TpsQuoteLine *line);

/* Of a note such as "Minimum order: 10 units"; 0 for any other row. */
guint _tps_quote_read_noted_minimum (const TpsCsvRow *row);
void _tps_quote_ask_about_minimum (TpsQuoteLine *line, guint minimum);

/* Asks about each line that has a product cheaper than a line with fewer of it. */
void _tps_quote_find_volume_prices (TpsQuoteList *list);

/* Asks about the lines from `first` to before `end`, if a sum under them ignores their quantities.
 */
void _tps_quote_find_line_totals (const TpsQuoteReader *reader, guint first, guint end,
                                  gint64 sum_units, TpsTax tax);

gboolean _tps_quote_is_sum_label (const char *text);
gboolean _tps_quote_tax_column_has_amounts (const TpsQuoteReader *reader);

/* The basis and rate that alone explain a line's amount of tax; nothing if several do. */
TpsTax _tps_quote_read_tax_amount (const TpsQuoteReader *reader, const TpsCsvRow *row,
                                   const TpsQuoteLine *line);

/* The currency that a line's own cells mention. */
const char *_tps_quote_find_row_currency (const TpsQuoteReader *reader, const TpsCsvRow *row);

/* The decimal mark by which the prices that are in doubt become believable; 0 if too few do. */
char _tps_quote_infer_decimal_mark (const TpsQuoteList *list, const TpsPriceBook *book);
