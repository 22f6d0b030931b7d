/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Refreshing prices, from a server on loopback and from saved files. */

#include "tps-prices.h"
#include "tps-refresh.h"
#include "tps-test-feeds.h"
#include "tps-test.h"

#define RTX_5080 "nvidia-geforce-rtx-5080"

static TpsPriceBook *
load (void)
{
  g_autoptr (TpsStore) store = tps_store_new (NULL);

  return tps_prices_load (store, NULL);
}

static double
price_of (const char *card_id)
{
  g_autoptr (TpsPriceBook) book = load ();

  return tps_price_book_price_thing (book, TPS_THING_CARD, card_id,
                                     &(TpsPricePolicy){ "USD", TRUE }, NULL)
      .comparable;
}

/* It must have just one price on these terms. */
static const TpsOffer *
find_rental (const TpsPriceBook *book, const char *card_id, const char *provider, TpsTerms terms)
{
  guint n_offers;
  const TpsOffer *offers = tps_market_get_offers (tps_price_book_get_market (book),
                                                  TPS_THING_RENTAL, card_id, &n_offers);
  const TpsOffer *found = NULL;

  for (guint i = 0; i < n_offers; i++)
    if (g_str_equal (offers[i].supplier, provider) && offers[i].terms == terms)
      {
        g_assert_null (found);
        found = &offers[i];
      }
  return found;
}

static void
test_every_feed (void)
{
  g_autoptr (TpsRun) run = tps_test_cli ("refresh");
  g_autoptr (TpsRun) again = tps_test_cli ("refresh");
  g_autoptr (TpsPriceBook) book = load ();
  const TpsOffer *carried =
      find_rental (book, "nvidia-geforce-rtx-4090", "RunPod Community", TPS_TERMS_MARKETPLACE);

  g_assert_cmpint (run->status, ==, 0);
  tps_assert_contains (run->out, "Pricify, CC BY 4.0");
  tps_assert_contains (run->err, "→ $2,400.50");
  tps_assert_contains (again->err, "No price changed");
  g_assert_cmpfloat (price_of (RTX_5080), ==, 2400.5);
  g_assert_cmpfloat (price_of ("nvidia-rtx-pro-6000-blackwell-max-q"), ==, 15000);
  g_assert_cmpfloat (price_of ("amd-radeon-ai-pro-r9700"), ==, 1900);
  g_assert_cmpfloat (price_of ("amd-radeon-rx-9060-xt-16gb"), ==, 720);
  g_assert_cmpfloat (
      tps_price_book_price_memory (book, "DDR5-6000", 64, &(TpsPricePolicy){ "USD" }, NULL)
          .comparable,
      ==, 1600);
  g_assert_cmpfloat (
      tps_money_to_double (
          find_rental (book, "nvidia-h100-sxm5-80gb", "RunPod", TPS_TERMS_ON_DEMAND)->amount),
      ==, 5);
  g_assert_cmpstr (carried->date, ==, "2026-12-10");
  g_assert_cmpuint (find_rental (book, "nvidia-l40s", "newcloud", TPS_TERMS_SPOT)->quantity, ==, 8);
  g_assert_null (find_rental (book, "nvidia-a100-sxm4-80gb", "newcloud", TPS_TERMS_ON_DEMAND));
  g_assert_cmpfloat (tps_money_to_double (tps_price_book_convert (
                         book, tps_money_of (100 * TPS_MONEY_SCALE, "EUR"), "GBP")),
                     ==, 87.5);
}

static void
test_bad_feed_leaves_its_old_prices (void)
{
  struct
  {
    guint status;
    char *body;
    const char *cause;
  } faults[] = {
    { 503, NULL, "503" },
    { 200, g_strdup ("<html>Sign in to this network</html>"), "none of the feeds" },
    { 200, tps_test_feed_text ("rtx.live.json", "0}]}", ""), "line" },
    { 200, g_strnfill (TPS_FEED_MAX_BYTES + 1, ' '), "larger than" },
    { 200, tps_test_feed_text ("rtx.live.json", "typical_price_end", "price"),
      "typical_price_end" },
    { 200, tps_test_feed_text ("rtx.live.json", "2400.495", "\"2,400\""), "typical_price_end" },
    { 200, tps_test_feed_text ("rtx.live.json", "USD", "EUR"), "currency" },
    { 200, tps_test_feed_text ("rtx.live.json", "2026-12-20", "2062-12-20"), "future" },
    { 200,
      tps_test_feed_text (
          "rtx.live.json",
          "_price_end\": 2400.495, \"week_low\": 2300, \"products_in_stock_end\": 20, \"retailers_in_stock_end\": 6},\n {\"name\": \"RTX PRO 6000 Blackwell Max-Q Workstation Edition\", \"typical_price_end\": 15000",
          "_price_end\": 240049"),
      "ten times" },
    { 200, tps_test_feed_text ("vga.live.json", NULL, NULL), "another feed" },
  };

  json_node_unref (tps_test_cli_json ("refresh"));
  for (guint i = 0; i < G_N_ELEMENTS (faults); i++)
    {
      g_autoptr (TpsRun) run = NULL;

      tps_test_feeds_answer ("rtx.live.json", faults[i].status, faults[i].body);
      run = tps_test_cli ("refresh --format csv");
      g_assert_cmpint (run->status, ==, 1);
      tps_assert_contains (run->err, "rtx.live.json");
      tps_assert_contains (run->err, faults[i].cause);
      tps_assert_contains (run->out, "rates,Exchange rates,updated");
      g_assert_cmpfloat (price_of (RTX_5080), ==, 2400.5);
    }
  tps_test_feeds_answer (NULL, 0, NULL);
}

static void
cancel_at_the_last (const char *what, guint n_done, guint n_all, gpointer cancellable)
{
  if (n_done + 1 == n_all)
    g_cancellable_cancel (cancellable);
}

static void
test_cancelling_stores_nothing (void)
{
  g_autoptr (TpsStore) store = tps_store_new (NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_assert_null (tps_refresh (store, NULL, cancel_at_the_last, cancellable, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_false (tps_store_exists (store));
}

static void
save (const char *name, char *text)
{
  g_free (tps_test_write (name, text));
  g_free (text);
}

static void
test_saved_files (void)
{
  g_autoptr (TpsRun) empty = NULL, first = NULL, older = NULL, cut = NULL;

  save ("notes.txt", g_strdup ("Saved on Monday"));
  empty = tps_test_cli ("refresh --from '%s'", g_get_home_dir ());
  g_assert_cmpint (empty->status, ==, 1);
  tps_assert_contains (empty->err, "no saved feed");

  save ("download", tps_test_feed_text ("rtx.live.json", "{\"site", "\xef\xbb\xbf{\"site"));
  save ("cpu.json", tps_test_feed_text ("rtx.live.json", "rtx.live", "cpu.live"));
  first = tps_test_cli ("refresh --from '%s' --format csv", g_get_home_dir ());
  g_assert_cmpint (first->status, ==, 0);
  tps_assert_contains (first->out, "updated,2026-12-20,2,2,1,");

  save ("download", tps_test_feed_text ("rtx.live.json", "2026-12-20", "2026-12-13"));
  older = tps_test_cli ("refresh --from '%s' --format csv", g_get_home_dir ());
  tps_assert_contains (older->out, ",older,");

  save ("shop.csv", tps_test_feed_text ("gpu-price-observations.csv", "East,900", "East,1,900"));
  cut = tps_test_cli ("refresh --from '%s'", g_get_home_dir ());
  g_assert_cmpint (cut->status, ==, 1);
  tps_assert_contains (cut->err, "shop.csv, line 5");
}

static void
test_real_rentals (void)
{
  g_autofree char *path = tps_test_reference ("feeds/gpurentalprices-latest.json");
  g_autoptr (TpsMarket) known = tps_market_new_from_catalog (NULL, 0, NULL, 0);
  g_autofree char *text = NULL;
  g_autoptr (TpsEdition) edition = NULL;

  if (path == NULL)
    return;
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  edition = tps_feed_read (text, path, tps_test_catalog (), known, NULL);
  g_assert_cmpstr (edition->date, ==, "2026-08-22");
  /* Of 293 rows, 51 are serverless. */
  g_assert_cmpuint (edition->offers->len + edition->n_left_out, ==, 242);
  g_assert_cmpuint (edition->n_left_out, <, 5);
}

int
main (int argc, char **argv)
{
  tps_test_feeds_start ();
  tps_test_init (&argc, &argv);
  g_test_add_func ("/refresh/every-feed", test_every_feed);
  g_test_add_func ("/refresh/bad-feed", test_bad_feed_leaves_its_old_prices);
  g_test_add_func ("/refresh/cancelled", test_cancelling_stores_nothing);
  g_test_add_func ("/refresh/saved-files", test_saved_files);
  g_test_add_func ("/refresh/real-rentals", test_real_rentals);
  return g_test_run ();
}
