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

/* The currency that a line's own cells mention. */
const char *_tps_quote_find_row_currency (const TpsQuoteReader *reader, const TpsCsvRow *row);

/* The decimal mark by which the prices that are in doubt become believable; 0 if too few do. */
char _tps_quote_infer_decimal_mark (const TpsQuoteList *list, const TpsPriceBook *book);
