/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Prices, rates and shortlists through the command line, and the files that they become. */

#include "tps-test.h"
#include "tps-text.h"

#define ADD "shortlist add Office --model llama-3.3-70b --users 4 "

static void
run_all (const char *const *commands)
{
  for (; *commands != NULL; commands++)
    {
      g_autoptr (TpsRun) run = tps_test_cli ("%s", *commands);

      g_assert_cmpint (run->status, ==, 0);
    }
}

#define RUN(...) run_all ((const char *const[]){ __VA_ARGS__, NULL })

static void
assert_prints (const char *command, const char *part)
{
  g_autoptr (TpsRun) run = tps_test_cli ("%s", command);

  g_assert_cmpint (run->status, ==, 0);
  tps_assert_contains (run->out, part);
}

/* A price from the book, one of the item's own, a launch price and none at all. */
static void
fill_list (void)
{
  RUN ("price set nvidia-l40s 7450.10 EUR --supplier 'Müller; \"Söhne\", KG' --date 2026-11-30",
       ADD "--card '2x nvidia-l40s' --quantity 3 --min-speed 10 --note =1+1",
       ADD
       "--card '3x RTX 3090' --price 2100.55 --currency GBP --used --supplier @home --kv-type q8_0",
       ADD "--card '4x RTX 2080 Ti' --note 'two\nlines <b>&'", ADD "--card nvidia-h100-nvl-94gb");
}

static void
test_own_price_wins (void)
{
  const char *estimate = "estimate --model qwen3-32b --card '3x RTX 3090' --format csv";

  assert_prints (estimate, ",USD,market,");
  RUN ("price set 'RTX 3090' 2000.10 EUR --supplier A");
  assert_prints (estimate, ",6000.30,EUR,quoted,");
  RUN ("price set 'RTX 3090' 0.10 EUR --supplier B");
  assert_prints (estimate, ",0.30,EUR,quoted,");
  RUN ("price remove --supplier B", "price set 'RTX 3090' 2100 EUR --supplier A");
  assert_prints (estimate, ",6300.00,EUR,quoted,");
}

static void
test_currencies_need_a_rate (void)
{
  const char *estimate =
      "estimate --model qwen3-32b --card 'RTX 2080 Ti + nvidia-l4' --format json";

  RUN ("price set nvidia-l4 2000 ISK");
  assert_prints (estimate, "\"price\": null");
  RUN ("rate set USD ISK 2");
  assert_prints (estimate, "\"price\": 3998");
  RUN ("rate set ISK USD 0.25");
  assert_prints (estimate, "\"price\": 5996");
  RUN ("rate remove USD ISK");
  assert_prints (estimate, "\"price\": null");
}

static void
test_totals (void)
{
  fill_list ();
  assert_prints ("shortlist list --format csv", "Office,4,1,44700.60,EUR");
  assert_prints ("shortlist show office", "Total: €44,700.60 + £2,100.55 + $3,996\n");
  assert_prints ("shortlist show office", "1 part has no price");
  assert_prints ("shortlist show office", "$3,996 at launch");
  RUN ("rate set GBP EUR 2", "rate set EUR USD 2");
  assert_prints ("shortlist show office", "That is €50,899.70 at current exchange rates.");
}

static void
test_editing (void)
{
  RUN (ADD "--card nvidia-l4", ADD "--card nvidia-l4", ADD "--card nvidia-l40s");
  assert_prints ("shortlist edit Office 1 --price 10.5 --currency EUR --format csv",
                 "1,L4,,2,10.50,21.00,EUR");
  assert_prints ("shortlist remove Office 1 --format csv", "\n1,L40S,");
  assert_prints ("shortlist rename Office Lab --format csv", "\nLab,1,");
  assert_prints ("shortlist remove Lab --all --format json", "[]");
}

static void
test_wrong_calls (void)
{
  static const char *const cases[][2] = {
    { "price set nvidia-l4 1,5 EUR", "1,5" },
    { "price set nvidia-l4 15 EUROS", "EUROS" },
    { "price set nvidia-l4 15 EUR --date 2026-02-30", "2026-02-30" },
    { "rate set EUR EUR 2", "different" },
    { "rate set EUR USD 0", "not a rate" },
    { "shortlist show Nowhere", "Nowhere" },
    { "shortlist remove Office", "--all" },
    { "shortlist remove Office 2", "no item" },
    { "shortlist edit Office 1 --quantity 0", "quantity" },
    { "shortlist edit Office 1 --price 5", "--currency" },
    { "shortlist rename Office ' '", "characters" },
    { "shortlist export Office --output office.docx", "docx" },
  };

  RUN (ADD "--card nvidia-l4");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (TpsRun) run = tps_test_cli ("%s", cases[i][0]);

      g_assert_cmpint (run->status, ==, 2);
      tps_assert_contains (run->err, cases[i][1]);
    }
}

static char *
export_to (const char *file_name, const char *format)
{
  char *path = tps_test_scratch_path (file_name);
  g_autoptr (TpsRun) run =
      tps_test_cli ("shortlist export Office --format %s --output %s", format, path);

  g_assert_cmpint (run->status, ==, 0);
  return path;
}

static void
test_json_comes_back_whole (void)
{
  g_autofree char *path = NULL;
  g_autofree char *command = NULL;
  g_autofree char *exported = NULL;

  fill_list ();
  path = export_to ("office.json", "json");
  exported = tps_text_read (path, G_MAXINT, NULL);
  command = g_strconcat ("shortlist import ", path, NULL);
  RUN ("shortlist remove Office --all", command, command);
  assert_prints ("shortlist export Office --format json", exported);

  /* As on another computer, which has none of the prices. */
  RUN ("shortlist remove Office --all", "price remove nvidia-l40s", command);
  assert_prints ("shortlist export Office --format json", exported);

  RUN ("shortlist remove Office 1", command);
  assert_prints ("shortlist list --format csv", "Office (2),4,");
}

static void
test_bad_json (void)
{
  static const char *const cases[][2] = {
    { "[\n{", "line 2" },
    { "{}", "no shortlist item" },
    { "[1]", "not a shortlist" },
    { "[{\"shortlist\": \"A\"}]", "item 1: “card_id” is missing" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = tps_test_write ("bad.json", cases[i][0]);
      g_autoptr (TpsRun) run = tps_test_cli ("shortlist import %s", path);

      g_assert_cmpint (run->status, ==, 1);
      tps_assert_contains (run->err, "bad.json");
      tps_assert_contains (run->err, cases[i][1]);
    }
}

static void
test_one_estimator (void)
{
  TpsResult expected = tps_test_estimate ("llama-3.3-70b", "2x nvidia-l40s", "users", "4", NULL);
  g_autoptr (JsonNode) rows = NULL;

  fill_list ();
  rows = tps_test_cli_json ("shortlist export Office");
  tps_assert_close (
      json_object_get_double_member (json_array_get_object_element (json_node_get_array (rows), 0),
                                     "decode_tps"),
      expected.estimate.decode_tps, 1e-5);
}

/* The cells as LibreOffice typed them, from its own flat XML. */
static char *
open_in_libreoffice (const char *path, const char *filter_options)
{
  g_autofree char *profile =
      g_strconcat ("-env:UserInstallation=file://", g_get_user_cache_dir (), NULL);
  g_autofree char *filter = g_strconcat ("--infilter=CSV:", filter_options, NULL);
  g_autofree char *converted = tps_test_scratch_path ("office.fods");
  g_autoptr (GSubprocess) office =
      g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_SILENCE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL,
                        "soffice", profile, "--headless", filter, "--convert-to", "fods",
                        "--outdir", g_get_home_dir (), path, NULL);

  g_assert_true (g_subprocess_wait_check (office, NULL, NULL));
  return tps_text_read (converted, G_MAXINT, NULL);
}

static void
test_libreoffice (void)
{
  /* The separator, the quote, UTF-8, the first line, and the locale: US English, then German. */
  static const char *const forms[][2] = { { "csv", "44,34,76,1,,1033" },
                                          { "csv-semicolon", "59,34,76,1,,1031" } };
  static const char *const numbers[] = { "3", "14900.2", "44700.6", "2100.55" };
  TpsResult result = tps_test_estimate ("llama-3.3-70b", "2x nvidia-l40s", "users", "4", NULL);
  g_autofree char *program = g_find_program_in_path ("soffice");
  g_autofree char *speed = g_strdup_printf ("office:value=\"%.6g\"", result.estimate.decode_tps);

  if (program == NULL)
    {
      g_test_skip ("LibreOffice (soffice) is not installed");
      return;
    }
  fill_list ();
  for (guint i = 0; i < G_N_ELEMENTS (forms); i++)
    {
      g_autofree char *path = export_to ("office.csv", forms[i][0]);
      g_autofree char *cells = open_in_libreoffice (path, forms[i][1]);

      for (guint j = 0; j < G_N_ELEMENTS (numbers); j++)
        {
          g_autofree char *cell =
              g_strdup_printf ("office:value-type=\"float\" office:value=\"%s\"", numbers[j]);

          tps_assert_contains (cells, cell);
        }
      tps_assert_contains (cells, speed);
      tps_assert_contains (cells, "<text:p>item</text:p>");
      tps_assert_contains (cells, "<text:p>Müller; &quot;Söhne&quot;, KG</text:p>");
      tps_assert_contains (cells, "=1+1</text:p>");
      g_assert_null (strstr (cells, "table:formula"));
    }
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/prices/own-price-wins", test_own_price_wins);
  g_test_add_func ("/prices/currencies-need-a-rate", test_currencies_need_a_rate);
  g_test_add_func ("/shortlist/totals", test_totals);
  g_test_add_func ("/shortlist/editing", test_editing);
  g_test_add_func ("/shortlist/wrong-calls", test_wrong_calls);
  g_test_add_func ("/shortlist/json/whole", test_json_comes_back_whole);
  g_test_add_func ("/shortlist/json/bad", test_bad_json);
  g_test_add_func ("/shortlist/one-estimator", test_one_estimator);
  g_test_add_func ("/shortlist/libreoffice", test_libreoffice);
  return g_test_run ();
}
