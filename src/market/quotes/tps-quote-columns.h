/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-csv.h"
#include "tps-listing.h"

/* With the header. */
#define TPS_QUOTES_MAX_TITLE_ROWS 60

typedef enum
{
  TPS_QUOTE_PRODUCT,
  TPS_QUOTE_QUANTITY,
  TPS_QUOTE_PRICE, /* of one */
  TPS_QUOTE_TOTAL,
  TPS_QUOTE_CURRENCY,
  TPS_QUOTE_SUPPLIER,
  TPS_QUOTE_CONDITION,
  TPS_QUOTE_DATE,
  TPS_QUOTE_DETAIL, /* more about the product, for when its name leaves the card open */
  TPS_QUOTE_MEMORY,
  TPS_QUOTE_N_ROLES,
} TpsQuoteRole;

/* Where a price list keeps what. */
typedef struct
{
  int header_row;                         /* an index into the rows; -1 if there is no header */
  int of[TPS_QUOTE_N_ROLES];              /* -1 for a column that is not there */
  gboolean is_certain[TPS_QUOTE_N_ROLES]; /* the user chose it, or its title leaves no doubt */
} TpsQuoteColumns;

/* By the header's titles, and by the cells where those do not tell. */
TpsQuoteColumns tps_quote_columns_find (const TpsCsv *csv, const TpsListingIndex *index);

gboolean tps_quote_row_is_header (const TpsCsvRow *row);
