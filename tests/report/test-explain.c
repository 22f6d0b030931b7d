/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-explanation.h"
#include "tps-match.h"
#include "tps-scenario-text.h"
#include "tps-test.h"

typedef struct
{
  TpsScenario scenario;
  TpsResult result;
} Question;

/* `settings` reads like "context=8k users=2". */
static Question
ask (const char *model, const char *build, const char *settings)
{
  g_auto (GStrv) pairs = g_strsplit (settings, " ", -1);
  TpsResult plain = tps_test_estimate (model, build, NULL);
  Question question = { .scenario = tps_scenario_default () };

  for (guint i = 0; pairs[i] != NULL; i++)
    {
      g_auto (GStrv) pair = g_strsplit (pairs[i], "=", 2);

      g_assert_true (tps_scenario_set (&question.scenario, pair[0], pair[1], NULL));
    }
  question.result = tps_result_of (plain.model, &plain.build, &question.scenario, NULL);
  return question;
}

/* A line for each. */
static char *
list_remedies (const char *model, const char *build, const char *settings)
{
  Question question = ask (model, build, settings);
  g_autoptr (GArray) remedies = tps_find_remedies (tps_model_get_spec (question.result.model),
                                                   &question.result.build, &question.scenario);
  GString *lines = g_string_new (NULL);

  for (guint i = 0; i < remedies->len; i++)
    {
      g_autofree char *title = tps_remedy_dup_title (&g_array_index (remedies, TpsRemedy, i));
      g_autofree char *outcome = tps_remedy_dup_outcome (&g_array_index (remedies, TpsRemedy, i));

      tps_assert_contains (outcome, "tokens/s");
      g_string_append_printf (lines, "%s\n", title);
    }
  return g_string_free (lines, FALSE);
}

static void
test_remedies (void)
{
  g_autofree char *near_miss = list_remedies ("qwen3-30b-a3b-instruct-2507", "RTX 3090",
                                              "quant=Q4_K_M context=64k reserve-gib=1");
  g_autofree char *backend = list_remedies ("qwen3-8b", "RX 7900 XTX", "backend=cuda");
  g_autofree char *host = list_remedies ("gpt-oss-120b", "RTX 3060 12GB", "ram-gib=32");
  g_autofree char *none = list_remedies ("qwen3-8b", "RTX 4090", "");

  g_assert_true (
      g_regex_match_simple ("^Store the cache as q8_0\nShorten the context to 5.k\n"
                            "Use the Q3_K_M quantisation\nKeep the experts of . layers.*\n"
                            "Run it on 2×.GeForce RTX 3090\n$",
                            near_miss, 0, 0));
  g_assert_cmpstr (backend, ==, "Use the Vulkan backend\n");
  tps_assert_contains (host, "Offload to a computer with 64");
  g_assert_cmpstr (none, ==, "");
}

static void
test_reasons (void)
{
  Question dense = ask ("qwen3-32b", "RTX 4090", "");
  Question deep = ask ("llama-3.1-8b", "RTX 4090", "quant=Q4_K_M context=128k depth=120k");
  Question volta = ask ("qwen3-8b", "nvidia-tesla-v100-sxm2-32gb", "runtime=server quant=NVFP4");
  g_autofree char *by_weights = tps_explain_limit (&dense.result.estimate);
  g_autofree char *by_cache = tps_explain_limit (&deep.result.estimate);
  g_autofree char *obstacle = tps_explain_fit (&volta.result, &volta.scenario);
  TpsMemoryPart parts[TPS_N_MEMORY_PARTS];
  guint n_parts = tps_explain_memory (&dense.result.estimate, parts);
  double whole_gib = 0;

  for (guint i = 0; i < n_parts; i++)
    whole_gib += parts[i].gib;
  tps_assert_close (whole_gib, 23.5, 1e-9);
  tps_assert_contains (by_weights, "Memory bandwidth sets the pace");
  tps_assert_contains (by_cache, "The context sets the pace");
  tps_assert_contains (obstacle, "cannot run NVFP4 on the Tesla V100");
}

static void
test_nearest_measurements (void)
{
  Question question = ask ("gpt-oss-120b", "Strix Halo 128 GB", "");
  g_autoptr (GPtrArray) nearest =
      tps_measurements_nearest (tps_test_catalog (), question.result.model, &question.result.build,
                                &question.scenario, &question.result.estimate, 3);
  const TpsMeasurement *first = nearest->pdata[0];

  g_assert_cmpuint (nearest->len, ==, 3);
  g_assert_cmpstr (first->model_id, ==, "gpt-oss-120b");
  g_assert_cmpstr (first->gpu_id, ==, question.result.build.parts[0].card->id);
  g_assert_true (g_str_has_prefix (first->url, "https://"));
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/explain/remedies", test_remedies);
  g_test_add_func ("/explain/reasons", test_reasons);
  g_test_add_func ("/explain/nearest-measurements", test_nearest_measurements);
  return g_test_run ();
}
