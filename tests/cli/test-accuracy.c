/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-test.h"

#define HEADER "gpu_id,model_id,nearest_quant,engine,backend,depth,outcome,decode_tps\n"

static JsonObject *
row_of (JsonNode *root, guint index)
{
  return json_array_get_object_element (json_node_get_array (root), index);
}

static void
test_shipped (void)
{
  g_autoptr (TpsRun) table = tps_test_cli ("accuracy");
  g_autoptr (JsonNode) root = tps_test_cli_json ("accuracy");
  JsonObject *generation = row_of (root, 0);

  tps_assert_contains (table->out, "the measurements that the method was fitted on");
  g_assert_cmpstr (json_object_get_string_member (generation, "group"), ==, "generation");
  g_assert_cmpint (json_object_get_int_member (generation, "rows"), ==, 864);
  g_assert_true (json_object_get_boolean_member (generation, "fitted_on_these_rows"));
  g_assert_cmpfloat (json_object_get_double_member (generation, "median_error"), <,
                     json_object_get_double_member (generation, "held_out_sources_median_error"));
  g_assert_cmpfloat (json_object_get_double_member (generation, "held_out_cards_median_error"), >,
                     0);
}

static void
test_own_file (void)
{
  double tps =
      tps_test_estimate ("llama-3.1-8b", "RTX 4090", "quant", "Q4_K_M", "depth", "1000", NULL)
          .estimate.decode_tps;
  g_autofree char *contents = g_strdup_printf (
      HEADER "nvidia-geforce-rtx-4090,llama-3.1-8b,Q4_K_M,llama.cpp,CUDA,1000,ok,%f\n"
             "nvidia-geforce-rtx-4090,llama-3.3-70b,Q4_K_M,llama.cpp,CUDA,0,oom,\n"
             "nvidia-geforce-rtx-4095,llama-3.1-8b,Q4_K_M,llama.cpp,CUDA,0,ok,100\n",
      tps / 1.5);
  g_autofree char *path = tps_test_write ("runs.csv", contents);
  g_autoptr (JsonNode) root = tps_test_cli_json ("accuracy '%s'", path);
  g_autoptr (JsonNode) rows = tps_test_cli_json ("accuracy '%s' --rows", path);
  g_autoptr (TpsRun) table = tps_test_cli ("accuracy '%s'", path);

  tps_assert_close (json_object_get_double_member (row_of (root, 0), "median_error"), 0.5, 1e-4);
  g_assert_cmpfloat (json_object_get_double_member (row_of (root, 0), "range_share"), ==, 0);
  g_assert_false (json_object_get_boolean_member (row_of (root, 0), "fitted_on_these_rows"));
  g_assert_cmpstr (json_object_get_string_member (row_of (root, 2), "group"), ==, "out_of_memory");
  g_assert_cmpfloat (json_object_get_double_member (row_of (root, 2), "right_share"), ==, 1);
  tps_assert_close (json_object_get_double_member (row_of (rows, 0), "decode_tps"), tps, 1e-5);
  g_assert_true (json_object_get_null_member (row_of (rows, 1), "decode_tps"));
  tps_assert_contains (table->err, "“nvidia-geforce-rtx-4095” is not in the catalogue");
}

static void
test_saved_by_a_spreadsheet (void)
{
  g_autofree char *header = g_strdelimit (g_strdup (HEADER), ",", ';');
  g_autofree char *contents = g_strconcat (
      "My runs\n\n", header,
      "nvidia-geforce-rtx-4090;llama-3.1-8b;Q4_K_M;llama.cpp;CUDA;1.024;OK;140,5\nTotal;;;;;;;140,5\n",
      NULL);
  g_autofree char *saved = tps_test_write ("saved.csv", contents);
  g_autofree char *clean =
      tps_test_write ("clean.csv", HEADER
                      "nvidia-geforce-rtx-4090,llama-3.1-8b,Q4_K_M,llama.cpp,CUDA,1024,ok,140.5\n");
  g_autoptr (JsonNode) of_saved = tps_test_cli_json ("accuracy '%s' --rows", saved);
  g_autoptr (JsonNode) of_clean = tps_test_cli_json ("accuracy '%s' --rows", clean);

  g_assert_true (json_node_equal (of_saved, of_clean));
}

static void
assert_groups (const char *contents, const char *expected)
{
  g_autofree char *path = tps_test_write ("runs.csv", contents);
  g_autoptr (JsonNode) root = tps_test_cli_json ("accuracy '%s'", path);
  g_autoptr (GString) groups = g_string_new (NULL);

  for (guint i = 0; i < json_array_get_length (json_node_get_array (root)); i++)
    g_string_append_printf (groups, "%s ",
                            json_object_get_string_member (row_of (root, i), "group"));
  g_assert_cmpstr (groups->str, ==, expected);
}

static void
test_rows_left_out (void)
{
#define COLUMNS "gpu_id,model_id,nearest_quant,engine,backend,outcome,decode_tps,"
#define RUN "nvidia-geforce-rtx-4090,llama-3.1-8b,Q4_K_M,llama.cpp,CUDA,ok,140,"
  assert_groups (COLUMNS "left_out,note\n" RUN "old-build,\n" RUN ",not suspect\n",
                 "generation old_builds fits ");
  /* As the files of version 1.0 said it. */
  assert_groups (COLUMNS "note\n" RUN "old build; card variant assumed\n", "old_builds fits ");
}

static void
test_other_runtimes (void)
{
  assert_groups ("gpu_id,model_id,nearest_quant,engine,outcome,decode_tps,speculation\n"
                 "apple-m4-max-40-core-gpu-64gb,llama-3.1-8b,MLX4,MLX,ok,90,\n"
                 "apple-m4-max-40-core-gpu-64gb,llama-3.1-8b,MLX4,LM Studio,ok,90,\n"
                 "nvidia-geforce-rtx-4090,qwen3.6-27b,Q4_K_M,llama.cpp,ok,80,mtp\n"
                 ",llama-3.1-8b,Q4_K_M,Ollama,ok,9,\n",
                 "mlx ollama_and_lm_studio speculation cpu fits ");
}

static void
test_bad_files (void)
{
  static const char *const cases[][2] = {
    { HEADER "nvidia-geforce-rtx-4090,llama-3.1-8b,Q4_K_M,llama.cpp,CUDA,0,ok,fast\n", "line 2" },
    { "card,speed\nRTX 4090,100\n", "gpu_id" },
    { HEADER, "no measurement" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = tps_test_write ("runs.csv", cases[i][0]);
      g_autoptr (TpsRun) run = tps_test_cli ("accuracy '%s'", path);

      g_assert_cmpint (run->status, ==, 1);
      g_assert_cmpstr (run->out, ==, "");
      tps_assert_contains (run->err, "runs.csv");
      tps_assert_contains (run->err, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/accuracy/shipped", test_shipped);
  g_test_add_func ("/accuracy/own-file", test_own_file);
  g_test_add_func ("/accuracy/rows-left-out", test_rows_left_out);
  g_test_add_func ("/accuracy/other-runtimes", test_other_runtimes);
  g_test_add_func ("/accuracy/bad-files", test_bad_files);
  g_test_add_func ("/accuracy/saved-by-a-spreadsheet", test_saved_by_a_spreadsheet);
  return g_test_run ();
}
