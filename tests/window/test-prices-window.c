/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The Prices dialogs: looking up, choosing a view, editing and refreshing. */

#include "tps-prices.h"
#include "tps-test-feeds.h"
#include "tps-window-test.h"

static TpsPrice
price_of (const char *card_id)
{
  return tps_price_book_price_thing (tps_state_get_prices (tps_test_get_state ()), TPS_THING_CARD,
                                     card_id, &(TpsPricePolicy){ NULL }, NULL);
}

static void
store_quotes (void)
{
  g_autoptr (TpsStore) store = tps_store_new (NULL);
  const TpsOffer quotes[] = {
    { .thing_id = "nvidia-geforce-rtx-3090",
      .name = "GeForce RTX 3090",
      .amount = tps_money_of (1000 * TPS_MONEY_SCALE, "EUR"),
      .supplier = "Müller & <Söhne>",
      .date = "2026-12-01",
      .tax = { TPS_TAX_NET },
      .valid_until = "2027-01-31",
      .quote_number = "311",
      .used = TRUE },
    { .thing_id = "nvidia-geforce-rtx-3090",
      .name = "GeForce RTX 3090",
      .amount = tps_money_of (600 * TPS_MONEY_SCALE, "EUR"),
      .date = "2022-05-01" },
    { .thing = TPS_THING_SHIPPING,
      .name = "Versand",
      .amount = tps_money_of (149 * TPS_MONEY_SCALE, "EUR"),
      .supplier = "Müller & <Söhne>" },
  };

  g_assert_true (tps_prices_replace (store, quotes, G_N_ELEMENTS (quotes), NULL));
  tps_store_refresh (tps_state_get_store (tps_test_get_state ()));
  tps_test_settle ();
}

static void
test_choosing_gross (void)
{
  tps_test_start ();
  store_quotes ();
  tps_test_action ("win.prices", NULL);
  tps_test_assert_shows (ADW_TYPE_DIALOG, NULL, "EUR, before tax");
  tps_test_look ("prices-all");
  tps_test_click ("Currency and Tax");
  tps_test_choose ("Show Prices", "With Tax");
  tps_test_click ("Save");
  tps_test_assert_shows (ADW_TYPE_DIALOG, NULL, "Give the rate");
  tps_test_look ("prices-view");
  tps_test_type ("Tax Rate in Percent", "19\n");
  tps_test_assert_shows (ADW_TYPE_DIALOG, NULL, "€1,190");

  tps_test_restart ();
  g_assert_cmpfloat (price_of ("nvidia-geforce-rtx-3090").comparable, ==, 1190);
  g_assert_cmpint (price_of ("nvidia-geforce-rtx-5080").tax.basis, ==, TPS_TAX_GROSS);
  tps_test_stop ();
}

static void
test_editing_keeps_the_rest_of_a_quote (void)
{
  const TpsOffer *quote;

  tps_test_start ();
  store_quotes ();
  tps_test_action ("win.edit-price", "nvidia-geforce-rtx-3090");
  tps_test_assert_shows (ADW_TYPE_DIALOG, NULL, "Outdated");
  tps_test_assert_shows (ADW_TYPE_DIALOG, NULL, "Completed sales");
  tps_test_look ("prices-card");
  tps_test_close_dialog ();

  tps_test_action ("win.prices", NULL);
  tps_test_click ("Müller & <Söhne>");
  tps_test_assert_shows (ADW_TYPE_DIALOG, NULL, "Versand");
  tps_test_look ("prices-supplier");
  tps_test_click ("Edit");
  tps_test_look ("prices-edit");
  tps_test_type ("Price of One Card", "950\n");
  quote = tps_price_book_find_quote (tps_state_get_prices (tps_test_get_state ()),
                                     "nvidia-geforce-rtx-3090", NULL);
  g_assert_cmpfloat (tps_money_to_double (quote->amount), ==, 950);
  g_assert_cmpstr (quote->quote_number, ==, "311");
  g_assert_cmpstr (quote->valid_until, ==, "2027-01-31");
  g_assert_cmpint (quote->tax.basis, ==, TPS_TAX_NET);
  tps_test_stop ();
}

static void
test_old_prices_offer_a_refresh (void)
{
  g_autofree char *today = g_strdup (tps_today ());

  g_setenv ("TPSCALC_TODAY", "2090-01-01", TRUE);
  tps_test_feeds_answer ("latest.json", 503, NULL);
  tps_test_start ();
  tps_test_assert_shows (TPS_TYPE_WINDOW, NULL, "months old");
  g_setenv ("TPSCALC_TODAY", today, TRUE);
  tps_test_click ("Refresh");
  tps_test_assert_shows (ADW_TYPE_DIALOG, NULL, "1 source could not be read");
  tps_test_assert_shows (ADW_TYPE_DIALOG, NULL, "→ $2,400.50");
  tps_test_assert_shows (ADW_TYPE_DIALOG, NULL, "Pricify, CC BY 4.0");
  tps_test_look ("prices-refreshed");
  g_assert_cmpfloat (price_of ("nvidia-geforce-rtx-5080").comparable, ==, 2400.5);
  tps_test_stop ();
}

static void
test_cancelling_a_refresh (void)
{
  tps_test_feeds_answer ("latest.json", 0, NULL);
  tps_test_start ();
  tps_test_ignore_workers (TRUE);
  tps_test_action ("win.refresh-prices", NULL);
  tps_test_wait_until (
      tps_test_try_find (GTK_TYPE_PROGRESS_BAR, NULL) != NULL
      && gtk_progress_bar_get_fraction (tps_test_find (GTK_TYPE_PROGRESS_BAR, NULL)) > 0.5);
  tps_test_click ("Cancel");
  tps_test_ignore_workers (FALSE);
  tps_test_settle ();
  g_assert_false (tps_store_exists (tps_state_get_store (tps_test_get_state ())));
  tps_test_stop ();
}

int
main (int argc, char **argv)
{
  tps_test_feeds_start ();
  tps_window_test_init (&argc, &argv);
  g_test_add_func ("/prices/choosing-gross", test_choosing_gross);
  g_test_add_func ("/prices/editing", test_editing_keeps_the_rest_of_a_quote);
  g_test_add_func ("/prices/refreshing", test_old_prices_offer_a_refresh);
  g_test_add_func ("/prices/cancelling", test_cancelling_a_refresh);
  return g_test_run ();
}
