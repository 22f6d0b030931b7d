/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a buyer would check of the speeds: no figure may go the wrong way for a silly reason. */

#include "tps-odds.h"
#include "tps-scoring.h"
#include "tps-test.h"

#define M4_MAX "apple-m4-max-40-core-gpu-64gb"
#define DRAFTING_MODEL "qwen3.6-27b"

#define ESTIMATE(...) (tps_test_estimate (__VA_ARGS__, NULL).estimate)
#define TPS(...) (ESTIMATE (__VA_ARGS__).decode_tps)

/* On every card, no format is slower than the one before it. */
static void
assert_ever_faster (const char *model_id, const char *const *quants)
{
  g_autoptr (GPtrArray) cards = tps_catalog_dup_cards (tps_test_catalog ());
  g_autofree double *before = g_new0 (double, cards->len);
  TpsModel *model = tps_catalog_find_model (tps_test_catalog (), model_id);
  TpsScenario scenario = tps_scenario_default ();
  guint n_compared = 0;

  for (; *quants != NULL; quants++)
    {
      g_autoptr (TpsWorkload) workload = NULL;

      scenario.quant = tps_quant_find (*quants);
      workload = tps_workload_new (tps_model_get_spec (model), &scenario);
      for (guint i = 0; i < cards->len; i++)
        {
          TpsBuild build = tps_build_of_card (cards->pdata[i], 1);
          TpsEstimate estimate;

          tps_estimate (workload, &build, &estimate);
          if (estimate.decode_tps < before[i])
            g_test_fail_printf ("%s is slower at %s on %s: %g after %g", model_id, *quants,
                                tps_card_get_id (cards->pdata[i]), estimate.decode_tps, before[i]);
          n_compared += before[i] > 0;
          before[i] = estimate.decode_tps;
        }
    }
  g_assert_cmpuint (n_compared, >, 100);
}

static void
test_fewer_bits_are_not_slower (void)
{
  const char *const ladder[] = {
    "F16", "Q8_0", "Q6_K", "Q5_K_M", "Q4_K_M", "Q3_K_M", "Q2_K", NULL
  };
  const char *const labels[] = { "F16", "Q8_0", "Q4_K_M", NULL };

  assert_ever_faster ("llama-3.1-8b", ladder);
  assert_ever_faster ("qwen3-30b-a3b", ladder);
  /* Its experts are the same under every label. */
  assert_ever_faster ("gpt-oss-20b", labels);
}

static void
test_kind_of_gddr_is_nothing (void)
{
  TpsResult plain =
      tps_test_estimate ("llama-3.1-8b", "nvidia-geforce-gtx-1070", "quant", "Q4_K_M", NULL);
  TpsScenario scenario = tps_scenario_default ();
  g_autoptr (TpsWorkload) workload = NULL;
  const char *const kinds[] = { "GDDR5X", "GDDR6", "GDDR6X", "GDDR7" };

  scenario.quant = tps_quant_find ("Q4_K_M");
  workload = tps_workload_new (tps_model_get_spec (plain.model), &scenario);
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      TpsCardSpec card = *plain.build.parts[0].card;
      TpsBuild build = tps_build_of (&card, 1);
      TpsEstimate estimate;

      card.memory_type = kinds[i];
      tps_card_spec_prepare (&card);
      tps_estimate (workload, &build, &estimate);
      tps_assert_close (estimate.decode_tps, plain.estimate.decode_tps, 1e-9);
    }
}

/* Its first runs were of young kernels, which must not hold the family back. */
static void
test_family_is_not_judged_by_early_runs (void)
{
  g_autoptr (GPtrArray) skipped = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) checks =
      tps_check_measurements (tps_measurements_get (), tps_test_catalog (), skipped);
  double sum = 0, n = 0;

  for (guint i = 0; i < checks->len; i++)
    {
      const TpsCheck *check = &g_array_index (checks, TpsCheck, i);

      if (g_str_equal (check->measurement->model_id, "qwen3-coder-next")
          && g_strcmp0 (check->measurement->date, "2026") > 0)
        {
          sum += log (check->decode_tps / check->measurement->decode_tps);
          n++;
        }
    }
  g_assert_cmpfloat (n, >=, 10);
  g_assert_cmpfloat_with_epsilon (exp (sum / n), 1, 0.1);
}

static void
test_dense_runs_do_not_vouch_for_experts (void)
{
  const char *card = "nvidia-geforce-rtx-3090-ti";

  g_assert_cmpint (ESTIMATE ("llama-3.1-8b", card, "backend", "cuda").basis, ==, TPS_BASIS_CARD);
  g_assert_cmpint (ESTIMATE ("gpt-oss-20b", card, "backend", "cuda").basis, ==,
                   TPS_BASIS_GENERATION);
  g_assert_cmpint (ESTIMATE ("qwen3.6-35b-a3b", "intel-arc-pro-b70").confidence, <,
                   TPS_CONFIDENCE_HIGH);
}

static double
gain (const char *model, const char *key, const char *value)
{
  return TPS (model, "RTX PRO 6000 Blackwell", "quant", "Q4_K_M", key, value, "speculation", "mtp")
         / TPS (model, "RTX PRO 6000 Blackwell", "quant", "Q4_K_M", key, value);
}

static void
test_speculation (void)
{
  TpsEstimate settled = ESTIMATE (DRAFTING_MODEL, "RTX 5090", "speculation", "mtp");
  double alone = gain (DRAFTING_MODEL, "users", "1");

  g_assert_cmpint (settled.speculation.draft_tokens, >=, 2);
  g_assert_cmpfloat_with_epsilon (settled.speculation.acceptance, 0.7, 0.15);
  g_assert_cmpfloat_with_epsilon (alone, 1.9, 0.5);
  g_assert_cmpfloat (gain ("qwen3.6-35b-a3b", "users", "1"), <, alone);
  g_assert_cmpfloat (gain (DRAFTING_MODEL, "users", "32"), <, 0.75 * alone);
  g_assert_cmpfloat (
      TPS (DRAFTING_MODEL, "RTX 5090", "quant", "Q4_K_M", "speculation", "mtp", "acceptance", "0"),
      <, TPS (DRAFTING_MODEL, "RTX 5090", "quant", "Q4_K_M"));
}

static void
test_crowds (void)
{
  const char *card = "RTX PRO 6000 Blackwell";
  TpsEstimate crowded =
      ESTIMATE ("qwen3-8b", card, "quant", "Q8_0", "users", "200", "context", "2k");
  TpsEstimate served = ESTIMATE ("qwen3-8b", card, "runtime", "vllm", "quant", "FP8", "users",
                                 "200", "context", "2k");

  g_assert_cmpfloat (crowded.total_tps, <, served.total_tps);
  g_assert_cmpfloat (crowded.total_tps, <, crowded.prefill_tps);
  g_assert_cmpint (crowded.confidence, ==, TPS_CONFIDENCE_LOW);
  g_assert_cmpfloat (
      TPS ("qwen3.5-4b", card, "users", "200", "context", "2k", "speculation", "mtp"), <,
      1.1 * TPS ("qwen3.5-4b", card, "users", "200", "context", "2k"));
}

/* Weights that are unpacked to 16 bits are multiplied about as fast as those that need not be. */
static void
test_served_prompts (void)
{
  tps_assert_close (
      ESTIMATE ("qwen3-8b", "RTX 3090", "runtime", "vllm", "quant", "INT4").prefill_tps,
      ESTIMATE ("qwen3-8b", "RTX 3090", "runtime", "vllm", "quant", "BF16").prefill_tps, 0.25);
}

static void
test_runtimes_on_a_mac (void)
{
  double llama_cpp = TPS ("qwen3-30b-a3b", M4_MAX, "quant", "Q4_K_M");
  double mlx = TPS ("qwen3-30b-a3b", M4_MAX, "runtime", "mlx", "quant", "MLX4");

  g_assert_cmpfloat (mlx, >, 1.05 * llama_cpp);
  g_assert_cmpfloat (mlx, <, 1.6 * llama_cpp);
  g_assert_cmpfloat (TPS ("qwen3-30b-a3b", M4_MAX, "runtime", "ollama"), <, llama_cpp);
  tps_assert_close (TPS ("qwen3-30b-a3b", M4_MAX, "runtime", "lm-studio", "quant", "MLX4"), mlx,
                    0.25);
}

static void
test_host (void)
{
  double slow = TPS ("llama-3.1-8b", "none", "quant", "Q4_K_M", "ram-gbs", "50");
  double fast = TPS ("llama-3.1-8b", "none", "quant", "Q4_K_M", "ram-gbs", "400");

  /* The file is 4.9 GB. */
  g_assert_cmpfloat (slow, <, 50 / 4.6);
  g_assert_cmpfloat (slow, >, 0.4 * 50 / 4.9);
  g_assert_cmpfloat (fast, >, 2 * slow);
  g_assert_cmpfloat (fast, <, 8 * slow);
  g_assert_true (isnan (ESTIMATE ("llama-3.1-8b", "none").draw_w));
}

static void
test_draw (void)
{
  double dense = ESTIMATE ("qwen3-32b", "RTX 3090", "quant", "Q4_K_M").draw_w;
  double pair = ESTIMATE ("qwen3-32b", "2x RTX 3090", "quant", "Q4_K_M").draw_w;
  double offloaded =
      ESTIMATE ("qwen3-32b", "RTX 3090", "quant", "Q4_K_M", "offload", "ngl=20").draw_w;

  g_assert_cmpfloat (dense, <=, 350);
  g_assert_cmpfloat (dense, >, 280);
  /* They take turns. */
  g_assert_cmpfloat (pair, >, dense);
  g_assert_cmpfloat (pair, <, 1.7 * dense);
  g_assert_cmpfloat (offloaded, <, 0.7 * dense);
}

static double
chance (const char *first, const char *second)
{
  TpsResult a = tps_test_estimate ("llama-3.1-8b", first, "quant", "Q4_K_M", NULL);
  TpsResult b = tps_test_estimate ("llama-3.1-8b", second, "quant", "Q4_K_M", NULL);

  return tps_faster_probability (&a, &b);
}

static void
test_which_is_faster (void)
{
  tps_assert_close (chance ("RTX 3090", "RTX 3090"), 0.5, 1e-9);
  tps_assert_close (chance ("RTX 3090", M4_MAX) + chance (M4_MAX, "RTX 3090"), 1.0, 1e-9);
  g_assert_cmpfloat (chance ("RTX 3090", "2x RTX 5060 Ti 16GB"), >, TPS_WINNING_PROBABILITY);
  g_assert_cmpfloat (chance ("RTX 3090", "RX 7900 XTX"), <, TPS_WINNING_PROBABILITY);
  g_assert_cmpfloat (chance ("RX 7900 XTX", "RTX 3090"), <, TPS_WINNING_PROBABILITY);
  g_assert_true (isnan (chance ("RTX 3090", "nvidia-geforce-gtx-1650")));
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/speed-kinds/fewer-bits-are-not-slower", test_fewer_bits_are_not_slower);
  g_test_add_func ("/speed-kinds/kind-of-gddr-is-nothing", test_kind_of_gddr_is_nothing);
  g_test_add_func ("/speed-kinds/family-is-not-judged-by-early-runs",
                   test_family_is_not_judged_by_early_runs);
  g_test_add_func ("/speed-kinds/dense-runs-do-not-vouch-for-experts",
                   test_dense_runs_do_not_vouch_for_experts);
  g_test_add_func ("/speed-kinds/speculation", test_speculation);
  g_test_add_func ("/speed-kinds/runtimes-on-a-mac", test_runtimes_on_a_mac);
  g_test_add_func ("/speed-kinds/crowds", test_crowds);
  g_test_add_func ("/speed-kinds/served-prompts", test_served_prompts);
  g_test_add_func ("/speed-kinds/host", test_host);
  g_test_add_func ("/speed-kinds/draw", test_draw);
  g_test_add_func ("/speed-kinds/which-is-faster", test_which_is_faster);
  return g_test_run ();
}
