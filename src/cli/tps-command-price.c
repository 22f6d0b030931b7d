/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-currency.h"
#include "tps-error.h"
#include "tps-match.h"
#include "tps-price-options.h"
#include "tps-prices.h"

#include <math.h>

/* The commands "price …" and "rate …". */

static void
put_tax (TpsSheet *sheet, TpsSheetFormat format, const TpsOffer *quote)
{
  g_autofree char *words = tps_tax_describe (quote->tax);
  g_autofree char *rate = tps_tax_rate_to_decimal (quote->tax);

  tps_sheet_put_text (sheet,
                      format == TPS_SHEET_TABLE ? words : tps_tax_basis_id (quote->tax.basis));
  tps_sheet_put_decimal (sheet, rate);
  tps_put_money (sheet, format, tps_tax_split (quote->amount, quote->tax).net);
}

static gboolean
print_quotes (TpsCall *call, const TpsOffer *quotes, guint n_quotes, GError **error)
{
  const char *const columns[][2] = {
    { "card_id", NULL },
    { "card", _ ("Product") },
    { "unit_price", _ ("Price") },
    { "currency", NULL },
    { "supplier", _ ("Supplier") },
    { "date", _ ("Date") },
    { "condition", _ ("Condition") },
    { "note", _ ("Note") },
    { "source", NULL },
    { "tax", _ ("Net or Gross") },
    { "tax_rate", NULL },
    { "net_price", NULL },
    { "valid_until", _ ("Valid Until") },
    { "thing", NULL },
    { "quantity", NULL },
    { "quote_number", NULL },
    { "lead_time", NULL },
    { "product_text", NULL },
  };
  g_autoptr (TpsSheet) sheet = tps_sheet_new ();

  tps_sheet_add_columns (sheet, columns, G_N_ELEMENTS (columns));
  for (const TpsOffer *quote = quotes; n_quotes-- > 0; quote++)
    {
      /* Programs count on every row having a card. */
      if (quote->thing != TPS_THING_CARD && call->format != TPS_SHEET_TABLE
          && !tps_call_has (call, "all"))
        continue;
      tps_sheet_put_text (sheet, quote->thing == TPS_THING_CARD ? quote->thing_id : NULL);
      tps_sheet_put_text (sheet, quote->name);
      tps_put_money (sheet, call->format, quote->amount);
      tps_sheet_put_text (sheet, quote->amount.currency);
      tps_sheet_put_text (sheet, quote->supplier);
      tps_sheet_put_text (sheet, quote->date);
      tps_put_condition (sheet, call->format, quote->used);
      tps_sheet_put_text (sheet, quote->note);
      tps_sheet_put_text (sheet, quote->source);
      put_tax (sheet, call->format, quote);
      tps_sheet_put_text (sheet, quote->valid_until);
      tps_sheet_put_text (sheet, tps_thing_id (quote->thing));
      tps_sheet_put_number (sheet, quote->quantity > 0 ? (double) quote->quantity : NAN);
      tps_sheet_put_text (sheet, quote->quote_number);
      tps_sheet_put_text (sheet, quote->lead_time);
      tps_sheet_put_text (sheet, quote->product_text);
    }
  return tps_call_print_sheet (call, sheet, error);
}

static gboolean
read_date (TpsCall *call, const char *option, const char **date, GError **error)
{
  if (!tps_call_has (call, option))
    return TRUE;
  *date = tps_call_get (call, option);
  return tps_date_check (*date, error);
}

static gboolean
read_tax (TpsCall *call, TpsTax *tax, GError **error)
{
  const char *basis = tps_call_get (call, "tax");

  if (!tps_call_get_tax_view (call, tax, error))
    return FALSE;
  if (basis == NULL && tax->has_rate)
    return tps_fail (error, TPS_ERROR_USAGE,
                     _ ("Say with --tax net or --tax gross whether the amount includes the tax"));
  return basis == NULL || tps_tax_parse_basis ("tax", basis, tax, error);
}

static gboolean
run_set (TpsCall *call, GError **error)
{
  TpsCard *card = tps_match_card (tps_call_get_catalog (call), call->arguments[0], NULL, error);
  TpsOffer quote = { .used = tps_call_has (call, "used"), .date = tps_today () };

  if (card == NULL
      || !tps_money_parse (call->arguments[1], call->arguments[2], &quote.amount, error)
      || !read_date (call, "date", &quote.date, error)
      || !read_date (call, "valid-until", &quote.valid_until, error)
      || !read_tax (call, &quote.tax, error)
      || !tps_call_get_text (call, "supplier", &quote.supplier, error)
      || !tps_call_get_text (call, "note", &quote.note, error))
    return FALSE;
  quote.thing_id = tps_card_get_id (card);
  quote.name = tps_card_get_name (card);
  return tps_prices_replace (tps_call_get_store (call), &quote, 1, error)
         && print_quotes (call, &quote, 1, error);
}

/* The prices of the card that the argument names, or all of them. The id of a card that has left
 * the catalogue still names its prices. */
static gboolean
find_quotes (TpsCall *call, const TpsPriceBook *book, const TpsOffer **quotes, guint *n_quotes,
             GError **error)
{
  const char *name = call->arguments[0];
  TpsCard *card;

  *quotes = tps_price_book_get_quotes (book, name, n_quotes);
  if (name == NULL || *n_quotes > 0)
    return TRUE;
  card = tps_match_card (tps_call_get_catalog (call), name, NULL, error);
  if (card != NULL)
    *quotes = tps_price_book_get_quotes (book, tps_card_get_id (card), n_quotes);
  return card != NULL;
}

static gboolean
run_list (TpsCall *call, GError **error)
{
  g_autoptr (TpsPriceBook) book = tps_prices_load (tps_call_get_store (call), error);
  const TpsOffer *quotes;
  guint n_quotes;

  return book != NULL && find_quotes (call, book, &quotes, &n_quotes, error)
         && print_quotes (call, quotes, n_quotes, error);
}

static gboolean
run_remove (TpsCall *call, GError **error)
{
  TpsStore *store = tps_call_get_store (call);
  const char *supplier = tps_call_get (call, "supplier");
  g_autoptr (GArray) removed = g_array_new (FALSE, FALSE, sizeof (TpsOffer));
  g_autoptr (TpsTransaction) transaction = NULL;
  g_autoptr (TpsPriceBook) book = NULL;
  const TpsOffer *quotes;
  guint n_quotes;

  if (call->arguments[0] == NULL && supplier == NULL)
    return tps_fail (error, TPS_ERROR_USAGE, _ ("Name a card, or a supplier with --supplier"));
  book = tps_prices_load (store, error);
  if (book == NULL || !find_quotes (call, book, &quotes, &n_quotes, error))
    return FALSE;
  for (guint i = 0; i < n_quotes; i++)
    if (supplier == NULL || g_strcmp0 (quotes[i].supplier, supplier) == 0)
      g_array_append_val (removed, quotes[i]);
  if (removed->len == 0)
    return tps_fail (error, TPS_ERROR_UNKNOWN_NAME, _ ("You have no such price"));

  transaction = tps_store_begin (store, error);
  if (transaction == NULL)
    return FALSE;
  for (guint i = 0; i < removed->len; i++)
    if (!tps_prices_remove (store, g_array_index (removed, TpsOffer, i).id, error))
      return FALSE;
  return tps_transaction_commit (transaction, error)
         && print_quotes (call, (TpsOffer *) removed->data, removed->len, error);
}

static gboolean
run_rate_list (TpsCall *call, GError **error)
{
  g_autoptr (TpsPriceBook) book = tps_prices_load (tps_call_get_store (call), error);
  g_autoptr (TpsSheet) sheet = tps_sheet_new ();
  guint n_rates;
  gboolean of_market = tps_call_has (call, "market");
  const TpsRate *rates = of_market
                             ? tps_market_get_rates (tps_price_book_get_market (book), &n_rates)
                             : tps_price_book_get_rates (book, &n_rates);

  tps_sheet_add_column (sheet, "from", C_ ("exchange rate", "From"));
  tps_sheet_add_column (sheet, "to", C_ ("exchange rate", "To"));
  tps_sheet_add_column (sheet, "rate", _ ("Rate"));
  tps_sheet_add_column (sheet, "date", _ ("Date"));
  if (of_market)
    tps_sheet_add_column (sheet, "source", _ ("Source"));
  for (guint i = 0; i < n_rates; i++)
    {
      g_autofree char *digits = tps_decimal_write (rates[i].scaled, TPS_RATE_DECIMALS, 0);

      tps_sheet_put_text (sheet, rates[i].base);
      tps_sheet_put_text (sheet, rates[i].quote);
      tps_sheet_put_decimal (sheet, digits);
      tps_sheet_put_text (sheet, rates[i].date);
      if (of_market)
        tps_sheet_put_text (sheet, rates[i].source);
    }
  return book != NULL && tps_call_print_sheet (call, sheet, error);
}

static gboolean
run_rate_set (TpsCall *call, GError **error)
{
  TpsRate rate;

  return tps_rate_parse (call->arguments[0], call->arguments[1], call->arguments[2], &rate, error)
         && tps_rates_put (tps_call_get_store (call), &rate, error) && run_rate_list (call, error);
}

static gboolean
run_rate_remove (TpsCall *call, GError **error)
{
  TpsStore *store = tps_call_get_store (call);
  const char *base = tps_currency_parse (call->arguments[0], error);
  const char *quote = base != NULL ? tps_currency_parse (call->arguments[1], error) : NULL;

  if (quote == NULL || !tps_rates_remove (store, base, quote, error))
    return FALSE;
  if (tps_store_get_n_changes (store) == 0)
    return tps_fail (error, TPS_ERROR_UNKNOWN_NAME, _ ("You have no rate between %s and %s"), base,
                     quote);
  return run_rate_list (call, error);
}

const TpsCommand tps_command_price_set = {
  .name = "price set",
  .arguments = "CARD AMOUNT CURRENCY",
  .min_arguments = 3,
  .max_arguments = 3,
  .summary = N_ ("Give a card your own price"),
  .examples = "price set \"RTX 3090\" 750 USD --used\n"
              "price set l40s 7450.50 EUR --tax gross --tax-rate 19 --supplier \"Bench & Rack\"",
  .options =
      (const TpsOption[]){
          { "supplier", "NAME", N_ ("Who asks this price") },
          { "date", "YYYY-MM-DD", N_ ("When it was asked (default: today)") },
          { "valid-until", "YYYY-MM-DD", N_ ("After this day, the market’s price takes over") },
          { "tax", "net|gross", N_ ("Whether the amount is before or with tax") },
          { "tax-rate", "PERCENT", N_ ("The rate of that tax") },
          { "used", NULL, N_ ("The card is second-hand") },
          { "note", "TEXT", N_ ("A note of your own") },
          { NULL },
      },
  .run = run_set,
};

const TpsCommand tps_command_price_list = {
  .name = "price list",
  .arguments = "[CARD]",
  .max_arguments = 1,
  .summary = N_ ("Your own prices"),
  .examples = "price list\nprice list \"RTX 3090\" --format csv",
  .options =
      (const TpsOption[]){
          { "all", NULL, N_ ("In CSV and JSON, also computers, memory, shipping and other lines") },
          { NULL } },
  .run = run_list,
};

const TpsCommand tps_command_price_remove = {
  .name = "price remove",
  .arguments = "[CARD]",
  .max_arguments = 1,
  .summary = N_ ("Remove your prices for a card, or from a supplier"),
  .examples = "price remove \"RTX 3090\"\nprice remove --supplier \"Bench & Rack\"",
  .options =
      (const TpsOption[]){ { "supplier", "NAME", N_ ("Only this supplier’s prices") }, { NULL } },
  .run = run_remove,
};

const TpsCommand tps_command_rate_set = {
  .name = "rate set",
  .arguments = "FROM TO RATE",
  .min_arguments = 3,
  .max_arguments = 3,
  .summary = N_ ("Say what one unit of a currency is worth in another"),
  .examples = "rate set USD EUR 0.92",
  .run = run_rate_set,
};

const TpsCommand tps_command_rate_list = {
  .name = "rate list",
  .summary = N_ ("Your exchange rates"),
  .examples = "rate list\nrate list --market",
  .options =
      (const TpsOption[]){ { "market", NULL, N_ ("The rates that apply where you give none") },
                           { NULL } },
  .run = run_rate_list,
};

const TpsCommand tps_command_rate_remove = {
  .name = "rate remove",
  .arguments = "FROM TO",
  .min_arguments = 2,
  .max_arguments = 2,
  .summary = N_ ("Remove an exchange rate"),
  .examples = "rate remove USD EUR",
  .run = run_rate_remove,
};
