/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Ten-thousandths, which hold every currency's smallest coin and the odd unit price below it. */
#define TPS_MONEY_DECIMALS 4
#define TPS_MONEY_SCALE G_GINT64_CONSTANT (10000)
#define TPS_MONEY_MAX_UNITS (G_GINT64_CONSTANT (100000000000000) * TPS_MONEY_SCALE)

#define TPS_RATE_DECIMALS 10

/* An exact amount that is not negative. Without a currency it is unknown, so all zeros is unknown,
 * and whatever is computed from an unknown amount is unknown. */
typedef struct
{
  gint64 units;
  char currency[4]; /* ISO 4217 */
} TpsMoney;

#define TPS_MONEY_UNKNOWN ((TpsMoney){ 0 })

static inline gboolean
tps_money_is_known (TpsMoney money)
{
  return money.currency[0] != '\0';
}

/* Unknown if `currency` is NULL or empty, or `units` is out of range. */
TpsMoney tps_money_of (gint64 units, const char *currency);

/* Digits with at most one point, as options and files have them: "1299.5". */
gboolean tps_money_parse (const char *amount, const char *currency, TpsMoney *money,
                          GError **error);

gboolean tps_money_equal (TpsMoney a, TpsMoney b);

/* Unknown if the currencies differ, or past TPS_MONEY_MAX_UNITS. */
TpsMoney tps_money_add (TpsMoney a, TpsMoney b);
TpsMoney tps_money_times (TpsMoney money, guint count);

/* `money` × numerator / denominator in `currency`, rounded half up to its smallest coin. */
TpsMoney tps_money_exchange (TpsMoney money, gint64 numerator, gint64 denominator,
                             const char *currency);

/* For charts and ratios, never for sums; NAN if unknown. */
double tps_money_to_double (TpsMoney money);

/* Each gives NULL if unknown. */
char *tps_money_to_decimal (TpsMoney money);     /* 1299.50, in any locale */
char *tps_money_format (TpsMoney money);         /* €1,299.50, or $750 */
char *tps_money_format_in_full (TpsMoney money); /* $750.00, for a column */

/* Digits with at most one point as a whole number of 10^-decimals, without rounding, and back. */
gboolean tps_decimal_parse (const char *text, int decimals, gint64 *scaled);
char *tps_decimal_write (gint64 scaled, int decimals, int min_decimals);
