/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Commands that start: what each runtime is given, and what it is known to refuse. */

#include "tps-download.h"
#include "tps-draft-model.h"
#include "tps-explanation.h"
#include "tps-launch.h"
#include "tps-scenario-text.h"
#include "tps-test.h"

#define H100 "nvidia-h100-sxm5-80gb"
#define MAC "apple-m4-max-40-core-gpu-128gb"

/* `settings` reads like "context=8k users=2". */
static TpsResult
ask (const char *model, const char *build, const char *settings)
{
  g_auto (GStrv) pairs = g_strsplit (settings, " ", -1);
  TpsResult plain = tps_test_estimate (model, build, NULL);
  TpsScenario scenario = tps_scenario_default ();
  TpsResult result;
  g_autofree char *reason = NULL;

  for (guint i = 0; pairs[i] != NULL; i++)
    {
      g_auto (GStrv) pair = g_strsplit (pairs[i], "=", 2);

      g_assert_true (tps_scenario_set (&scenario, pair[0], pair[1], NULL));
    }
  tps_scenario_find_draft (&scenario, tps_test_catalog ());
  result = tps_result_of (plain.model, &plain.build, &scenario, NULL);
  reason = tps_explain_fit (&result, &scenario);
  g_assert_null (strstr (reason, "(null)"));
  return result;
}

static void
test_whole_commands (void)
{
  static const char *const cases[][4] = {
    { "qwen3-8b", "RTX 4090", "",
      "llama-server -hf unsloth/Qwen3-8B-GGUF:Q8_0 --ctx-size 8192 --parallel 1 --n-gpu-layers 999 --flash-attn on" },
    { "qwen3-8b", "2x RTX 3090", "quant=Q4_K_XL users=4 kv-type=q8_0",
      "llama-server -hf unsloth/Qwen3-8B-GGUF:UD-Q4_K_XL --ctx-size 32768 --parallel 4 --n-gpu-layers 999 "
      "--flash-attn on --cache-type-k q8_0 --cache-type-v q8_0 --split-mode layer --tensor-split 19,18" },
    { "gpt-oss-20b", "RTX 3060 12GB", "offload=n-cpu-moe=12",
      "llama-server -hf ggml-org/gpt-oss-20b-GGUF --ctx-size 8192 --parallel 1 --n-gpu-layers 999 "
      "--flash-attn on --n-cpu-moe 12" },
    { "qwen3-8b", "none", "quant=Q4_K_M flash-attention=off",
      "llama-server -hf unsloth/Qwen3-8B-GGUF:Q4_K_M --ctx-size 8192 --parallel 1 --n-gpu-layers 0 --flash-attn off" },
    { "qwen3-8b", "RTX 4090", "runtime=ollama context=32k",
      "OLLAMA_CONTEXT_LENGTH=32768 OLLAMA_FLASH_ATTENTION=1 ollama serve & sleep 3 && ollama run qwen3:8b" },
    { "qwen3-8b", "RTX 4090", "runtime=lm-studio",
      "lms get https://huggingface.co/unsloth/Qwen3-8B-GGUF@Q4_K_M && lms load --context-length 8192 --gpu max" },
    { "qwen3-8b", MAC, "runtime=mlx", "mlx_lm.server --model mlx-community/Qwen3-8B-4bit" },
    { "qwen3-8b", MAC, "runtime=mlx quant=MLX8",
      "mlx_lm.convert --hf-path Qwen/Qwen3-8B -q --q-bits 8 --mlx-path Qwen3-8B-MLX8 && mlx_lm.server --model Qwen3-8B-MLX8" },
    { "qwen3-32b", "2x nvidia-h100-sxm5-80gb", "runtime=server quant=FP8 kv-type=fp8 users=20",
      "vllm serve Qwen/Qwen3-32B-FP8 --max-model-len 8192 --max-num-seqs 20 --max-num-batched-tokens 4096 "
      "--gpu-memory-utilization 0.92 --kv-cache-dtype fp8 --tensor-parallel-size 2" },
    { "llama-3.3-70b", "RTX 3060 12GB", "", NULL },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      TpsResult result = ask (cases[i][0], cases[i][1], cases[i][2]);
      g_autofree char *command = tps_launch_command (&result);

      g_assert_cmpstr (command, ==, cases[i][3]);
    }
}

static void
test_options (void)
{
  /* What the command must hold, and what it must not. */
  static const char *const cases[][5] = {
    { "deepseek-v4-flash", "4x nvidia-h200-sxm-141gb", "runtime=server",
      "--kv-cache-dtype fp8 --block-size 256" },
    { "minimax-m2", "8x nvidia-h100-sxm5-80gb", "runtime=server", "--enable-expert-parallel" },
    { "minimax-m2", "4x nvidia-h100-sxm5-80gb", "runtime=server", "--tensor-parallel-size 4",
      "expert" },
    { "kimi-k2", "8x nvidia-b200", "runtime=server", "moonshotai/Kimi-K2-Instruct ", "trust" },
    { "ministral-3-8b-reasoning-2512", "RTX 4090", "runtime=server quant=FP8",
      "--quantization fp8" },
    { "command-a-plus", "8x nvidia-h100-sxm5-80gb", "runtime=server quant=BF16", "-BF16 ",
      "CohereLabs/" },
    { "ernie-4.5-300b-a47b", "8x nvidia-h100-sxm5-80gb", "runtime=server quant=FP8", "-FP8 ",
      "baidu/" },
    { "qwen3-8b", "RTX 3090", "runtime=server kv-type=fp8", "--attention-backend FLASHINFER" },
    { "qwen3-8b", "RTX 4090", "runtime=server kv-type=fp8", "--kv-cache-dtype fp8", "FLASHINFER" },
    { "qwen3-8b", "Tesla T4", "runtime=server quant=NVFP4", "Qwen3-8B-NVFP4" },
    { "qwen3-8b", "RTX 4090", "runtime=vllm quant=INT4", "Qwen/Qwen3-8B-AWQ " },
    { "qwen3-8b", "RTX 4090", "runtime=vllm quant=GPTQ", "serve Qwen3-8B-GPTQ " },
    { "qwen3-8b", "RTX 4090", "runtime=sglang",
      "sglang.launch_server --model-path Qwen/Qwen3-8B " },
    { "qwen3-32b", "RTX 3090 + RTX 3060 12GB", "runtime=vllm split=layer",
      "VLLM_PP_LAYER_PARTITION=4" },
    { "gpt-oss-120b", "RTX 3060 12GB", "offload=auto ram-gib=56", "--cache-ram" },
    { "gpt-oss-120b", "RTX 3060 12GB", "offload=auto ram-gib=128", "--n-cpu-moe", "--cache-ram" },
    { "gemma-3-12b", "RTX 4090", "", "--no-mmproj" },
    { "gemma-3-12b", "RTX 4090", "images=on", "-hf", "mmproj" },
    { "gemma-3-12b", H100, "runtime=vllm", "--language-model-only" },
    { "qwen3-8b", "RTX 4090", "runtime=ollama quant=Q8_0", "run hf.co/unsloth/Qwen3-8B-GGUF:Q8_0" },
    { "llama-3.2-1b", "RTX 4090", "runtime=ollama", "run llama3.2:1b" },
    { "qwen3-8b", MAC, "runtime=lm-studio quant=MLX4",
      "huggingface.co/mlx-community/Qwen3-8B-4bit &&" },
    { "qwen3.6-27b", "RTX 4090", "speculation=mtp draft-tokens=2",
      "--spec-type draft-mtp --spec-draft-n-max 2" },
    { "qwen3.6-27b", H100, "runtime=vllm speculation=mtp draft-tokens=3",
      "'{\"method\":\"mtp\",\"num_speculative_tokens\":3}'" },
    { "qwen3-8b", "RTX 4090", "speculation=draft=qwen3-0.6b", "--hf-repo-draft " },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      TpsResult result = ask (cases[i][0], cases[i][1], cases[i][2]);
      g_autofree char *command = tps_launch_command (&result);

      g_test_message ("%s %s", cases[i][0], cases[i][2]);
      tps_assert_contains (command, cases[i][3]);
      g_assert_true (cases[i][4] == NULL || strstr (command, cases[i][4]) == NULL);
    }
}

static void
test_refusals (void)
{
  static const struct
  {
    const char *model, *build, *settings;
    TpsObstacle obstacle;
  } cases[] = {
    { "deepseek-v4-flash", "8x RTX 3090", "runtime=server", TPS_OBSTACLE_SPARSE_ATTENTION },
    { "glm-5", "8x nvidia-l40s", "runtime=sglang", TPS_OBSTACLE_SPARSE_ATTENTION },
    { "gemma-3-12b", "Tesla T4", "runtime=server", TPS_OBSTACLE_NEEDS_BF16 },
    { "gemma-2-9b", "RTX 4090", "runtime=server quant=F16", TPS_OBSTACLE_NEEDS_BF16 },
    { "glm-4.7-flash", "2x RTX 3090", "split=tensor", TPS_OBSTACLE_TENSOR_SPLIT },
    { "qwen3-8b", "2x RTX 3090", "split=tensor runtime=ollama", TPS_OBSTACLE_TENSOR_SPLIT },
    { "qwen3-8b", "2x RTX 3090", "split=tensor flash-attention=off",
      TPS_OBSTACLE_SPLIT_NEEDS_FLASH_ATTENTION },
    { "qwen3-0.6b", H100, "users=300 context=256", TPS_OBSTACLE_USERS },
    { "qwen3-0.6b", H100, "users=256 context=256", TPS_OBSTACLE_NONE },
    { "phi-2", "RTX 4090", "kv-type=q8_0", TPS_OBSTACLE_CACHE_BLOCKS },
    { "qwen3-4b", "Tesla T4", "runtime=server kv-type=fp8", TPS_OBSTACLE_CACHE_TYPE },
    { "gpt-oss-20b", "RTX 3090", "runtime=server kv-type=fp8", TPS_OBSTACLE_CACHE_TYPE },
    { "qwen3-8b", "RTX 4090", "runtime=mlx", TPS_OBSTACLE_NO_BACKEND },
    { "qwen3-8b", "none", "runtime=vllm", TPS_OBSTACLE_NO_BACKEND },
    { "qwen3-8b", MAC, "runtime=mlx quant=Q4_K_M", TPS_OBSTACLE_FORMAT_RUNTIME },
    { "gpt-oss-20b", "RTX 4090", "runtime=ollama offload=n-cpu-moe=4", TPS_OBSTACLE_OFFLOAD },
    { "qwen3-8b", "RTX 4090", "speculation=mtp", TPS_OBSTACLE_NO_DRAFT },
    { "qwen3-8b", "RTX 4090", "speculation=draft=llama-3.2-1b", TPS_OBSTACLE_DRAFT_VOCABULARY },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      TpsResult result = ask (cases[i].model, cases[i].build, cases[i].settings);

      g_test_message ("%s %s", cases[i].model, cases[i].settings);
      g_assert_cmpint (result.estimate.obstacle, ==, cases[i].obstacle);
    }
}

static void
test_estimates_without_a_command (void)
{
  static const char *const cases[][4] = {
    { "qwen3-8b", "RTX 4090", "context=64k", "past the model’s limit" },
    { "qwen3-8b", H100, "context=64k runtime=server", "past the model’s limit" },
    { "llama-3.2-11b", "RTX 4090", "", "llama.cpp is not known to load" },
    { "codegeex", "RTX 4090", "", "not known to load" },
    { "qwen-7b", H100, "runtime=server", "vLLM is not known to load" },
    { "gpt-oss-120b", H100, "runtime=ollama quant=Q8_0", "no copy in Q8_0" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      TpsResult result = ask (cases[i][0], cases[i][1], cases[i][2]);
      g_autofree char *note = tps_launch_note (&result);

      g_assert_cmpfloat (result.estimate.decode_tps, >, 0);
      g_assert_null (tps_launch_command (&result));
      tps_assert_contains (note, cases[i][3]);
    }
}

static void
test_notes (void)
{
  TpsResult kimi = ask ("kimi-k2", "8x nvidia-b200", "runtime=server");
  TpsResult pascal = ask ("qwen3-8b", "Tesla P40", "");
  TpsResult converted = ask ("qwen3-8b", MAC, "runtime=mlx quant=MLX6");
  g_autofree char *remote_code = tps_launch_note (&kimi);
  g_autofree char *download = tps_launch_note (&pascal);
  g_auto (GStrv) caveats = tps_explain_caveats (&pascal.estimate);

  tps_assert_contains (remote_code, "--trust-remote-code");
  tps_assert_contains (download, "downloads about 8.1");
  tps_assert_contains (caveats[0], "CUDA 12");
  tps_assert_close (tps_result_get_download_gib (&converted), 16.38e9 / TPS_GIB, 0.01);
}

/* Its 36 layers have 1.58 GiB of experts each, and only the first ones are lightened. */
static void
test_layers_go_card_by_card (void)
{
  TpsResult result = ask ("gpt-oss-120b", "2x RTX 3090", "offload=auto");
  const TpsEstimate *estimate = &result.estimate;

  g_assert_cmpint (estimate->offload.kind, ==, TPS_OFFLOAD_CPU_MOE);
  g_assert_cmpint (estimate->stage_layers[0] + estimate->stage_layers[1], ==, 36);
  g_assert_cmpfloat (1.58 * (estimate->stage_layers[0] - estimate->offload.layers), <, 22);
  g_assert_cmpfloat (1.58 * estimate->stage_layers[1], <, 22);
}

static double
cache_room_tokens (const char *model, const char *build, const char *settings)
{
  TpsEstimate estimate = ask (model, build, settings).estimate;

  return estimate.context_tokens * (estimate.usable_gib - estimate.needs_gib + estimate.kv_gib)
         / estimate.kv_gib;
}

/* Against users' logs, whose options differ somewhat from ours. */
static void
test_server_cache_room (void)
{
  TpsEstimate padded = ask ("gpt-oss-120b", H100, "runtime=vllm context=128k").estimate;

  tps_assert_close (padded.weights_gib, 65.2, 0.015);
  g_assert_cmpint (padded.fit, ==, TPS_FIT_NO);
  g_assert_cmpint (ask ("gpt-oss-120b", H100, "runtime=vllm").estimate.fit, ==, TPS_FIT_TIGHT);
  tps_assert_close (cache_room_tokens ("llama-3.1-8b", "RTX 3090", "runtime=vllm"), 35100.0, 0.05);
  tps_assert_close (
      cache_room_tokens ("qwen3-235b-a22b", "4x nvidia-h100-sxm5-80gb", "runtime=vllm quant=FP8"),
      214000.0, 0.15);
  tps_assert_close (
      cache_room_tokens ("qwen3-235b-a22b", "4x nvidia-h100-sxm5-80gb", "runtime=sglang quant=FP8"),
      350000.0, 0.05);
  tps_assert_close (
      cache_room_tokens ("qwen3.6-27b", "2x RTX 3090",
                         "runtime=vllm quant=INT4 kv-type=fp8 speculation=mtp images=on"),
      620944.0, 0.1);
}

static void
test_automatic_offload (void)
{
  TpsEstimate experts = ask ("qwen3-30b-a3b", "RTX 3060 12GB", "offload=auto").estimate;
  TpsEstimate dense = ask ("llama-3.3-70b", "RTX 3060 12GB", "offload=auto").estimate;
  TpsEstimate whole = ask ("qwen3-30b-a3b", "RTX 3090", "offload=auto").estimate;

  g_assert_cmpfloat (experts.quant_bits, >=, 4);
  g_assert_cmpfloat (experts.decode_tps, >=, 20);
  g_assert_cmpfloat (experts.max_context_tokens, >=, 32768);
  g_assert_cmpstr (ask ("qwen3-8b", "none", "").estimate.quant_name, ==, "Q4_K_M");
  g_assert_cmpint (ask ("gpt-oss-120b", "M4 Pro 64GB", "runtime=mlx").estimate.fit, ==, TPS_FIT_NO);
  g_assert_cmpstr (dense.quant_name, ==, "Q3_K_M");
  g_assert_cmpint (whole.offload.kind, ==, TPS_OFFLOAD_NONE);
}

static void
test_what_else_takes_memory (void)
{
  TpsEstimate text = ask ("gemma-3-12b", "RTX 4090", "").estimate;
  TpsEstimate images = ask ("gemma-3-12b", "RTX 4090", "images=on").estimate;
  TpsEstimate plain = ask ("qwen3-8b", "RTX 4090", "").estimate;
  TpsEstimate drafted = ask ("qwen3-8b", "RTX 4090", "speculation=draft=qwen3-0.6b").estimate;
  TpsEstimate looped = ask ("inkling-2-mini", H100, "context=128k").estimate;

  g_assert_cmpfloat (ask ("qwen3-8b", "none", "").estimate.host_kv_gib, ==, 0);
  g_assert_true (text.caveats & TPS_CAVEAT_IMAGES_LEFT_OUT);
  tps_assert_close (images.needs_gib - text.needs_gib, 0.854e9 / TPS_GIB, 0.03);
  /* 0.6 GiB of weights, 0.9 of cache, and buffers. */
  tps_assert_close (drafted.needs_gib - plain.needs_gib, 1.6, 0.05);
  /* Eight passes through full layers, forty through sliding ones. */
  tps_assert_close (looped.kv_gib, (8 * 131072 + 40 * 1536) * 4096.0 / TPS_GIB, 1e-6);
}

static void
test_names_stay_one_word (void)
{
  static const char *const names[][2] = {
    { "me/Sam's model (v2) $HOME", "Sam's model (v2) $HOME-Q8_0.gguf" },
    { "me/-draft", "./-draft-Q8_0.gguf" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      TpsResult result = ask ("qwen3-8b", "RTX 4090", "");
      TpsModelRecord record = *tps_model_get_record (result.model);
      g_autoptr (TpsModel) model = NULL;
      g_autofree char *command = NULL;
      g_auto (GStrv) words = NULL;

      record.hf_repo = names[i][0];
      record.spec.id = "user.mine";
      model = tps_model_new (&record, NULL, TPS_ORIGIN_USER);
      result.model = model;
      command = tps_launch_command (&result);
      g_assert_true (g_shell_parse_argv (command, NULL, &words, NULL));
      g_assert_cmpstr (words[2], ==, names[i][1]);
      g_assert_cmpstr (words[3], ==, "--ctx-size");
    }
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/launch/whole-commands", test_whole_commands);
  g_test_add_func ("/launch/refusals", test_refusals);
  g_test_add_func ("/launch/estimates-without-a-command", test_estimates_without_a_command);
  g_test_add_func ("/launch/notes", test_notes);
  g_test_add_func ("/launch/layers-go-card-by-card", test_layers_go_card_by_card);
  g_test_add_func ("/launch/server-cache-room", test_server_cache_room);
  g_test_add_func ("/launch/automatic-offload", test_automatic_offload);
  g_test_add_func ("/launch/what-else-takes-memory", test_what_else_takes_memory);
  g_test_add_func ("/launch/names-stay-one-word", test_names_stay_one_word);
  g_test_add_func ("/launch/options", test_options);
  return g_test_run ();
}
