/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-prices.h"

#include "tps-currency.h"
#include "tps-error.h"
#include "tps-text.h"

#include <glib/gi18n.h>

TpsPriceBook *
tps_prices_load (TpsStore *store, GError **error)
{
  g_autoptr (GArray) quotes = g_array_new (FALSE, FALSE, sizeof (TpsQuote));
  g_autoptr (GArray) rates = g_array_new (FALSE, FALSE, sizeof (TpsRate));
  g_autoptr (TpsRows) rate_rows = NULL;
  g_autoptr (TpsRows) rows = tps_store_select (
      store, error,
      "SELECT id, thing_id, name, amount, currency, supplier, date, used, note, source"
      " FROM prices",
      "");

  if (rows == NULL)
    return NULL;
  rate_rows = tps_store_select (store, error,
                                "SELECT base, quote, rate, date FROM rates ORDER BY 1, 2", "");
  if (rate_rows == NULL)
    return NULL;

  while (tps_rows_next (rows))
    {
      TpsQuote quote = {
        .id = tps_rows_integer (rows, 0),
        .card_id = tps_rows_text (rows, 1),
        .card_name = tps_rows_text (rows, 2),
        .amount = tps_money_of (tps_rows_integer (rows, 3), tps_rows_text (rows, 4)),
        .supplier = tps_rows_text (rows, 5),
        .date = tps_rows_text (rows, 6),
        .used = tps_rows_integer (rows, 7) != 0,
        .note = tps_rows_text (rows, 8),
        .source = tps_rows_text (rows, 9),
      };

      g_array_append_val (quotes, quote);
    }
  while (tps_rows_next (rate_rows))
    {
      TpsRate rate = { tps_rows_text (rate_rows, 0), tps_rows_text (rate_rows, 1),
                       tps_rows_integer (rate_rows, 2), tps_rows_text (rate_rows, 3) };

      g_array_append_val (rates, rate);
    }
  return tps_price_book_new ((TpsQuote *) quotes->data, quotes->len, (TpsRate *) rates->data,
                             rates->len);
}

gboolean
tps_prices_put (TpsStore *store, const TpsQuote *quote, GError **error)
{
  g_return_val_if_fail (tps_money_is_known (quote->amount), FALSE);

  return tps_store_run (
      store, error,
      "INSERT OR REPLACE INTO prices"
      " (id, thing_id, name, amount, currency, supplier, date, used, note, source)"
      " VALUES (nullif (?, 0), ?, ?, ?, ?, nullif (?, ''), nullif (?, ''), ?, nullif (?, ''), ?)",
      "lsslsssiss", quote->id, quote->card_id, quote->card_name, quote->amount.units,
      quote->amount.currency, quote->supplier, quote->date, quote->used, quote->note,
      quote->source);
}

gboolean
tps_prices_remove (TpsStore *store, gint64 id, GError **error)
{
  return tps_store_run (store, error, "DELETE FROM prices WHERE id = ?", "l", id);
}

/* A named supplier's lists replace each other whatever their files are called. Without a name, only
 * the same file does, or the very same line in a copy of it. */
static gboolean
remove_superseded (TpsStore *store, const TpsQuote *quote, GError **error)
{
  return tps_store_run (store, error,
                        "DELETE FROM prices WHERE thing_id = ?1 AND used = ?2"
                        " AND supplier IS nullif (?3, '') COLLATE NOCASE"
                        " AND (source IS NULL) = (?4 IS NULL)"
                        " AND (supplier IS NOT NULL OR source IS ?4"
                        "  OR (amount = ?5 AND currency = ?6 AND note IS ?7))",
                        "sisslss", quote->card_id, quote->used, quote->supplier, quote->source,
                        quote->amount.units, quote->amount.currency, quote->note);
}

gboolean
tps_prices_replace (TpsStore *store, const TpsQuote *quotes, guint n_quotes, GError **error)
{
  g_autoptr (TpsTransaction) transaction = tps_store_begin (store, error);

  if (transaction == NULL)
    return FALSE;
  for (guint i = 0; i < n_quotes; i++)
    if (!remove_superseded (store, &quotes[i], error))
      return FALSE;
  for (guint i = 0; i < n_quotes; i++)
    if (!tps_prices_put (store, &quotes[i], error))
      return FALSE;
  return tps_transaction_commit (transaction, error);
}

gboolean
tps_rate_parse (const char *base, const char *quote, const char *digits, TpsRate *rate,
                GError **error)
{
  g_autofree char *shown = tps_text_excerpt (digits);

  rate->date = tps_today ();
  rate->base = tps_currency_parse (base, error);
  rate->quote = rate->base != NULL ? tps_currency_parse (quote, error) : NULL;
  if (rate->quote == NULL)
    return FALSE;
  if (rate->base == rate->quote)
    return tps_fail (error, TPS_ERROR_USAGE, _ ("A rate needs two different currencies"));
  if (!tps_decimal_parse (digits, TPS_RATE_DECIMALS, &rate->scaled) || rate->scaled == 0)
    return tps_fail (error, TPS_ERROR_USAGE, _ ("“%s” is not a rate such as 0.92"), shown);
  return TRUE;
}

gboolean
tps_rates_put (TpsStore *store, const TpsRate *rate, GError **error)
{
  g_autoptr (TpsTransaction) transaction = tps_store_begin (store, error);

  return transaction != NULL && tps_rates_remove (store, rate->base, rate->quote, error)
         && tps_store_run (store, error,
                           "INSERT INTO rates (base, quote, rate, date) VALUES (?, ?, ?, ?)",
                           "ssls", rate->base, rate->quote, rate->scaled, rate->date)
         && tps_transaction_commit (transaction, error);
}

gboolean
tps_rates_remove (TpsStore *store, const char *base, const char *quote, GError **error)
{
  return tps_store_run (store, error,
                        "DELETE FROM rates WHERE (base, quote) IN (VALUES (?1, ?2), (?2, ?1))",
                        "ss", base, quote);
}
