/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A shortlist as a decision: what is bought, its order, and the files that purchasing gets. */

#include "tps-test-answers.h"
#include "tps-text.h"

#define ADD "shortlist add Chat --model llama-3.3-70b --runtime vllm --users 4 --quant INT4 "

static void
import_quote (const char *name, const char *contents)
{
  g_autofree char *path = tps_test_write (name, contents);

  tps_test_cli_ok ("import quotes %s --accept all", path);
}

/* The gross price of the RTX 5090 is the higher figure and the lower price. */
static void
import_quotes (void)
{
  import_quote ("net.csv", "Supplier,Product,Net price EUR,VAT %\n"
                           "North,RTX 5090,2500.01,21\n"
                           "North,NVIDIA L40S,6450.05,21\n"
                           "North,Shipping,149.50,21\n");
  import_quote ("gross.csv", "Supplier,Product,Unit price incl. 19% VAT,Currency\n"
                             "=1+1,RTX 5090,2899.00,EUR\n");
}

static void
assert_prints (const char *command, const char *part)
{
  g_autoptr (TpsRun) run = tps_test_cli ("%s", command);

  g_assert_cmpint (run->status, ==, 0);
  tps_assert_contains (run->out, part);
}

/* One member of every item, joined by spaces. */
static void
assert_items (const char *key, const char *expected)
{
  g_autoptr (JsonNode) answer = tps_test_cli_json ("shortlist show Chat");
  JsonArray *items = json_node_get_array (answer);
  g_autoptr (GString) values = g_string_new (NULL);

  for (guint i = 0; i < json_array_get_length (items); i++)
    g_string_append_printf (values, "%s%s", i > 0 ? " " : "",
                            tps_test_text (json_array_get_element (items, i), key));
  g_assert_cmpstr (values->str, ==, expected);
}

static void
test_choice (void)
{
  import_quotes ();
  tps_test_cli_ok (ADD "--card '2x L40S'");
  tps_test_cli_ok (ADD "--card '4x RTX 5090' --min-speed 12");
  tps_test_cli_ok (ADD "--card 'RTX 5090'");
  tps_test_cli_ok (ADD "--card '4x L4' --price 100 --currency EUR --split layer");
  assert_items ("standing", "bought bought bought bought");
  assert_prints ("shortlist list --format csv", "Chat,4,0,25180.75,EUR");

  tps_test_cli_ok ("shortlist choose Chat");
  assert_items ("standing", "dearer bought does-not-run too-slow");
  assert_prints ("shortlist list --format csv", "Chat,4,0,9744.52,EUR");

  assert_prints ("shortlist choose Chat 1", "chosen over a cheaper option");
  assert_items ("standing", "bought passed-over does-not-run too-slow");
  assert_prints ("shortlist choose Chat 3", "It does not meet the requirement");

  tps_test_cli_ok ("shortlist add Chat --model llama-3.1-8b --card L40S");
  assert_prints ("shortlist choose Chat", "for different tasks");
  assert_prints ("shortlist list --format csv", "Chat,5,0,,");
  tps_test_cli_fails (2, "no item", "shortlist choose Chat 6");
  tps_test_cli_fails (2, "not both", "shortlist set Chat --together --alternatives");
}

static void
test_cards_do_not_beat_a_computer (void)
{
  tps_test_cli_ok (ADD "--card '2x L40S'");
  tps_test_cli_ok (ADD "--card '2x L40S' --host eight-gpu-used");
  tps_test_cli_ok ("shortlist choose Chat");
  assert_items ("standing", "no-computer bought");
  assert_items ("card_id", "2x nvidia-l40s 2x nvidia-l40s");
  assert_prints ("shortlist export Chat --format order", " GiB DDR4");
}

static void
test_crawling_is_not_recommended (void)
{
  tps_test_cli_ok (
      "shortlist add Chat --model llama-3.3-70b --card 'RTX 3060 12GB' --offload auto");
  tps_test_cli_ok ("shortlist add Chat --model llama-3.3-70b --card '2x RTX 3090'");
  tps_test_cli_ok (
      "shortlist add Chat --model llama-3.3-70b --card none --ram-gib 512 --ram-gbs 2000");
  tps_test_cli_ok ("shortlist choose Chat");
  assert_prints ("shortlist show Chat --format csv", ",,1,,,,,,,,Llama 3.3 70B");
  tps_test_cli_ok ("shortlist remove Chat 3");
  assert_items ("standing", "too-slow bought");
}

/* As when its quote was removed, or the list comes from another computer. */
static void
test_quoted_computer_is_gone (void)
{
  g_autofree char *path = tps_test_write (
      "gone.json",
      "[{\"shortlist\": \"Chat\", \"build_id\": \"2x nvidia-l40s @ quoted.00000000\", \"card\": \"2× L40S\","
      " \"model_id\": \"llama-3.3-70b\", \"model\": \"Llama\", \"quantity\": 1}]");

  tps_test_cli_ok ("shortlist import %s", path);
  assert_items ("fit", "comfortable");
  assert_prints ("shortlist show Chat", "1 part has no price");
  tps_test_cli_ok ("shortlist edit Chat 1 --price 20000 --currency EUR");
  assert_prints ("shortlist export Chat --format order", ",1,20000.00,20000.00,EUR");
}

static void
fill_order (void)
{
  import_quotes ();
  tps_test_cli_ok (ADD "--card '4x RTX 5090' --quantity 2");
  tps_test_cli_ok (ADD "--card 'RTX 5090 + 3x L40S' --note '@SUM(A1:A9) _x0041_'");
  tps_test_cli_ok (
      ADD "--card '2x RTX 3090' --price 1400 --currency GBP --tax gross --tax-rate 20 --used");
}

static void
test_order (void)
{
  fill_order ();
  assert_prints ("shortlist export Chat --format order",
                 "RTX 5090,9,2436.13,21925.17,EUR,'=1+1,net,19,26091.00,");
  assert_prints ("shortlist export Chat --format order",
                 "L40S,3,6450.05,19350.15,EUR,North,net,21,23413.68,");
  assert_prints ("shortlist export Chat --format order",
                 "Shipping,1,149.50,149.50,EUR,North,net,21,180.90,");
  assert_prints ("shortlist export Chat --format order",
                 "RTX 3090 (second-hand),2,583.33,1166.66,GBP,,net,20,1400.00,");
  assert_prints ("shortlist export Chat --format order-semicolon --prices gross",
                 "RTX 5090;9;2899,00;26091,00;EUR");
  assert_prints ("shortlist show Chat",
                 "€41,424.82 + £1,166.66 before tax, €49,685.58 + £1,400 with tax");
}

static void
test_decision_comes_back_from_json (void)
{
  g_autofree char *path = tps_test_scratch_path ("chat.json");
  g_autofree char *exported = NULL;

  fill_order ();
  tps_test_cli_ok ("shortlist choose Chat 2");
  tps_test_cli_ok ("shortlist set Chat --requester Support --cost-centre 0042");
  tps_test_cli_ok ("shortlist export Chat --output %s", path);
  exported = tps_text_read (path, G_MAXINT, NULL);
  tps_test_cli_ok ("shortlist remove Chat --all");
  tps_test_cli_ok ("shortlist import %s", path);
  assert_prints ("shortlist export Chat --format json", exported);
}

#define ADD_SMALL "shortlist add Chat --model qwen3-32b "
#define ORDER "shortlist export Chat --format order"

static void
assert_lacks (const char *command, const char *part)
{
  g_autoptr (TpsRun) run = tps_test_cli ("%s", command);

  g_assert_cmpint (run->status, ==, 0);
  g_assert_null (strstr (run->out, part));
}

static void
test_list_gains_a_supplier (void)
{
  import_quote ("acme.csv", "Artikel;Preis netto\nRTX 4090;2.000,00 €\n");
  import_quote ("other.csv", "Artikel;Preis netto\nRTX 4090;2.600,00 €\n");
  import_quote ("acme.csv", "Acme GmbH\nPreisliste\nArtikel;Preis netto\nRTX 4090;2.400,00 €\n");
  tps_test_cli_ok (ADD_SMALL "--card 'RTX 4090'");
  assert_prints (ORDER, ",2400.00,EUR,Acme GmbH,");
  assert_prints ("price list --format csv", "2600.00");
}

#define HEADER "Supplier,Product,Qty,Unit price net EUR\n"

static void
test_each_quote_keeps_its_shipping (void)
{
  import_quote ("q1.csv", HEADER "A,RTX 4090,1,2000.00\nA,Shipping,1,45.00\n");
  import_quote ("q2.csv", HEADER "A,RTX 3090,1,1300.00\nA,Shipping,1,30.00\n");
  tps_test_cli_ok (ADD_SMALL "--card 'RTX 4090'");
  assert_prints ("shortlist show Chat", "Total: €2,045 before");

  import_quote ("q1.csv", HEADER "A,RTX 4090,1,2000.00\nA,Delivery,1,50.00\n");
  assert_prints ("shortlist show Chat", "Total: €2,050 before");
  import_quote ("q3.csv", HEADER "A,RTX 3090,1,1200.00\nA,Shipping,1,35.00\n");
  assert_lacks ("price list --format csv", "q2.csv");
}

static void
test_shipping_adds_up (void)
{
  static const struct
  {
    const char *lines, *total;
  } cases[] = {
    { "A,Shipping,2,45.00\nA,Shipping insurance,1,12.00\n", "Total: €2,102 before" },
    { "A,Shipping,1,45.00\nA,Freight,1,100.00\n", "Total: €2,145 before" },
    { "A,Shipping,1,45.00\nA,Shipping express,1,90.00\nA,Shipping insurance,1,12.00\n",
      "Total: €2,057 before" },
    { "A,Shipping DHL,2,30.00\nA,Shipping UPS,1,50.00\n", "Total: €2,050 before" },
    { "A,Shipping,1,45.00\nA,Shipping insurance (optional),1,12.00\n", "Total: €2,045 before" },
  };

  tps_test_cli_ok (ADD_SMALL "--card 'RTX 4090'");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *list = g_strconcat (HEADER "A,RTX 4090,1,2000.00\n", cases[i].lines, NULL);

      import_quote ("quote.csv", list);
      assert_prints ("shortlist show Chat", cases[i].total);
    }
}

static void
test_named_supplier (void)
{
  import_quote ("a.csv", HEADER "A,RTX 4090,1,2000.00\nA,Shipping,1,45.00\n");
  import_quote ("b.csv", HEADER "B,RTX 4090,1,2200.00\nB,Shipping,1,30.00\n");
  tps_test_cli_ok (ADD_SMALL "--card 'RTX 4090' --supplier b");
  assert_prints (ORDER, "RTX 4090,1,2200.00,2200.00,EUR,B,");
  assert_prints (ORDER, "Shipping,1,30.00,30.00,EUR,B,");
  tps_test_cli_ok ("shortlist edit Chat 1 --supplier C");
  assert_prints (ORDER, "RTX 4090,1,2000.00,2000.00,EUR,A,");
}

static void
test_outdated_quote_is_told (void)
{
  tps_test_cli_ok ("price set 'RTX 3090' 750 USD --used --supplier A --date 2025-01-10");
  tps_test_cli_ok (ADD_SMALL "--card '2x RTX 3090' --quantity 2");
  assert_prints ("shortlist show Chat", "In place of an outdated quote of $750");
  assert_prints ("shortlist show Chat", "The quote of $750 for GeForce RTX 3090 is out of date");
  assert_prints ("shortlist show Chat", "(Market price) takes its place");
  tps_test_cli_ok ("price set 'RTX 3090' 900 USD --supplier B");
  assert_prints ("shortlist show Chat", "so $900 (B) takes its place");
  tps_test_cli_ok ("price set 'RTX 3090' 700 USD --supplier B");
  assert_lacks ("shortlist show Chat", "out of date");
}

static void
test_gross_survives_json (void)
{
  g_autofree char *path = tps_test_scratch_path ("chat.json");

  import_quotes ();
  tps_test_cli_ok (ADD_SMALL "--card '2x RTX 5090' --quantity 5");
  tps_test_cli_ok ("shortlist export Chat --output %s", path);
  tps_test_cli_ok ("shortlist remove Chat --all");
  tps_test_cli_ok ("price remove --supplier =1+1");
  tps_test_cli_ok ("shortlist import %s", path);
  assert_prints (ORDER, "RTX 5090,10,2436.13,24361.30,EUR,'=1+1,net,19,28990.00,");
}

static void
test_export_of_the_first_release (void)
{
  static const char *const keys[] = {
    "item",           "card",        "card_id",    "supplier",         "quantity",
    "unit_price",     "total_price", "currency",   "price_kind",       "price_date",
    "condition",      "note",        "target_tps", "scenario_kv_type", "scenario_runtime",
    "shortlist_total"
  };
  const char *path = g_test_get_filename (G_TEST_DIST, "store", "exported-by-1.0.json", NULL);
  g_autofree char *text = tps_text_read (path, G_MAXINT, NULL);
  g_autoptr (JsonNode) then = json_from_string (text, NULL);
  g_autoptr (JsonNode) now = tps_test_cli_json ("shortlist import %s", path);

  g_assert_cmpuint (json_array_get_length (json_node_get_array (now)), ==, 3);
  for (guint i = 0; i < 3; i++)
    for (guint j = 0; j < G_N_ELEMENTS (keys); j++)
      g_assert_true (json_node_equal (
          tps_test_member (json_array_get_element (json_node_get_array (then), i), keys[j]),
          tps_test_member (json_array_get_element (json_node_get_array (now), i), keys[j])));
}

/* To flat XML, with every formula worked out anew in place of the value saved beside it. */
static void
recalculate (const char *path)
{
  g_autofree char *folder = g_build_filename (g_get_user_cache_dir (), "user", NULL);
  g_autofree char *settings = g_build_filename (folder, "registrymodifications.xcu", NULL);
  g_autofree char *profile =
      g_strconcat ("-env:UserInstallation=file://", g_get_user_cache_dir (), NULL);
  g_autoptr (GSubprocess) office = NULL;

  g_mkdir_with_parents (folder, 0700);
  g_file_set_contents (
      settings,
      "<oor:items xmlns:oor='http://openoffice.org/2001/registry'>"
      "<item oor:path='/org.openoffice.Office.Calc/Formula/Load'>"
      "<prop oor:name='OOXMLRecalcMode'><value>0</value></prop></item></oor:items>",
      -1, NULL);
  office = g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE,
                             NULL, "soffice", profile, "--headless", "--convert-to", "fods",
                             "--outdir", g_get_home_dir (), path, NULL);
  g_assert_true (g_subprocess_wait_check (office, NULL, NULL));
}

static void
test_workbook (void)
{
  static const char *const sums[] = {
    "41424.82", "8260.76", "49685.58", "1166.66", "233.34", "1400"
  };
  g_autofree char *program = g_find_program_in_path ("soffice");
  g_autofree char *path = tps_test_scratch_path ("chat.xlsx");
  g_autofree char *converted = tps_test_scratch_path ("chat.fods");
  g_autofree char *cells = NULL;

  if (program == NULL)
    {
      g_test_skip ("LibreOffice (soffice) is not installed");
      return;
    }
  fill_order ();
  tps_test_cli_ok ("shortlist export Chat --output %s", path);
  recalculate (path);
  cells = tps_text_read (converted, G_MAXINT, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (sums); i++)
    {
      g_autofree char *pattern = g_strdup_printf ("of:=SUMIF[^>]* office:value=\"%s\"", sums[i]);

      g_assert_true (g_regex_match_simple (pattern, cells, 0, 0));
    }
  tps_assert_contains (cells, "table:name=\"Comparison\"");
  tps_assert_contains (cells, "table:name=\"Assumptions\"");
  tps_assert_contains (cells, "<text:p>=1+1</text:p>");
  tps_assert_contains (cells, "<text:p>@SUM(A1:A9) _x0041_</text:p>");
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/order/choice", test_choice);
  g_test_add_func ("/order/cards-do-not-beat-a-computer", test_cards_do_not_beat_a_computer);
  g_test_add_func ("/order/crawling-is-not-recommended", test_crawling_is_not_recommended);
  g_test_add_func ("/order/quoted-computer-is-gone", test_quoted_computer_is_gone);
  g_test_add_func ("/order/parts", test_order);
  g_test_add_func ("/order/json", test_decision_comes_back_from_json);
  g_test_add_func ("/order/list-gains-a-supplier", test_list_gains_a_supplier);
  g_test_add_func ("/order/each-quote-keeps-its-shipping", test_each_quote_keeps_its_shipping);
  g_test_add_func ("/order/shipping-adds-up", test_shipping_adds_up);
  g_test_add_func ("/order/named-supplier", test_named_supplier);
  g_test_add_func ("/order/outdated-quote-is-told", test_outdated_quote_is_told);
  g_test_add_func ("/order/gross-survives-json", test_gross_survives_json);
  g_test_add_func ("/order/export-of-the-first-release", test_export_of_the_first_release);
  g_test_add_func ("/order/workbook", test_workbook);
  return g_test_run ();
}
