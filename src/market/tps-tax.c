/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-tax.h"

#include "tps-error.h"
#include "tps-text.h"

#include <glib/gi18n.h>

#define WHOLE (G_GINT64_CONSTANT (100) * TPS_TAX_PERCENT)

TpsTaxSplit
tps_tax_split (TpsMoney amount, TpsTax tax)
{
  TpsTaxSplit split = { 0 };

  if (tax.basis == TPS_TAX_UNKNOWN)
    return split;
  *(tax.basis == TPS_TAX_NET ? &split.net : &split.gross) = amount;
  if (!tax.has_rate || !tps_money_is_known (amount))
    return split;

  if (tax.basis == TPS_TAX_NET)
    {
      split.tax = tps_money_exchange (amount, tax.rate, WHOLE, amount.currency);
      split.gross = tps_money_add (amount, split.tax);
      return split;
    }
  split.net = tps_money_exchange (amount, WHOLE, WHOLE + tax.rate, amount.currency);
  /* Rounding could take an amount finer than the smallest coin past itself. */
  if (tax.rate == 0 || split.net.units > amount.units)
    split.net = amount;
  split.tax = tps_money_of (amount.units - split.net.units, amount.currency);
  return split;
}

const char *
tps_tax_basis_id (TpsTaxBasis basis)
{
  static const char *const ids[] = { NULL, "net", "gross" };

  return ids[basis];
}

gboolean
tps_tax_parse_basis (const char *name, const char *text, TpsTax *tax, GError **error)
{
  for (TpsTaxBasis basis = TPS_TAX_NET; basis <= TPS_TAX_GROSS; basis++)
    if (g_ascii_strcasecmp (text, tps_tax_basis_id (basis)) == 0)
      {
        tax->basis = basis;
        return TRUE;
      }
  return tps_fail_choice (error, TPS_ERROR_USAGE, name, "net, gross", text);
}

gboolean
tps_tax_parse_rate (const char *name, const char *text, TpsTax *tax, GError **error)
{
  g_autofree char *digits = g_strchomp (g_strdelimit (g_strdup (text), ",", '.'));
  g_autofree char *shown = tps_text_excerpt (text);
  gint64 rate;

  if (g_str_has_suffix (digits, "%"))
    digits[strlen (digits) - 1] = '\0';
  if (!tps_decimal_parse (g_strstrip (digits), TPS_TAX_RATE_DECIMALS, &rate) || rate > WHOLE)
    return tps_fail (error, TPS_ERROR_USAGE,
                     _ ("%s must be a percentage from 0 to 100, such as 19, not “%s”"), name,
                     shown);
  tax->has_rate = TRUE;
  tax->rate = (int) rate;
  return TRUE;
}

char *
tps_tax_rate_to_decimal (TpsTax tax)
{
  return tax.has_rate ? tps_decimal_write (tax.rate, TPS_TAX_RATE_DECIMALS, 0) : NULL;
}

char *
tps_tax_describe (TpsTax tax)
{
  if (tax.basis == TPS_TAX_UNKNOWN)
    return NULL;
  if (tax.basis == TPS_TAX_NET)
    return g_strdup (_ ("before tax"));
  if (!tax.has_rate)
    return g_strdup (_ ("with tax"));
  return g_strdup_printf (_ ("with %g %% tax"), (double) tax.rate / TPS_TAX_PERCENT);
}
