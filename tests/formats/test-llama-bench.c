/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-error.h"
#include "tps-llama-bench.h"
#include "tps-test.h"

#define TABLE                                                                                      \
  "| model | size | params | backend | ngl | test | t/s |\n| --- | --: | --: | --- | --: | --: | --: |\n"
#define ROW "| llama 8B Q4_K - Medium | 4.58 GiB | 8.03 B | CUDA | 99 | tg128 | 120.50 ± 0.25 |\n"
#define OBJECT "{\"n_gen\": 128, \"avg_ts\": 120.5, \"samples_ts\": [1, 2]}"

static TpsBenchFile *
parse (const char *text, guint n_runs)
{
  g_autoptr (GError) error = NULL;
  TpsBenchFile *file = tps_bench_file_parse (text, "runs", &error);

  g_assert_no_error (error);
  g_assert_cmpuint (file->runs->len, ==, n_runs);
  return file;
}

static const TpsBenchRun *
get_run (const TpsBenchFile *file, guint index)
{
  return &g_array_index (file->runs, TpsBenchRun, index);
}

static void
test_reference_files (void)
{
  static const char *const names[] = { "basic.csv", "basic.json", "basic.jsonl", "basic.md",
                                       "sweep.csv", "sweep.json", "sweep.md" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *relative = g_build_filename ("llama-bench", names[i], NULL);
      g_autofree char *path = tps_test_reference (relative);
      g_autoptr (TpsBenchFile) file = path != NULL ? tps_bench_file_read (path, NULL) : NULL;
      gboolean is_sweep = g_str_has_prefix (names[i], "sweep");
      const TpsBenchRun *last;
      g_autofree char *test = NULL;

      if (path == NULL)
        return;
      g_assert_nonnull (file);
      g_assert_cmpuint (file->runs->len, ==, is_sweep ? 12 : 2);
      last = get_run (file, file->runs->len - 1);
      test = tps_bench_run_dup_test (last);
      g_assert_cmpstr (test, ==, is_sweep ? "pp32+tg8 @ d128" : "tg16");
      g_assert_cmpstr (last->type_k, ==, is_sweep ? "q8_0" : "f16");
      g_assert_cmpint (last->flash_attention, ==, is_sweep);
      g_assert_cmpstr (last->backends, ==, "Vulkan,BLAS");
      g_assert_null (last->unusual_options);
      tps_assert_close (last->model_bytes, 2259456.0, 0.005);
      tps_assert_close (last->model_parameters, 3672320.0, 0.005);
      tps_assert_close (last->speed_tps, is_sweep ? 720.0 : 310.0, 0.2);
    }
}

static void
test_old_columns (void)
{
  g_autoptr (TpsBenchFile) csv = parse (
      "build_commit,cuda,metal,gpu_info,model_filename,model_type,n_batch,f16_kv,n_gpu_layers,n_prompt,n_gen,avg_ts\n"
      "\"abc\",\"1\",\"0\",\"NVIDIA GeForce RTX 3090/Tesla P40\",\"C:\\models\\a.gguf\",\"llama 7B mostly Q4_0\",\"256\",\"1\",\"99\",\"512\",\"0\",\"2400.5\"\n",
      1);
  g_autoptr (TpsBenchFile) table = parse (
      TABLE "| llama 7B mostly Q4_0 | 3.56 GiB | 6.74 B | CUDA | 30 | tg 128 | 40.04 ± 1.82 ||\n",
      1);

  g_assert_cmpstr (get_run (csv, 0)->devices, ==, "NVIDIA GeForce RTX 3090;Tesla P40");
  g_assert_cmpstr (get_run (csv, 0)->backends, ==, "CUDA");
  g_assert_cmpstr (get_run (csv, 0)->model_file, ==, "a.gguf");
  g_assert_cmpfloat (get_run (csv, 0)->batch_tokens, ==, 256);
  g_assert_cmpfloat (get_run (table, 0)->gen_tokens, ==, 128);
  g_assert_cmpfloat (get_run (table, 0)->gpu_layers, ==, 30);
  g_assert_cmpfloat (get_run (table, 0)->deviation_tps, ==, 1.82);
  g_assert_false (get_run (table, 0)->flash_attention);
}

static void
test_new_columns (void)
{
  g_autoptr (TpsBenchFile) json = parse (
      "{\"n_gpu_layers\": -1, \"flash_attn\": -1, \"load_mode\": \"auto\", \"n_gen\": 8, \"avg_ts\": 9}",
      1);
  g_autoptr (TpsBenchFile) table = parse (
      "| model | ngl | ot | test | t/s |\n| x | -1 | blk.(1|2)=CPU | tg8 @ d64 | 9.5 Â± 0.5 |", 1);

  g_assert_true (get_run (json, 0)->flash_attention);
  g_assert_true (isnan (get_run (json, 0)->gpu_layers));
  g_assert_true (get_run (table, 0)->flash_attention);
  g_assert_cmpstr (get_run (table, 0)->unusual_options, ==, "-ot");
  g_assert_cmpfloat (get_run (table, 0)->depth_tokens, ==, 64);
  g_assert_cmpfloat (get_run (table, 0)->speed_tps, ==, 9.5);
}

static void
test_as_people_save_it (void)
{
  static const char *const texts[] = {
    "load_backend: loaded CPU\n[\n" OBJECT "\n]\n[\n" OBJECT ",\n",
    "[" OBJECT "," OBJECT "]",
    "```\n" TABLE ROW "\nbuild: abc (1)\n" TABLE ROW "```\n",
    "a log line\r\nn_gen;avg_ts\r\n128;120,5\r\nllama-bench: benchmark 2/2\r\nn_gen;avg_ts\r\n128;120,5\r\n",
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (TpsBenchFile) file = parse (texts[i], 2);

      g_assert_cmpfloat (get_run (file, 1)->speed_tps, ==, 120.5);
      g_assert_cmpfloat (get_run (file, 1)->gen_tokens, ==, 128);
    }
}

static void
test_devices (void)
{
  static const char *const cases[][2] = {
    { "\"gpu_info\": \"A (x, y), B, C\"", "A (x, y);B;C" },
    { "\"gpu_info\": \"A, B, C\", \"split_mode\": \"none\", \"main_gpu\": 1", "B" },
    { "\"gpu_info\": \"A, B, C\", \"tensor_split\": \"1.00/0.00/2.00\"", "A;C" },
    { "\"gpu_info\": \"A, B, C\", \"devices\": \"CUDA2\"", "C" },
    { "\"gpu_info\": \"A\", \"devices\": \"none\"", NULL },
  };
  g_autoptr (TpsBenchFile) logged = parse (
      "ggml_cuda_init: found 2 CUDA devices:\n"
      "  Device 0: Tesla P40, compute capability 6.1, VMM: yes\n"
      "  Device 1: Tesla P4, compute capability 6.1, VMM: yes\n" TABLE ROW
      "ggml_vulkan: 0 = AMD Radeon RX 6800 (RADV NAVI21) (radv) | uma: 0 | fp16: 1\n" TABLE ROW,
      2);

  g_assert_cmpstr (get_run (logged, 0)->devices, ==, "Tesla P40;Tesla P4");
  g_assert_cmpstr (get_run (logged, 1)->devices, ==, "AMD Radeon RX 6800 (RADV NAVI21) (radv)");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strdup_printf ("{%s, \"n_gen\": 1, \"avg_ts\": 1}", cases[i][0]);
      g_autoptr (TpsBenchFile) file = parse (text, 1);

      g_assert_cmpstr (get_run (file, 0)->devices, ==, cases[i][1]);
    }
}

static void
test_quant_names (void)
{
  static const char *const cases[][2] = {
    { "qwen3moe 30B.A3B Q4_K - Medium", "Q4_K_M" }, { "llama 7B mostly Q4_0", "Q4_0" },
    { "llama 8B Q2_K - Medium", "Q2_K" },           { "llama 8B Q3_K - Large", "Q3_K_L" },
    { "gpt-oss 20B MXFP4 MoE", "MXFP4" },           { "llama 8B IQ4_XS - 4.25 bpw", "IQ4_XS" },
    { "llama 8B IQ3_S mix - 3.66 bpw", "IQ3_M" },   { "gemma3 4B BF16", "BF16" },
    { "llama 8B unknown, may not work", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *quant =
          tps_bench_run_dup_quant (&(TpsBenchRun){ .model_type = cases[i][0] });

      g_assert_cmpstr (quant, ==, cases[i][1]);
    }
}

static void
assert_refused (const char *text, TpsError code, const char *words)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (tps_bench_file_parse (text, "runs", &error));
  g_assert_error (error, TPS_ERROR, (int) code);
  tps_assert_contains (error->message, "runs");
  tps_assert_contains (error->message, words);
}

static void
test_stray_rows (void)
{
  static const char *const texts[] = {
    "| model | size | test | t/s |\n| ==== 225 tensors were repacked | | | |\n| llama 8B | 4.58 GiB | tg128 | 80 |\n",
    "| model | size | test | t/s |\n| llama 8B | 4.58 GiB | tg128 | 80 |\n| **Average** | 4.58 GiB | tg128 | 90 |\n",
    "| model | size | test | t/s |\n| llama 8B | 4.58 GiB |compiling shaders\n| llama 8B | 4.58 GiB | tg128 | 80 |\n",
    "build,model_type,n_gen,avg_ts\n7,llama 8B,128,80\nTotal,,128,80\n",
    "build,model_type,n_gen,avg_ts\n7,llama 8B,128,80\nSomme,,128,80\n",
    "build,model_type,n_gen,avg_ts\n7,llama 8B,128,80\n,,,80\n",
    "{\"level\": \"info\"}\n{\"n_gen\": 128, \"avg_ts\": 80}\n",
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (TpsBenchFile) file = tps_bench_file_parse (texts[i], "runs", &error);

      g_assert_no_error (error);
      g_assert_cmpuint (file->runs->len, ==, 1);
      g_assert_cmpfloat (g_array_index (file->runs, TpsBenchRun, 0).speed_tps, ==, 80);
      g_assert_cmpuint (file->notes->len, ==, 1);
      tps_assert_contains (file->notes->pdata[0], "Left out: runs, line");
    }
}

static void
test_pasted_from_a_page (void)
{
  g_autoptr (TpsBenchFile) file = tps_bench_file_parse (
      "\033[1mDevice\u00a00:\u00a0Sample,\u00a0VRAM: 8192\u00a0MiB\033[0m\n" TABLE ROW, "runs",
      NULL);

  g_assert_cmpstr (g_array_index (file->runs, TpsBenchRun, 0).devices, ==, "Sample");
  g_assert_cmpfloat (tps_bench_file_get_device_gib (file, "Sample"), ==, 8);
}

static void
test_bad_input (void)
{
  g_autoptr (GString) many = g_string_new (TABLE);
  g_autofree char *long_name = g_strnfill (TPS_BENCH_MAX_TEXT_BYTES + 1, 'x');
  g_autofree char *long_text = g_strdup_printf ("{\"gpu_info\": \"%s\"}", long_name);

  assert_refused ("", TPS_ERROR_BAD_DATA, "no results");
  assert_refused (TABLE, TPS_ERROR_BAD_DATA, "no results");
  assert_refused ("CREATE TABLE IF NOT EXISTS test (\n avg_ts REAL\n);", TPS_ERROR_BAD_DATA,
                  "no results");
  assert_refused ("{\"hidden_size\": 4096}", TPS_ERROR_BAD_DATA, "no speed");
  assert_refused ("[\n" OBJECT ",\n{\"n_gen\": 1", TPS_ERROR_BAD_DATA, "3: The file ends");
  assert_refused ("{\"pp\": 128, \"speed_tg\": 90.5}", TPS_ERROR_BAD_DATA, "llama-batched-bench");
  assert_refused ("{\"a\" 1}", TPS_ERROR_BAD_DATA, "not valid JSON");
  assert_refused (TABLE ROW "| llama 8B | 4.58 G", TPS_ERROR_BAD_DATA, "4: This row");
  assert_refused ("log\nn_gen,avg_ts\n128,fast\n", TPS_ERROR_BAD_DATA,
                  "3: avg_ts must be a number");
  assert_refused ("n_gen,avg_ts\n128,-4\n", TPS_ERROR_BAD_DATA, "must be from");
  assert_refused ("n_gen,avg_ts\n0,4\n", TPS_ERROR_BAD_DATA, "names no test");
  assert_refused ("{\"a\": [[[[[[[[[[1]]]]]]]]]]}", TPS_ERROR_TOO_LARGE, "nested");
  assert_refused (long_text, TPS_ERROR_TOO_LARGE, "gpu_info");
  for (guint i = 0; i <= TPS_BENCH_MAX_RUNS; i++)
    g_string_append (many, ROW);
  assert_refused (many->str, TPS_ERROR_TOO_LARGE, "more results");
}

static void
test_saved_by_a_spreadsheet (void)
{
  g_autoptr (TpsBenchFile) file = tps_bench_file_parse (
      "```\nmodel_type;model_size;flash_attn;n_gen;n_depth;avg_ts\nllama 8B Q4_K\u00a0– Medium;4.912.898.048;0,0;128;4.096;120,500\n```\n",
      "runs.csv", NULL);
  const TpsBenchRun *run = &g_array_index (file->runs, TpsBenchRun, 0);
  g_autofree char *quant = tps_bench_run_dup_quant (run);

  g_assert_cmpstr (quant, ==, "Q4_K_M");
  g_assert_cmpfloat (run->model_bytes, ==, 4912898048);
  g_assert_false (run->flash_attention);
  g_assert_cmpfloat (run->depth_tokens, ==, 4096);
  g_assert_cmpfloat (run->speed_tps, ==, 120.5);
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/llama-bench/reference-files", test_reference_files);
  g_test_add_func ("/llama-bench/old-columns", test_old_columns);
  g_test_add_func ("/llama-bench/new-columns", test_new_columns);
  g_test_add_func ("/llama-bench/as-people-save-it", test_as_people_save_it);
  g_test_add_func ("/llama-bench/devices", test_devices);
  g_test_add_func ("/llama-bench/quant-names", test_quant_names);
  g_test_add_func ("/llama-bench/bad-input", test_bad_input);
  g_test_add_func ("/llama-bench/saved-by-a-spreadsheet", test_saved_by_a_spreadsheet);
  g_test_add_func ("/llama-bench/stray-rows", test_stray_rows);
  g_test_add_func ("/llama-bench/pasted-from-a-page", test_pasted_from_a_page);
  return g_test_run ();
}
