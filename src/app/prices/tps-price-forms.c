/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-price-forms.h"

#include "tps-amount-text.h"
#include "tps-currency.h"
#include "tps-error.h"
#include "tps-field-text.h"
#include "tps-form.h"
#include "tps-prices.h"
#include "tps-rows.h"

#include <glib/gi18n.h>

const char *
tps_offered_currency (TpsState *state)
{
  const TpsPriceBook *prices = tps_state_get_prices (state);
  guint n_quotes;

  tps_price_book_get_quotes (prices, NULL, &n_quotes);
  return n_quotes > 0 || tps_price_book_get_view (prices).currency != NULL
             ? tps_price_book_get_currency (prices)
             : tps_currency_get_local ();
}

static void
add_choice (TpsForm *form, const char *key, const char *title, const char *const *choices,
            guint selected)
{
  g_autoptr (GtkStringList) list = gtk_string_list_new (choices);

  tps_form_add (
      form, key,
      g_object_new (ADW_TYPE_COMBO_ROW, "title", title, "model", list, "selected", selected, NULL));
}

static void
add_tax_rate (TpsForm *form, TpsTax tax)
{
  g_autofree char *rate = tps_localise_decimal (tps_tax_rate_to_decimal (tax));

  tps_form_add_text (form, "tax-rate", _ ("Tax Rate in Percent"), rate);
}

/* From the fields "tax", whose first choice is `first`, and "tax-rate". */
static gboolean
get_tax (TpsForm *form, TpsTaxBasis first, TpsTax *tax, GError **error)
{
  const char *rate = tps_form_get_text (form, "tax-rate");

  *tax = (TpsTax){ first + adw_combo_row_get_selected (tps_form_find (form, "tax")) };
  return rate == NULL || tps_tax_parse_rate (_ ("The tax rate"), rate, tax, error)
         || tps_form_reject (form, "tax-rate");
}

static gboolean
get_date (TpsForm *form, const char *key, const char **date, GError **error)
{
  const char *typed = tps_form_get_text (form, key);
  g_autofree char *read =
      typed != NULL ? tps_text_to_date (typed, &(TpsTextStyle){ 0 }, error) : NULL;

  *date = g_intern_string (read);
  return typed == NULL || read != NULL || tps_form_reject (form, key);
}

/* It outlives the book that it came from. */
typedef struct
{
  TpsOffer offer;
  GStringChunk *texts;
} KeptQuote;

static void
kept_quote_free (gpointer kept)
{
  g_string_chunk_free (((KeptQuote *) kept)->texts);
  g_free (kept);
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
  TpsOffer quote = ((KeptQuote *) data)->offer;

  if (!tps_form_get_money (form, TRUE, &quote.amount, error)
      || !get_tax (form, TPS_TAX_UNKNOWN, &quote.tax, error)
      || !get_date (form, "date", &quote.date, error)
      || !get_date (form, "valid-until", &quote.valid_until, error))
    return FALSE;
  if (quote.tax.has_rate && quote.tax.basis == TPS_TAX_UNKNOWN)
    return tps_fail (error, TPS_ERROR_USAGE, _ ("Choose whether the price includes this tax"))
           || tps_form_reject (form, "tax");
  quote.supplier = tps_form_get_text (form, "supplier");
  quote.used = tps_form_get_switch (form, "used");
  quote.note = tps_form_get_text (form, "note");
  return tps_form_write (form, &write, g_memdup2 (&quote, sizeof quote));
}

/* What a new price would take the place of. */
static char *
describe_present_price (const TpsPriceBook *book, const TpsOffer *quote)
{
  TpsPrice price = tps_price_book_price_thing (book, quote->thing, quote->thing_id,
                                               &(TpsPricePolicy){ NULL }, NULL);
  g_autofree char *amount = tps_price_format_amount (&price);
  g_autofree char *facts = tps_price_describe (&price);

  return quote->id == 0 ? tps_join_parts (amount, facts) : NULL;
}

void
tps_price_form_present (gpointer parent, const TpsOffer *quote)
{
  const char *const bases[] = { C_ ("tax", "Not Stated"), C_ ("tax", "Not Included"),
                                C_ ("tax", "Included"), NULL };
  TpsState *state = tps_state_of (parent);
  KeptQuote *kept = g_memdup2 (&(KeptQuote){ *quote, g_string_chunk_new (256) }, sizeof *kept);
  TpsForm *form = tps_form_new (_ ("Your Price"), _ ("_Save"), save_price, kept, kept_quote_free);
  g_autofree char *present = describe_present_price (tps_state_get_prices (state), quote);

  tps_offer_keep_texts (&kept->offer, kept->texts);
  tps_row_page_add_group (tps_form_get_page (form), quote->name, present);
  tps_form_add_money (form,
                      quote->thing == TPS_THING_CARD ? _ ("Price of One Card") : _ ("Unit Price"),
                      quote->amount, tps_offered_currency (state));
  tps_form_add_switch (form, "used", _ ("Second-Hand"), quote->used);
  add_choice (form, "tax", _ ("Net or Gross"), bases, quote->tax.basis);
  add_tax_rate (form, quote->tax);
  tps_row_page_add_group (tps_form_get_page (form), NULL, NULL);
  tps_form_add_text (form, "supplier", _ ("Supplier"), quote->supplier);
  tps_form_add_text (form, "date", _ ("Date"), quote->id != 0 ? quote->date : tps_today ());
  tps_form_add_text (form, "valid-until", _ ("Valid Until"), quote->valid_until);
  tps_form_add_text (form, "note", _ ("Note"), quote->note);
  tps_form_present (form, parent);
}

static gboolean
store_view (TpsStore *store, gpointer view, GError **error)
{
  return tps_prices_put_view (store, view, error);
}

static gboolean
save_view (TpsForm *form, gpointer state, GError **error)
{
  static const TpsWrite write = { store_view, NULL, g_free };
  const TpsPriceBook *book = tps_state_get_prices (state);
  TpsPriceView view = { tps_form_get_currency (form, "currency") };

  if (!get_tax (form, TPS_TAX_NET, &view.tax, error))
    return FALSE;
  if (view.tax.basis == TPS_TAX_GROSS && !view.tax.has_rate)
    return tps_fail (error, TPS_ERROR_USAGE,
                     _ ("Give the rate, so that tax can be added to market prices"))
           || tps_form_reject (form, "tax-rate");
  if (!tps_money_is_known (tps_price_book_convert (book, tps_money_of (0, "USD"), view.currency))
      && !g_str_equal (view.currency, tps_price_book_get_currency (book)))
    return tps_fail (error, TPS_ERROR_USAGE, _ ("First add an exchange rate between USD and %s"),
                     view.currency)
           || tps_form_reject (form, "currency");
  return tps_form_write (form, &write, g_memdup2 (&view, sizeof view));
}

void
tps_view_form_present (gpointer parent)
{
  const char *const bases[] = { _ ("Before Tax"), _ ("With Tax"), NULL };
  TpsState *state = tps_state_of (parent);
  const TpsPriceBook *book = tps_state_get_prices (state);
  TpsForm *form = tps_form_new (_ ("Currency and Tax"), _ ("_Save"), save_view, state, NULL);

  tps_row_page_add_group (
      tps_form_get_page (form), NULL,
      _ ("All prices are compared this way. Companies usually get the tax back; private buyers pay it."));
  tps_form_add_currency (form, "currency", _ ("Currency"), tps_price_book_get_currency (book));
  add_choice (form, "tax", _ ("Show Prices"), bases,
              tps_price_book_get_tax (book).basis - TPS_TAX_NET);
  add_tax_rate (form, tps_price_book_get_tax (book));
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
