/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "table.h"
#include "tps-accuracy.h"
#include "tps-scoring.h"

#define STRIX_HALO "Strix Halo 128 GB"

static GArray *
check_shipped (void)
{
  g_autoptr (GPtrArray) skipped = g_ptr_array_new_with_free_func (g_free);

  return tps_check_measurements (tps_measurements_get (), tps_test_catalog (), skipped);
}

/* Fails when the physics or the measurements change and build-aux/fit/fit.py is not run again. */
static void
test_engine_matches_the_fit (void)
{
  g_autoptr (TpsCsv) csv =
      table_read (g_test_get_filename (G_TEST_DIST, "engine", "fitted-predictions.csv", NULL));
  const GArray *measurements = tps_measurements_get ();

  g_assert_cmpuint (csv->n_rows, >, measurements->len);
  for (guint row = 1; row < csv->n_rows; row++)
    {
      guint index = (guint) table_number (csv, row, "row");
      gboolean prefill = table_is (csv, row, "phase", "prefill");
      g_autoptr (TpsWorkload) workload = NULL;
      TpsEstimate estimate;
      TpsTrial trial;

      g_assert_cmpuint (index, <, measurements->len);
      g_assert_true (tps_measurement_pose (&g_array_index (measurements, TpsMeasurement, index),
                                           tps_test_catalog (), &trial, NULL));
      workload = tps_workload_new (&trial.model, prefill ? &trial.prefill : &trial.decode);
      tps_estimate (workload, &trial.build, &estimate);
      tps_assert_close (prefill ? estimate.prefill_tps : estimate.decode_tps,
                        table_number (csv, row, "estimated_tps"), 0.003);
      tps_assert_close (prefill ? estimate.prefill_low_tps : estimate.decode_low_tps,
                        table_number (csv, row, "low_tps"), 0.01);
      tps_assert_close (prefill ? estimate.prefill_high_tps : estimate.decode_high_tps,
                        table_number (csv, row, "high_tps"), 0.01);
      if (table_number (csv, row, "draw_w") > 0)
        tps_assert_close (estimate.draw_w, table_number (csv, row, "draw_w"), 0.003);
    }
}

static const TpsScore *
held_out (const char *group)
{
  return tps_score_find (group, "sources");
}

/* Guards against a refit that is worse; docs/accuracy.md has the aims. */
static void
test_held_out_errors (void)
{
  static const struct
  {
    const char *group;
    double most_median_error;
  } limits[] = {
    { "generation", 0.09 },  { "prompt", 0.23 }, { "batches_and_servers", 0.19 },
    { "offload", 0.09 },     { "mlx", 0.12 },    { "ollama_and_lm_studio", 0.12 },
    { "speculation", 0.15 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (limits); i++)
    g_assert_cmpfloat (held_out (limits[i].group)->median_error, <=, limits[i].most_median_error);
  g_assert_cmpfloat (tps_score_headline ()->p90_error, <=, 0.33);
  g_assert_cmpfloat_with_epsilon (tps_score_headline ()->range_share, 0.81, 0.05);
}

static void
test_confidence_predicts_error (void)
{
  double medium = held_out ("medium_confidence")->median_error;

  g_assert_cmpfloat (1.25 * held_out ("high_confidence")->median_error, <, medium);
  g_assert_cmpfloat (1.25 * medium, <, held_out ("low_confidence")->median_error);
}

static void
test_measured_outcomes (void)
{
  g_autoptr (GArray) checks = check_shipped ();
  g_autoptr (GArray) scores = tps_score_checks (checks);
  guint n_verdicts = 0;

  for (guint i = 0; i < scores->len; i++)
    {
      const TpsGroupScore *score = &g_array_index (scores, TpsGroupScore, i);

      if (held_out (score->group) != NULL)
        g_assert_cmpfloat (held_out (score->group)->rows, ==, score->rows);
      if (!isnan (score->right_share))
        {
          g_assert_cmpfloat (score->right_share, >=, 0.95);
          n_verdicts++;
        }
    }
  g_assert_cmpuint (n_verdicts, ==, 2);
}

static void
test_experts_read_only_their_share (void)
{
  TpsResult result = tps_test_estimate ("gpt-oss-120b", STRIX_HALO, "context", "1k", NULL);

  tps_assert_close (result.estimate.decode_tps, 50.0, 0.15);
}

static void
test_unsupported (void)
{
  static const struct
  {
    const char *build;
    const char *runtime;
    const char *key;
    const char *value;
    TpsObstacle obstacle;
  } cases[] = {
    { "nvidia-tesla-v100-sxm2-32gb", "server", "quant", "NVFP4", TPS_OBSTACLE_FORMAT_CARD },
    { "RTX 4090", "llama.cpp", "quant", "FP8", TPS_OBSTACLE_FORMAT_RUNTIME },
    { "RTX 4090", "server", "kv-type", "q8_0", TPS_OBSTACLE_CACHE_TYPE },
    { "RTX 4090", "server", "offload", "ngl=8", TPS_OBSTACLE_OFFLOAD },
    { "RX 7900 XTX", "llama.cpp", "backend", "cuda", TPS_OBSTACLE_BACKEND },
    { "RTX 4090 + RX 7900 XTX", "server", "users", "1", TPS_OBSTACLE_SERVER },
    { "3x RTX 4090", "server", "split", "tensor", TPS_OBSTACLE_HEADS },
    { "2x " STRIX_HALO, "llama.cpp", "users", "1", TPS_OBSTACLE_ONE_PER_MACHINE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      TpsEstimate estimate =
          tps_test_estimate ("llama-3.1-8b", cases[i].build, "runtime", cases[i].runtime,
                             cases[i].key, cases[i].value, NULL)
              .estimate;

      g_assert_cmpint (estimate.obstacle, ==, cases[i].obstacle);
      g_assert_cmpint (estimate.fit, ==, TPS_FIT_UNSUPPORTED);
      g_assert_true (isnan (estimate.decode_tps));
    }
}

static TpsEstimate
small_model_on (const char *build, const char *key, const char *value)
{
  return tps_test_estimate ("llama-3.1-8b", build, "quant", "Q4_K_M", key, value, NULL).estimate;
}

static double
range_width (TpsEstimate estimate)
{
  return estimate.decode_high_tps / estimate.decode_low_tps;
}

static void
test_confidence (void)
{
  TpsEstimate measured = small_model_on ("RTX 5090", NULL, NULL);
  TpsEstimate kin = small_model_on ("RTX 5090 D", NULL, NULL);
  TpsEstimate stranger = small_model_on ("nvidia-tesla-k40m", NULL, NULL);
  TpsEstimate on_host = small_model_on ("none", NULL, NULL);

  g_assert_cmpint (measured.confidence, ==, TPS_CONFIDENCE_HIGH);
  g_assert_cmpint (kin.confidence, ==, TPS_CONFIDENCE_MEDIUM);
  g_assert_cmpint (stranger.confidence, ==, TPS_CONFIDENCE_LOW);
  g_assert_cmpint (on_host.confidence, ==, TPS_CONFIDENCE_LOW);
  g_assert_cmpint (small_model_on ("RTX 5090", "backend", "vulkan").confidence, <,
                   TPS_CONFIDENCE_HIGH);
  g_assert_cmpfloat (range_width (measured), <, range_width (kin));
  g_assert_cmpfloat (range_width (kin), <, range_width (stranger));
}

/* The H800 NVL is an H100 NVL with slower links, and has neither memory type nor FLOPS on record.
 */
static void
test_gaps_in_a_record_are_no_advantage (void)
{
  TpsEstimate sparse = small_model_on ("nvidia-h800-nvl-94gb", NULL, NULL);
  TpsEstimate twin = small_model_on ("nvidia-h100-nvl-94gb", NULL, NULL);
  TpsEstimate successor = small_model_on ("nvidia-h200-nvl", NULL, NULL);

  g_assert_cmpint (sparse.confidence, ==, TPS_CONFIDENCE_LOW);
  g_assert_cmpfloat_with_epsilon (sparse.decode_tps / twin.decode_tps, 1, 0.15);
  g_assert_cmpfloat (sparse.decode_tps, <, successor.decode_tps);
  g_assert_cmpfloat (sparse.prefill_tps, <, successor.prefill_tps);
}

/* As a user would add it: no generation, chip or FLOPS, and perhaps no memory type. */
static void
test_bare_record_is_near_the_full_one (void)
{
  static const struct
  {
    const char *card;
    gboolean keeps_memory_type;
  } cases[] = {
    { "RTX 4090" },    { "RX 7900 XTX" },
    { "L40S" },        { "H200 NVL" },
    { "MI300X" },      { "A100 PCIe 40 GB", TRUE },
    { "MI100", TRUE }, { "Data Center GPU Max 1100", TRUE },
  };
  TpsScenario scenario = tps_scenario_default ();

  scenario.quant = tps_quant_find ("Q4_K_M");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      TpsResult full = tps_test_estimate ("llama-3.1-8b", cases[i].card, "quant", "Q4_K_M", NULL);
      TpsCardSpec card = *full.build.parts[0].card;
      TpsBuild build = tps_build_of (&card, 1);
      g_autoptr (TpsWorkload) workload =
          tps_workload_new (tps_model_get_spec (full.model), &scenario);
      TpsEstimate bare;

      card.id = "bare";
      card.generation = card.chip = NULL;
      card.fp32_tflops = card.matrix_fp16_tflops = card.compute_units = NAN;
      if (!cases[i].keeps_memory_type)
        card.memory_type = NULL;
      tps_card_spec_prepare (&card);
      tps_estimate (workload, &build, &bare);
      g_test_message ("%s", cases[i].card);
      g_assert_cmpint (bare.confidence, ==, TPS_CONFIDENCE_LOW);
      g_assert_cmpfloat (bare.decode_low_tps, <=, full.estimate.decode_tps);
      tps_assert_close (bare.decode_tps, full.estimate.decode_tps, 0.3);
    }
}

static void
test_several_cards (void)
{
  double fast = small_model_on ("RTX 3090", NULL, NULL).decode_tps;
  double slow = small_model_on ("RTX 3060 12GB", NULL, NULL).decode_tps;
  double pair = small_model_on ("2x RTX 3090", NULL, NULL).decode_tps;
  double mixed = small_model_on ("RTX 3090 + RTX 3060 12GB", NULL, NULL).decode_tps;

  /* Cards that split the layers take turns, so a second one adds memory and no speed. */
  g_assert_cmpfloat (pair, <, fast);
  g_assert_cmpfloat (pair, >, 0.85 * fast);
  g_assert_cmpfloat (mixed, <, pair);
  g_assert_cmpfloat (mixed, >, slow);
  g_assert_cmpint (small_model_on ("RTX 3090 + RX 7900 XTX", NULL, NULL).backend, ==,
                   TPS_BACKEND_VULKAN);
}

static double
server_tps (const char *split)
{
  return tps_test_estimate ("llama-3.3-70b", "4x nvidia-h100-sxm5-80gb", "runtime", "server",
                            "split", split, NULL)
      .estimate.decode_tps;
}

static void
test_tensor_split (void)
{
  g_assert_cmpfloat (server_tps ("tensor"), >, 2 * server_tps ("layer"));
  g_assert_cmpfloat (server_tps ("tensor"), <, 4 * server_tps ("layer"));
}

static TpsEstimate
offloaded (const char *offload)
{
  return tps_test_estimate ("gpt-oss-120b", "RTX 4090", "offload", offload, "ram-gib", "96", NULL)
      .estimate;
}

static void
test_automatic_offload (void)
{
  TpsEstimate best = offloaded ("auto");
  g_autofree char *one_fewer = g_strdup_printf ("n-cpu-moe=%d", best.offload.layers - 1);

  g_assert_cmpint (best.fit, ==, TPS_FIT_OFFLOADED);
  g_assert_cmpint (best.offload.kind, ==, TPS_OFFLOAD_CPU_MOE);
  g_assert_cmpint (offloaded (one_fewer).fit, ==, TPS_FIT_NO);
  g_assert_cmpfloat (offloaded ("n-cpu-moe=36").decode_tps, <, best.decode_tps);
  g_assert_cmpint (small_model_on ("RTX 4090", "offload", "auto").fit, ==, TPS_FIT_COMFORTABLE);
}

static void
test_users_and_waits (void)
{
  TpsEstimate one = small_model_on ("RTX 4090", "users", "1");
  TpsEstimate eight = small_model_on ("RTX 4090", "users", "8");

  g_assert_cmpfloat (eight.decode_tps, <, one.decode_tps);
  g_assert_cmpfloat (eight.total_tps, >, one.total_tps);
  tps_assert_close (eight.total_tps, 8 * eight.decode_tps, 1e-9);
  tps_assert_close (one.first_token_s * one.prefill_tps, 512.0, 1e-9);
  /* At half the context, a prompt is read at about the whole context's mean speed, but for what
   * each request costs. */
  tps_assert_close (one.fill_s * one.prefill_tps, 8192.0, 0.12);
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/speed/engine-matches-the-fit", test_engine_matches_the_fit);
  g_test_add_func ("/speed/held-out-errors", test_held_out_errors);
  g_test_add_func ("/speed/confidence-predicts-error", test_confidence_predicts_error);
  g_test_add_func ("/speed/measured-outcomes", test_measured_outcomes);
  g_test_add_func ("/speed/experts-read-only-their-share", test_experts_read_only_their_share);
  g_test_add_func ("/speed/unsupported", test_unsupported);
  g_test_add_func ("/speed/confidence", test_confidence);
  g_test_add_func ("/speed/gaps-in-a-record-are-no-advantage",
                   test_gaps_in_a_record_are_no_advantage);
  g_test_add_func ("/speed/bare-record-is-near-the-full-one",
                   test_bare_record_is_near_the_full_one);
  g_test_add_func ("/speed/several-cards", test_several_cards);
  g_test_add_func ("/speed/tensor-split", test_tensor_split);
  g_test_add_func ("/speed/automatic-offload", test_automatic_offload);
  g_test_add_func ("/speed/users-and-waits", test_users_and_waits);
  return g_test_run ();
}
