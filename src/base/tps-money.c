/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-money.h"

#include "tps-currency.h"
#include "tps-error.h"
#include "tps-text.h"

#include <glib/gi18n.h>
#include <langinfo.h>
#include <math.h>
#include <string.h>

static gint64
power_of_ten (int exponent)
{
  gint64 power = 1;

  while (exponent-- > 0)
    power *= 10;
  return power;
}

gboolean
tps_decimal_parse (const char *text, int decimals, gint64 *scaled)
{
  gboolean after_point = FALSE, has_digit = FALSE;
  gint64 number = 0;

  for (; *text != '\0'; text++)
    {
      if (*text == '.' && !after_point)
        {
          after_point = TRUE;
          continue;
        }
      if (!g_ascii_isdigit (*text))
        return FALSE;
      has_digit = TRUE;
      if (after_point && decimals == 0)
        {
          if (*text != '0')
            return FALSE;
          continue;
        }
      if (__builtin_mul_overflow (number, 10, &number)
          || __builtin_add_overflow (number, *text - '0', &number))
        return FALSE;
      decimals -= after_point;
    }
  return has_digit && !__builtin_mul_overflow (number, power_of_ten (decimals), scaled);
}

char *
tps_decimal_write (gint64 scaled, int decimals, int min_decimals)
{
  for (; decimals > min_decimals && scaled % 10 == 0; decimals--)
    scaled /= 10;
  if (decimals == 0)
    return g_strdup_printf ("%" G_GINT64_FORMAT, scaled);
  return g_strdup_printf ("%" G_GINT64_FORMAT ".%0*" G_GINT64_FORMAT,
                          scaled / power_of_ten (decimals), decimals,
                          scaled % power_of_ten (decimals));
}

TpsMoney
tps_money_of (gint64 units, const char *currency)
{
  TpsMoney money = { units, "" };

  if (currency == NULL || currency[0] == '\0' || units < 0 || units > TPS_MONEY_MAX_UNITS)
    return TPS_MONEY_UNKNOWN;
  g_strlcpy (money.currency, currency, sizeof money.currency);
  return money;
}

gboolean
tps_money_parse (const char *amount, const char *currency, TpsMoney *money, GError **error)
{
  const char *code = tps_currency_parse (currency, error);
  gint64 units;

  if (code == NULL)
    return FALSE;
  if (!tps_decimal_parse (amount, TPS_MONEY_DECIMALS, &units) || units > TPS_MONEY_MAX_UNITS)
    {
      g_autofree char *shown = tps_text_excerpt (amount);

      return tps_fail (error, TPS_ERROR_USAGE, _ ("“%s” is not an amount such as 1299.50"), shown);
    }
  *money = tps_money_of (units, code);
  return TRUE;
}

gboolean
tps_money_equal (TpsMoney a, TpsMoney b)
{
  return a.units == b.units && g_str_equal (a.currency, b.currency);
}

TpsMoney
tps_money_add (TpsMoney a, TpsMoney b)
{
  if (!g_str_equal (a.currency, b.currency))
    return TPS_MONEY_UNKNOWN;
  return tps_money_of (a.units + b.units, a.currency);
}

TpsMoney
tps_money_times (TpsMoney money, guint count)
{
  if (__builtin_mul_overflow (money.units, count, &money.units)
      || money.units > TPS_MONEY_MAX_UNITS)
    return TPS_MONEY_UNKNOWN;
  return money;
}

TpsMoney
tps_money_exchange (TpsMoney money, gint64 numerator, gint64 denominator, const char *currency)
{
  gint64 coin = power_of_ten (TPS_MONEY_DECIMALS - tps_currency_get_decimals (currency));
  __int128 divisor = (__int128) denominator * coin;
  __int128 units = ((__int128) money.units * numerator + divisor / 2) / divisor * coin;

  if (!tps_money_is_known (money) || units > TPS_MONEY_MAX_UNITS)
    return TPS_MONEY_UNKNOWN;
  return tps_money_of ((gint64) units, currency);
}

double
tps_money_to_double (TpsMoney money)
{
  return tps_money_is_known (money) ? (double) money.units / TPS_MONEY_SCALE : NAN;
}

char *
tps_money_to_decimal (TpsMoney money)
{
  if (!tps_money_is_known (money))
    return NULL;
  return tps_decimal_write (money.units, TPS_MONEY_DECIMALS,
                            tps_currency_get_decimals (money.currency));
}

/* The C locale has no separator, and 15380 is hard to read in any language. */
static void
group_by_language (GString *number, const char **point)
{
  /* Translators: between the thousands of 1,299.50, where the system's locale does not say. */
  const char *separator = C_ ("thousands separator", ",");

  for (gssize position = (gssize) number->len - 3; position > 0; position -= 3)
    g_string_insert (number, position, separator);
  /* Translators: before the cents of 1,299.50, where the system's locale does not say. */
  *point = C_ ("decimal mark", ".");
}

static char *
format_money (TpsMoney money, gboolean in_full)
{
  g_autofree char *decimal = tps_money_to_decimal (money);
  g_autoptr (GString) number = g_string_new (NULL);
  const char *sign = tps_currency_get_sign (money.currency);
  const char *point = nl_langinfo (RADIXCHAR);

  if (decimal == NULL)
    return NULL;
  g_string_printf (number, "%'" G_GINT64_FORMAT, money.units / TPS_MONEY_SCALE);
  if (nl_langinfo (THOUSEP)[0] == '\0' && g_str_equal (point, "."))
    group_by_language (number, &point);
  if (money.units % TPS_MONEY_SCALE != 0 || (in_full && strchr (decimal, '.') != NULL))
    g_string_append_printf (number, "%s%s", point, strchr (decimal, '.') + 1);
  if (sign == NULL)
    /* Translators: an amount and a currency's code: "1,299 CHF". The space is a no-break one. */
    return g_strdup_printf (C_ ("money with a code", "%1$s %2$s"), number->str, money.currency);
  /* Translators: %1$s is an amount and %2$s a currency's sign: "€1,299". */
  return g_strdup_printf (C_ ("money with a sign", "%2$s%1$s"), number->str, sign);
}

char *
tps_money_format (TpsMoney money)
{
  return format_money (money, FALSE);
}

char *
tps_money_format_in_full (TpsMoney money)
{
  return format_money (money, TRUE);
}
