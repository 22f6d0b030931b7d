/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-csv.h"
#include "tps-test.h"

#include <glib/gstdio.h>
#include <sys/resource.h>

static void
test_cards_order (void)
{
  g_autoptr (JsonNode) root = tps_test_cli_json ("cards --model 'llama 3.1 8b' --method bandwidth");
  JsonArray *rows = json_node_get_array (root);
  guint n_ties = 0;

  g_assert_cmpuint (json_array_get_length (rows), >, 300);
  for (guint i = 1; i < json_array_get_length (rows); i++)
    {
      JsonObject *before = json_array_get_object_element (rows, i - 1);
      JsonObject *row = json_array_get_object_element (rows, i);
      double lead = json_object_get_double_member (before, "decode_tps")
                    - json_object_get_double_member (row, "decode_tps");
      const char *released = json_object_get_string_member_with_default (row, "released", NULL);

      g_assert_cmpfloat (lead, >=, 0);
      g_assert_cmpstr (json_object_get_string_member (row, "confidence"), ==, "low");
      g_assert_cmpstr (json_object_get_string_member (row, "segment"), !=, "console");
      if (lead == 0 && released != NULL)
        {
          g_assert_cmpint (
              strncmp (json_object_get_string_member (before, "released"), released, 4), >=, 0);
          n_ties++;
        }
    }
  g_assert_cmpuint (n_ties, >, 0);
}

static void
test_cards_filters (void)
{
  g_autoptr (JsonNode) root = tps_test_cli_json (
      "cards --model llama-3.1-8b --vendor amd --segment Desktop --min-memory 16 --max-memory 20 --sort memory_gib:desc --limit 3");
  g_autoptr (JsonNode) all =
      tps_test_cli_json ("cards --model llama-3.1-8b --all-cards --show-unfit");
  JsonArray *rows = json_node_get_array (root);

  g_assert_cmpuint (json_array_get_length (rows), ==, 3);
  g_assert_cmpstr (
      json_object_get_string_member (json_array_get_object_element (rows, 0), "card_id"), ==,
      "amd-radeon-rx-7900-xt");
  g_assert_cmpfloat (
      json_object_get_double_member (json_array_get_object_element (rows, 2), "memory_gib"), ==,
      16);
  g_assert_cmpuint (json_array_get_length (json_node_get_array (all)), ==,
                    g_list_model_get_n_items (tps_catalog_get_cards (tps_test_catalog ())));
}

static void
test_one_estimator (void)
{
  g_autoptr (JsonNode) cards = tps_test_cli_json (
      "cards --model qwen3-32b --context 16k --search 'rtx 3090' --sort card --count 2");
  g_autoptr (JsonNode) estimate =
      tps_test_cli_json ("estimate --model qwen3-32b --context 16384 --card '2× RTX 3090'");

  g_assert_true (
      json_node_equal (json_array_get_element (json_node_get_array (cards), 0), estimate));
}

static void
test_not_fitting_is_an_answer (void)
{
  g_autoptr (JsonNode) root = tps_test_cli_json (
      "estimate --model codefuse-13b --card 'RTX 2060 6GB' --method BANDWIDTH --context 4k");
  JsonObject *estimate = json_node_get_object (root);

  g_assert_cmpstr (json_object_get_string_member (estimate, "fit"), ==, "no");
  g_assert_true (json_object_get_null_member (estimate, "decode_tps"));
  tps_assert_close (json_object_get_double_member (estimate, "needs_gib"), 7.066, 0.001);
  tps_assert_close (json_object_get_double_member (estimate, "shortfall_gib"), 1.666, 0.001);
}

static void
test_context_limit (void)
{
  g_autoptr (JsonNode) by_default =
      tps_test_cli_json ("estimate --model llama-2-7b --card rtx4090");
  g_autoptr (TpsRun) past =
      tps_test_cli ("estimate --model llama-2-7b --card rtx4090 --context 8k --format json");

  g_assert_cmpint (json_object_get_int_member (json_node_get_object (by_default), "context"), ==,
                   4096);
  g_assert_cmpint (past->status, ==, 0);
  tps_assert_contains (past->out, "\"past_context_limit\": \"yes\"");
  tps_assert_contains (past->err, "4096");
}

static void
test_lists (void)
{
  g_autoptr (TpsRun) cards = tps_test_cli ("list cards --format csv");
  g_autoptr (TpsCsv) csv = tps_csv_parse (cards->out, "list", G_MAXUINT, NULL);
  g_autoptr (JsonNode) models = tps_test_cli_json ("list models");

  g_assert_cmpuint (csv->n_rows - 1, >=, 1375);
  g_assert_cmpuint (json_array_get_length (json_node_get_array (models)), >=, 1643);
}

static void
test_wrong_calls (void)
{
  static const char *const calls[][2] = {
    { "", "Usage" },
    { "frobnicate", "no command" },
    { "list", "list cards" },
    { "cards", "--model" },
    { "cards --model llama 3.1 8b", "quotation marks" },
    { "cards --model llama-2-7b --colour", "--colour" },
    { "cards --model llama-2-7b --context", "--context" },
    { "cards --model llama-2-7b --context lots", "“lots”" },
    { "cards --model llama-2-7b --context 0", "“0”" },
    { "cards --model llama-2-7b --context -5", "“-5”" },
    { "cards --model llama-2-7b --context nan", "“nan”" },
    { "cards --model llama-2-7b --context 1e30", "“1e30”" },
    { "cards --model llama-2-7b --min-quant Q9", "Q4_K_M" },
    { "cards --model llama-2-7b --method bandwidth --quant F16", "bandwidth rule" },
    { "cards --model llama-2-7b --format xml", "“xml”" },
    { "cards --model llama-2-7b --vendor 3dfx", "NVIDIA" },
    { "cards --model llama-2-7b --sort colour", "decode_tps" },
    { "cards --model llama-2-7b --limit 1.5", "whole number" },
    { "cards --model llama-2-7b --min-memory 24 --max-memory 8", "max-memory" },
    { "cards --model 'lama 3.1 8b'", "llama-3.1-8b" },
    { "estimate --model llama-2-7b", "--card" },
    { "estimate --model llama-2-7b --card 'RTX 4095'", "unknown" },
    { "estimate --model llama-2-7b --card 'RTX 3060'", "nvidia-geforce-rtx-3060-8gb" },
    { "estimate --model llama-2-7b --card '0x RTX 3090'", "1 to 64" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (calls); i++)
    {
      g_autoptr (TpsRun) run = tps_test_cli ("%s", calls[i][0]);

      g_assert_cmpint (run->status, ==, 2);
      g_assert_cmpstr (run->out, ==, "");
      tps_assert_contains (run->err, calls[i][1]);
    }
}

static void
test_help (void)
{
  g_autoptr (TpsRun) all = tps_test_cli ("--help");
  g_autoptr (TpsRun) cards = tps_test_cli ("cards --help");

  g_assert_cmpint (all->status, ==, 0);
  tps_assert_contains (all->out, "list models");
  g_assert_cmpint (cards->status, ==, 0);
  tps_assert_contains (cards->out, "--min-quant");
  tps_assert_contains (cards->out, "tpscalc-cli cards --model");
}

static void
test_failed_export_keeps_the_old_file (void)
{
  g_autofree char *path = tps_test_write ("cards.csv", "old");
  g_autofree char *contents = NULL;
  g_autoptr (TpsRun) run = NULL;
  g_autoptr (GDir) folder = NULL;
  struct rlimit usual, small;

  getrlimit (RLIMIT_FSIZE, &usual);
  small = (struct rlimit){ 16384, usual.rlim_max };
  setrlimit (RLIMIT_FSIZE, &small);
  run = tps_test_cli ("cards --model llama-2-7b --format csv --output '%s'", path);
  setrlimit (RLIMIT_FSIZE, &usual);

  g_assert_cmpint (run->status, ==, 1);
  tps_assert_contains (run->err, "cards.csv: File too large");
  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
  g_assert_cmpstr (contents, ==, "old");
  folder = g_dir_open (g_get_home_dir (), 0, NULL);
  g_assert_cmpstr (g_dir_read_name (folder), ==, "cards.csv");
  g_assert_null (g_dir_read_name (folder));
}

/* Each line has a command, and the header of its CSV in the first release. */
static void
test_released_columns_keep_their_places (void)
{
  g_autofree char *text = NULL;
  g_auto (GStrv) lines = NULL;

  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "cli", "released-columns.tsv", NULL), &text, NULL, NULL));
  lines = g_strsplit (g_strchomp (text), "\n", -1);
  g_assert_cmpuint (g_strv_length (lines), >, 10);
  for (char **line = lines; *line != NULL; line++)
    {
      g_auto (GStrv) cells = g_strsplit (*line, "\t", 2);
      g_autoptr (TpsRun) run = tps_test_cli ("%s --format csv", cells[0]);
      const char *header =
          run->out + (g_str_has_prefix (run->out, "\ufeff") ? strlen ("\ufeff") : 0);
      g_autofree char *start = g_strndup (header, strlen (cells[1]));

      g_assert_cmpstr (start, ==, cells[1]);
    }
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/cli/cards-order", test_cards_order);
  g_test_add_func ("/cli/cards-filters", test_cards_filters);
  g_test_add_func ("/cli/one-estimator", test_one_estimator);
  g_test_add_func ("/cli/not-fitting-is-an-answer", test_not_fitting_is_an_answer);
  g_test_add_func ("/cli/context-limit", test_context_limit);
  g_test_add_func ("/cli/lists", test_lists);
  g_test_add_func ("/cli/wrong-calls", test_wrong_calls);
  g_test_add_func ("/cli/help", test_help);
  g_test_add_func ("/cli/failed-export", test_failed_export_keeps_the_old_file);
  g_test_add_func ("/cli/released-columns-keep-their-places",
                   test_released_columns_keep_their_places);
  return g_test_run ();
}
