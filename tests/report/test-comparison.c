/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-comparison-charts.h"
#include "tps-comparison-rows.h"
#include "tps-comparison-verdict.h"
#include "tps-match.h"
#include "tps-plot.h"
#include "tps-power.h"
#include "tps-scenario-text.h"
#include "tps-scenario-words.h"
#include "tps-test.h"
#include "tps-units.h"

#define HOBBY_MODEL "qwen3-30b-a3b-instruct-2507"

static TpsBuild
build_of (const char *text)
{
  return tps_test_estimate ("llama-3.1-8b", text, NULL).build;
}

/* `builds` has ';' between them. */
static TpsComparisonRequest
request_for (const char *model, const char *builds)
{
  TpsComparisonRequest request = {
    .model = tps_match_model (tps_test_catalog (), model, NULL, NULL),
    .scenario = tps_scenario_default (),
  };
  g_auto (GStrv) names = g_strsplit (builds, ";", -1);

  for (char **name = names; *name != NULL; name++)
    request.builds[request.n_builds++] = build_of (*name);
  return request;
}

static const TpsComparisonCell *
cells_of (GArray *rows, const char *key)
{
  for (guint i = 0; i < rows->len; i++)
    if (g_str_equal (g_array_index (rows, TpsComparisonRow, i).key, key))
      return g_array_index (rows, TpsComparisonRow, i).cells;
  g_assert_not_reached ();
}

static TpsOffer
quote_for (const char *card, gint64 amount, const char *currency)
{
  TpsBuild build = build_of (card);

  return (TpsOffer){ .thing_id = tps_build_get_id (&build),
                     .name = card,
                     .amount = tps_money_of (amount * TPS_MONEY_SCALE, currency) };
}

static void
test_power (void)
{
  TpsBuild one = build_of ("rtx4090"), mixed = build_of ("2x RTX 3060 Ti + GTX 1080 Ti");
  TpsBuild pair = build_of ("2x RTX 5060 Ti 16GB"), mac = build_of ("M3 Ultra 80-core 512GB");
  TpsResult result = tps_test_estimate ("llama-3.1-8b", "rtx4090", "users", "4", NULL);
  TpsBuild unrated = build_of ("GH200 96 GB");

  g_assert_cmpfloat (tps_build_supply_w (&one), ==, 850);
  g_assert_cmpfloat (tps_build_power_w (&pair), ==, 360);
  g_assert_cmpfloat (tps_build_supply_w (&pair), ==, 700);
  g_assert_cmpfloat (tps_build_slots (&pair), ==, 4);
  g_assert_cmpstr (tps_build_get_connectors (&pair), ==, "2x 8-pin");
  g_assert_cmpstr (tps_build_get_connectors (&mixed), ==, "2x 12-pin + 1x 6-pin + 1x 8-pin");
  g_assert_true (tps_build_is_whole_computer (&mac) && isnan (tps_build_supply_w (&mac)));
  g_assert_true (isnan (tps_build_power_w (&unrated)) && isnan (tps_build_slots (&mac)));

  /* The draw for as many hours as a million tokens take, shared by the four users. */
  tps_assert_close (tps_result_kwh_per_million_tokens (&result),
                    result.estimate.draw_w / 1000 * 1e6 / (4 * result.estimate.decode_tps) / 3600,
                    0.001);
}

static void
test_verdicts (void)
{
  TpsComparisonRequest request = request_for ("llama-3.1-8b", "RTX 3060 12GB;rtx5090");
  TpsComparison apart = tps_compare (&request, NULL);
  g_autoptr (GArray) rows = tps_comparison_list_rows (&apart);
  g_autofree char *headline = tps_comparison_dup_headline (&apart);

  g_assert_cmpstr (headline, ==, "GeForce RTX 5090 is faster");
  g_assert_cmpint (cells_of (rows, "decode_tps")[1].verdict, ==, TPS_VERDICT_BEST);
  g_assert_cmpint (cells_of (rows, "decode_tps")[0].verdict, ==, TPS_VERDICT_NONE);
  g_assert_cmpint (cells_of (rows, "power_w")[0].verdict, ==, TPS_VERDICT_BEST);
  g_assert_cmpint (cells_of (rows, "quant")[0].verdict, ==, TPS_VERDICT_NONE);
  g_assert_cmpstr (cells_of (rows, "memory_gib")[1].difference, ==, "2.7×");
  g_assert_null (cells_of (rows, "memory_gib")[0].difference);

  request = request_for ("llama-3.1-8b", "rtx3090;RX 7900 XTX;RTX 3060 12GB");
  request.baseline = 1;

  TpsComparison close = tps_compare (&request, NULL);
  g_autoptr (GArray) close_rows = tps_comparison_list_rows (&close);
  const TpsComparisonCell *speeds = cells_of (close_rows, "decode_tps");
  g_autofree char *summary = tps_comparison_dup_headline (&close);

  g_assert_cmpint (speeds[0].verdict, ==, TPS_VERDICT_CLOSE);
  g_assert_cmpint (speeds[1].verdict, ==, TPS_VERDICT_CLOSE);
  g_assert_cmpint (speeds[2].verdict, ==, TPS_VERDICT_NONE);
  g_assert_true (g_str_has_prefix (speeds[0].difference, "≈ "));
  g_assert_true (g_str_has_prefix (speeds[2].difference, "−"));
  g_assert_cmpstr (cells_of (close_rows, "memory_gib")[2].difference, ==, "−50 %");
  g_assert_true (strstr (summary, "too close to call") != NULL
                 || strstr (summary, "probably") != NULL);
}

static void
test_what_does_not_run_wins_nothing (void)
{
  TpsComparisonRequest request = request_for ("qwen3-32b", "RTX 4060;rtx3090;rtx5090");
  TpsComparison comparison = tps_compare (&request, NULL);
  g_autoptr (GArray) rows = tps_comparison_list_rows (&comparison);

  for (guint i = 0; i < rows->len; i++)
    g_assert_cmpint (g_array_index (rows, TpsComparisonRow, i).cells[0].verdict, ==,
                     TPS_VERDICT_NONE);
  g_assert_null (cells_of (rows, "tps_per_1000")[0].text);
  g_assert_cmpint (cells_of (rows, "price")[1].verdict, ==, TPS_VERDICT_NONE);
}

static void
test_same_quant (void)
{
  TpsComparisonRequest request =
      request_for ("qwen3-32b", "rtx5090;rtx3090;RTX 4060;A100 PCIe 80GB");
  TpsComparison apart = tps_compare (&request, NULL);

  request.same_quant = TRUE;

  TpsComparison held = tps_compare (&request, NULL);

  g_assert_true (tps_comparison_mixes_quants (&apart));
  g_assert_false (tps_comparison_mixes_quants (&held));
  g_assert_cmpstr (held.scenario.quant->name, ==, apart.results[1].estimate.quant_name);
  g_assert_cmpfloat (held.results[0].estimate.decode_tps, >, apart.results[0].estimate.decode_tps);
  g_assert_true (tps_estimate_runs (&held.results[1].estimate));
}

static void
test_currencies (void)
{
  TpsOffer quotes[] = { quote_for ("rtx3090", 700, "EUR") };
  TpsRate rate = { "EUR", "USD", 20000000000 };
  g_autoptr (TpsPriceBook) no_rate = tps_price_book_new (quotes, 1, NULL, 0);
  g_autoptr (TpsPriceBook) with_rate = tps_price_book_new (quotes, 1, &rate, 1);
  TpsComparisonRequest request = request_for ("llama-3.1-8b", "rtx3090;rtx4090;rtx5090");
  TpsComparison unranked = tps_compare (&request, no_rate),
                ranked = tps_compare (&request, with_rate);
  g_autoptr (GArray) unranked_rows = tps_comparison_list_rows (&unranked);
  g_autoptr (GArray) ranked_rows = tps_comparison_list_rows (&ranked);

  g_assert_true (tps_comparison_lacks_rate (&unranked));
  for (guint i = 0; i < 3; i++)
    {
      g_assert_cmpint (cells_of (unranked_rows, "price")[i].verdict, ==, TPS_VERDICT_NONE);
      g_assert_null (cells_of (unranked_rows, "price")[i].difference);
    }
  g_assert_cmpint (cells_of (ranked_rows, "price")[0].verdict, ==, TPS_VERDICT_BEST);
  g_assert_cmpstr (cells_of (ranked_rows, "price")[1].difference, ==, "+14 %");
  g_assert_cmpstr (ranked.tariff.currency, ==, "EUR");

  /* Dollar prices alone are ranked in dollars, though the user's own are in euros. */
  request = request_for ("llama-3.1-8b", "rtx4090;rtx5090");
  unranked = tps_compare (&request, no_rate);
  g_assert_cmpstr (unranked.currency, ==, "USD");
  g_assert_false (tps_comparison_lacks_rate (&unranked));
}

static void
test_depth_ends_where_memory_does (void)
{
  TpsComparisonRequest request =
      request_for (HOBBY_MODEL, "rtx3090;2x RTX 5060 Ti 16GB;Ryzen AI Max+ 395 128GB");

  request.scenario.quant = tps_quant_find ("Q4_K_M");
  request.scenario.context_tokens = 65536;
  request.scenario.reserve_gib = 1;

  TpsComparison comparison = tps_compare (&request, NULL);
  g_autoptr (TpsChart) chart = tps_comparison_chart_new (&comparison, TPS_COMPARISON_CHART_DEPTH);
  g_autofree char *text = tps_chart_describe (chart);
  g_auto (GStrv) lines = g_strsplit (text, "\n", -1);
  g_autofree char *reach = tps_format_tokens (comparison.results[0].estimate.max_context_tokens);
  g_autofree char *ending = g_strdup_printf ("at %s (Out of memory)", reach);
  g_autofree char *speed = tps_format_speed (comparison.results[1].estimate.decode_tps);
  g_autofree char *in_table = g_strdup_printf ("2× GeForce RTX 5060 Ti 16 GB: %s\n", speed);
  TpsChartStyle style = tps_chart_style_default (FALSE);
  g_autoptr (TpsPlot) plot = tps_plot_new (chart, &style, 600, 0);
  g_autofree char *at_32k = tps_plot_describe_spot (plot, 4);

  g_assert_cmpuint (g_strv_length (lines), ==, 3);
  g_assert_true (g_str_has_suffix (lines[0], ending));
  tps_assert_contains (lines[1], "(Out of memory)");
  g_assert_null (strstr (lines[2], "Out of memory"));
  tps_assert_contains (at_32k, "32k");
  tps_assert_contains (at_32k, in_table);
}

static void
test_every_chart_under_any_setting (void)
{
  const char *const settings[][2] = {
    { "method", "bandwidth" }, { "users", "4096" },     { "context", "1" },   { "context", "16M" },
    { "offload", "auto" },     { "runtime", "server" }, { "kv-type", "fp8" }, { "depth", "0" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
    {
      TpsComparisonRequest request = request_for (
          "qwen3-32b", "RTX 4060;rtx3090 + RX 7900 XTX;M3 Ultra 80-core 512GB;GH200 96 GB");

      g_assert_true (tps_scenario_set (&request.scenario, settings[i][0], settings[i][1], NULL));
      request.same_quant = i % 2;

      TpsComparison comparison = tps_compare (&request, NULL);
      g_autoptr (TpsSheet) table = tps_comparison_to_table (&comparison);
      g_autoptr (GString) text = tps_sheet_write (table, TPS_SHEET_TABLE);

      for (guint which = 0; which < TPS_N_COMPARISON_CHARTS; which++)
        {
          g_autoptr (TpsChart) chart = tps_comparison_chart_new (&comparison, which);
          g_autofree char *words = tps_chart_describe (chart);

          g_string_append (text, words);
        }
      g_assert_false (g_regex_match_simple ("\\b(nan|inf|null)\\b", text->str, 0, 0));
    }
}

static void
test_scenario_in_words (void)
{
  TpsScenario scenario = tps_scenario_default ();

  scenario.users = 20;
  scenario.runtime = tps_runtime_find ("server");
  scenario.split = TPS_SPLIT_LAYER;
  scenario.reserve_gib = 0;

  g_autofree char *words = tps_scenario_describe (NULL, &scenario);

  g_assert_cmpstr (
      words, ==,
      "8k context · Q3_K_M or better · 20 users · f16 cache · server runtime · split by layer");
}

static void
test_command (void)
{
  g_autofree char *path = tps_test_scratch_path ("depth.SVG");
  g_autoptr (JsonNode) rows = tps_test_cli_json (
      "compare --model qwen3-32b --card 'RTX 4060' --card '2x RTX 3090' --card rtx5090 "
      "--baseline 3 --tariff 0.4 --currency eur --chart depth=%s",
      path);
  g_autoptr (JsonNode) alone =
      tps_test_cli_json ("estimate --model qwen3-32b --card '2x RTX 3090'");
  JsonObject *unfit = json_array_get_object_element (json_node_get_array (rows), 0);
  JsonObject *pair = json_array_get_object_element (json_node_get_array (rows), 1);
  g_autoptr (GList) keys = json_object_get_members (json_node_get_object (alone));

  for (GList *key = keys; key != NULL; key = key->next)
    g_assert_true (
        json_node_equal (json_object_get_member (pair, key->data),
                         json_object_get_member (json_node_get_object (alone), key->data)));
  tps_assert_close (json_object_get_double_member (pair, "cost_per_million_tokens"),
                    0.4 * json_object_get_double_member (pair, "kwh_per_million_tokens"), 0.001);
  g_assert_cmpstr (json_object_get_string_member (pair, "tariff_currency"), ==, "EUR");
  g_assert_cmpfloat (json_object_get_double_member (pair, "speed_vs_baseline"), <, 1);
  g_assert_true (json_object_get_null_member (unfit, "tps_per_1000"));
  g_assert_true (g_file_test (path, G_FILE_TEST_EXISTS));
}

static void
test_wrong_calls (void)
{
  const char *const calls[] = {
    "",
    "--card rtx4090 --card nonesuch",
    "--card rtx4090 --card rtx3090 --baseline 3",
    "--card rtx4090 --tariff cheap",
    "--card rtx4090 --currency moon",
    "--card rtx4090 --chart depth=speed.jpg",
    "--card l4 --card l4 --card l4 --card l4 --card l4 --card l4 --card l4",
  };

  for (guint i = 0; i < G_N_ELEMENTS (calls); i++)
    {
      g_autoptr (TpsRun) run = tps_test_cli ("compare --model qwen3-32b %s", calls[i]);

      g_assert_cmpint (run->status, ==, 2);
      g_assert_cmpstr (run->out, ==, "");
    }
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/comparison/power", test_power);
  g_test_add_func ("/comparison/verdicts", test_verdicts);
  g_test_add_func ("/comparison/what-does-not-run-wins-nothing",
                   test_what_does_not_run_wins_nothing);
  g_test_add_func ("/comparison/same-quant", test_same_quant);
  g_test_add_func ("/comparison/currencies", test_currencies);
  g_test_add_func ("/comparison/depth-ends-where-memory-does", test_depth_ends_where_memory_does);
  g_test_add_func ("/comparison/every-chart-under-any-setting", test_every_chart_under_any_setting);
  g_test_add_func ("/comparison/scenario-in-words", test_scenario_in_words);
  g_test_add_func ("/comparison/command", test_command);
  g_test_add_func ("/comparison/wrong-calls", test_wrong_calls);
  return g_test_run ();
}
