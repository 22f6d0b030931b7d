/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-error.h"
#include "tps-gguf.h"
#include "tps-test-gguf.h"
#include "tps-test.h"

#include <glib/gstdio.h>
#include <unistd.h>

#define MIB (1024.0 * 1024)
#define ATTENTION "attn_q=256x256 attn_k=256x128 attn_v=256x128 attn_output=256x256"
#define DENSE "ffn_gate=256x512 ffn_up=256x512 ffn_down=512x256"

static TpsModelFile
read_path (const char *path)
{
  g_autoptr (GError) error = NULL;
  TpsModelFile model;

  tps_gguf_read (path, &model, &error);
  g_assert_no_error (error);
  return model;
}

static TpsModelFile
read_gguf (const TpsTestGguf *gguf)
{
  g_autofree char *path = tps_test_gguf_write (gguf, "model.gguf");

  return read_path (path);
}

static void
assert_path_refused (const char *path, TpsError code, const char *cause)
{
  g_autoptr (GError) error = NULL;
  TpsModelFile model;

  g_assert_false (tps_gguf_read (path, &model, &error));
  g_assert_error (error, TPS_ERROR, (int) code);
  tps_assert_contains (error->message, ".gguf: ");
  tps_assert_contains (error->message, cause);
}

/* Takes the header. */
static void
assert_refused (TpsTestGguf *gguf, TpsError code, const char *cause)
{
  g_autofree char *path = tps_test_gguf_write (gguf, "bad.gguf");

  assert_path_refused (path, code, cause);
  tps_test_gguf_free (gguf);
}

/* A model 256 wide with 4 heads. In `keys`, @ stands for the architecture. */
static TpsTestGguf *
start (const char *architecture, const char *keys)
{
  TpsTestGguf *gguf = tps_test_gguf_new ();
  g_autoptr (GString) pairs =
      g_string_new ("general.architecture=@ @.embedding_length=256 @.attention.head_count=4 ");

  g_string_replace (g_string_append (pairs, keys), "@", architecture, 0);
  tps_test_gguf_keys (gguf, pairs->str);
  tps_test_gguf_tensor (gguf, "token_embd.weight", TPS_GGML_Q4_K, 256, 1000, 1);
  return gguf;
}

static TpsEstimate
estimate (const TpsModelFile *model, int context_tokens)
{
  TpsModelSpec spec = { .parameters = model->parameters,
                        .active_parameters = NAN,
                        .shape = &model->shape,
                        .file = model->weights };
  TpsResult any = tps_test_estimate ("llama-3.1-8b", "RTX 4090", NULL);
  TpsScenario scenario = tps_scenario_default ();
  g_autoptr (TpsWorkload) workload = NULL;

  scenario.context_tokens = context_tokens;
  workload = tps_workload_new (&spec, &scenario);
  tps_estimate (workload, &any.build, &any.estimate);
  return any.estimate;
}

static double
number_in (const TpsCsv *csv, guint row, const char *title)
{
  return g_ascii_strtod (tps_csv_cell (&csv->rows[row], tps_csv_find_column (csv->rows, title)),
                         NULL);
}

static void
test_reference_files (void)
{
  g_autofree char *table = tps_test_reference ("gguf/expected.csv");
  g_autoptr (TpsCsv) csv = table != NULL ? tps_csv_read (table, 1 << 20, 1000, NULL) : NULL;

  if (table == NULL)
    return;
  g_assert_cmpuint (csv->n_rows, >, 1);
  for (guint row = 1; row < csv->n_rows; row++)
    {
      g_autofree char *name = g_build_filename ("gguf", csv->rows[row].cells[0], NULL);
      g_autofree char *path = tps_test_reference (name);
      TpsModelFile model = read_path (path);
      TpsEstimate sizes = estimate (&model, 8192);

      g_test_message ("%s: cache %.2f MiB, unexplained parameters %.0f", name, sizes.kv_gib * 1024,
                      model.shape.other_parameters);
      g_assert_cmpfloat (model.parameters, ==, number_in (csv, row, "parameters"));
      g_assert_cmpfloat (model.weights.tensor_bytes, ==, number_in (csv, row, "tensor_bytes"));
      g_assert_cmpfloat (model.weights.embedding_bytes, ==,
                         number_in (csv, row, "token_embd_bytes"));
      g_assert_cmpfloat (model.shape.layers, ==, number_in (csv, row, "layers"));
      g_assert_cmpint (model.shape.tied_embeddings, ==, number_in (csv, row, "tied"));
      g_assert_cmpstr (model.weights.quant_name, ==,
                       tps_csv_cell (&csv->rows[row], tps_csv_find_column (csv->rows, "quant")));
      g_assert_cmpfloat (model.weights.expert_bytes, ==,
                         number_in (csv, row, "expert_weight_bytes"));
      tps_assert_close (sizes.file_gib * 1024 * MIB, model.weights.tensor_bytes, 1e-9);
      tps_assert_close (sizes.kv_gib * 1024, number_in (csv, row, "kv_mib_8192_f16"), 0.01);
      g_assert_cmpfloat_with_epsilon (sizes.state_gib * 1024, number_in (csv, row, "recurrent_mib"),
                                      0.005);
      g_assert_cmpfloat (fabs (model.shape.other_parameters), <, 0.001 * model.parameters);
      g_assert_false (model.family_is_unknown);
    }
}

/* Its first layer has no cache, and a reader that took that for all would find none. */
static void
test_known_fault_per_layer_array (void)
{
  g_autofree char *path = tps_test_reference ("gguf/lfm2-1.2b-q8_0.gguf");
  TpsModelFile model;

  if (path == NULL)
    return;
  model = read_path (path);
  tps_assert_close (estimate (&model, 32768).kv_gib * 1024, 384.0, 0.001);
}

static void
test_dense (void)
{
  g_autoptr (TpsTestGguf) gguf = tps_test_gguf_new_llama ("Small\n<b>", 4);
  TpsModelFile model = read_gguf (gguf);

  g_assert_cmpstr (model.name, ==, "Small <b>");
  g_assert_cmpfloat (model.parameters, ==, TPS_TEST_GGUF_PARAMETERS (4));
  g_assert_cmpfloat (model.weights.tensor_bytes, ==, model.parameters * 34 / 32);
  g_assert_cmpfloat (model.shape.other_parameters, ==, 0);
  g_assert_cmpfloat (model.shape.full_kv_values_per_layer, ==, 1024);
  g_assert_cmpstr (model.weights.quant_name, ==, "Q8_0");

  gguf->version = 2;
  g_assert_cmpfloat (read_gguf (gguf).parameters, ==, model.parameters);
}

static void
test_big_endian (void)
{
  g_autoptr (TpsTestGguf) gguf = tps_test_gguf_new ();

  gguf->is_big_endian = TRUE;
  tps_test_gguf_keys (gguf, "general.architecture=llama llama.block_count=3 "
                            "llama.embedding_length=256 llama.attention.head_count=4");
  tps_test_gguf_tensor (gguf, "token_embd.weight", TPS_GGML_Q4_K, 256, 1000, 1);
  g_assert_cmpfloat (read_gguf (gguf).weights.tensor_bytes, ==, 144000);
  g_assert_cmpfloat (read_gguf (gguf).shape.full_attention_layers, ==, 3);
  g_assert_cmpstr (read_gguf (gguf).weights.quant_name, ==, "Q4_K");
}

static void
test_skips_tokens_and_weights (void)
{
  g_autoptr (TpsTestGguf) gguf = tps_test_gguf_new_llama (NULL, 2);
  g_autofree char *path = NULL;

  tps_test_gguf_key (gguf, "tokenizer.ggml.tokens", 9);
  tps_test_gguf_raw (gguf, 8, 4);
  tps_test_gguf_raw (gguf, 262144, 8);
  for (guint i = 0; i < 262144; i++)
    {
      tps_test_gguf_raw (gguf, 4, 8);
      tps_test_gguf_raw (gguf, i, 4);
    }
  path = tps_test_gguf_write (gguf, "huge.gguf");
  if (truncate (path, 400 * (off_t) 1e9) != 0)
    g_test_message ("This file system has no sparse files");
  g_assert_cmpfloat (read_path (path).parameters, ==, TPS_TEST_GGUF_PARAMETERS (2));
}

static void
test_sliding_layers (void)
{
  static const struct
  {
    const char *architecture, *keys;
    double sliding, full, shared;
  } cases[] = {
    { "gemma2", "@.block_count=6", 3, 3 },
    { "gemma3", "@.block_count=26 @.attention.sliding_window=512", 22, 4 },
    { "gemma3n", "@.block_count=35 @.attention.sliding_window=512", 16, 4, 15 },
    { "llama4", "@.block_count=8", 6, 2 },
    { "llama4", "@.block_count=8 @.attention.sliding_window=0", 0, 8 },
    { "olmo2", "@.block_count=8", 0, 8 },
    { "phi3", "@.block_count=8 @.attention.sliding_window=2047", 0, 8 },
    { "smallthinker", "@.block_count=5 @.attention.sliding_window=4096", 3, 2 },
    { "new", "@.block_count=6 @.attention.sliding_window=64 @.attention.sliding_window_pattern=3",
      4, 2 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (TpsTestGguf) gguf = start (cases[i].architecture, cases[i].keys);
      TpsModelFile model = read_gguf (gguf);

      g_test_message ("%s %s", cases[i].architecture, cases[i].keys);
      g_assert_cmpfloat (model.shape.sliding_layers, ==, cases[i].sliding);
      g_assert_cmpfloat (model.shape.full_attention_layers, ==, cases[i].full);
      g_assert_cmpfloat (model.shape.shared_kv_layers, ==, cases[i].shared);
      g_assert_cmpint (model.family_is_unknown, ==, g_str_equal (cases[i].architecture, "new"));
    }
}

static void
test_arrays_for_each_layer (void)
{
  g_autoptr (TpsTestGguf) gguf = start (
      "gemma4", "@.block_count=4 @.attention.head_count_kv=2,2,1,2 @.attention.sliding_window=64 "
                "@.attention.sliding_window_pattern=1,1,0,1 @.attention.shared_kv_layers=1 "
                "@.attention.key_length=128 @.attention.value_length=128 "
                "@.attention.key_length_swa=32 @.attention.value_length_swa=32");
  TpsShape shape = read_gguf (gguf).shape;

  g_assert_cmpfloat (shape.full_attention_layers * shape.full_kv_values_per_layer, ==, 256);
  g_assert_cmpfloat (shape.sliding_layers * shape.sliding_kv_values_per_layer, ==, 2 * 128);
}

static void
test_hybrids (void)
{
  static const char keys[] = "@.block_count=4 @.attention.head_count_kv=2 @.ssm.conv_kernel=4 "
                             "@.ssm.inner_size=512 @.ssm.state_size=16 @.ssm.group_count=2";
  g_autoptr (TpsTestGguf) alternating = start ("qwen35", keys);
  g_autoptr (TpsTestGguf) parallel = start ("falcon-h1", keys);
  TpsShape shape;

  tps_test_gguf_layers (alternating, 0, 3, "attn_qkv=256x576 ssm_out=512x256 " DENSE);
  tps_test_gguf_layers (alternating, 3, 4,
                        "attn_q=256x512 attn_k=256x128 attn_v=256x128 attn_output=256x256 " DENSE);
  shape = read_gguf (alternating).shape;
  g_assert_cmpfloat (shape.full_attention_layers, ==, 1);
  g_assert_cmpfloat (shape.recurrent_layers, ==, 3);
  g_assert_cmpfloat (shape.recurrent_state_values_per_layer, ==, 3 * (512 + 64) + 16 * 512);
  g_assert_cmpfloat (shape.other_parameters, ==, 0);

  tps_test_gguf_layers (parallel, 0, 4, "ssm_out=512x256 " ATTENTION);
  shape = read_gguf (parallel).shape;
  g_assert_cmpfloat (shape.full_attention_layers, ==, 4);
  g_assert_cmpfloat (shape.recurrent_layers, ==, 4);
}

static void
test_experts_and_draft_layers (void)
{
  g_autoptr (TpsTestGguf) gguf =
      start ("glm4moe", "@.block_count=4 @.nextn_predict_layers=1 @.attention.head_count_kv=2 "
                        "@.expert_count=8 @.expert_used_count=2");
  TpsModelFile model;

  tps_test_gguf_layers (gguf, 0, 1, ATTENTION " " DENSE);
  tps_test_gguf_layers (gguf, 1, 4,
                        ATTENTION " ffn_gate_inp=256x8 ffn_gate_exps=256x64x8 "
                                  "ffn_up_exps=256x64x8 ffn_down_exps=64x256x8");
  model = read_gguf (gguf);
  g_assert_cmpfloat (model.shape.layers, ==, 3);
  g_assert_cmpfloat (model.shape.moe_layers, ==, 2);
  g_assert_cmpfloat (model.shape.other_parameters, ==, 0);
  g_assert_cmpfloat (model.shape.computed_parameters - model.shape.computed_active_parameters, ==,
                     2 * 6 * 3 * 256 * 64);
  g_assert_cmpfloat (model.parameters, >, model.shape.computed_parameters);
}

static void
test_old_latent_attention_caches_every_head (void)
{
  g_autoptr (TpsTestGguf) gguf = start (
      "deepseek2", "@.block_count=2 @.attention.head_count_kv=4 @.attention.kv_lora_rank=512 "
                   "@.attention.key_length=192 @.attention.value_length=128");

  g_assert_cmpfloat (read_gguf (gguf).shape.full_kv_values_per_layer, ==, 4 * 320);
}

static void
test_split (void)
{
  g_autoptr (TpsTestGguf) first =
      start ("llama", "@.block_count=2 split.no=0 split.count=2 split.tensors.count=4");
  g_autoptr (TpsTestGguf) second = tps_test_gguf_new ();
  g_autofree char *first_path = tps_test_gguf_write (first, "a-00001-of-00002.gguf");
  g_autofree char *renamed = tps_test_gguf_write (first, "a.gguf");
  g_autofree char *second_path = NULL;

  assert_path_refused (first_path, TPS_ERROR_BAD_DATA, "a-00002-of-00002.gguf: This part");
  assert_path_refused (renamed, TPS_ERROR_BAD_DATA, "-00001-of-00002.gguf");

  tps_test_gguf_keys (second, "split.no=1 split.count=2");
  tps_test_gguf_layers (second, 0, 1, DENSE);
  second_path = tps_test_gguf_write (second, "a-00002-of-00002.gguf");
  g_assert_cmpfloat (read_path (first_path).parameters, ==, 256000 + 3 * 256 * 512);
  g_assert_cmpfloat (read_path (second_path).parameters, ==, 256000 + 3 * 256 * 512);

  tps_test_gguf_layers (second, 1, 2, DENSE);
  g_free (tps_test_gguf_write (second, "a-00002-of-00002.gguf"));
  assert_path_refused (first_path, TPS_ERROR_BAD_DATA, "as many tensors");
}

static void
test_every_cut_is_refused (void)
{
  g_autoptr (TpsTestGguf) gguf = tps_test_gguf_new_llama ("Cut", 1);
  g_autofree char *path = tps_test_gguf_write (gguf, "cut.gguf");

  for (off_t size = 24 + gguf->keys->len + gguf->tensors->len - 1; size >= 0; size--)
    {
      g_assert_cmpint (truncate (path, size), ==, 0);
      assert_path_refused (path, TPS_ERROR_BAD_DATA, size >= 4 ? "ends inside" : "not a GGUF");
    }
}

static void
test_wrong_contents (void)
{
  TpsTestGguf *gguf = start ("llama", "@.block_count=1");

  gguf->version = 1;
  assert_refused (gguf, TPS_ERROR_BAD_DATA, "version 1");
  assert_refused (start ("llama", "@.context_length=1"), TPS_ERROR_BAD_DATA,
                  "llama.block_count is missing");
  assert_refused (start ("llama", "@.block_count=many"), TPS_ERROR_BAD_DATA,
                  "llama.block_count must be");
  assert_refused (start ("llama", "@.block_count=1 @.block_count=2"), TPS_ERROR_BAD_DATA, "twice");
  assert_refused (start ("llama", "@.block_count=3 @.attention.head_count_kv=1,1"),
                  TPS_ERROR_BAD_DATA, "every layer");
  assert_refused (start ("clip", "@.block_count=1"), TPS_ERROR_BAD_DATA, "not a language model");
  assert_refused (start ("llama", "general.type=adapter"), TPS_ERROR_BAD_DATA,
                  "not a language model");

  gguf = start ("llama", "@.block_count=1");
  tps_test_gguf_tensor (gguf, "odd", 200, 256, 1, 1);
  assert_refused (gguf, TPS_ERROR_BAD_DATA, "“odd” has the type 200");
  gguf = start ("llama", "@.block_count=1");
  tps_test_gguf_tensor (gguf, "vast", TPS_GGML_F32, 1ULL << 32, 1ULL << 32, 1);
  assert_refused (gguf, TPS_ERROR_BAD_DATA, "impossible size");
}

static void
test_limits (void)
{
  TpsTestGguf *gguf = tps_test_gguf_new ();

  gguf->n_tensors = G_MAXUINT64;
  assert_refused (gguf, TPS_ERROR_TOO_LARGE, "more tensors");
  gguf = tps_test_gguf_new ();
  gguf->n_keys = TPS_GGUF_MAX_KEYS + 1;
  assert_refused (gguf, TPS_ERROR_TOO_LARGE, "more keys");
  assert_refused (start ("llama", "@.block_count=1025"), TPS_ERROR_TOO_LARGE, "more layers");
  assert_refused (start ("llama", "split.count=1001"), TPS_ERROR_TOO_LARGE, "more parts");

  gguf = tps_test_gguf_new ();
  tps_test_gguf_key (gguf, "text", 8);
  tps_test_gguf_raw (gguf, G_MAXUINT64, 8);
  assert_refused (gguf, TPS_ERROR_TOO_LARGE, "header is larger");

  gguf = tps_test_gguf_new ();
  tps_test_gguf_key (gguf, "array", 9);
  tps_test_gguf_raw (gguf, 10, 4);
  tps_test_gguf_raw (gguf, 1ULL << 61, 8);
  assert_refused (gguf, TPS_ERROR_TOO_LARGE, "more items");

  gguf = tps_test_gguf_new ();
  tps_test_gguf_key (gguf, "nest", 9);
  for (guint i = 0; i < 100; i++)
    {
      tps_test_gguf_raw (gguf, 9, 4);
      tps_test_gguf_raw (gguf, 1, 8);
    }
  assert_refused (gguf, TPS_ERROR_TOO_LARGE, "nesting");
}

static TpsModelFile
read_layers (const char *architecture, const char *keys, const char *tensors)
{
  g_autoptr (TpsTestGguf) gguf = start (architecture, keys);
  TpsModelFile model;

  tps_test_gguf_layers (gguf, 0, 4, tensors);
  model = read_gguf (gguf);
  g_assert_false (model.family_is_unknown);
  return model;
}

static void
test_newer_architectures (void)
{
  TpsModelFile model = read_layers (
      "deepseek4",
      "@.block_count=4 @.nextn_predict_layers=1 @.attention.head_count_kv=1 @.attention.key_length=512 "
      "@.attention.sliding_window=128 @.attention.compress_ratios=0,4,128,4 @.attention.indexer.key_length=128",
      "attn_kv=256x512 attn_output_a=256x256 " DENSE);

  g_assert_cmpfloat (model.shape.sliding_layers, ==, 4);
  g_assert_cmpfloat (model.shape.sliding_kv_values_per_layer, ==, 512);
  g_assert_cmpfloat (model.shape.extra_kv_values_per_token, ==, 2 * 160 + 4);
  g_assert_cmpstr (model.unread_keys, ==, NULL);

  model = read_layers ("minimax-m3", "@.block_count=4 @.attention.indexer.key_length=128",
                       ATTENTION " indexer.k_proj=256x128 " DENSE);
  g_assert_cmpfloat (model.shape.extra_kv_values_per_token, ==, 4 * 128);

  model =
      read_layers ("minimax-01",
                   "@.block_count=4 @.attention.key_length=64 @.attention.recurrent_layers=1,1,1,0",
                   ATTENTION " " DENSE);
  g_assert_cmpfloat (model.shape.full_attention_layers, ==, 1);
  g_assert_cmpfloat (model.shape.recurrent_layers * model.shape.recurrent_state_values_per_layer,
                     ==, 3 * 4 * 64 * 64);

  model = read_layers ("nanbeige", "@.block_count=4 @.num_loops=2", ATTENTION " " DENSE);
  g_assert_cmpfloat (model.shape.looped_layers * model.shape.loops, ==, 8);

  model = read_layers ("bert", "@.block_count=4", ATTENTION " " DENSE);
  g_assert_true (model.is_encoder);
  g_assert_cmpfloat (estimate (&model, 512).kv_gib, ==, 0);

  model = read_layers ("llama", "@.block_count=4 @.attention.kv_source_map=0,0,2,2",
                       ATTENTION " " DENSE);
  g_assert_cmpstr (model.unread_keys, ==, "attention.kv_source_map");
}

static void
test_kimi_k3_in_q2_0 (void)
{
  g_autoptr (TpsTestGguf) gguf = start (
      "kimi-k3",
      "general.file_type=41 @.block_count=4 @.attention.head_count_kv=0,0,0,1 @.kda.head_dim=64 "
      "@.attention.key_length=576 @.attention.key_length_mla=192 @.attention.kv_lora_rank=512");
  TpsModelFile before, model;

  tps_test_gguf_layers (gguf, 0, 3, ATTENTION " ssm_g=256x256 " DENSE);
  tps_test_gguf_layers (gguf, 3, 4, "attn_q=256x768 attn_output=256x256 " DENSE);
  before = read_gguf (gguf);
  tps_test_gguf_tensor (gguf, "output.weight", 42, 256, 1000, 1);
  model = read_gguf (gguf);
  g_assert_cmpstr (model.weights.quant_name, ==, "Q2_0");
  g_assert_cmpfloat (model.weights.tensor_bytes - before.weights.tensor_bytes, ==, 4 * 18 * 1000);
  g_assert_cmpfloat (model.shape.recurrent_layers, ==, 3);
  g_assert_cmpfloat (model.shape.full_attention_layers * model.shape.full_kv_values_per_layer, ==,
                     576);
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/gguf/reference-files", test_reference_files);
  g_test_add_func ("/gguf/known-fault/per-layer-array", test_known_fault_per_layer_array);
  g_test_add_func ("/gguf/dense", test_dense);
  g_test_add_func ("/gguf/big-endian", test_big_endian);
  g_test_add_func ("/gguf/skips-tokens-and-weights", test_skips_tokens_and_weights);
  g_test_add_func ("/gguf/sliding-layers", test_sliding_layers);
  g_test_add_func ("/gguf/arrays-for-each-layer", test_arrays_for_each_layer);
  g_test_add_func ("/gguf/hybrids", test_hybrids);
  g_test_add_func ("/gguf/experts-and-draft-layers", test_experts_and_draft_layers);
  g_test_add_func ("/gguf/old-latent-attention", test_old_latent_attention_caches_every_head);
  g_test_add_func ("/gguf/split", test_split);
  g_test_add_func ("/gguf/every-cut-is-refused", test_every_cut_is_refused);
  g_test_add_func ("/gguf/wrong-contents", test_wrong_contents);
  g_test_add_func ("/gguf/limits", test_limits);
  g_test_add_func ("/gguf/newer-architectures", test_newer_architectures);
  g_test_add_func ("/gguf/kimi-k3-in-q2-0", test_kimi_k3_in_q2_0);
  return g_test_run ();
}
