/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-model-filter.h"
#include "tps-test.h"
#include "tps-units.h"

#define ON_RTX_3060 "models --card 'RTX 3060 12GB'"

/* Over the rows of a command's answer, which must have some. */
#define for_each_row(row, root)                                                                    \
  g_assert_cmpuint (count_rows (root), >, 0);                                                      \
  for (guint i_ = 0; i_ < count_rows (root) && ((row) = get_row (root, i_)) != NULL; i_++)

static guint
count_rows (JsonNode *root)
{
  return json_array_get_length (json_node_get_array (root));
}

static JsonObject *
get_row (JsonNode *root, guint position)
{
  return json_array_get_object_element (json_node_get_array (root), position);
}

static const char *
text_of (JsonObject *row, const char *key)
{
  return json_object_get_string_member (row, key);
}

static double
number_of (JsonObject *row, const char *key)
{
  return json_object_get_double_member (row, key);
}

static void
test_every_open_model (void)
{
  g_autoptr (JsonNode) all = tps_test_cli_json (ON_RTX_3060 " --show-unfit");
  g_autoptr (JsonNode) running = tps_test_cli_json (ON_RTX_3060);
  g_autoptr (GPtrArray) models = tps_catalog_dup_models (tps_test_catalog ());
  guint n_open = 0;

  for (guint i = 0; i < models->len; i++)
    n_open += tps_model_has_open_weights (models->pdata[i]);
  g_assert_cmpuint (count_rows (all), ==, n_open);
  for (guint i = 0; i < n_open; i++)
    g_assert_cmpint (json_object_get_null_member (get_row (all, i), "prefill_tps"), ==,
                     i >= count_rows (running));
}

/* The best of what is fast enough, then the rest of the tested, and only then the unknown. */
static void
test_recommended_order (void)
{
  g_autoptr (JsonNode) root = tps_test_cli_json (ON_RTX_3060 " --offload auto --task coding");
  double last_quality = INFINITY;
  guint last_group = 0, n_usable = 0;
  JsonObject *row;

  for_each_row (row, root)
  {
    gboolean is_usable = number_of (row, "decode_tps") >= 10
                         && g_strcmp0 (text_of (row, "past_context_limit"), "yes") != 0;
    guint group = json_object_get_null_member (row, "quality") ? 2 : !is_usable;

    g_assert_cmpuint (group, >=, last_group);
    if (group < 2)
      {
        g_assert_cmpfloat (number_of (row, "quality"), <=,
                           group == last_group ? last_quality : INFINITY);
        g_assert_cmpfloat (number_of (row, "quality"), <=, number_of (row, "quality_coding"));
        last_quality = number_of (row, "quality");
      }
    n_usable += group == 0;
    last_group = group;
  }
  g_assert_cmpuint (n_usable, >, 20);
  g_assert_cmpuint (last_group, ==, 2);
  g_assert_cmpstr (text_of (get_row (root, 0), "published"), >=, "2026");
}

static void
test_coding_finds_the_coders (void)
{
  static const char *const ways[] = { "--task code", "--task Coding", "--search coding" };
  char longer_word[] = "speculative decoding";

  g_assert_null (tps_model_task_take_word (longer_word));
  for (guint i = 0; i < G_N_ELEMENTS (ways); i++)
    {
      g_autoptr (JsonNode) root =
          tps_test_cli_json ("models --card rtx3090 --show-unfit %s", ways[i]);
      JsonObject *row;

      g_assert_cmpstr (text_of (get_row (root, 0), "model_id"), ==, "qwen-3.8-27b");
      for_each_row (row, root)
      {
        if (text_of (row, "published") != NULL)
          g_assert_cmpstr (text_of (row, "published"), >=, "2021");
      }
    }
}

static void
test_upgrade_keeps_the_computer (void)
{
  g_autoptr (JsonNode) root = tps_test_cli_json (
      "models --card 'rtx3090 @ 256GiB' --offload auto --upgrade rtx4090 --search 'qwen3 235b'");
  JsonObject *row;

  for_each_row (row, root) g_assert_cmpstr (text_of (row, "change"), ==, "kept");
}

static void
test_quality_keys (void)
{
  static const char *const keys[] = { "quality_general", "quality_coding", "quality_agents",
                                      "quality_maths" };
  g_autoptr (JsonNode) shown = tps_test_cli_json ("show model qwen3-8b");
  g_autoptr (JsonNode) unknown = tps_test_cli_json ("show model gpt-2-124m");
  g_autoptr (JsonNode) listed = tps_test_cli_json ("list models");
  g_autoptr (JsonNode) swept = tps_test_cli_json (ON_RTX_3060 " --sort quality_maths");
  JsonNode *const lists[] = { listed, swept };
  guint n_found = 0;
  JsonObject *row;

  for (guint k = 0; k < G_N_ELEMENTS (keys); k++)
    {
      g_assert_true (json_object_get_null_member (json_node_get_object (unknown), keys[k]));
      for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
        {
          for_each_row (row, lists[i])
          {
            if (!g_str_equal (text_of (row, lists[i] == listed ? "id" : "model_id"), "qwen3-8b"))
              continue;
            g_assert_cmpfloat (number_of (row, keys[k]), ==,
                               number_of (json_node_get_object (shown), keys[k]));
            n_found++;
          }
        }
    }
  g_assert_cmpuint (n_found, ==, 8);
}

static void
test_one_estimator (void)
{
  g_autoptr (JsonNode) root =
      tps_test_cli_json ("models --card '2x RTX 3090' --context 32k --kv-type q8_0 --limit 30");
  JsonObject *row;

  for_each_row (row, root)
  {
    TpsResult result = tps_test_estimate (text_of (row, "model_id"), "2x RTX 3090", "context",
                                          "32k", "kv-type", "q8_0", NULL);

    g_assert_cmpstr (text_of (row, "quant"), ==, result.estimate.quant_name);
    tps_assert_close (number_of (row, "decode_tps"), result.estimate.decode_tps, 1e-5);
    g_assert_cmpfloat (number_of (row, "max_context"), ==, result.estimate.max_context_tokens);
  }
}

static void
test_filters (void)
{
  g_autoptr (JsonNode) root = tps_test_cli_json (
      ON_RTX_3060
      " --task code --organisation alibaba --min-size 1 --max-size 8 --since 2024-06 --sort parameters:asc");
  double least = 1e9;
  JsonObject *row;

  for_each_row (row, root)
  {
    tps_assert_contains (text_of (row, "organisation"), "Alibaba");
    g_assert_cmpstr (text_of (row, "published"), >=, "2024-06");
    g_assert_cmpfloat (number_of (row, "parameters"), >=, least);
    least = number_of (row, "parameters");
  }
  g_assert_cmpfloat (least, <=, 8e9);
}

static void
test_upgrade (void)
{
  g_autoptr (JsonNode) before = tps_test_cli_json (ON_RTX_3060);
  g_autoptr (JsonNode) after = tps_test_cli_json (ON_RTX_3060 " --upgrade rtx3090");
  g_autoptr (JsonNode) back = tps_test_cli_json ("models --card rtx3090 --upgrade 'RTX 3060 12GB'");
  guint n_gained = 0, n_lost = 0;
  JsonObject *row;

  for_each_row (row, after)
  {
    gboolean is_gained = g_str_equal (text_of (row, "change"), "gained");

    n_gained += is_gained;
    g_assert_cmpint (json_object_get_null_member (row, "speed_up"), ==,
                     is_gained || json_object_get_null_member (row, "decode_tps"));
  }
  for_each_row (row, back) n_lost += g_str_equal (text_of (row, "change"), "lost");
  g_assert_cmpuint (n_gained, >, 0);
  g_assert_cmpuint (n_gained, ==, count_rows (after) - count_rows (before));
  g_assert_cmpuint (n_lost, ==, n_gained);
}

/* The larger card runs a better and slower copy, which must not count against it. */
static void
test_speed_up_is_like_for_like (void)
{
  g_autoptr (JsonNode) root =
      tps_test_cli_json (ON_RTX_3060 " --upgrade rtx3090 --search 'qwen3 14b' --limit 1");
  JsonObject *row = get_row (root, 0);
  const char *id = text_of (row, "model_id"), *quant = text_of (row, "before_quant");

  g_assert_cmpstr (quant, !=, text_of (row, "quant"));
  tps_assert_close (number_of (row, "speed_up"),
                    tps_test_estimate (id, "rtx3090", "quant", quant, NULL).estimate.decode_tps
                        / number_of (row, "before_tps"),
                    1e-4);
}

static void
test_wrong_calls (void)
{
  static const char *const options[] = {
    "--task cooking",       "--since yesterday", "--min-size 9 --max-size 3",
    "--upgrade 'RTX 3091'", "--sort nothing",    "--limit 0"
  };

  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    {
      g_autoptr (TpsRun) run = tps_test_cli (ON_RTX_3060 " %s", options[i]);

      g_assert_cmpint (run->status, ==, 2);
      g_assert_cmpstr (run->out, ==, "");
    }
}

static void
test_longest_context_rounds_down (void)
{
  g_autofree char *large = tps_format_token_limit (99072);
  g_autofree char *small = tps_format_token_limit (768);

  g_assert_cmpstr (large, ==, "96k");
  g_assert_cmpstr (small, ==, "768");
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/models/every-open-model", test_every_open_model);
  g_test_add_func ("/models/recommended-order", test_recommended_order);
  g_test_add_func ("/models/coding", test_coding_finds_the_coders);
  g_test_add_func ("/models/quality-keys", test_quality_keys);
  g_test_add_func ("/models/one-estimator", test_one_estimator);
  g_test_add_func ("/models/filters", test_filters);
  g_test_add_func ("/models/upgrade", test_upgrade);
  g_test_add_func ("/models/upgrade-host", test_upgrade_keeps_the_computer);
  g_test_add_func ("/models/speed-up", test_speed_up_is_like_for_like);
  g_test_add_func ("/models/wrong-calls", test_wrong_calls);
  g_test_add_func ("/models/longest-context", test_longest_context_rounds_down);
  return g_test_run ();
}
