/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-prices.h"

#include "tps-currency.h"
#include "tps-error.h"
#include "tps-feed-prices.h"
#include "tps-stored-record.h"
#include "tps-text.h"

#include <glib/gi18n.h>

#define PRICE_COLUMNS                                                                               \
  "id, thing_id, name, amount, currency, supplier, date, used, note, source, thing, tax, tax_rate," \
  " quote_number, valid_until, lead_time, quantity, product_text, memory_gib, gpu_slots"

static TpsOffer
read_quote (TpsRows *rows)
{
  return (TpsOffer){
    .id = tps_rows_integer (rows, 0),
    .thing_id = tps_rows_text (rows, 1),
    .name = tps_rows_text (rows, 2),
    .amount = tps_money_of (tps_rows_integer (rows, 3), tps_rows_text (rows, 4)),
    .supplier = tps_rows_text (rows, 5),
    .date = tps_rows_text (rows, 6),
    .used = tps_rows_integer (rows, 7) != 0,
    .note = tps_rows_text (rows, 8),
    .source = tps_rows_text (rows, 9),
    .thing = tps_thing_from_id (tps_rows_text (rows, 10)),
    .tax = tps_stored_read_tax (rows, 11),
    .quote_number = tps_rows_text (rows, 13),
    .valid_until = tps_rows_text (rows, 14),
    .lead_time = tps_rows_text (rows, 15),
    .quantity = (guint) tps_rows_integer (rows, 16),
    .product_text = tps_rows_text (rows, 17),
    .memory_gib = fmax (tps_rows_number (rows, 18), 0),
    .gpu_slots = (guint) tps_rows_integer (rows, 19),
  };
}

static TpsPriceBook *
load_own (TpsStore *store, GError **error)
{
  g_autoptr (GArray) quotes = g_array_new (FALSE, FALSE, sizeof (TpsOffer));
  g_autoptr (GArray) rates = g_array_new (FALSE, FALSE, sizeof (TpsRate));
  g_autoptr (TpsRows) rate_rows = NULL;
  g_autoptr (TpsRows) rows =
      tps_store_select (store, error, "SELECT " PRICE_COLUMNS " FROM prices", "");

  if (rows == NULL)
    return NULL;
  rate_rows = tps_store_select (store, error,
                                "SELECT base, quote, rate, date FROM rates ORDER BY 1, 2", "");
  if (rate_rows == NULL)
    return NULL;

  while (tps_rows_next (rows))
    {
      TpsOffer quote = read_quote (rows);

      g_array_append_val (quotes, quote);
    }
  while (tps_rows_next (rate_rows))
    {
      TpsRate rate = { tps_rows_text (rate_rows, 0), tps_rows_text (rate_rows, 1),
                       tps_rows_integer (rate_rows, 2), tps_rows_text (rate_rows, 3) };

      g_array_append_val (rates, rate);
    }
  return tps_price_book_new ((TpsOffer *) quotes->data, quotes->len, (TpsRate *) rates->data,
                             rates->len);
}

static gboolean
load_view (TpsStore *store, TpsPriceView *view, GError **error)
{
  g_autoptr (TpsRows) rows = tps_store_select (
      store, error, "SELECT coalesce (currency, ''), tax, tax_rate FROM price_view", "");

  if (rows != NULL && tps_rows_next (rows))
    *view = (TpsPriceView){ tps_currency_find (tps_rows_text (rows, 0)),
                            tps_stored_read_tax (rows, 1) };
  return rows != NULL;
}

TpsPriceBook *
tps_prices_load (TpsStore *store, GError **error)
{
  g_autoptr (TpsPriceBook) own = load_own (store, error);
  g_autoptr (TpsMarket) market = NULL;
  TpsPriceView view = { NULL };

  if (own == NULL || !load_view (store, &view, error))
    return NULL;
  market = tps_feed_prices_load (store, error);
  return market != NULL ? tps_price_book_derive (own, market, &view, NULL) : NULL;
}

static double
rate_or_nan (TpsTax tax)
{
  return tax.has_rate ? (double) tax.rate : NAN;
}

gboolean
tps_prices_put_view (TpsStore *store, const TpsPriceView *view, GError **error)
{
  return tps_store_run (store, error,
                        "INSERT OR REPLACE INTO price_view (id, currency, tax, tax_rate)"
                        " VALUES (1, ?, ?, ?)",
                        "ssd", view->currency, tps_tax_basis_id (view->tax.basis),
                        rate_or_nan (view->tax));
}

gboolean
tps_prices_put (TpsStore *store, const TpsOffer *quote, GError **error)
{
  g_return_val_if_fail (tps_money_is_known (quote->amount), FALSE);

  return tps_store_run (
      store, error,
      "INSERT OR REPLACE INTO prices (" PRICE_COLUMNS ")"
      " VALUES (nullif (?, 0), coalesce (?, ''), ?, ?, ?, nullif (?, ''), nullif (?, ''), ?,"
      " nullif (?, ''), ?, ?, ?, ?, nullif (?, ''), nullif (?, ''), nullif (?, ''), nullif (?, 0),"
      " nullif (?, ''), nullif (?, 0), nullif (?, 0))",
      "lsslsssiss"
      "ssdssslsdl",
      quote->id, quote->thing_id, quote->name, quote->amount.units, quote->amount.currency,
      quote->supplier, quote->date, quote->used, quote->note, quote->source,
      tps_thing_id (quote->thing), tps_tax_basis_id (quote->tax.basis), rate_or_nan (quote->tax),
      quote->quote_number, quote->valid_until, quote->lead_time, (gint64) quote->quantity,
      quote->product_text, quote->memory_gib, (gint64) quote->gpu_slots);
}

gboolean
tps_prices_remove (TpsStore *store, gint64 id, GError **error)
{
  return tps_store_run (store, error, "DELETE FROM prices WHERE id = ?", "l", id);
}

gboolean
tps_prices_replace (TpsStore *store, const TpsOffer *quotes, guint n_quotes, GError **error)
{
  g_autoptr (TpsPriceBook) replaced = tps_prices_supersede (store, quotes, n_quotes, error);

  return replaced != NULL;
}

TpsPriceBook *
tps_prices_supersede (TpsStore *store, const TpsOffer *quotes, guint n_quotes, GError **error)
{
  g_autoptr (TpsTransaction) transaction = tps_store_begin (store, error);
  g_autoptr (TpsPriceBook) before = transaction != NULL ? load_own (store, error) : NULL;
  g_autoptr (GPtrArray) superseded = tps_price_book_find_superseded (before, quotes, n_quotes);
  g_autoptr (GArray) replaced = g_array_new (FALSE, FALSE, sizeof (TpsOffer));

  if (before == NULL)
    return NULL;
  for (guint i = 0; i < superseded->len; i++)
    {
      const TpsOffer *old = superseded->pdata[i];

      if (!tps_prices_remove (store, old->id, error))
        return NULL;
      g_array_append_vals (replaced, old, 1);
    }
  for (guint i = 0; i < n_quotes; i++)
    if (!tps_prices_put (store, &quotes[i], error))
      return NULL;
  if (!tps_transaction_commit (transaction, error))
    return NULL;
  return tps_price_book_new ((TpsOffer *) replaced->data, replaced->len, NULL, 0);
}

gboolean
tps_rate_parse (const char *base, const char *quote, const char *digits, TpsRate *rate,
                GError **error)
{
  g_autofree char *shown = tps_text_excerpt (digits);

  *rate = (TpsRate){ .date = tps_today () };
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
