/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-price-options.h"

#include "tps-currency.h"

gboolean
tps_call_get_tax_view (TpsCall *call, TpsTax *tax, GError **error)
{
  const char *basis = tps_call_get (call, "prices"), *rate = tps_call_get (call, "tax-rate");

  return (basis == NULL || tps_tax_parse_basis ("prices", basis, tax, error))
         && (rate == NULL || tps_tax_parse_rate ("tax-rate", rate, tax, error));
}

void
tps_put_money (TpsSheet *sheet, TpsSheetFormat format, TpsMoney money)
{
  g_autofree char *text =
      format == TPS_SHEET_TABLE ? tps_money_format (money) : tps_money_to_decimal (money);

  (format == TPS_SHEET_TABLE ? tps_sheet_put_figure : tps_sheet_put_decimal) (sheet, text);
}

void
tps_put_condition (TpsSheet *sheet, TpsSheetFormat format, gboolean used)
{
  if (format == TPS_SHEET_TABLE)
    tps_sheet_put_text (sheet, used ? C_ ("condition", "Used") : C_ ("condition", "New"));
  else
    tps_sheet_put_text (sheet, used ? "used" : "new");
}

gboolean
tps_call_get_budget (TpsCall *call, const char **currency, TpsMoney *budget, GError **error)
{
  const char *code = tps_call_get (call, "currency"), *amount = tps_call_get (call, "budget");

  *currency = code != NULL ? tps_currency_parse (code, error)
                           : tps_price_book_get_currency (tps_call_get_prices (call));
  *budget = TPS_MONEY_UNKNOWN;
  return *currency != NULL
         && (amount == NULL || tps_money_parse (amount, *currency, budget, error));
}
