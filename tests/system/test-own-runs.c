/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-bench-match.h"
#include "tps-correction.h"
#include "tps-test-answers.h"
#include "tps-test-machine.h"

#define CARD "nvidia-geforce-rtx-3090"
#define LLAMA                                                                                      \
  "\"model_filename\": \"Meta-Llama-3.1-8B-Instruct-Q4_K_M.gguf\", \"model_type\": \"llama 8B Q4_K - Medium\", \"model_size\": 4912898304, \"model_n_params\": 8030261312"
#define ON_CARD                                                                                    \
  "\"gpu_info\": \"NVIDIA GeForce RTX 3090\", \"backends\": \"CUDA\", \"flash_attn\": true"

/* Later keys of the object take the place of earlier ones. The run's texts are gone. */
static TpsOwnRun
match (const char *keys)
{
  g_autofree char *text =
      g_strdup_printf ("{" LLAMA ", " ON_CARD ", \"n_gen\": 128, \"avg_ts\": 110, %s}", keys);
  g_autoptr (TpsBenchFile) file = tps_bench_file_parse (text, "runs", NULL);
  g_autoptr (GArray) runs = tps_bench_match (file, tps_test_catalog (), NULL, NULL);

  return g_array_index (runs, TpsOwnRun, 0);
}

static void
test_cards_from_the_file (void)
{
  static const char *const cases[][2] = {
    { "NVIDIA GeForce RTX 3090, NVIDIA GeForce RTX 3090", "2x " CARD },
    { "AMD Radeon RX 7900 XTX (RADV NAVI31), AMD Radeon Graphics (RADV RAPHAEL_MENDOCINO)",
      "amd-radeon-rx-7900-xtx" },
    { "Intel(R) UHD Graphics 770, NVIDIA GeForce RTX 3090", CARD },
    { "Intel(R) Arc(tm) B580 Graphics (BMG G21)", "intel-arc-b580" },
    { "NVIDIA GeForce RTX 3060", NULL },
    { "NVIDIA GeForce RTX 3090, Something New", NULL },
    { "AMD Radeon Graphics", NULL },
    { "", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *keys = g_strdup_printf ("\"gpu_info\": \"%s\"", cases[i][0]);

      g_assert_cmpstr (match (keys).build_id, ==, cases[i][1]);
    }
}

static void
test_models_from_the_file (void)
{
  static const struct
  {
    const char *file, *type;
    double parameters, layers;
  } cases[] = {
    { "Qwen3-30B-A3B-UD-Q4_K_XL.gguf", "", 30.53e9, 48 },
    { "google_gemma-3-27b-it-IQ4_XS.gguf", "", 27.01e9, 62 },
    { "gpt-oss-120b-mxfp4-00001-of-00003.gguf", "", 116.83e9, 36 },
    { "ggml-model-q4_0.gguf", "llama 7B Q4_0", 6.74e9, 32 },
    { "", "llama 8B Q4_K - Medium", 8.03e9, 32 },
    { "", "qwen2 7B Q4_K - Medium", 7.62e9, 28 },
    { "", "gpt-oss 20B MXFP4 MoE", 20.91e9, 24 },
    { "Qwen3-32B-Q4_K_M.gguf", "novel 5B Q4_0", 5.1e9, 0 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *keys = g_strdup_printf (
          "\"model_filename\": \"%s\", \"model_type\": \"%s\", \"model_n_params\": %.0f",
          cases[i].file, cases[i].type, cases[i].parameters);
      TpsModel *model = match (keys).model;

      g_assert_cmpfloat (model != NULL ? tps_model_get_spec (model)->shape->layers : 0, ==,
                         cases[i].layers);
    }
}

static void
test_verdicts (void)
{
  static const char *const cases[][2] = {
    { "\"n_gpu_layers\": 33", "counts" },
    { "\"n_gpu_layers\": 0", "on-processor" },
    { "\"backends\": \"CPU\"", "on-processor" },
    { "\"n_gpu_layers\": 20", "offloaded" },
    { "\"gpu_info\": \"NVIDIA GeForce RTX 3070\", \"model_size\": 9.5e9", "too-large" },
    { "\"gpu_info\": \"NVIDIA GeForce RTX 3070\", \"n_depth\": 32768", "too-large" },
    { "\"gpu_info\": \"NVIDIA GeForce RTX 3070\", \"n_depth\": 20000", "counts" },
    { "\"model_filename\": \"gpt-oss-120b.gguf\", \"model_size\": 6.337e10, \"model_n_params\": 116.83e9",
      "too-large" },
    { "\"no_kv_offload\": true", "unusual-settings" },
    { "\"type_k\": \"q5_1\", \"type_v\": \"q5_1\"", "unusual-settings" },
    { "\"backends\": \"Metal\"", "no-estimate" },
    { "\"gpu_info\": \"NVIDIA GeForce RTX 3090, NVIDIA GeForce RTX 4090\"", "mixed-cards" },
    { "\"n_prompt\": 512", "combined-test" },
    { "\"n_prompt\": 32, \"n_gen\": 0", "short-prompt" },
    { "\"stddev_ts\": 40", "unsteady" },
    { "\"avg_ts\": 8", "far-off" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpstr (tps_run_verdict_id (match (cases[i][0]).verdict), ==, cases[i][1]);
}

static void
test_one_estimator (void)
{
  TpsResult result =
      tps_test_estimate ("llama-3.1-8b", CARD, "quant", "Q4_K_M", "depth", "4160", NULL);

  tps_assert_close (match ("\"n_depth\": 4096").estimated_tps, result.estimate.decode_tps, 0.01);
}

/* Each ratio is that of another model's file, or with `one_file` of the same. */
static double
fit (gboolean one_file, guint n_ratios, const double *ratios)
{
  static const char *const types[] = { "a", "b", "c", "d", "e" };
  g_autoptr (GArray) runs = g_array_new (FALSE, FALSE, sizeof (TpsOwnRun));
  g_autoptr (GArray) corrections = NULL;

  for (guint i = 0; i < n_ratios; i++)
    {
      TpsOwnRun run = {
        .bench = { .model_type = types[one_file ? 0 : i],
                   .gen_tokens = 128,
                   .speed_tps = 100 * ratios[i] },
        .model_id = "model",
        .build = tps_build_of_card (tps_catalog_find_card (tps_test_catalog (), CARD), 1),
        .estimated_tps = 100,
      };

      g_array_append_val (runs, run);
    }
  corrections = tps_corrections_fit (runs);
  g_assert_true (isnan (tps_corrections_find (corrections, CARD)->prefill.factor));
  return tps_corrections_find (corrections, CARD)->decode.factor;
}

static void
test_correction_is_cautious (void)
{
  const double agreeing[] = { 0.8, 0.8, 0.8, 0.8, 0.8 };
  double one = fit (FALSE, 1, agreeing);
  double five = fit (FALSE, 5, agreeing);

  g_assert_cmpfloat (0.8, <, five);
  g_assert_cmpfloat (five, <, one - 0.02);
  g_assert_cmpfloat (one, <, 0.9);
  g_assert_cmpfloat (fit (TRUE, 5, agreeing), ==, one);
  g_assert_cmpfloat (fit (FALSE, 5, (const double[]){ 0.8, 2.5, 0.8, 0.8, 0.8 }), ==, five);
  g_assert_cmpfloat (fit (FALSE, 5, (const double[]){ 0.4, 0.55, 0.8, 1.2, 1.6 }), >, 0.9);
}

static double
ask_speed (const char *card)
{
  g_autoptr (JsonNode) node =
      tps_test_cli_json ("estimate --model qwen3-14b --quant Q4_K_M --card '%s'", card);

  return json_object_get_double_member (json_node_get_object (node), "decode_tps");
}

static guint
count_rows (const char *line)
{
  g_autoptr (JsonNode) node = tps_test_cli_json ("%s", line);

  return json_array_get_length (json_node_get_array (node));
}

static void
test_import_and_undo (void)
{
  g_autofree char *text =
      g_strdup_printf ("{" LLAMA ", " ON_CARD ", \"n_gen\": 128, \"avg_ts\": %.0f}",
                       0.7 * match ("\"n_depth\": 0").estimated_tps);
  g_autofree char *path = tps_test_write ("runs.jsonl", text);
  g_autofree char *import = g_strdup_printf ("import bench '%s'", path);
  g_autofree char *try = g_strconcat (import, " --dry-run", NULL);
  double plain = ask_speed (CARD);
  double other = ask_speed ("RTX 4090");
  double corrected;

  g_assert_cmpuint (count_rows (try), ==, 1);
  g_assert_cmpuint (count_rows ("bench list"), ==, 0);
  g_assert_cmpuint (count_rows (import), ==, 1);
  corrected = ask_speed (CARD);
  tps_assert_close (corrected / plain, 0.76, 0.02);
  g_assert_cmpfloat (ask_speed ("RTX 4090"), ==, other);

  g_assert_cmpuint (count_rows (import), ==, 1);
  g_assert_cmpuint (count_rows ("bench list"), ==, 1);
  g_assert_cmpuint (count_rows ("bench list --card 'RTX 4090'"), ==, 0);
  tps_test_machine_start (31);
  tps_test_machine_add_nvml ("NVIDIA GeForce RTX 3090,1,24576,256");
  g_assert_cmpfloat (ask_speed ("this-machine"), ==, corrected);

  g_assert_cmpuint (count_rows ("bench correction off --card this-machine"), ==, 1);
  g_assert_cmpfloat (ask_speed (CARD), ==, plain);
  g_assert_cmpuint (count_rows ("bench correction on --card " CARD), ==, 1);
  g_assert_cmpfloat (ask_speed (CARD), ==, corrected);
  g_assert_cmpuint (count_rows ("bench remove 1"), ==, 1);
  g_assert_cmpfloat (ask_speed (CARD), ==, plain);
}

static void
test_asks_and_stores_nothing (void)
{
  g_autofree char *path =
      tps_test_write ("runs.md", "| model | params | test | t/s |\n"
                                 "| qwen2 7B Q4_0 | 7.62 B | tg128 | 120 ± 1 |\n"
                                 "| novel 8B Q4_0 | 8.11 B | tg128 | 110 ± 1 |\n");
  g_autoptr (TpsRun) unsettled = tps_test_cli ("import bench '%s'", path);
  g_autoptr (TpsRun) wrong_id = tps_test_cli ("bench remove 7");
  g_autoptr (TpsRun) no_choice = tps_test_cli ("bench remove");
  g_autoptr (JsonNode) settled = NULL;

  g_assert_cmpint (unsettled->status, ==, 2);
  tps_assert_contains (unsettled->err, "--card");
  tps_assert_contains (unsettled->err, "“novel 8B Q4_0” does not settle the model");
  g_assert_cmpint (wrong_id->status, ==, 2);
  g_assert_cmpint (no_choice->status, ==, 2);
  g_assert_cmpuint (count_rows ("bench list"), ==, 0);

  settled = tps_test_cli_json ("import bench '%s' --card 'RTX 3090' --model llama-3.1-8b", path);
  g_assert_cmpuint (count_rows ("bench remove --all"), ==, 2);
}

static TpsOwnRun
match_pasted (const char *log, const char *model, const char *size, const char *parameters)
{
  g_autofree char *text =
      g_strdup_printf ("%s\n| model | size | params | backend | ngl | fa | test | t/s |\n"
                       "| %s | %s GiB | %s B | CUDA | 99 | 1 | tg128 | 80.00 ± 0.10 |\n",
                       log, model, size, parameters);
  g_autoptr (TpsBenchFile) file = tps_bench_file_parse (text, "runs", NULL);
  g_autoptr (GArray) runs = tps_bench_match (file, tps_test_catalog (), NULL, NULL);

  return g_array_index (runs, TpsOwnRun, 0);
}

static void
test_memory_settles_the_card (void)
{
  static const char *const cases[][2] = {
    { "Device 0: NVIDIA GeForce RTX 5060 Ti, compute capability 12.0, VMM: yes, VRAM: 15848 MiB",
      "nvidia-geforce-rtx-5060-ti-16gb" },
    { "Device 0: NVIDIA GeForce RTX 5060 Ti, compute capability 12.0, VMM: yes, VRAM: 7704 MiB",
      "nvidia-geforce-rtx-5060-ti-8gb" },
    { "CUDA0: NVIDIA GeForce RTX 3060 (11909 MiB, 11790 MiB free)",
      "nvidia-geforce-rtx-3060-12gb" },
    { "Device 0: NVIDIA GeForce RTX 5060 Ti, compute capability 12.0, VMM: yes", NULL },
    { "Device 0: NVIDIA GeForce RTX 5080, compute capability 12.0, VMM: yes, VRAM: 32100 MiB",
      NULL },
    { "Device 0: NVIDIA GeForce RTX 3060, VRAM: 11909 MiB\nDevice 1: NVIDIA GeForce RTX 3060, VRAM: 7900 MiB",
      NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpstr (match_pasted (cases[i][0], "llama 8B Q4_0", "4.33", "8.03").build_id, ==,
                     cases[i][1]);
}

static void
test_word_and_count_settle_the_model (void)
{
  static const char *const cases[][3] = {
    { "llama 7B Q8_0", "6.74", "llama-2-7b" },
    { "qwen2 14B Q4_K - Medium", "14.77", "qwen2.5-14b" },
    { "qwen3 14B Q4_K - Medium", "14.77", "qwen3-14b" },
    { "deepseek2 30B.A3B Q3_K - Medium", "29.94", "glm-4.7-flash" },
    { "gemma2 8B Q4_0", "8.03", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    g_assert_cmpstr (match_pasted ("", cases[i][0], "7", cases[i][1]).model_id, ==, cases[i][2]);
}

static void
test_echoed_command (void)
{
  TpsOwnRun run = match_pasted (
      "$ llama-bench -m a.gguf -ot exps=CPU\nDevice 0: NVIDIA GeForce RTX 3090, VMM: yes",
      "gpt-oss 20B MXFP4 MoE", "11.27", "20.91");

  g_assert_cmpint (run.verdict, ==, TPS_RUN_UNUSUAL_SETTINGS);
}

static void
test_reported_faults (void)
{
  static const char *const cases[][3] = {
    { "larger-than-card", "verdict", "unusual-settings" },
    { "which-model", "model_id", "llama-2-7b" },
    { "stray-row", "test", "tg128" },
    { "vram", "card_id", "nvidia-geforce-rtx-5060-ti-16gb" },
  };
  g_autofree char *folder = tps_test_reference ("faults/cases");

  if (folder == NULL)
    return;
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (JsonNode) runs =
          tps_test_cli_json ("import bench '%s/bench-%s.md' --dry-run", folder, cases[i][0]);

      g_assert_cmpstr (tps_test_text (runs, cases[i][1]), ==, cases[i][2]);
    }
  tps_test_cli_fails (1, "llama-batched-bench", "import bench '%s/bench-batched.md'", folder);
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/own-runs/cards-from-the-file", test_cards_from_the_file);
  g_test_add_func ("/own-runs/models-from-the-file", test_models_from_the_file);
  g_test_add_func ("/own-runs/verdicts", test_verdicts);
  g_test_add_func ("/own-runs/one-estimator", test_one_estimator);
  g_test_add_func ("/own-runs/correction-is-cautious", test_correction_is_cautious);
  g_test_add_func ("/own-runs/import-and-undo", test_import_and_undo);
  g_test_add_func ("/own-runs/asks-and-stores-nothing", test_asks_and_stores_nothing);
  g_test_add_func ("/own-runs/memory-settles-the-card", test_memory_settles_the_card);
  g_test_add_func ("/own-runs/word-and-count-settle-the-model",
                   test_word_and_count_settle_the_model);
  g_test_add_func ("/own-runs/echoed-command", test_echoed_command);
  g_test_add_func ("/own-runs/reported-faults", test_reported_faults);
  return g_test_run ();
}
