/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-chart-canvas.h"
#include "tps-chart-view.h"
#include "tps-compare-grid.h"
#include "tps-compare-tile.h"
#include "tps-csv.h"
#include "tps-form.h"
#include "tps-pick-row.h"
#include "tps-plan-row.h"
#include "tps-quote-row.h"
#include "tps-shortlist-row.h"
#include "tps-test-answers.h"
#include "tps-window-test.h"

#define HOBBYIST "--model qwen3-30b-a3b-instruct-2507 --quant Q4_K_M --context 64k --reserve-gib 1"
#define COMPANY "--model llama-3.3-70b --runtime server --users 20 --context 8k"

static void
pick_card (const char *name)
{
  g_autofree char *line = g_strconcat (name, "\n", NULL);

  tps_test_type ("Search cards", line);
}

static void
add_to_comparison (const char *name)
{
  tps_test_click ("Add a Card…");
  pick_card (name);
}

static void
act_on (GType type, const char *text, const char *action)
{
  g_assert_true (gtk_widget_activate_action (tps_test_find (type, text), action, NULL));
  tps_test_settle ();
}

static void
enter_price (const char *build_name, const char *amount)
{
  act_on (TPS_TYPE_COMPARE_TILE, build_name, "build.edit-price");
  tps_test_type ("Price of One Card", amount);
  tps_test_click ("Save");
}

static const char *
cell (const TpsCsv *csv, guint row, const char *title)
{
  return tps_csv_cell (&csv->rows[row], tps_csv_find_column (&csv->rows[0], title));
}

static void
look_further_down (const char *name, double pixels)
{
  GtkWidget *tile = tps_test_find (TPS_TYPE_COMPARE_TILE, NULL);
  GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment (
      GTK_SCROLLED_WINDOW (gtk_widget_get_ancestor (tile, GTK_TYPE_SCROLLED_WINDOW)));

  gtk_adjustment_set_value (scroll, pixels);
  tps_test_look (name);
  gtk_adjustment_set_value (scroll, 0);
}

static void
test_hobbyists_job (void)
{
  g_autofree char *path = NULL;
  g_autofree char *depth_chart = NULL;
  g_autoptr (TpsCsv) csv = NULL;
  g_autoptr (JsonNode) estimate = NULL;

  tps_test_start ();
  tps_test_set_scenario ("qwen3-30b-a3b-instruct-2507", "quant", "Q4_K_M", "context", "64k",
                         "reserve-gib", "1", NULL);
  tps_test_click ("Compare");
  tps_test_look ("compare-empty");
  add_to_comparison ("rtx 3090");
  add_to_comparison ("5060 ti 16gb");
  act_on (TPS_TYPE_COMPARE_TILE, "GeForce RTX 5060 Ti 16 GB", "build.more");
  add_to_comparison ("strix halo 128gb");
  act_on (TPS_TYPE_COMPARE_TILE, "GeForce RTX 3090", "build.edit-price");
  tps_test_type ("Price of One Card", "$750");
  tps_test_click ("Second-Hand");
  tps_test_look ("price-form");
  tps_test_click ("Save");
  enter_price ("2× GeForce RTX 5060 Ti 16 GB", "450");

  tps_test_assert_shows (TPS_TYPE_COMPARE_TILE, "GeForce RTX 3090", "short");
  tps_test_assert_shows (TPS_TYPE_COMPARE_TILE, "2× GeForce RTX 5060 Ti 16 GB", "$900");
  tps_test_assert_shows (TPS_TYPE_WINDOW, NULL, "Store the cache as q8_0");
  tps_test_look ("compare-missing");
  tps_test_click ("Apply");
  tps_test_assert_shows (TPS_TYPE_COMPARE_TILE, "GeForce RTX 3090", "Tight");
  tps_test_assert_shows (TPS_TYPE_COMPARE_GRID, NULL, "Best");
  depth_chart = tps_chart_describe (
      tps_chart_view_get_chart (tps_test_find (TPS_TYPE_CHART_VIEW, "depth_chart")));
  tps_assert_contains (depth_chart, "GeForce RTX 3090");
  tps_assert_contains (depth_chart, "2× GeForce RTX 5060 Ti 16 GB");
  tps_assert_contains (depth_chart, "8060S");
  tps_test_look ("compare");
  look_further_down ("compare-grid", 620);
  look_further_down ("compare-end", 5000);

  act_on (TPS_TYPE_COMPARE_TILE, "GeForce RTX 3090", "build.shortlist-add");
  act_on (TPS_TYPE_COMPARE_TILE, "2× GeForce RTX 5060 Ti 16 GB", "build.shortlist-add");
  tps_test_click ("Shortlist");
  tps_test_assert_shows (TPS_TYPE_SHORTLIST_ROW, "2× GeForce RTX 5060 Ti 16 GB", "Costs $150 more");
  path = tps_test_export ("All Details as CSV…", "hobby.csv");
  csv = tps_csv_read (path, 100000, 10, NULL);
  estimate = tps_test_cli_json ("estimate " HOBBYIST " --kv-type q8_0 --card 'rtx 3090'");
  g_assert_cmpuint (csv->n_rows, ==, 3);
  g_assert_cmpstr (cell (csv, 1, "unit_price"), ==, "750.00");
  g_assert_cmpstr (cell (csv, 1, "condition"), ==, "used");
  g_assert_cmpstr (cell (csv, 1, "scenario_kv_type"), ==, "q8_0");
  g_assert_cmpstr (cell (csv, 2, "unit_price"), ==, "900.00");
  g_assert_cmpfloat (g_ascii_strtod (cell (csv, 1, "decode_tps"), NULL), ==,
                     tps_test_number (estimate, "decode_tps"));
  tps_test_stop ();
}

static void
open_quotes (const char *file_name, const char *contents)
{
  g_autofree char *path = tps_test_write (file_name, contents);

  tps_test_action ("win.import-quotes", NULL);
  tps_test_answer_file_dialog (path);
}

static void
open_first_line (void)
{
  g_signal_emit_by_name (
      gtk_widget_get_ancestor (tps_test_find (TPS_TYPE_QUOTE_ROW, NULL), GTK_TYPE_LIST_VIEW),
      "activate", 1);
  tps_test_settle ();
}

static void
import_three_suppliers (void)
{
  open_quotes ("nordlicht.csv", "Angebot 2026-117\r\n\r\nArtikel;Menge;Einzelpreis\r\n"
                                "PNY NVIDIA L40S 48GB GDDR6;4;7.450,00 €\r\n"
                                "NVIDIA A100 80GB;2;14.900,00 €\r\n"
                                "Wasserkühler für RTX 5090;1;219,00 €\r\n");
  tps_test_type ("Supplier", "Nordlicht");
  tps_test_assert_shows (TPS_TYPE_QUOTE_ROW, NULL, "Which card");
  tps_test_look ("quotes");
  open_first_line ();
  tps_test_choose ("Card", "A100 PCIe 80 GB");
  tps_test_look ("quote-line");
  tps_test_click ("Done");
  tps_test_assert_shows (ADW_TYPE_DIALOG, NULL, "2 prices are ready");
  tps_test_click ("Import");

  open_quotes ("rack.csv", "product,price\nRTX PRO 6000 Blackwell Max-Q,8400.00\n");
  tps_test_assert_shows (TPS_TYPE_QUOTE_ROW, NULL, "Which currency");
  g_assert_false (gtk_widget_is_sensitive (tps_test_find (GTK_TYPE_BUTTON, "import_button")));
  tps_test_choose ("Currency", "EUR");
  tps_test_type ("Supplier", "=Rack & Co");
  tps_test_click ("Import");

  gdk_clipboard_set_text (
      gtk_widget_get_clipboard (GTK_WIDGET (tps_test_get_window ())),
      "Fournisseur\tDésignation\tPrix unitaire\nCalcul Sud\tNVIDIA H200 NVL\t29 500,00 €\n");
  tps_test_action ("win.paste-quotes", NULL);
  tps_test_wait_until (tps_test_try_find (TPS_TYPE_QUOTE_ROW, NULL) != NULL);
  tps_test_click ("Import");
}

static void
test_companys_job (void)
{
  g_autoptr (JsonNode) plan = NULL;
  g_autofree char *csv_path = NULL;
  g_autofree char *memo_path = NULL;
  g_autofree char *memo = NULL;
  g_autoptr (TpsCsv) csv = NULL;

  tps_test_start ();
  tps_test_set_scenario ("llama-3.3-70b", "runtime", "server", "users", "20", "context", "8k",
                         NULL);
  tps_test_click ("Shortlist");
  tps_test_look ("shortlist-empty");
  import_three_suppliers ();
  tps_test_action ("win.prices", NULL);
  tps_test_assert_shows (ADW_TYPE_DIALOG, NULL, "Calcul Sud");
  tps_test_look ("prices");
  tps_test_close_dialog ();

  plan = tps_test_cli_json ("plan " COMPANY " --min-speed 15 --currency EUR --quoted-only");
  tps_test_click ("Find the Cheapest Build…");
  tps_test_type ("Speed for Each User", "15\n");
  tps_test_click ("Only My Prices");
  tps_test_assert_shows (TPS_TYPE_PLAN_LIST_ROW, NULL, tps_test_text (plan, "card"));
  tps_test_look ("plan-quotes");
  tps_test_assert_shows (ADW_TYPE_DIALOG, NULL, "L40S");
  tps_test_click ("Add to Shortlist");
  tps_test_close_dialog ();

  act_on (TPS_TYPE_SHORTLIST_ROW, NULL, "item.edit");
  tps_test_type ("Quantity", "2");
  tps_test_type ("Note", "For the <b>support</b> team\n");
  tps_test_assert_shows (TPS_TYPE_SHORTLIST_ROW, NULL, "For the <b>support</b> team");
  tps_test_look ("shortlist");

  csv_path = tps_test_export ("All Details as CSV with Decimal Commas…", "purchase.csv");
  csv = tps_csv_read (csv_path, 100000, 10, NULL);
  g_assert_true (csv->separator == ';');
  g_assert_cmpstr (cell (csv, 1, "card_id"), ==, tps_test_text (plan, "card_id"));
  g_assert_cmpstr (cell (csv, 1, "currency"), ==, "EUR");
  g_assert_cmpstr (cell (csv, 1, "target_tps"), ==, "15");
  g_assert_cmpfloat (g_ascii_strtod (cell (csv, 1, "total_price"), NULL), ==,
                     floor (2 * tps_test_number (plan, "price")));
  memo_path = tps_test_export ("PDF Memo…", "purchase.pdf");
  g_assert_true (g_file_get_contents (memo_path, &memo, NULL, NULL));
  g_assert_true (g_str_has_prefix (memo, "%PDF"));
  tps_test_stop ();
}

static void
test_shortlist_keeping (void)
{
  g_autofree char *path = NULL;

  tps_test_start ();
  tps_test_click ("Shortlist");
  tps_test_action ("shortlist.new", NULL);
  tps_test_click ("Save");
  tps_test_assert_shows (TPS_TYPE_FORM, NULL, "Enter a name");
  tps_test_type ("Name", "Lab_1\n");
  tps_test_action ("win.shortlist-add", "nvidia-geforce-rtx-4090");
  tps_test_assert_shows (TPS_TYPE_SHORTLIST_ROW, NULL, "Market price");
  path = tps_test_export ("JSON…", "lab.json");

  act_on (TPS_TYPE_SHORTLIST_ROW, NULL, "item.remove");
  g_assert_null (tps_test_try_find (TPS_TYPE_SHORTLIST_ROW, NULL));
  tps_test_click ("Undo");
  tps_test_restart ();
  tps_test_assert_shows (TPS_TYPE_SHORTLIST_ROW, NULL, "GeForce RTX 4090");

  tps_test_action ("shortlist.remove", NULL);
  tps_test_action ("shortlist.new", NULL);
  tps_test_type ("Name", "Lab_1\n");
  tps_test_click ("Undo");
  tps_test_find (GTK_TYPE_MENU_BUTTON, "Lab_1 (2)");
  tps_test_action ("shortlist.remove", NULL);
  tps_test_action ("shortlist.remove", NULL);
  g_assert_null (tps_test_try_find (TPS_TYPE_SHORTLIST_ROW, NULL));
  tps_test_drop (path);
  tps_test_assert_shows (TPS_TYPE_SHORTLIST_ROW, NULL, "GeForce RTX 4090");
  tps_test_find (GTK_TYPE_MENU_BUTTON, "Lab_1");
  tps_test_stop ();
}

static void
test_currencies_and_undo (void)
{
  tps_test_start ();
  tps_test_action ("win.compare-add", "nvidia-geforce-rtx-4090");
  tps_test_action ("win.compare-add", "nvidia-geforce-rtx-3090");
  tps_test_action ("win.view", "compare");
  enter_price ("GeForce RTX 3090", "free");
  tps_test_assert_shows (TPS_TYPE_FORM, NULL, "Enter an amount above zero");
  tps_test_type ("Price of One Card", "700 €\n");
  tps_test_assert_shows (TPS_TYPE_COMPARE_TILE, "GeForce RTX 3090", "€700");
  tps_test_assert_shows (TPS_TYPE_WINDOW, NULL, "rate");

  tps_test_action ("win.prices", NULL);
  tps_test_click ("Add an Exchange Rate");
  tps_test_choose ("In", "KRW");
  tps_test_type ("Is Worth", "1,350\n");
  tps_test_assert_shows (ADW_TYPE_DIALOG, NULL, "1 USD = 1350 KRW");
  tps_test_click ("Edit");
  tps_test_choose ("In", "EUR");
  tps_test_type ("Is Worth", "0,9\n");
  g_assert_null (tps_test_try_find (ADW_TYPE_ACTION_ROW, "1 USD = 1350 KRW"));
  tps_test_assert_shows (ADW_TYPE_DIALOG, NULL, "1 USD = 0.9 EUR");
  tps_test_close_dialog ();
  tps_test_assert_shows (TPS_TYPE_WINDOW, NULL,
                         "GeForce RTX 3090 gives the most speed for the money");

  act_on (TPS_TYPE_COMPARE_TILE, "GeForce RTX 3090", "build.edit-price");
  tps_test_click ("Remove");
  tps_test_assert_shows (TPS_TYPE_COMPARE_TILE, "GeForce RTX 3090", "Market price");
  tps_test_click ("Undo");
  tps_test_assert_shows (TPS_TYPE_COMPARE_TILE, "GeForce RTX 3090", "€700");
  tps_test_stop ();
}

static void
test_comparison_settings (void)
{
  tps_test_start ();
  tps_test_set_scenario ("qwen3-14b", NULL);
  tps_test_action ("win.view", "compare");
  add_to_comparison ("rtx 4090");
  add_to_comparison ("rtx 3060 12gb");
  tps_test_assert_shows (TPS_TYPE_COMPARE_TILE, "GeForce RTX 4090", "Q8_0");
  gtk_switch_set_active (tps_test_find (GTK_TYPE_SWITCH, "same_quant_switch"), TRUE);
  tps_test_settle ();
  tps_test_assert_shows (TPS_TYPE_COMPARE_TILE, "GeForce RTX 4090", "Q5_K_M");

  act_on (TPS_TYPE_COMPARE_TILE, "GeForce RTX 3060 12 GB", "build.baseline");
  tps_test_assert_shows (TPS_TYPE_COMPARE_GRID, NULL, "GeForce RTX 3060 12 GB\nBaseline");
  tps_test_action ("compare.tariff", NULL);
  tps_test_type ("amount", "$.12\n");
  tps_test_assert_shows (TPS_TYPE_FORM, NULL, "Enter an amount");
  tps_test_type ("amount", "0.125\n");
  tps_test_assert_shows (TPS_TYPE_WINDOW, NULL, "$0.125");

  act_on (TPS_TYPE_COMPARE_TILE, "GeForce RTX 4090", "build.mix");
  pick_card ("rtx 3090");
  tps_test_find (TPS_TYPE_COMPARE_TILE, "GeForce RTX 4090 + GeForce RTX 3090");
  for (int i = 0; i < 5; i++)
    add_to_comparison ("l40s");
  tps_test_assert_shows (TPS_TYPE_WINDOW, NULL, "Up to 6 builds");
  tps_test_find (TPS_TYPE_COMPARE_TILE, "4× L40S");
  tps_test_look ("compare-six");
  look_further_down ("compare-six-grid", 900);
  tps_test_stop ();
}

static void
test_conflicting_settings_are_named (void)
{
  tps_test_start ();
  tps_test_set_scenario ("llama-3.3-70b", "quant", "Q4_K_M", "runtime", "server", "users", "20",
                         NULL);
  tps_test_assert_shows (TPS_TYPE_WINDOW, NULL, "does not read the Q4_K_M format");
  tps_test_action ("win.compare-add", "nvidia-geforce-rtx-3090");
  tps_test_action ("win.view", "compare");
  tps_test_assert_shows (TPS_TYPE_WINDOW, NULL, "does not read the Q4_K_M format");
  tps_test_action ("win.plan", NULL);
  tps_test_assert_shows (ADW_TYPE_DIALOG, NULL, "does not read the Q4_K_M format");
  tps_test_close_dialog ();

  tps_test_click ("Reset");
  tps_test_set_scenario ("llama-3.3-70b", "runtime", "server", "users", "20", NULL);
  tps_test_click ("Apply");
  tps_test_find (TPS_TYPE_COMPARE_TILE, "8× GeForce RTX 3090");
  tps_test_stop ();
}

static void
test_scatter_opens_a_card (void)
{
  tps_test_start ();
  tps_test_click ("Speed Against Price");
  tps_test_assert_shows (TPS_TYPE_WINDOW, NULL, "no price in USD");
  tps_test_look ("cards-scatter");
  g_signal_emit_by_name (tps_test_find (TPS_TYPE_CHART_CANVAS, NULL), "activated",
                         "nvidia-geforce-rtx-3090");
  tps_test_settle ();
  tps_test_find (ADW_TYPE_NAVIGATION_PAGE, "GeForce RTX 3090");
  tps_test_stop ();
}

static void
test_awkward_quotes (void)
{
  tps_test_start ();
  open_quotes ("offer.xlsx", "PK\3\4 and so on");
  tps_test_assert_shows (ADW_TYPE_ALERT_DIALOG, NULL, "save it as CSV");
  tps_test_close_dialog ();

  open_quotes ("two-prices.csv", "product;price;dealer\nRTX 4090;1.999 €;1.850 €\n");
  tps_test_choose ("Unit Price", "3: dealer");
  tps_test_choose ("Decimal Mark", "Comma: 1.234,50");
  tps_test_assert_shows (TPS_TYPE_QUOTE_ROW, NULL, "€1,850");
  tps_test_click ("Cancel");
  g_assert_false (tps_store_exists (tps_state_get_store (tps_test_get_state ())));
  tps_test_stop ();
}

int
main (int argc, char **argv)
{
  tps_window_test_init (&argc, &argv);
  g_test_add_func ("/buying/hobbyists-job", test_hobbyists_job);
  g_test_add_func ("/buying/companys-job", test_companys_job);
  g_test_add_func ("/buying/shortlist-keeping", test_shortlist_keeping);
  g_test_add_func ("/buying/currencies-and-undo", test_currencies_and_undo);
  g_test_add_func ("/buying/comparison-settings", test_comparison_settings);
  g_test_add_func ("/buying/conflicting-settings-are-named", test_conflicting_settings_are_named);
  g_test_add_func ("/buying/scatter-opens-a-card", test_scatter_opens_a_card);
  g_test_add_func ("/buying/awkward-quotes", test_awkward_quotes);
  return g_test_run ();
}
