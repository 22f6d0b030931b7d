/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-downloads.h"
#include "tps-error.h"
#include "tps-match.h"
#include "tps-test-answers.h"

static void
test_parts (void)
{
  static const struct
  {
    const char *text, *model, *label;
    double bits;
  } cases[] = {
    { "ollama run gemma3:12b-it-q8_0", "gemma3:12b-it", "Q8_0", 8 },
    { "glm-4.7-flash:q4_K_M", "glm-4.7-flash", "Q4_K_M", 4 },
    { "gemma3:27b-it-qat", "gemma3:27b-it", "Q4_0", 4 },
    { "llama3.2:1b-instruct-fp16", "llama3.2:1b-instruct", "F16", 16 },
    { "hf.co/unsloth/Qwen3-14B-GGUF:UD-Q4_K_XL", "Qwen3-14B", "UD-Q4_K_XL", 4 },
    { "https://huggingface.co/a/B-GGUF/resolve/main/Q8_0/B-9B-Q8_0-00001-of-00002.gguf?download=true",
      "B-9B", "Q8_0", 8 },
    { "https://huggingface.co/Qwen/Qwen3-8B-AWQ/tree/main", "Qwen3-8B", "AWQ", 4 },
    { "C:\\models\\mistral-7b-v0.1.i1-IQ3_XXS.GGUF", "mistral-7b-v0.1", "IQ3_XXS", 3 },
    { "qwen/qwen3-8b@q6_k", "qwen3-8b", "Q6_K", 6 },
    { "Qwen3 8B (q4km)", "Qwen3 8B", "Q4_K_M", 4 },
    { "gpt-oss-20b-MXFP4_MOE.gguf", "gpt-oss-20b", "MXFP4", 4 },
    { "mlx-community/gemma-2-27b-it-4bit", "gemma-2-27b-it", "MLX4", 4 },
    { "mlx-community/gemma-3-4b-it-qat-8bit", "gemma-3-4b-it", "MLX8", 8 },
    { "mlx-community/Qwen3-8B-bf16", "Qwen3-8B", "BF16", 16 },
    { "mlx-community/gpt-oss-20b-MXFP4-Q8", "gpt-oss-20b", "MXFP4", 4 },
    { "lmstudio-community/Qwen3-32B-MLX-6bit", "Qwen3-32B", "MLX6", 6 },
    { "Qwen/Qwen2.5-14B-Instruct-GPTQ-Int4", "Qwen2.5-14B-Instruct", "GPTQ", 4 },
    { "Qwen/Qwen2.5-14B-Instruct-GPTQ-Int8", "Qwen2.5-14B-Instruct", "INT8", 8 },
    { "RedHatAI/gemma-3-27b-it-FP8-dynamic", "gemma-3-27b-it", "FP8", 8 },
    { "RedHatAI/Qwen3-8B-quantized.w4a16", "Qwen3-8B", "INT4", 4 },
    { "unsloth/Qwen3-8B-unsloth-bnb-4bit", "Qwen3-8B", "", 4 },
    { "Qwen3-8B-4.25bpw-exl2", "Qwen3-8B", "", 4 },
    { "QwQ-32B", "QwQ-32B", "", 0 },
    { "", "", "", 0 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (TpsModelName) name = tps_model_name_parse (cases[i].text);

      g_assert_cmpstr (name.model, ==, cases[i].model);
      g_assert_cmpstr (name.format.label, ==, cases[i].label);
      g_assert_cmpfloat (name.format.bits, ==, cases[i].bits);
    }
}

static void
test_models (void)
{
  static const char *const names[][2] = {
    { "Meta-Llama-3.1-8B-Instruct-Q4_K_M.gguf", "llama-3.1-8b" },
    { "bartowski/google_gemma-3-27b-it-GGUF:IQ4_XS", "gemma-3-27b" },
    { "TheBloke/Llama-2-7B-Chat-GPTQ", "llama-2-7b" },
    { "deepseek-r1:14b-qwen-distill-q8_0", "deepseek-r1-distill-qwen-14b" },
    { "deepseek-r1:70b", "deepseek-r1-distill-llama-70b" },
    { "qwen3-coder:30b-a3b-q8_0", "qwen3-coder-30b-a3b-instruct" },
    { "qwen3:4b-instruct", "qwen3-4b-instruct-2507" },
    { "llama4:16x17b", "llama-4-scout" },
    { "mistral:latest", "mistral-7b-instruct-v0.3" },
    { "https://ollama.com/library/phi4:14b-q8_0", "phi-4" },
    { "llama4:17b-scout-16e-instruct-q4_K_M", "llama-4-scout" },
    { "command-r:35b-08-2024-q4_K_M", "command-r-08-2024" },
    { "command-r:9b-08-2024", NULL },
    { "deepseek-r1:8b", NULL },
    { "qwen3:9b-q4_K_M", NULL },
    { "Llama-3.1-9B-Instruct-Q4_K_M.gguf", NULL },
    { "Somebody-Llama-3.1-8B-Q4_K_M.gguf", NULL },
    { "Q4_K_M", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      TpsModel *model = tps_match_model (tps_test_catalog (), names[i][0], NULL, NULL);

      g_assert_cmpstr (model != NULL ? tps_model_get_id (model) : NULL, ==, names[i][1]);
    }
}

/* Every fourth, or all in a thorough run. A base and its tuned model are of one size. */
static void
test_names_on_record (void)
{
  const GArray *all = tps_list_downloads ();

  for (guint i = 0; i < all->len; i += g_test_thorough () ? 1 : 4)
    {
      const TpsDownloads *row = &g_array_index (all, TpsDownloads, i);
      const char *names[] = { row->ollama_tag, row->gguf_repo, row->mlx_repo, row->server_repo };
      TpsModel *meant = tps_catalog_find_model (tps_test_catalog (), row->model_id);

      for (guint j = 0; j < G_N_ELEMENTS (names); j++)
        {
          TpsModel *found = names[j] != NULL
                                ? tps_match_model (tps_test_catalog (), names[j], NULL, NULL)
                                : meant;

          if (found == NULL
              || fabs (tps_model_get_spec (found)->parameters
                           / tps_model_get_spec (meant)->parameters
                       - 1)
                     > 0.1)
            {
              g_test_message ("%s found %s", names[j],
                              found != NULL ? tps_model_get_id (found) : "nothing");
              g_test_fail ();
            }
        }
    }
}

static void
test_format_follows_the_name (void)
{
  static const char *const cases[][3] = {
    { "gemma3:12b-it-q8_0 --card 5090", "gemma-3-12b", "Q8_0" },
    { "Qwen2.5-3B-Instruct-Q5_K_M.gguf --card 5090", "qwen2.5-3b", "Q5_K_M" },
    { "hf.co/unsloth/Qwen3-14B-GGUF:UD-Q4_K_XL --card 5090", "qwen3-14b", "Q4_K_XL" },
    { "Qwen/Qwen2.5-14B-Instruct-GPTQ-Int4 --card 5090", "qwen2.5-14b", "GPTQ" },
    { "mlx-community/gemma-2-27b-it-4bit --card 'M3 Ultra 96GB'", "gemma-2-27b", "MLX4" },
    { "mlx-community/gemma-2-27b-it-4bit --card 5090", "gemma-2-27b", "Q4_K_M" },
    { "Qwen/Qwen3-8B-AWQ --card 5090 --runtime ollama", "qwen3-8b", "Q4_K_M" },
    { "Qwen3-8B-Q5_K_L.gguf --card 5090", "qwen3-8b", "Q5_K_M" },
    { "qwen3:8b-q8_0 --card 5090 --quant Q6_K", "qwen3-8b", "Q6_K" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (JsonNode) answer = tps_test_cli_json ("estimate --model %s", cases[i][0]);

      g_assert_cmpstr (tps_test_text (answer, "model_id"), ==, cases[i][1]);
      g_assert_cmpstr (tps_test_text (answer, "quant"), ==, cases[i][2]);
    }
  tps_test_cli_fails (1, "No such file", "cards --model ./Qwen3-8B-Q4_K_M.gguf");
  tps_test_cli_fails (1, "No such file", "cards --model Novel-Q4_K_M.gguf");
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/model-names/parts", test_parts);
  g_test_add_func ("/model-names/models", test_models);
  g_test_add_func ("/model-names/on-record", test_names_on_record);
  g_test_add_func ("/model-names/format-follows-the-name", test_format_follows_the_name);
  return g_test_run ();
}
