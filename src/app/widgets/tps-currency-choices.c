/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-currency-choices.h"

/* Returns its position. */
static guint
offer_currency (GtkStringList *codes, const char *code)
{
  guint position = 0;

  for (const char *listed; (listed = gtk_string_list_get_string (codes, position)) != NULL;
       position++)
    if (g_str_equal (listed, code))
      return position;
  gtk_string_list_append (codes, code);
  return position;
}

static void
offer_rates (GtkStringList *codes, const TpsRate *rates, guint n_rates)
{
  for (guint i = 0; i < n_rates; i++)
    {
      offer_currency (codes, rates[i].base);
      offer_currency (codes, rates[i].quote);
    }
}

GtkStringList *
tps_list_currency_choices (const TpsPriceBook *prices, const char *chosen, guint *chosen_position)
{
  GtkStringList *codes = gtk_string_list_new (NULL);
  guint n_quotes, n_own_rates, n_market_rates;
  const TpsOffer *quotes = tps_price_book_get_quotes (prices, NULL, &n_quotes);
  const TpsRate *own_rates = tps_price_book_get_rates (prices, &n_own_rates);
  const TpsRate *market_rates =
      tps_market_get_rates (tps_price_book_get_market (prices), &n_market_rates);

  offer_currency (codes, tps_price_book_get_currency (prices));
  offer_currency (codes, "USD");
  for (guint i = 0; i < n_quotes; i++)
    offer_currency (codes, quotes[i].amount.currency);
  offer_rates (codes, own_rates, n_own_rates);
  offer_rates (codes, market_rates, n_market_rates);
  *chosen_position = offer_currency (codes, chosen);
  return codes;
}
