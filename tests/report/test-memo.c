/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-memo.h"
#include "tps-test.h"

#define MOST_OPTIONS 120

typedef struct
{
  TpsResult results[MOST_OPTIONS];
  TpsMemoOption options[MOST_OPTIONS];
  TpsMoney total;
  TpsMemo memo;
} Purchase;

static Purchase *
new_purchase (guint n_options)
{
  static const struct
  {
    const char *build;
    const char *supplier;
    gint64 euros;
  } offers[] = {
    { "2x RTX PRO 6000 Blackwell Max-Q", "Example Systems GmbH", 17980 },
    { "4x RTX 5090", "Müller & Söhne <b>", 11596 },
    { "rtx4090", "Example Parts", 1850 },
    { "H200 NVL", NULL, 29900 },
  };
  Purchase *purchase = g_new0 (Purchase, 1);

  purchase->total = tps_money_of (0, "EUR");
  for (guint i = 0; i < n_options; i++)
    {
      TpsMemoOption *option = &purchase->options[i];

      purchase->results[i] = tps_test_estimate ("llama-3.3-70b", offers[i % 4].build, "users", "20",
                                                "runtime", "server", NULL);
      *option = (TpsMemoOption){
        .name = tps_build_get_name (&purchase->results[i].build),
        .model_name = "Llama 3.3 70B",
        .scenario = tps_scenario_default (),
        .result = &purchase->results[i],
        .quantity = 1 + i % 2,
        .unit_price = { tps_money_of (offers[i % 4].euros * TPS_MONEY_SCALE, "EUR"),
                        TPS_PRICE_QUOTED },
        .supplier = offers[i % 4].supplier,
      };
      option->scenario.users = 20;
      option->scenario.runtime = tps_runtime_find ("server");
      purchase->total = tps_money_add (
          purchase->total, tps_money_times (option->unit_price.amount, option->quantity));
    }
  purchase->memo =
      (TpsMemo){ "Chat & search", 15, purchase->options, n_options, &purchase->total, 1 };
  return purchase;
}

/* The text as Poppler reads it, with single spaces; NULL, and the case skipped, without Poppler. */
static char *
read_back (const TpsMemo *memo)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) pdf = tps_memo_to_pdf (memo, &error);
  g_autofree char *path = tps_test_scratch_path ("memo.pdf");
  g_autoptr (GRegex) spaces = g_regex_new ("[\\s\\x{a0}]+", 0, 0, NULL);
  g_autofree char *text = NULL;

  g_assert_no_error (error);
  g_assert_cmpmem (g_bytes_get_data (pdf, NULL), 5, "%PDF-", 5);
  g_file_set_contents (path, g_bytes_get_data (pdf, NULL), (gssize) g_bytes_get_size (pdf), NULL);
  if (!g_spawn_sync (NULL, (char *[]){ "pdftotext", "-raw", path, "-", NULL }, NULL,
                     G_SPAWN_SEARCH_PATH, NULL, NULL, &text, NULL, NULL, NULL))
    {
      g_test_skip ("pdftotext is not installed");
      return NULL;
    }
  return g_regex_replace_literal (spaces, text, -1, 0, " ", 0, NULL);
}

static void
test_one_page (void)
{
  g_autofree Purchase *purchase = new_purchase (4);
  g_autofree char *text = read_back (&purchase->memo);
  const char *const expected[] = {
    "Chat & search",
    "20 users",
    "at least 15 tokens/s",
    "line 2: 4× GeForce RTX 5090",
    "Söhne <b>",
    "2 €11,596 €23,192",
    "Does not fit",
    "€102,822",
    "method: calibrated",
    "Accuracy",
    "Page 1 of 1",
    "With several users or a server runtime",
  };

  for (guint i = 0; text != NULL && i < G_N_ELEMENTS (expected); i++)
    tps_assert_contains (text, expected[i]);
}

static void
test_many_options (void)
{
  g_autofree Purchase *thirty = new_purchase (30);
  g_autofree Purchase *more = new_purchase (MOST_OPTIONS);
  g_autofree char *of_thirty = read_back (&thirty->memo);
  g_autofree char *of_more = read_back (&more->memo);

  if (of_thirty == NULL)
    return;
  tps_assert_contains (of_thirty, "Page 2 of 2");
  tps_assert_contains (of_more, " 120 H200 NVL");
}

static void
test_awkward_options (void)
{
  g_autofree Purchase *purchase = new_purchase (5);
  g_autofree char *endless = g_strnfill (20000, 'W');
  TpsMemoOption *options = purchase->options;

  options[0].name =
      "3× A Card with a Very Long Name That Its Owner Typed In 96 GB + 计算卡 + بطاقة";
  options[0].note = "Two-year warranty,\ndelivery in week 12";
  options[1].supplier = options[1].note = endless;
  options[1].unit_price =
      (TpsPrice){ tps_money_of (7996 * TPS_MONEY_SCALE, "USD"), TPS_PRICE_LAUNCH };
  options[2].result = NULL;
  options[3].unit_price = (TpsPrice){ 0 };
  options[4].scenario.method = TPS_METHOD_BANDWIDTH;

  g_autofree char *text = read_back (&purchase->memo);

  if (text == NULL)
    return;
  tps_assert_contains (text, "Launch price");
  tps_assert_contains (text, "Not in the catalogue");
  tps_assert_contains (text, "Without 1 line that has no price");
  tps_assert_contains (text, "[2] Llama 3.3 70B");
  g_assert_null (strstr (text, "cheapest"));
  g_assert_null (strstr (text, "Page 3"));
}

static void
test_currencies_are_not_ranked (void)
{
  g_autofree Purchase *purchase = new_purchase (2);

  purchase->options[0].unit_price.amount = tps_money_of (TPS_MONEY_SCALE, "GBP");

  g_autofree char *text = read_back (&purchase->memo);

  g_assert_true (text == NULL || strstr (text, "cheapest") == NULL);
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/memo/one-page", test_one_page);
  g_test_add_func ("/memo/many-options", test_many_options);
  g_test_add_func ("/memo/awkward-options", test_awkward_options);
  g_test_add_func ("/memo/currencies-are-not-ranked", test_currencies_are_not_ranked);
  return g_test_run ();
}
