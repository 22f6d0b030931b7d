/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-money.h"

/* Rates are in thousandths of a percent, which hold Québec's 14.975 %. */
#define TPS_TAX_RATE_DECIMALS 3
#define TPS_TAX_PERCENT 1000

typedef enum
{
  TPS_TAX_UNKNOWN,
  TPS_TAX_NET,
  TPS_TAX_GROSS,
} TpsTaxBasis;

/* Whether an amount includes tax, and at what rate. All zeros is unknown. */
typedef struct
{
  TpsTaxBasis basis;
  gboolean has_rate;
  int rate;
} TpsTax;

/* Where all three are known, net + tax is exactly gross. */
typedef struct
{
  TpsMoney net;
  TpsMoney tax;
  TpsMoney gross;
} TpsTaxSplit;

/* `amount` stays as it is on its own basis, and the other is rounded half up to the smallest coin.
 * Without a rate only its own is known, and without a basis none. */
TpsTaxSplit tps_tax_split (TpsMoney amount, TpsTax tax);

/* "net" or "gross"; NULL if unknown. */
const char *tps_tax_basis_id (TpsTaxBasis basis);

/* Each sets its own part of `tax`, or fails with a TPS_ERROR_USAGE that names `name`. A rate is a
 * percentage from 0 to 100, such as "19", "8.1" or "8,1 %". */
gboolean tps_tax_parse_basis (const char *name, const char *text, TpsTax *tax, GError **error);
gboolean tps_tax_parse_rate (const char *name, const char *text, TpsTax *tax, GError **error);

/* The percentage, in any locale: "19" or "8.1". NULL without a rate. */
char *tps_tax_rate_to_decimal (TpsTax tax);

/* For people: "before tax", "with 19 % tax". NULL if the basis is unknown. */
char *tps_tax_describe (TpsTax tax);
