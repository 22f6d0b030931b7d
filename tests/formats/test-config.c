/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-config-json.h"
#include "tps-error.h"
#include "tps-json.h"
#include "tps-test.h"
#include "tps-text.h"

/* Apostrophes stand for quotation marks in the JSON here. */
#define SMALL                                                                                      \
  "'num_hidden_layers':4,'hidden_size':256,'num_attention_heads':4,'intermediate_size':512,"       \
  "'vocab_size':1000"
#define SMALL_PARAMETERS (2 * 256000 + 4 * (4 * 256 * 256 + 3 * 256 * 512))

static gboolean
try_parse (const char *members, TpsModelFile *model, GError **error)
{
  g_autofree char *text = g_strdelimit (g_strconcat ("{", members, "}", NULL), "'", '"');

  return tps_config_parse (text, "config.json", model, error);
}

static TpsModelFile
parse (const char *members)
{
  g_autoptr (GError) error = NULL;
  TpsModelFile model;

  try_parse (members, &model, &error);
  g_assert_no_error (error);
  return model;
}

static void
assert_refused (const char *members, TpsError code, const char *cause)
{
  g_autoptr (GError) error = NULL;
  TpsModelFile model;

  g_assert_false (try_parse (members, &model, &error));
  g_assert_error (error, TPS_ERROR, (int) code);
  tps_assert_contains (error->message, "config.json");
  tps_assert_contains (error->message, cause);
}

static double
cached_values (const TpsShape *shape, double tokens)
{
  return tokens
             * (shape->full_attention_layers * shape->full_kv_values_per_layer
                + shape->extra_kv_values_per_token)
         + fmin (tokens, shape->sliding_window) * shape->sliding_layers
               * shape->sliding_kv_values_per_layer;
}

static const TpsShape *
built_in_shape (const char *architecture_id)
{
  g_autoptr (GPtrArray) models = tps_catalog_dup_models (tps_test_catalog ());

  for (guint i = 0; i < models->len; i++)
    if (g_strcmp0 (tps_model_get_record (models->pdata[i])->architecture_id, architecture_id) == 0)
      return tps_model_get_spec (models->pdata[i])->shape;
  g_error ("No model has the architecture %s", architecture_id);
}

static void
assert_matches_catalog (const TpsShape *shape, const char *architecture_id)
{
  const TpsShape *expected = built_in_shape (architecture_id);

  g_test_message ("%s: parameters %+.3f %%", architecture_id,
                  100 * (shape->computed_parameters / expected->computed_parameters - 1));
  g_assert_cmpfloat (shape->layers, ==, expected->layers);
  tps_assert_close (shape->computed_parameters, expected->computed_parameters, 0.02);
  tps_assert_close (shape->computed_active_parameters, expected->computed_active_parameters, 0.02);
  tps_assert_close (cached_values (shape, 32768), cached_values (expected, 32768), 0.001);
  tps_assert_close (shape->recurrent_layers * shape->recurrent_state_values_per_layer,
                    expected->recurrent_layers * expected->recurrent_state_values_per_layer, 0.001);
}

static const char *
cell (const TpsCsv *csv, guint row, const char *title)
{
  return tps_csv_cell (&csv->rows[row], tps_csv_find_column (csv->rows, title));
}

static void
test_reference_files (void)
{
  g_autofree char *table = tps_test_reference ("configs/expected.csv");
  g_autoptr (TpsCsv) csv = table != NULL ? tps_csv_read (table, 1 << 20, 1000, NULL) : NULL;

  if (table == NULL)
    return;
  g_assert_cmpuint (csv->n_rows, >, 1);
  for (guint row = 1; row < csv->n_rows; row++)
    {
      g_autofree char *name = g_build_filename ("configs", cell (csv, row, "file"), NULL);
      g_autofree char *path = tps_test_reference (name);
      g_autofree char *text = tps_text_read (path, TPS_CONFIG_MAX_BYTES, NULL);
      g_autoptr (GError) error = NULL;
      TpsModelFile model;

      tps_config_parse (text, name, &model, &error);
      g_assert_no_error (error);
      g_assert_cmpstr (model.unread_keys, ==, NULL);
      assert_matches_catalog (&model.shape, cell (csv, row, "architecture_id"));
      tps_assert_close (model.parameters,
                        g_ascii_strtod (cell (csv, row, "computed_parameters"), NULL), 0.02);
      g_assert_cmpfloat (model.shape.layers, ==, g_ascii_strtod (cell (csv, row, "layers"), NULL));
      tps_assert_close (2 * cached_values (&model.shape, 32768),
                        g_ascii_strtod (cell (csv, row, "kv_bytes_at_32768_f16"), NULL), 0.001);
      g_assert_cmpint (model.shape.native_format != NULL, ==,
                       *cell (csv, row, "quant_method") != '\0');
      g_assert_false (model.family_is_unknown || model.encoder_is_uncounted);
    }
}

/* Each of these is a catalogue model's dimensions, in its family's own keys. */
static void
test_other_families (void)
{
  static const char *const cases[][2] = {
    { "gemma-3-4b",
      "'model_type':'gemma3','text_config':{'model_type':'gemma3_text','hidden_size':2560,"
      "'intermediate_size':10240,'num_hidden_layers':34,'sliding_window':1024},'vision_config':{"
      "'hidden_size':1152,'intermediate_size':4304,'num_hidden_layers':27,'patch_size':14}" },
    { "gemma-4-e2b",
      "'model_type':'gemma4','text_config':{'model_type':'gemma4_text','hidden_size':1536,"
      "'num_hidden_layers':35,'intermediate_size':6144,'num_attention_heads':8,"
      "'num_key_value_heads':1,'global_head_dim':512,'num_global_key_value_heads':null,"
      "'sliding_window_pattern':5,'num_kv_shared_layers':20,'use_double_wide_mlp':true,"
      "'hidden_size_per_layer_input':256,'vocab_size':262144},'vision_config':{'model_type':"
      "'gemma4_vision','hidden_size':768,'intermediate_size':3072,'num_hidden_layers':16,"
      "'patch_size':16,'position_embedding_size':10240},'audio_config':{'hidden_size':1024,"
      "'num_hidden_layers':12,'conv_kernel_size':5}" },
    { "lfm2-1.2b",
      "'model_type':'lfm2','hidden_size':2048,'num_hidden_layers':16,'block_ff_dim':12288,"
      "'block_auto_adjust_ff_dim':true,'conv_L_cache':3,'full_attn_idxs':[2,5,8,10,12,14],"
      "'num_attention_heads':32,'num_key_value_heads':8,'vocab_size':65536" },
    { "falcon-7b", "'model_type':'RefinedWebModel','hidden_size':4544,'n_head':71,'n_layer':32,"
                   "'multi_query':true,'vocab_size':65024" },
    { "falcon-h1-7b",
      "'model_type':'falcon_h1','hidden_size':3072,'num_hidden_layers':44,'vocab_size':130048,"
      "'intermediate_size':12288,'num_attention_heads':12,'num_key_value_heads':2,'head_dim':128,"
      "'mamba_d_ssm':3072,'mamba_n_heads':24,'mamba_d_head':'auto','mamba_d_state':256,"
      "'attn_layer_indices':null,'time_step_limit':[0.0,Infinity]" },
    { "falcon-mamba-7b",
      "'model_type':'falcon_mamba','hidden_size':4096,'num_hidden_layers':64,"
      "'vocab_size':65024,'state_size':16,'expand':16,'intermediate_size':8192" },
    { "kimi-linear-48b-a3b",
      "'model_type':'kimi_linear','hidden_size':2304,'num_hidden_layers':27,'vocab_size':163840,"
      "'intermediate_size':9216,'first_k_dense_replace':1,'num_experts':256,"
      "'num_experts_per_token':8,'moe_intermediate_size':1024,'num_shared_experts':1,"
      "'num_attention_heads':32,'kv_lora_rank':512,'qk_nope_head_dim':128,'qk_rope_head_dim':64,"
      "'v_head_dim':128,'linear_attn_config':{'num_heads':32,'head_dim':128,'kda_layers':[1,2,3,5,"
      "6,7,9,10,11,13,14,15,17,18,19,21,22,23,25,26]}" },
    { "mpt-7b", "'model_type':'mpt','d_model':4096,'n_heads':32,'n_layers':32,'expansion_ratio':4,"
                "'vocab_size':50432" },
    { "mistral-7b-v0.1",
      "'model_type':'llava','text_config':{'model_type':'mistral','sliding_window':4096}" },
    { "exaone-4.0-32b",
      "'model_type':'exaone4','hidden_size':5120,'num_hidden_layers':64,'vocab_size':102400,"
      "'intermediate_size':27392,'num_attention_heads':40,'num_key_value_heads':8,"
      "'sliding_window':4096,'sliding_window_pattern':'LLLG'" },
    { "ernie-4.5-21b-a3b",
      "'model_type':'ernie4_5_moe','hidden_size':2560,'num_hidden_layers':28,'vocab_size':103424,"
      "'intermediate_size':12288,'num_attention_heads':20,'num_key_value_heads':4,"
      "'moe_num_experts':64,'moe_k':6,'moe_intermediate_size':1536,'moe_num_shared_experts':2,"
      "'moe_layer_start_index':1" },
    { "qwen2-vl-2b",
      "'model_type':'qwen2_vl','hidden_size':1536,'num_hidden_layers':28,'vocab_size':151936,"
      "'intermediate_size':8960,'num_attention_heads':12,'num_key_value_heads':2,"
      "'tie_word_embeddings':true,'vision_config':{'depth':32,'embed_dim':1280,'mlp_ratio':4,"
      "'hidden_size':1536,'patch_size':14,'spatial_merge_size':2,'temporal_patch_size':2}" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      TpsModelFile model = parse (cases[i][1]);

      assert_matches_catalog (&model.shape, cases[i][0]);
      g_assert_false (model.family_is_unknown);
    }
}

static void
test_keys_inside_objects (void)
{
  TpsShape shape = parse ("'model_type':'dbrx','d_model':6144,'n_heads':48,'n_layers':40,"
                          "'vocab_size':100352,'attn_config':{'kv_n_heads':8},'ffn_config':{"
                          "'ffn_hidden_size':10752,'moe_num_experts':16,'moe_top_k':4}")
                       .shape;

  tps_assert_close (shape.computed_parameters, 132e9, 0.005);
  g_assert_cmpfloat (shape.full_kv_values_per_layer, ==, 2048);
}

static void
test_known_fault_packed_weights (void)
{
  static const char *const cases[][2] = {
    { "'quant_method':'gptq','bits':4", "int4" },
    { "'quant_method':'awq','w_bit':4", "int4" },
    { "'quant_method':'fp8'", "fp8" },
    { "'quant_method':'modelopt','quant_algo':'NVFP4'", "nvfp4" },
    { "'config_groups':{'group_0':{'weights':{'num_bits':8,'type':'float'}}}", "fp8" },
    { "'quant_method':'other','bits':{'odd':1}", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *members = g_strdup_printf (
          "'model_type':'llama'," SMALL ",'quantization_config':{%s}", cases[i][0]);
      TpsModelFile model = parse (members);

      g_assert_cmpfloat (model.parameters, ==, SMALL_PARAMETERS);
      g_assert_cmpstr (model.shape.native_format, ==, cases[i][1]);
    }
}

static void
test_unknown_family (void)
{
  TpsModelFile model = parse ("'model_type':'novel'," SMALL);

  g_assert_true (model.family_is_unknown);
  g_assert_cmpfloat (model.parameters, ==, SMALL_PARAMETERS);
  g_assert_true (parse (SMALL).family_is_unknown);
  g_assert_true (
      parse ("'model_type':'llama','layer_types':['a','b','c','d']," SMALL).family_is_unknown);
}

static void
test_encoder_is_not_active (void)
{
  TpsModelFile model =
      parse ("'text_config':{" SMALL "},'vision_config':{'num_hidden_layers':2,'hidden_size':64}");

  g_assert_cmpfloat (model.parameters, ==, SMALL_PARAMETERS + 2 * 12 * 64 * 64 + 64 * 256);
  g_assert_cmpfloat (model.shape.computed_active_parameters, ==, SMALL_PARAMETERS);
  g_assert_true (parse (SMALL ",'vision_config':{'model_type':'timm'}").encoder_is_uncounted);
}

static void
test_bad_keys (void)
{
  assert_refused ("'model_type':'llama','num_hidden_layers':4,'vocab_size':9", TPS_ERROR_BAD_DATA,
                  "hidden_size is missing");
  assert_refused ("'n_layer':2,'n_embd':8,'n_head':2,'vocab_size':9", TPS_ERROR_BAD_DATA,
                  "intermediate_size is missing");
  assert_refused (SMALL ",'num_experts':8", TPS_ERROR_BAD_DATA, "num_experts_per_tok is missing");
  assert_refused (SMALL ",'num_key_value_heads':0", TPS_ERROR_BAD_DATA, "num_key_value_heads must");
  assert_refused (SMALL ",'head_dim':-1", TPS_ERROR_BAD_DATA, "head_dim must");
  assert_refused (SMALL ",'head_dim':18446744073709551744", TPS_ERROR_BAD_DATA, "head_dim must");
  assert_refused (SMALL ",'layer_types':['full_attention']", TPS_ERROR_BAD_DATA, "every layer");
  assert_refused (SMALL ",'is_encoder_decoder':true", TPS_ERROR_BAD_DATA, "by hand");
}

static void
test_bad_json (void)
{
  g_autofree char *deep = g_strnfill (100000, '[');
  g_autofree char *commas = g_strnfill (TPS_JSON_MAX_VALUES, ',');

  assert_refused ("\n\n'a':1 'b':2", TPS_ERROR_BAD_DATA, "line 3: This is not valid JSON");
  assert_refused ("'a':[1", TPS_ERROR_BAD_DATA, "ends too soon");
  assert_refused ("'a':1 /* ] */", TPS_ERROR_BAD_DATA, "not valid JSON");
  assert_refused (SMALL "}{", TPS_ERROR_BAD_DATA, "not valid JSON");
  assert_refused (deep, TPS_ERROR_TOO_LARGE, "nesting");
  assert_refused (commas, TPS_ERROR_TOO_LARGE, "more values");
  assert_refused ("'n_layer':1025", TPS_ERROR_TOO_LARGE, "more layers");
}

static TpsModelFile
read_reference (const char *name)
{
  g_autofree char *path = tps_test_reference (name);
  g_autofree char *text = tps_text_read (path, TPS_CONFIG_MAX_BYTES, NULL);
  g_autoptr (GError) error = NULL;
  TpsModelFile model;

  tps_config_parse (text, name, &model, &error);
  g_assert_no_error (error);
  g_assert_false (model.family_is_unknown);
  g_assert_cmpstr (model.unread_keys, ==, NULL);
  return model;
}

static double
cache_gib (const TpsShape *shape)
{
  return 2 * cached_values (shape, 32768) * fmax (1, shape->loops) / TPS_GIB;
}

static void
test_unusual_layouts (void)
{
  static const struct
  {
    const char *file;
    double parameters, cache_gib;
  } cases[] = {
    { "configs/meituan-longcat--LongCat-Flash-Lite", 69073335552, 0.9844 },
    /* Without the 0.4 B of its encoder. */
    { "configs/allenai--Molmo-7B-D-0924", 7.62e9, 1.75 },
    { "configs/zai-org--GLM-4.1V-9B-Thinking", 10292777472, 1.25 },
    { "configs/BAAI--bge-large-en", 335142400, 0 },
    { "configs/openbmb--MiniCPM3-4B-no-model-type", 4073000000, 1.09 },
    { "configs/microsoft--Phi-3-small-8k-instruct", 7392274432, 4 },
    { "configs/Qwen--Qwen2-Audio-7B", 8.4e9, 16 },
    { "configs/Nanbeige--Nanbeige4.2-3B", 4169800704, 5.5 },
    { "configs/ByteDance--Ouro-2.6B-Thinking", 2667974657, 48 },
    { "configs/inclusionAI--Ling-3.0-flash", 127486405600, 0.246 },
    { "configs/MiniMaxAI--MiniMax-Text-01", 456089655296, 1.25 },
    { "cases/config-looped", 1929379840, 3.375 },
    { "cases/config-hybrid", 7.08e9, 0.2109 },
    { "cases/config-width", 3014393856, 0.7031 },
    { "cases/config-refused", 1296039936, 1.25 },
  };
  g_autofree char *folder = tps_test_reference ("faults");

  for (guint i = 0; folder != NULL && i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *name = g_strconcat ("faults/", cases[i].file, ".json", NULL);
      TpsModelFile model = read_reference (name);

      tps_assert_close (model.parameters + model.shape.draft_parameters, cases[i].parameters, 0.01);
      tps_assert_close (cache_gib (&model.shape), cases[i].cache_gib, 0.001);
      g_assert_cmpint (model.is_encoder, ==, cases[i].cache_gib == 0);
      g_assert_cmpint (model.encoder_is_uncounted, ==, strstr (name, "Molmo") != NULL);
    }
}

static void
test_saved_by_transformers_5 (void)
{
  static const char *const models[] = { "deepseek-ai--DeepSeek-V4-Flash",
                                        "google--gemma-4-26B-A4B" };
  g_autofree char *folder = tps_test_reference ("faults");

  for (guint i = 0; folder != NULL && i < G_N_ELEMENTS (models); i++)
    {
      g_autofree char *first = g_strdup_printf ("configs/%s.json", models[i]);
      g_autofree char *second =
          g_strdup_printf ("faults/configs/%s-saved-by-transformers-5.17.json", models[i]);
      TpsModelFile original = read_reference (first), saved = read_reference (second);

      g_assert_cmpfloat (saved.parameters, ==, original.parameters);
      g_assert_cmpfloat (cache_gib (&saved.shape), ==, cache_gib (&original.shape));
    }
}

static void
test_newer_spellings (void)
{
  TpsModelFile model =
      parse (SMALL ",'model_type':'llama','per_layer_config':{'3':{'num_key_value_heads':2}}");

  g_assert_cmpfloat (cached_values (&model.shape, 1), ==, 2 * 64 * (4 + 4 + 4 + 2));
  model = parse (SMALL ",'architectures':['Qwen2ForCausalLM'],'num_loops':3");
  g_assert_cmpstr (model.shape.family, ==, "qwen2");
  g_assert_cmpfloat (model.shape.loops * model.shape.looped_layers, ==, 12);
  model = parse (
      SMALL
      ",'model_type':'kimi_linear','linear_head_dim':32,'linear_num_heads':2,"
      "'layer_types':['linear_attention','linear_attention','linear_attention','full_attention']");
  g_assert_cmpstr (model.shape.recurrent_kind, ==, "kda");
  g_assert_cmpfloat (model.shape.recurrent_state_values_per_layer, ==, 64 * (32 + 9));
  model =
      parse (SMALL ",'model_type':'minimax_m3','sparse_attention_config':{'sparse_index_dim':16,"
                   "'sparse_attention_freq':[0,1,1,1]}");
  g_assert_cmpfloat (model.shape.extra_kv_values_per_token, ==, 48);
}

static void
test_unread_keys (void)
{
  TpsModelFile plain = parse (SMALL ",'model_type':'llama','rms_norm_eps':1e-5,'bos_token_id':7,"
                                    "'mlp_bias':true,'num_passes':1,'share_kv':false,'n_group':8");
  TpsModelFile novel = parse (SMALL ",'model_type':'llama','num_passes':4,'share_kv':true");

  g_assert_cmpstr (plain.unread_keys, ==, NULL);
  g_assert_cmpstr (novel.unread_keys, ==, "num_passes, share_kv");
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/config/reference-files", test_reference_files);
  g_test_add_func ("/config/other-families", test_other_families);
  g_test_add_func ("/config/keys-inside-objects", test_keys_inside_objects);
  g_test_add_func ("/config/known-fault/packed-weights", test_known_fault_packed_weights);
  g_test_add_func ("/config/unknown-family", test_unknown_family);
  g_test_add_func ("/config/encoder-is-not-active", test_encoder_is_not_active);
  g_test_add_func ("/config/bad-keys", test_bad_keys);
  g_test_add_func ("/config/bad-json", test_bad_json);
  g_test_add_func ("/config/unusual-layouts", test_unusual_layouts);
  g_test_add_func ("/config/saved-by-transformers-5", test_saved_by_transformers_5);
  g_test_add_func ("/config/newer-spellings", test_newer_spellings);
  g_test_add_func ("/config/unread-keys", test_unread_keys);
  return g_test_run ();
}
