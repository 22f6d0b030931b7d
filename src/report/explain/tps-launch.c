/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-launch.h"

#include "tps-entries.h"
#include "tps-labels.h"
#include "tps-scenario-text.h"

#include <glib/gi18n.h>
#include <string.h>

#define PLAIN_CHARACTERS G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "._/+-"
#define ALL_LAYERS 999 /* “all” is newer than many installed builds */

static void
append_name (GString *command, const char *name)
{
  /* A leading dash would read as an option. */
  g_autofree char *path = g_strconcat (name[0] == '-' ? "./" : "", name, NULL);
  g_autofree char *quoted = g_shell_quote (path);

  g_string_append_printf (command, " %s",
                          path[strspn (path, PLAIN_CHARACTERS)] == '\0' ? path : quoted);
}

/* What files of this model are usually called, such as "Qwen3-8B-Q4_K_M". */
static char *
usual_name (const TpsResult *result, const char *extension)
{
  const char *repository = tps_model_get_record (result->model)->hf_repo;
  const char *id = tps_model_get_id (result->model);
  const char *own_name =
      g_str_has_prefix (id, TPS_USER_ID_PREFIX) ? id + strlen (TPS_USER_ID_PREFIX) : id;
  g_autofree char *stem = g_path_get_basename (repository != NULL ? repository : own_name);

  return g_strconcat (stem, "-", result->estimate.quant_name, extension, NULL);
}

static void
append_llama_server (GString *command, const TpsResult *result, const TpsScenario *scenario)
{
  const TpsEstimate *estimate = &result->estimate;
  g_autofree char *file = usual_name (result, ".gguf");
  const char *cache = tps_kv_type_id (scenario->kv_type);

  g_string_append (command, "llama-server --model");
  append_name (command, file);
  /* With a stated number of slots, they divide the context between them. */
  g_string_append_printf (
      command, " --ctx-size %" G_GINT64_FORMAT " --parallel %d --n-gpu-layers %d --flash-attn %s",
      (gint64) estimate->context_tokens * scenario->users, scenario->users,
      estimate->offload.kind == TPS_OFFLOAD_GPU_LAYERS ? estimate->offload.layers : ALL_LAYERS,
      scenario->flash_attention ? "on" : "off");
  if (scenario->kv_type != TPS_KV_F16)
    g_string_append_printf (command, " --cache-type-k %s --cache-type-v %s", cache, cache);
  if (estimate->offload.kind == TPS_OFFLOAD_CPU_MOE)
    g_string_append_printf (command, " --n-cpu-moe %d", estimate->offload.layers);
  if (estimate->gpus > 1)
    g_string_append_printf (command, " --split-mode %s", tps_split_id (estimate->split));
}

static gboolean
is_published_as (const TpsResult *result, const char *quant_name)
{
  const TpsShape *shape = tps_model_get_spec (result->model)->shape;
  const char *format =
      shape != NULL && shape->native_format != NULL ? shape->native_format : "BF16";

  return g_ascii_strcasecmp (g_str_equal (format, "fp4+fp8") ? "MXFP4" : format, quant_name) == 0;
}

/* Whether vLLM can load the maker's repository as this format, converting it if need be. */
static gboolean
uses_repository (const TpsResult *result)
{
  return tps_model_get_record (result->model)->hf_repo != NULL
         && (is_published_as (result, result->estimate.quant_name)
             || (is_published_as (result, "BF16") && result->estimate.quant_bits >= 8));
}

static void
append_vllm (GString *command, const TpsResult *result, const TpsScenario *scenario)
{
  const TpsEstimate *estimate = &result->estimate;
  g_autofree char *folder = usual_name (result, "");
  char share[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append (command, "vllm serve");
  append_name (command,
               uses_repository (result) ? tps_model_get_record (result->model)->hf_repo : folder);
  g_string_append_printf (command, " --max-model-len %d --max-num-seqs %d",
                          estimate->context_tokens, scenario->users);
  g_string_append_printf (command, " --max-num-batched-tokens %d --gpu-memory-utilization %s",
                          scenario->runtime->chunk_tokens,
                          g_ascii_formatd (share, sizeof share, "%.2f", estimate->server_share));
  if (g_str_equal (estimate->quant_name, "F16"))
    g_string_append (command, " --dtype float16");
  if (g_str_equal (estimate->quant_name, "FP8") && uses_repository (result)
      && !is_published_as (result, "FP8"))
    g_string_append (command, " --quantization fp8");
  if (scenario->kv_type == TPS_KV_FP8)
    g_string_append (command, " --kv-cache-dtype fp8");
  if (estimate->tensor_gpus > 1)
    g_string_append_printf (command, " --tensor-parallel-size %d", estimate->tensor_gpus);
  if (estimate->gpus > estimate->tensor_gpus)
    g_string_append_printf (command, " --pipeline-parallel-size %d",
                            estimate->gpus / estimate->tensor_gpus);
}

/* The bandwidth rule's formats are llama.cpp's, and it knows no other setting. */
static TpsScenario
as_estimated (const TpsResult *result, const TpsScenario *scenario)
{
  TpsScenario plain = tps_scenario_default ();

  plain.users = scenario->users;
  return result->estimate.method == TPS_METHOD_BANDWIDTH ? plain : *scenario;
}

char *
tps_launch_command (const TpsResult *result, const TpsScenario *scenario)
{
  TpsScenario used = as_estimated (result, scenario);
  GString *command;

  if (!tps_estimate_runs (&result->estimate))
    return NULL;
  command = g_string_new (NULL);
  if (g_str_equal (used.runtime->program, "vllm"))
    append_vllm (command, result, &used);
  else
    append_llama_server (command, result, &used);
  return g_string_free (command, FALSE);
}

char *
tps_launch_note (const TpsResult *result, const TpsScenario *scenario)
{
  const TpsEstimate *estimate = &result->estimate;

  if (!tps_estimate_runs (estimate))
    return NULL;
  if (as_estimated (result, scenario).runtime->is_server)
    return uses_repository (result)
               ? NULL
               : g_strdup_printf (_ ("After “serve”, put the folder or repository of a copy of the "
                                     "model in %s."),
                                  estimate->quant_name);
  if (estimate->backend == TPS_BACKEND_AUTO)
    return g_strdup_printf (_ ("After “--model”, put the path of your %s file."),
                            estimate->quant_name);
  /* Translators: a quantisation, then a backend such as CUDA */
  return g_strdup_printf (
      _ ("After “--model”, put the path of your %s file, and use a build of llama.cpp for %s."),
      estimate->quant_name, tps_backend_label (estimate->backend));
}
