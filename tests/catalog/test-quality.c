/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-downloads.h"
#include "tps-quality.h"
#include "tps-scores.h"
#include "tps-test.h"

static TpsModel *
find_model (const char *id)
{
  TpsModel *model = tps_catalog_find_model (tps_test_catalog (), id);

  g_assert_nonnull (model);
  return model;
}

static double
points_of (const char *id, TpsArea area)
{
  return tps_model_get_quality (find_model (id), area).mean;
}

static double
loss_of (const char *id, const char *quant)
{
  return tps_model_get_quant_loss (find_model (id), quant, tps_quant_find (quant)->nominal_bits);
}

/* Orders that nobody disputes. */
static void
test_known_orders (void)
{
  static const char *const worst_first[] = { "llama-3.2-1b", "llama-3.1-8b", "llama-3.3-70b",
                                             "gpt-oss-120b", "qwen3.6-27b",  "kimi-k3" };

  for (TpsArea area = TPS_AREA_GENERAL; area <= TPS_AREA_MATHS; area++)
    for (guint i = 1; i < G_N_ELEMENTS (worst_first); i++)
      g_assert_cmpfloat (points_of (worst_first[i - 1], area), <, points_of (worst_first[i], area));
  g_assert_cmpfloat (points_of ("qwen3-coder-480b-a35b", TPS_AREA_CODING), >,
                     points_of ("qwen3-coder-480b-a35b", TPS_AREA_MATHS) + 3);
}

static void
test_thin_evidence_is_wide (void)
{
  double well_tested = tps_model_get_quality (find_model ("qwen3-32b"), TPS_AREA_GENERAL).sd;

  g_assert_cmpfloat (tps_model_get_quality (find_model ("qwen3-coder-next"), TPS_AREA_GENERAL).sd,
                     >, 1.8 * well_tested);
  g_assert_cmpfloat (tps_model_get_quality (find_model ("step-3.5-flash"), TPS_AREA_GENERAL).sd, >,
                     1.8 * well_tested);
  g_assert_false (tps_model_is_scored_in (find_model ("step-3.5-flash"), TPS_AREA_CODING));
  g_assert_true (isnan (points_of ("gpt-2-124m", TPS_AREA_GENERAL)));
  g_assert_true (isnan (points_of ("llama-3.3-70b", TPS_AREA_VISION)));
  g_assert_true (isfinite (points_of ("gemma-3-27b", TPS_AREA_VISION)));
}

static void
test_losses (void)
{
  static const char *const best_first[] = { "F16",    "Q8_0", "Q6_K",   "Q5_K_M",
                                            "Q4_K_M", "Q4_0", "Q3_K_M", "Q2_K" };
  TpsModel *model = find_model ("qwen3-32b");
  guint n_quants;
  const TpsQuant *quants = tps_quants (&n_quants);

  g_assert_cmpfloat (loss_of ("qwen3-32b", "F16"), ==, 0);
  for (guint i = 1; i < G_N_ELEMENTS (best_first); i++)
    g_assert_cmpfloat (loss_of ("qwen3-32b", best_first[i - 1]), <,
                       loss_of ("qwen3-32b", best_first[i]));
  for (guint i = 0; i < n_quants; i++)
    g_assert_cmpint (loss_of ("qwen3-32b", quants[i].name) > 0, ==, quants[i].nominal_bits < 16);
  g_assert_cmpfloat (loss_of ("qwen3-4b", "Q4_K_M"), >, loss_of ("qwen3-32b", "Q4_K_M"));
  g_assert_cmpfloat (tps_model_get_quant_loss (model, "Q3_NEW", 3), >,
                     tps_model_get_quant_loss (model, NULL, 4));

  g_assert_cmpfloat (loss_of ("gpt-oss-120b", "MXFP4"), ==, 0);
  g_assert_cmpfloat (loss_of ("deepseek-v3", "FP8"), ==, 0);
  g_assert_cmpfloat (loss_of ("deepseek-v3", "Q4_K_M"), >, 0);

  g_assert_cmpfloat (tps_model_get_cache_loss (model, TPS_KV_F16), ==, 0);
  g_assert_cmpfloat (tps_model_get_cache_loss (model, TPS_KV_Q8_0), <, 0.3);
  g_assert_cmpfloat (tps_model_get_cache_loss (model, TPS_KV_Q4_0), >, 1);
}

static void
test_landmarks (void)
{
  g_assert_cmpstr (tps_find_landmark (TPS_AREA_GENERAL, 49, TPS_LANDMARK_NEAREST).name, ==,
                   "GPT-4o");
  g_assert_cmpfloat (tps_find_landmark (TPS_AREA_GENERAL, 49, TPS_LANDMARK_ABOVE).points, ==, 50);
  g_assert_cmpfloat (tps_find_landmark (TPS_AREA_GENERAL, 49, TPS_LANDMARK_BELOW).points, <, 49);
  g_assert_null (tps_find_landmark (TPS_AREA_GENERAL, 1, TPS_LANDMARK_BELOW).name);
  g_assert_null (tps_find_landmark (TPS_AREA_GENERAL, NAN, TPS_LANDMARK_NEAREST).name);
}

/* A model has a quality exactly if it has scores, and each of those names its source. */
static void
test_scores_and_qualities_agree (void)
{
  g_autoptr (GPtrArray) models = tps_catalog_dup_models (tps_test_catalog ());

  for (guint i = 0; i < models->len; i++)
    {
      g_autoptr (GArray) scores = tps_model_list_scores (models->pdata[i]);

      g_assert_cmpint (scores->len > 0, ==,
                       !isnan (tps_model_get_quality (models->pdata[i], TPS_AREA_GENERAL).mean));
      for (guint j = 0; j < scores->len; j++)
        g_assert_cmpstr (g_array_index (scores, TpsScore, j).source_name, !=,
                         g_array_index (scores, TpsScore, j).record->source);
    }
}

static void
test_downloads (void)
{
  const TpsDownloads *known = tps_model_get_downloads (find_model ("aya-expanse-8b"));

  g_assert_cmpstr (known->ollama_tag, ==, "aya-expanse:8b");
  g_assert_cmpstr (known->ollama_quant, ==, "Q4_K_M");
  g_assert_null (known->mlx_repo);
  g_assert_null (tps_model_get_downloads (find_model ("elmo"))->ollama_tag);
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/quality/known-orders", test_known_orders);
  g_test_add_func ("/quality/thin-evidence", test_thin_evidence_is_wide);
  g_test_add_func ("/quality/losses", test_losses);
  g_test_add_func ("/quality/landmarks", test_landmarks);
  g_test_add_func ("/quality/scores", test_scores_and_qualities_agree);
  g_test_add_func ("/quality/downloads", test_downloads);
  return g_test_run ();
}
