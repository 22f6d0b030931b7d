/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-price-forms.h"

#include "tps-amount-text.h"
#include "tps-currency.h"
#include "tps-error.h"
#include "tps-field-text.h"
#include "tps-form.h"
#include "tps-prices.h"

#include <glib/gi18n.h>

const char *
tps_offered_currency (TpsState *state)
{
  const TpsPriceBook *prices = tps_state_get_prices (state);
  guint n_quotes;

  tps_price_book_get_quotes (prices, NULL, &n_quotes);
  return n_quotes > 0 ? tps_price_book_get_currency (prices) : tps_currency_get_local ();
}

static gboolean
store_price (TpsStore *store, gpointer quote, GError **error)
{
  return tps_prices_put (store, quote, error);
}

static gboolean
save_price (TpsForm *form, gpointer data, GError **error)
{
  static const TpsWrite write = { store_price, NULL, g_free };
  TpsQuote quote = *(TpsQuote *) data;
  const char *typed_date = tps_form_get_text (form, "date");
  g_autofree char *date = NULL;

  if (!tps_form_get_money (form, TRUE, &quote.amount, error))
    return FALSE;
  if (typed_date != NULL
      && (date = tps_text_to_date (typed_date, &(TpsTextStyle){ 0 }, error)) == NULL)
    return tps_form_reject (form, "date");
  quote.date = g_intern_string (date);
  quote.supplier = tps_form_get_text (form, "supplier");
  quote.used = tps_form_get_switch (form, "used");
  quote.note = tps_form_get_text (form, "note");
  return tps_form_write (form, &write, g_memdup2 (&quote, sizeof quote));
}

void
tps_price_form_present (gpointer parent, const TpsQuote *quote)
{
  TpsQuote kept = { .id = quote->id,
                    .card_id = g_intern_string (quote->card_id),
                    .card_name = g_intern_string (quote->card_name),
                    .source = g_intern_string (quote->source) };
  TpsForm *form = tps_form_new (_ ("Your Price"), _ ("_Save"), save_price,
                                g_memdup2 (&kept, sizeof kept), g_free);

  tps_row_page_add_group (tps_form_get_page (form), quote->card_name, NULL);
  tps_form_add_money (form, _ ("Price of One Card"), quote->amount,
                      tps_offered_currency (tps_state_of (parent)));
  tps_form_add_switch (form, "used", _ ("Second-Hand"), quote->used);
  tps_row_page_add_group (tps_form_get_page (form), NULL, NULL);
  tps_form_add_text (form, "supplier", _ ("Supplier"), quote->supplier);
  tps_form_add_text (form, "date", _ ("Date"), quote->id != 0 ? quote->date : tps_today ());
  tps_form_add_text (form, "note", _ ("Note"), quote->note);
  tps_form_present (form, parent);
}

/* A rate has more decimals than an amount, but "1,350" reads as it would in a price. */
static char *
dup_rate_digits (const char *typed)
{
  gint64 units;

  if (g_regex_match_simple ("[.,][0-9]{5,}$", typed, 0, 0)
      || !tps_amount_read_typed (typed, &units))
    return g_strdelimit (g_strdup (typed), ",", '.');
  return tps_decimal_write (units, TPS_MONEY_DECIMALS, 0);
}

typedef struct
{
  const TpsRate *old; /* NULL for a new one */
  TpsRate rate;
} RateChange;

static gboolean
store_rate (TpsStore *store, gpointer data, GError **error)
{
  const RateChange *change = data;
  g_autoptr (TpsTransaction) transaction = tps_store_begin (store, error);

  return transaction != NULL
         && (change->old == NULL
             || tps_rates_remove (store, change->old->base, change->old->quote, error))
         && tps_rates_put (store, &change->rate, error)
         && tps_transaction_commit (transaction, error);
}

static gboolean
save_rate (TpsForm *form, gpointer old, GError **error)
{
  static const TpsWrite write = { store_rate, NULL, g_free };
  const char *typed = tps_form_get_text (form, "rate");
  g_autofree char *digits = dup_rate_digits (typed != NULL ? typed : "");
  RateChange change = { old };

  if (!tps_rate_parse (tps_form_get_currency (form, "base"), tps_form_get_currency (form, "quote"),
                       digits, &change.rate, error))
    return tps_form_reject (form, "rate");
  return tps_form_write (form, &write, g_memdup2 (&change, sizeof change));
}

void
tps_rate_form_present (gpointer parent, const TpsRate *rate)
{
  TpsRate *pair = rate != NULL ? g_memdup2 (
                      &(TpsRate){ tps_currency_find (rate->base), tps_currency_find (rate->quote) },
                      sizeof *rate)
                               : NULL;
  TpsForm *form = tps_form_new (_ ("Exchange Rate"), _ ("_Save"), save_rate, pair, g_free);
  g_autofree char *digits =
      rate != NULL ? tps_localise_decimal (tps_decimal_write (rate->scaled, TPS_RATE_DECIMALS, 0))
                   : NULL;
  const char *own = g_str_equal (tps_offered_currency (tps_state_of (parent)), "USD")
                        ? "EUR"
                        : tps_offered_currency (tps_state_of (parent));

  /* Translators: three fields read as one sentence, "One Unit Of [USD] Is Worth [0.92] In [EUR]".
   */
  tps_form_add_currency (form, "base", _ ("One Unit Of"), rate != NULL ? rate->base : "USD");
  tps_form_add_text (form, "rate", _ ("Is Worth"), digits);
  tps_form_add_currency (form, "quote", C_ ("exchange rate", "In"),
                         rate != NULL ? rate->quote : own);
  tps_form_present (form, parent);
}
