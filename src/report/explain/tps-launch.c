/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-launch.h"

#include "tps-download.h"
#include "tps-downloads.h"
#include "tps-entries.h"
#include "tps-scenario-text.h"

#include <math.h>
#include <string.h>

#define PLAIN_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "._/+-:@"
#define ALL_LAYERS 999     /* “all” is newer than many installed builds */
#define PROMPT_CACHE_GIB 8 /* what llama-server takes of host memory unless told */

#define append g_string_append_printf

static void
append_word (GString *command, const char *name)
{
  /* A leading dash would read as an option. */
  g_autofree char *path = g_strconcat (name[0] == '-' ? "./" : "", name, NULL);
  g_autofree char *quoted = g_shell_quote (path);

  append (command, " %s", path[strspn (path, PLAIN_CHARACTERS)] == '\0' ? path : quoted);
}

/* Rounded down, since a runtime that is promised more than is free does not start. */
static void
append_share (GString *command, const char *option, double share)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  append (command, " %s %s", option,
          g_ascii_formatd (text, sizeof text, "%.2f", floor (100 * share + 1e-6) / 100));
}

static void
append_stages (GString *command, const TpsEstimate *estimate, int more_on_last)
{
  for (int i = 0; i < estimate->n_stages; i++)
    append (command, "%s%d", i > 0 ? "," : "",
            estimate->stage_layers[i] + (i == estimate->n_stages - 1 ? more_on_last : 0));
}

/* What files of this model are usually called, such as "Qwen3-8B-Q4_K_M". */
static char *
usual_name (const TpsResult *result)
{
  const char *repository = tps_model_get_record (result->model)->hf_repo;
  const char *id = tps_model_get_id (result->model);
  const char *own_name =
      g_str_has_prefix (id, TPS_USER_ID_PREFIX) ? id + strlen (TPS_USER_ID_PREFIX) : id;
  g_autofree char *stem = g_path_get_basename (repository != NULL ? repository : own_name);

  return g_strconcat (stem, "-", result->estimate.quant_name,
                      tps_runtime_loads_gguf (result->estimate.runtime) ? ".gguf" : "", NULL);
}

/* The repository with its file, or else a name for the user to replace. */
static char *
locate (const TpsResult *result, const char *prefix, const char *separator)
{
  TpsDownload download = tps_result_get_download (result);

  if (download.kind == TPS_DOWNLOAD_UNKNOWN)
    return usual_name (result);
  return g_strconcat (download.kind == TPS_DOWNLOAD_LIBRARY ? "" : prefix, download.name,
                      download.file_tag != NULL ? separator : NULL, download.file_tag, NULL);
}

static void
append_source (GString *command, const TpsResult *result, const char *fetching, const char *local)
{
  g_autofree char *source = locate (result, "", ":");

  append (command, " %s",
          tps_result_get_download (result).kind == TPS_DOWNLOAD_UNKNOWN ? local : fetching);
  append_word (command, source);
}

static gboolean
has_encoder (const TpsResult *result)
{
  return result->estimate.encoder_gib > 0;
}

static void
write_llama_server (GString *command, const TpsResult *result)
{
  const TpsEstimate *estimate = &result->estimate;
  const char *cache = tps_kv_type_id (estimate->kv_type);
  gboolean fetches = tps_result_get_download (result).kind != TPS_DOWNLOAD_UNKNOWN;
  TpsResult draft;

  append (command, "llama-server");
  append_source (command, result, "-hf", "--model");
  /* With a stated number of slots, they divide the context between them. */
  append (command,
          " --ctx-size %" G_GINT64_FORMAT " --parallel %d --n-gpu-layers %d --flash-attn %s",
          (gint64) estimate->context_tokens * estimate->users, estimate->users,
          result->build.n_parts == 0                         ? 0
          : estimate->offload.kind == TPS_OFFLOAD_GPU_LAYERS ? estimate->offload.layers
                                                             : ALL_LAYERS,
          estimate->flash_attention ? "on" : "off");
  if (estimate->kv_type != TPS_KV_F16)
    append (command, " --cache-type-k %s --cache-type-v %s", cache, cache);
  if (estimate->offload.kind == TPS_OFFLOAD_CPU_MOE)
    append (command, " --n-cpu-moe %d", estimate->offload.layers);
  if (estimate->gpus > 1)
    append (command, " --split-mode %s", tps_split_id (estimate->split));
  if (estimate->n_stages > 0)
    {
      /* The output counts as a layer. */
      append (command, " --tensor-split ");
      append_stages (command, estimate, 1);
    }
  if (estimate->host_spare_gib < PROMPT_CACHE_GIB)
    append (command, " --cache-ram %d", 1024 * (int) estimate->host_spare_gib);
  if (fetches && (estimate->caveats & TPS_CAVEAT_IMAGES_LEFT_OUT) != 0)
    append (command, " --no-mmproj");
  if (!fetches && has_encoder (result))
    append (command, " --mmproj mmproj.gguf");
  if (estimate->speculation.kind != TPS_SPECULATION_NONE)
    append (command, " --spec-type draft-%s",
            estimate->speculation.kind == TPS_SPECULATION_MTP ? "mtp" : "simple");
  if (tps_result_get_draft (result, &draft))
    append_source (command, &draft, "--hf-repo-draft", "--model-draft");
  if (estimate->speculation.kind != TPS_SPECULATION_NONE)
    append (command, " --spec-draft-n-max %d", estimate->speculation.draft_tokens);
}

/* Its settings are the server's, so the line starts one. */
static void
write_ollama (GString *command, const TpsResult *result)
{
  const TpsEstimate *estimate = &result->estimate;
  g_autofree char *source = locate (result, "hf.co/", ":");

  append (command, "OLLAMA_CONTEXT_LENGTH=%d OLLAMA_FLASH_ATTENTION=%d", estimate->context_tokens,
          estimate->flash_attention ? 1 : 0);
  if (estimate->users > 1)
    append (command, " OLLAMA_NUM_PARALLEL=%d", estimate->users);
  if (estimate->kv_type != TPS_KV_F16)
    append (command, " OLLAMA_KV_CACHE_TYPE=%s", tps_kv_type_id (estimate->kv_type));
  if (estimate->backend == TPS_BACKEND_VULKAN)
    append (command, " OLLAMA_VULKAN=1");
  append (command, " ollama serve & sleep 3 && ollama run");
  append_word (command, source);
}

static void
write_lms (GString *command, const TpsResult *result)
{
  const TpsEstimate *estimate = &result->estimate;
  const TpsShape *shape = tps_model_get_spec (result->model)->shape;
  g_autofree char *source = locate (result, "https://huggingface.co/", "@");

  if (tps_result_get_download (result).kind == TPS_DOWNLOAD_REPOSITORY)
    {
      append (command, "lms get");
      append_word (command, source);
      append (command, " && ");
    }
  append (command, "lms load --context-length %" G_GINT64_FORMAT,
          (gint64) estimate->context_tokens * estimate->users);
  if (estimate->users > 1)
    append (command, " --parallel %d", estimate->users);
  if (estimate->offload.kind != TPS_OFFLOAD_GPU_LAYERS)
    append (command, " --gpu %s", result->build.n_parts > 0 ? "max" : "off");
  else if (shape != NULL && shape->layers > 0)
    append_share (command, "--gpu", MAX (estimate->offload.layers - 1, 0) / shape->layers);
}

/* Converts the model first if it must. Gives what to load. */
static char *
prepare_for_mlx (GString *command, const TpsResult *result)
{
  TpsDownload download = tps_result_get_download (result);
  char *folder;

  if (download.kind != TPS_DOWNLOAD_CONVERTED)
    return locate (result, "", "");
  folder = usual_name (result);
  append (command, "%s.convert --hf-path", has_encoder (result) ? "mlx_vlm" : "mlx_lm");
  append_word (command, download.name);
  append (command, " -q --q-bits %d --mlx-path", (int) result->estimate.quant_bits);
  append_word (command, folder);
  append (command, " && ");
  return folder;
}

/* It takes no context: the cache grows as it is used. */
static void
write_mlx (GString *command, const TpsResult *result)
{
  TpsResult draft;
  g_autofree char *source = prepare_for_mlx (command, result);
  g_autofree char *draft_source =
      tps_result_get_draft (result, &draft) ? prepare_for_mlx (command, &draft) : NULL;

  append (command, "%s.server --model", has_encoder (result) ? "mlx_vlm" : "mlx_lm");
  append_word (command, source);
  if (result->estimate.users > 1 && !has_encoder (result))
    append (command, " --decode-concurrency %d", result->estimate.users);
  if (draft_source != NULL)
    {
      append (command, " --num-draft-tokens %d --draft-model",
              result->estimate.speculation.draft_tokens);
      append_word (command, draft_source);
    }
}

static void
append_partition (GString *command, const TpsEstimate *estimate, const char *variable)
{
  if (estimate->n_stages == 0)
    return;
  append (command, "%s=", variable);
  append_stages (command, estimate, 0);
  append (command, " ");
}

/* The options on which the servers agree. */
static void
append_precision (GString *command, const TpsResult *result)
{
  if (g_str_equal (result->estimate.quant_name, "F16"))
    append (command, " --dtype float16");
  if (tps_result_get_download (result).kind == TPS_DOWNLOAD_CONVERTED)
    append (command, " --quantization fp8");
}

/* A draft model, or draft layers that are published apart from their model; or NULL. */
static char *
locate_drafter (const TpsResult *result)
{
  const char *apart = tps_model_get_downloads (result->model)->draft;
  TpsResult draft;

  if (tps_result_get_draft (result, &draft))
    return locate (&draft, "", "");
  return apart != NULL && g_str_has_suffix (apart, "-assistant") ? g_strdup (apart) : NULL;
}

static void
append_vllm_speculation (GString *command, const TpsResult *result)
{
  const TpsSpeculation *speculation = &result->estimate.speculation;
  g_autofree char *drafter = locate_drafter (result);
  g_autoptr (GString) json = g_string_new (NULL);

  append (json, "{\"method\":\"%s\",",
          speculation->kind == TPS_SPECULATION_MTP ? "mtp" : "draft_model");
  if (drafter != NULL)
    append (json, "\"model\":\"%s\",", g_strdelimit (drafter, "\"\\", '-'));
  append (json, "\"num_speculative_tokens\":%d}", speculation->draft_tokens);
  append (command, " --speculative-config");
  append_word (command, json->str);
}

static void
write_vllm (GString *command, const TpsResult *result)
{
  const TpsEstimate *estimate = &result->estimate;

  append_partition (command, estimate, "VLLM_PP_LAYER_PARTITION");
  append (command, "vllm");
  append_source (command, result, "serve", "serve");
  append (command, " --max-model-len %d --max-num-seqs %d --max-num-batched-tokens %d",
          estimate->context_tokens, estimate->users, estimate->runtime->chunk_tokens);
  append_share (command, "--gpu-memory-utilization", estimate->server_share);
  append_precision (command, result);
  if (estimate->kv_type == TPS_KV_FP8)
    append (command, " --kv-cache-dtype fp8");
  if (estimate->rules & TPS_RULE_PAGED_FP8_CACHE)
    append (command, " --block-size 256");
  if (estimate->rules & TPS_RULE_FLASHINFER)
    append (command, " --attention-backend FLASHINFER");
  if (estimate->tensor_gpus > 1)
    append (command, " --tensor-parallel-size %d", estimate->tensor_gpus);
  if (estimate->gpus > estimate->tensor_gpus)
    append (command, " --pipeline-parallel-size %d", estimate->gpus / estimate->tensor_gpus);
  if (estimate->rules & TPS_RULE_EXPERT_PARALLEL)
    append (command, " --enable-expert-parallel");
  if (estimate->caveats & TPS_CAVEAT_IMAGES_LEFT_OUT)
    append (command, " --language-model-only");
  if (estimate->speculation.kind != TPS_SPECULATION_NONE)
    append_vllm_speculation (command, result);
}

static void
write_sglang (GString *command, const TpsResult *result)
{
  const TpsEstimate *estimate = &result->estimate;
  const TpsSpeculation *speculation = &estimate->speculation;
  g_autofree char *drafter = locate_drafter (result);

  append_partition (command, estimate, "SGLANG_PP_LAYER_PARTITION");
  append (command, "python3 -m sglang.launch_server");
  append_source (command, result, "--model-path", "--model-path");
  append (command, " --context-length %d --max-running-requests %d --chunked-prefill-size %d",
          estimate->context_tokens, estimate->users, estimate->runtime->chunk_tokens);
  /* Its share leaves out the buffers. */
  append_share (command, "--mem-fraction-static",
                estimate->server_share * (1 - estimate->compute_gib / estimate->usable_gib));
  append_precision (command, result);
  if (estimate->kv_type == TPS_KV_FP8)
    append (command, " --kv-cache-dtype fp8_%s",
            estimate->rules & TPS_RULE_FLASHINFER ? "e5m2" : "e4m3");
  if (estimate->tensor_gpus > 1)
    append (command, " --tp-size %d", estimate->tensor_gpus);
  if (estimate->gpus > estimate->tensor_gpus)
    append (command, " --pp-size %d", estimate->gpus / estimate->tensor_gpus);
  if (estimate->rules & TPS_RULE_EXPERT_PARALLEL)
    append (command, " --ep-size %d", estimate->tensor_gpus);
  if (speculation->kind == TPS_SPECULATION_NONE)
    return;
  append (
      command,
      " --speculative-algorithm %s --speculative-num-steps %d --speculative-eagle-topk 1 --speculative-num-draft-tokens %d",
      speculation->kind == TPS_SPECULATION_MTP ? "NEXTN" : "STANDALONE", speculation->draft_tokens,
      speculation->draft_tokens + 1);
  if (drafter != NULL)
    {
      append (command, " --speculative-draft-model-path");
      append_word (command, drafter);
    }
}

char *
tps_launch_command (const TpsResult *result)
{
  static const struct
  {
    const char *program;
    void (*write) (GString *command, const TpsResult *result);
  } writers[] = {
    { "llama-server", write_llama_server }, { "ollama", write_ollama }, { "lms", write_lms },
    { "mlx_lm.server", write_mlx },         { "vllm", write_vllm },     { "sglang", write_sglang },
  };

  if (tps_result_get_start (result) != TPS_START_POSSIBLE)
    return NULL;
  for (guint i = 0; i < G_N_ELEMENTS (writers); i++)
    if (g_strcmp0 (writers[i].program, result->estimate.runtime->program) == 0)
      {
        GString *command = g_string_new (NULL);

        writers[i].write (command, result);
        return g_string_free (command, FALSE);
      }
  return NULL;
}
