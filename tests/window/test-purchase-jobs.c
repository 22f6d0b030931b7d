/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A company's purchase, and whether to buy at all: from three suppliers' quotes to the order. */

#include "tps-cost-dialog.h"
#include "tps-cost-words.h"
#include "tps-csv.h"
#include "tps-test-answers.h"
#include "tps-window-test.h"

#define NEEDS "--model llama-3.3-70b --users 20 --context 8k --min-speed 15 --currency EUR"

/* What each quote asks for one, with tax. */
static const struct
{
  const char *product;
  const char *supplier;
  double gross;
} quoted[] = {
  { "Max-Q Workstation Edition", "PCShop24", 8799 },
  { "RTX 5090", "PCShop24", 2899 },
  { "R9700", "PCShop24", 1429 },
  { "RTX PRO 5000", "PCShop24", 4999 },
  { "L40S", "Müller Systeme GmbH", 6450 * 1.19 },
  { "H200 NVL", "Müller Systeme GmbH", 27900 * 1.19 },
  { "Barebone", "Müller Systeme GmbH", 8900 * 1.19 },
  { "Versand", "Müller Systeme GmbH", 149 * 1.19 },
  { "RTX 6000 Ada", "Benelux HPC", 7139 },
};

/* FALSE, with the case skipped, without the files. */
static gboolean
start_with_quotes (void)
{
  static const char *const names[] = { "mueller-netto.csv", "pcshop-brutto.csv", "benelux.xlsx" };
  g_autofree char *folder = tps_test_reference ("purchase");

  if (folder == NULL)
    return FALSE;
  tps_test_start ();
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *path = g_build_filename (folder, names[i], NULL);

      tps_test_drop (path);
      tps_test_click ("Import");
    }
  return TRUE;
}

static void
unfold (const char *title)
{
  adw_expander_row_set_expanded (tps_test_find (ADW_TYPE_EXPANDER_ROW, title), TRUE);
  tps_test_settle ();
}

static void
ask_for_advice (void)
{
  tps_test_click ("Advice");
  tps_test_type ("Budget", "");
  tps_test_click ("Choose a Model");
  gtk_editable_set_text (tps_test_find (GTK_TYPE_SEARCH_ENTRY, NULL), "llama 3.3 70b");
  g_signal_emit_by_name (tps_test_find (GTK_TYPE_SEARCH_ENTRY, NULL), "activate");
  tps_test_settle ();
  unfold ("What It Must Do");
  tps_test_choose ("Context", "8k");
  tps_test_type ("Least Speed", "15\n");
  tps_test_type ("Users", "20\n");
  unfold ("What You Would Buy");
  tps_test_click ("Only From Your Quotes");
}

static const char *
cell (const TpsCsv *csv, guint row, const char *title)
{
  return tps_csv_cell (&csv->rows[row], tps_csv_find_column (&csv->rows[0], title));
}

static double
number (const TpsCsv *csv, guint row, const char *title)
{
  return g_ascii_strtod (cell (csv, row, title), NULL);
}

static void
assert_as_quoted (const TpsCsv *order, guint row)
{
  for (guint i = 0; i < G_N_ELEMENTS (quoted); i++)
    if (strstr (cell (order, row, "description"), quoted[i].product) != NULL)
      {
        g_assert_cmpstr (cell (order, row, "supplier"), ==, quoted[i].supplier);
        g_assert_cmpstr (cell (order, row, "tax"), ==, "net");
        g_assert_cmpfloat_with_epsilon (number (order, row, "gross_price"),
                                        number (order, row, "quantity") * quoted[i].gross, 0.006);
        return;
      }
  g_assert_cmpstr (cell (order, row, "description"), ==, "a product of the quotes");
}

/* The advised machine so many times, with its one shipping. Returns the net total. */
static double
assert_order_is (JsonNode *advice, double n_builds)
{
  g_autofree char *name = g_strdup_printf ("order-of-%.0f.csv", n_builds);
  g_autofree char *path = tps_test_export ("Order as CSV…", name);
  g_autoptr (TpsCsv) order = tps_csv_read (path, 100000, 10, NULL);
  double total = 0, n_things = 0;

  g_assert_cmpuint (order->n_rows, ==, 1 + 3);
  for (guint row = 1; row < order->n_rows; row++)
    {
      assert_as_quoted (order, row);
      total += number (order, row, "total_price");
      n_things += number (order, row, "quantity");
    }
  g_assert_cmpfloat (n_things, ==, n_builds * (tps_test_number (advice, "card_count") + 1) + 1);
  g_assert_cmpfloat_with_epsilon (total, n_builds * tps_test_number (advice, "total_price") + 149,
                                  0.001);
  return total;
}

static void
test_a_companys_purchase (void)
{
  g_autoptr (JsonNode) advice = NULL;
  g_autofree char *memo_path = NULL;
  g_autofree char *memo = NULL;
  g_autofree char *total = NULL;

  if (!start_with_quotes ())
    return;
  ask_for_advice ();
  advice = tps_test_cli_json ("advise " NEEDS " --quoted-only");
  g_assert_cmpfloat (tps_test_number (advice, "decode_tps"), >=, 15);
  tps_test_click ("Add to Shortlist");
  tps_test_click ("Show");
  tps_test_look ("shortlist-order");
  total = tps_money_format (
      tps_money_of (llround (assert_order_is (advice, 1) * TPS_MONEY_SCALE), "EUR"));
  tps_test_assert_shows (GTK_TYPE_LABEL, "total_label", total);

  g_free (tps_test_export ("Workbook…", "order.xlsx"));
  memo_path = tps_test_export ("PDF Memo…", "memo.pdf");
  memo = tps_test_read_pdf (memo_path);
  if (memo != NULL)
    {
      tps_assert_contains (memo, total);
      tps_assert_contains (memo, "Quote 2026-311");
      tps_assert_contains (memo, "Benelux HPC");
      tps_assert_contains (memo, "The computer lacks");
    }
  tps_test_stop ();
}

static void
test_buy_rent_or_api (void)
{
  g_autoptr (JsonNode) advice = NULL;
  g_autoptr (JsonNode) ways = NULL;
  g_autoptr (JsonNode) items = NULL;
  g_autofree char *cheapest = NULL;

  if (!start_with_quotes ())
    return;
  ask_for_advice ();
  advice = tps_test_cli_json ("advise " NEEDS " --quoted-only");
  ways = tps_test_cli_json ("cost " NEEDS " --card '%s' --tokens-a-day 50M",
                            tps_test_text (advice, "card_id"));
  cheapest = tps_format_cost (tps_test_number (ways, "monthly_cost"), "EUR");
  g_assert_cmpstr (tps_test_text (ways, "way"), ==, "api");
  tps_test_click ("Buy, Rent or API?");
  tps_test_type ("Million Tokens a Day", "50\n");
  tps_test_assert_shows (GTK_TYPE_LABEL, "headline_label", "An API is cheapest");
  tps_test_assert_shows (GTK_TYPE_LABEL, "headline_label", cheapest);
  tps_test_assert_shows (TPS_TYPE_COST_DIALOG, NULL, "Rent ");
  tps_test_look ("cost-of-advice");

  /* Bought all the same, for a load that falls in two hours and so needs several. */
  tps_test_type ("Busy Hours a Day", "2\n");
  tps_test_click ("Add to Shortlist");
  tps_test_close_dialog ();
  tps_test_click ("Shortlist");
  items = tps_test_cli_json ("shortlist show 'My Shortlist'");
  g_assert_cmpfloat (tps_test_number (items, "quantity"), >, 1);
  assert_order_is (advice, tps_test_number (items, "quantity"));
  tps_test_stop ();
}

int
main (int argc, char **argv)
{
  tps_window_test_init (&argc, &argv);
  g_test_add_func ("/purchase-jobs/a-companys-purchase", test_a_companys_purchase);
  g_test_add_func ("/purchase-jobs/buy-rent-or-api", test_buy_rent_or_api);
  return g_test_run ();
}
