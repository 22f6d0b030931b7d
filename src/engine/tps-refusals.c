/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a runtime refuses, or does only when told to: for a model, then for that model on a build.
 */

#include "tps-run-private.h"
#include "tps-support-private.h"

#include <math.h>

#define CACHE_BLOCK_VALUES 32
#define BLOCK_WEIGHTS 128 /* that share a scale in FP8 and INT4; a GPU cannot hold part of one */
#define FAMILY_KEY_SIZE 64

/* A row of data/engine/family-rules.csv. */
typedef struct
{
  const char *files;
  const char *rule;
  const char *families; /* as config.json and GGUF name them */
} RuleRow;

static const RuleRow rows[] = {
#include "family-rules.inc"
};

static TpsRules
rule_named (const char *name)
{
  static const char *const names[] = { "not-loaded",      "no-tensor-split",  "needs-bf16",
                                       "remote-code",     "sparse-attention", "paged-fp8-cache",
                                       "triton-attention" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_str_equal (names[i], name))
      return 1 << i;
  g_error ("There is no rule “%s”", name);
}

/* Without the family's punctuation, on which the two kinds of file disagree. */
static void
write_key (char key[FAMILY_KEY_SIZE], const char *files, const char *family)
{
  gsize length = g_strlcpy (key, files, FAMILY_KEY_SIZE);

  for (const char *c = family; *c != '\0' && length + 1 < FAMILY_KEY_SIZE; c++)
    if (g_ascii_isalnum (*c))
      key[length++] = *c;
  key[length] = '\0';
}

static gpointer
build_index (gpointer unused G_GNUC_UNUSED)
{
  GHashTable *index = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (const RuleRow *row = rows; row < rows + G_N_ELEMENTS (rows); row++)
    {
      g_auto (GStrv) families = g_strsplit (row->families, ";", -1);

      for (guint i = 0; families[i] != NULL; i++)
        {
          char key[FAMILY_KEY_SIZE];
          guint rules;

          write_key (key, row->files, families[i]);
          rules = GPOINTER_TO_UINT (g_hash_table_lookup (index, key)) | rule_named (row->rule);
          g_hash_table_insert (index, g_strdup (key), GUINT_TO_POINTER (rules));
        }
    }
  return index;
}

static TpsRules
find_rules (const TpsRuntime *runtime, const TpsShape *shape)
{
  static GOnce once = G_ONCE_INIT;
  char key[FAMILY_KEY_SIZE];
  TpsRules rules;

  write_key (key, runtime->files, shape->family != NULL ? shape->family : "");
  rules = GPOINTER_TO_UINT (g_hash_table_lookup (g_once (&once, build_index, NULL), key));
  /* Latent attention gives these away in a family of any name. */
  if (shape->kv_lora_rank > 0)
    rules |= runtime->is_server ? TPS_RULE_TRITON_ATTENTION : TPS_RULE_NO_TENSOR_SPLIT;
  if (shape->kv_lora_rank > 0 && shape->extra_kv_values_per_token > 0 && runtime->is_server)
    rules |= TPS_RULE_SPARSE_ATTENTION;
  return rules;
}

static gboolean
heads_are_whole_blocks (const TpsWorkload *workload)
{
  const TpsShape *shape = &workload->shape;

  return (workload->blank.caveats & TPS_CAVEAT_SHAPE_INFERRED) != 0 || shape->kv_lora_rank > 0
         || shape->full_attention_layers + shape->sliding_layers == 0
         || (fmod (shape->head_dim, CACHE_BLOCK_VALUES) == 0
             && fmod (shape->v_head_dim, CACHE_BLOCK_VALUES) == 0);
}

static TpsObstacle
settings_obstacle (const TpsWorkload *workload)
{
  const TpsScenario *scenario = &workload->scenario;
  const TpsRuntime *runtime = scenario->runtime;

  if ((runtime->cache_type_set & 1u << scenario->kv_type) == 0)
    return TPS_OBSTACLE_CACHE_TYPE;
  if (tps_runtime_loads_gguf (runtime) && scenario->kv_type != TPS_KV_F16)
    {
      if (!scenario->flash_attention)
        return TPS_OBSTACLE_CACHE_NEEDS_FLASH_ATTENTION;
      if (!heads_are_whole_blocks (workload))
        return TPS_OBSTACLE_CACHE_BLOCKS;
    }
  if ((scenario->offload.kind == TPS_OFFLOAD_GPU_LAYERS && !runtime->offloads)
      || (scenario->offload.kind == TPS_OFFLOAD_CPU_MOE && !runtime->offloads_experts))
    return TPS_OBSTACLE_OFFLOAD;
  if (runtime->max_users > 0 && scenario->users > runtime->max_users)
    return TPS_OBSTACLE_USERS;
  return TPS_OBSTACLE_NONE;
}

void
_tps_workload_apply_rules (TpsWorkload *workload)
{
  TpsEstimate *blank = &workload->blank;

  blank->rules = find_rules (workload->scenario.runtime, &workload->shape);
  if (blank->rules & TPS_RULE_NOT_LOADED)
    blank->caveats |= TPS_CAVEAT_NOT_LOADED;
  if ((blank->rules & TPS_RULE_PAGED_FP8_CACHE) != 0 && blank->kv_type == TPS_KV_F16)
    {
      blank->kv_type = workload->scenario.kv_type = TPS_KV_FP8;
      blank->caveats |= TPS_CAVEAT_CACHE_FORCED;
    }
  workload->obstacle = settings_obstacle (workload);
}

static TpsFormatSupport
support_for (const TpsWorkload *workload, const TpsCardSpec *card, const char *quant_name)
{
  return tps_card_format_support (card, workload->scenario.runtime, tps_quant_find (quant_name));
}

/* Triton, a server's last resort for attention, reads an FP8 cache only with FP8 arithmetic. */
static gboolean
needs_flashinfer (const TpsWorkload *workload, const TpsCardSpec *card)
{
  return workload->scenario.kv_type == TPS_KV_FP8 && card->vendor == TPS_VENDOR_NVIDIA
         && support_for (workload, card, "FP8") != TPS_FORMAT_SUPPORTED;
}

static TpsObstacle
card_obstacle (const TpsWorkload *workload, const TpsCardSpec *card)
{
  const TpsGenerationRow *generation = card->traits.generation->row;
  const TpsQuant *pinned = workload->scenario.quant;
  TpsRules rules = workload->blank.rules;

  if ((rules & TPS_RULE_SPARSE_ATTENTION) != 0 && !generation->has_sparse_attention)
    return TPS_OBSTACLE_SPARSE_ATTENTION;
  if ((rules & TPS_RULE_NEEDS_BF16) != 0
      && ((pinned != NULL && g_str_equal (pinned->name, "F16"))
          || support_for (workload, card, "BF16") == TPS_FORMAT_UNSUPPORTED))
    return TPS_OBSTACLE_NEEDS_BF16;
  if (workload->scenario.kv_type == TPS_KV_FP8
      && support_for (workload, card, "FP8") == TPS_FORMAT_UNSUPPORTED)
    return TPS_OBSTACLE_CACHE_TYPE;
  if (needs_flashinfer (workload, card)
      && (!generation->has_flashinfer || (rules & TPS_RULE_TRITON_ATTENTION) != 0))
    return TPS_OBSTACLE_CACHE_TYPE;
  return TPS_OBSTACLE_NONE;
}

TpsObstacle
_tps_devices_find_refusal (const TpsDevices *devices, const TpsWorkload *workload)
{
  const TpsScenario *scenario = &workload->scenario;
  TpsObstacle obstacle = workload->obstacle;

  for (guint i = 0; obstacle == TPS_OBSTACLE_NONE && i < devices->build->n_parts; i++)
    obstacle = card_obstacle (workload, devices->build->parts[i].card);
  if (obstacle != TPS_OBSTACLE_NONE || devices->tensor_gpus == 1)
    return obstacle;
  if (!scenario->runtime->splits_tensors || (workload->blank.rules & TPS_RULE_NO_TENSOR_SPLIT) != 0)
    return TPS_OBSTACLE_TENSOR_SPLIT;
  return tps_runtime_loads_gguf (scenario->runtime) && !scenario->flash_attention
             ? TPS_OBSTACLE_SPLIT_NEEDS_FLASH_ATTENTION
             : TPS_OBSTACLE_NONE;
}

TpsRules
_tps_run_rules (const TpsModelRun *run)
{
  const TpsWorkload *workload = run->workload;
  const TpsBuild *build = run->devices.build;
  TpsRules rules = workload->blank.rules;

  if (run->devices.tensor_gpus > 1 && workload->scenario.runtime->is_server
      && run->format->nominal_bits < 16
      && fmod (workload->shape.expert_ffn, BLOCK_WEIGHTS * run->devices.tensor_gpus) != 0
      && !run->format->quant->experts_only)
    rules |= TPS_RULE_EXPERT_PARALLEL;
  for (guint i = 0; i < build->n_parts; i++)
    if (needs_flashinfer (workload, build->parts[i].card))
      rules |= TPS_RULE_FLASHINFER;
  return rules;
}
