/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-csv.h"
#include "tps-listing.h"
#include "tps-quote-titles.h"

/* With the header. */
#define TPS_QUOTES_MAX_TITLE_ROWS 60

/* Columns past this count only if the user names them. */
#define TPS_QUOTES_MAX_TITLES 100

/* Where a price list keeps what. */
typedef struct
{
  int header_row;                         /* an index into the rows; -1 if there is no header */
  int of[TPS_QUOTE_N_ROLES];              /* -1 for a column that is not there */
  gboolean is_certain[TPS_QUOTE_N_ROLES]; /* the user chose it, or its title leaves no doubt */
} TpsQuoteColumns;

/* By the header's titles, and by the cells where those do not tell. */
TpsQuoteColumns tps_quote_columns_find (const TpsCsv *csv, const TpsListingIndex *index);

/* By the titles of this row alone. */
TpsQuoteColumns tps_quote_columns_read (const TpsCsv *csv, guint header_row);

/* All zeros where there is no title, as with a row of -1. */
void tps_quote_columns_read_titles (const TpsCsv *csv, int header_row,
                                    TpsQuoteTitle titles[TPS_QUOTES_MAX_TITLES]);

gboolean tps_quote_row_is_header (const TpsCsvRow *row);
