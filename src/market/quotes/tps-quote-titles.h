/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-tax.h"

typedef enum
{
  TPS_QUOTE_PRODUCT,
  TPS_QUOTE_QUANTITY,
  TPS_QUOTE_PRICE, /* of one */
  TPS_QUOTE_TOTAL,
  TPS_QUOTE_CURRENCY,
  TPS_QUOTE_TAX, /* the rate, or "net" or "gross" */
  TPS_QUOTE_DISCOUNT,
  TPS_QUOTE_SUPPLIER,
  TPS_QUOTE_CONDITION,
  TPS_QUOTE_CATEGORY,
  TPS_QUOTE_NUMBER, /* the quote's */
  TPS_QUOTE_DATE,
  TPS_QUOTE_VALID_UNTIL,
  TPS_QUOTE_LEAD_TIME,
  TPS_QUOTE_DETAIL, /* more about the product, for when its name leaves the card open */
  TPS_QUOTE_MEMORY,
  TPS_QUOTE_N_ROLES,
} TpsQuoteRole;

/* What a column's title says of it. */
typedef struct
{
  TpsQuoteRole role;
  int rank;             /* of two columns for one role, the higher wins; 0 if it has no role */
  gboolean is_no_price; /* such as "Price change", "Shipping" or "EAN" */
  gboolean is_list_price;
  gboolean is_discounted;
  gboolean is_unit;    /* it says that the price is that of one */
  gboolean is_minimum; /* of the quantity that the price needs */
  gboolean is_stock;
  TpsTax tax;
  const char *currency; /* a mention, as in tps-currency-text.h */
} TpsQuoteTitle;

/* `heads_amounts` tells the dealer's price from the dealer's name. */
TpsQuoteTitle tps_quote_title_read (const char *text, gboolean heads_amounts);

static inline gboolean
tps_quote_title_is (const TpsQuoteTitle *title, TpsQuoteRole role)
{
  return title->rank > 0 && title->role == role;
}
