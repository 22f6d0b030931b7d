/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-scenario-keys.h"

#include <glib/gi18n.h>

#define MAX_OFFLOAD_LAYERS 9999

#define AT(member) G_STRUCT_OFFSET (TpsScenario, member)
#define LIST(...) ((const char *const[]){ __VA_ARGS__, NULL })

static const char *const method_ids[] = { "calibrated", "bandwidth" };
static const char *const switch_ids[] = { "off", "on" };
static const char *const switch_labels[] = { N_ ("Off"), N_ ("On"), NULL };
static const char *const split_ids[] = { "auto", "layer", "tensor" };
static const char *const offload_ids[] = { "none", "auto", "ngl", "n-cpu-moe" };
static const char *const speculation_ids[] = { "none", "mtp", "draft" };

/* Exports have a column for each, in this order, so a new one goes last. */
/* clang-format off */
static const TpsScenarioKey keys[] = {
  { "method", "calibrated|bandwidth",
    N_ ("Fitted to measurements (default), or the usual rule of thumb"),
    TPS_SETTING_CHOICE, AT (method), TPS_SECTION_SOFTWARE, N_ ("Method"),
    N_ ("The bandwidth rule is what most calculators use; it is far less accurate"),
    method_ids, LIST (N_ ("Calibrated"), N_ ("Bandwidth Rule")), .place = 1 },
  { "context", "TOKENS",
    N_ ("Context for each user, such as 8192 or 32k (default: 8k, or the model’s limit)"),
    TPS_SETTING_TOKENS, AT (context_tokens), .min = 1, .has_auto = TRUE },
  { "min-quant", "QUANT", N_ ("The lowest quality to consider (default: Q3_K_M)"),
    TPS_SETTING_QUANT, AT (min_quant) },
  { "quant", "QUANT", N_ ("Use this quantisation (default: the best that fits)"),
    TPS_SETTING_QUANT, AT (quant), TPS_SECTION_MEMORY, N_ ("Quantisation"),
    N_ ("Hold every card to one format, instead of the best that fits"), .has_auto = TRUE },
  { "depth", "TOKENS", N_ ("Tokens in context where speed is taken (default: half the context)"),
    TPS_SETTING_TOKENS, AT (depth_tokens), TPS_SECTION_WORKLOAD, N_ ("Depth"),
    N_ ("Tokens already in context where speed is taken; half the context if empty"),
    .min = 0, .has_auto = TRUE, .place = 1 },
  { "prompt", "TOKENS", N_ ("Tokens read before the first answer token (default: 512)"),
    TPS_SETTING_TOKENS, AT (prompt_tokens), TPS_SECTION_WORKLOAD, N_ ("Prompt (Tokens)"),
    N_ ("What is read before the first token of an answer"), .min = 1 },
  { "kv-type", "f16|q8_0|q4_0|fp8", N_ ("How the cache is stored (default: f16)"),
    TPS_SETTING_CHOICE, AT (kv_type), TPS_SECTION_MEMORY, N_ ("Cache Type"),
    N_ ("A smaller type leaves room for more context, at a slight cost in quality"),
    tps_kv_type_ids, LIST ("f16", "q8_0", "q4_0", "fp8") },
  { "flash-attention", "on|off", N_ ("Whether flash attention is used (default: on)"),
    TPS_SETTING_SWITCH, AT (flash_attention), TPS_SECTION_SOFTWARE, N_ ("Flash Attention"), NULL,
    switch_ids, switch_labels },
  { "users", "N", N_ ("Requests at once, each with its own context (default: 1)"),
    TPS_SETTING_WHOLE, AT (users), TPS_SECTION_WORKLOAD, N_ ("Users at Once"),
    N_ ("Each has a context of their own"),
    .min = 1, .max = TPS_MAX_USERS, .step = 1, .place = -1 },
  { "runtime", "NAME",
    N_ ("What runs the model, such as llama.cpp (default), ollama, lm-studio, mlx, vllm or sglang"),
    TPS_SETTING_RUNTIME, AT (runtime), TPS_SECTION_OWN_ROW, N_ ("Runtime"),
    N_ ("The program that runs the model") },
  { "backend", "NAME", N_ ("auto (default), cuda, rocm, vulkan, metal or sycl"),
    TPS_SETTING_CHOICE, AT (backend), TPS_SECTION_SOFTWARE, N_ ("Backend"),
    N_ ("How the runtime drives the card"),
    tps_backend_ids, LIST (N_ ("Automatic"), "CUDA", "ROCm", "Vulkan", "Metal", "SYCL") },
  { "split", "layer|tensor",
    N_ ("How several cards share a model (default: layer, or tensor for servers)"),
    TPS_SETTING_CHOICE, AT (split), TPS_SECTION_SOFTWARE, N_ ("Split"),
    N_ ("How several cards share a model"),
    split_ids, LIST (N_ ("Automatic"), N_ ("By Layer"), N_ ("By Tensor")) },
  { "offload", "HOW", N_ ("Use host memory too: none (default), auto, ngl=N or n-cpu-moe=N"),
    TPS_SETTING_OFFLOAD, AT (offload), TPS_SECTION_OFFLOAD, N_ ("Offload"),
    N_ ("Keep part of the model in the computer’s own memory, which is much slower"),
    offload_ids, LIST (N_ ("Off"), N_ ("Automatic"), N_ ("Layers"), N_ ("Experts")),
    .max = MAX_OFFLOAD_LAYERS, .step = 1 },
  { "ram-gib", "GIB", N_ ("Host memory for offload (default: 64)"),
    TPS_SETTING_AMOUNT, AT (host.ram_gib), TPS_SECTION_OFFLOAD, N_ ("RAM (GiB)"),
    N_ ("The computer’s own memory"), .min = 1, .max = 65536, .step = 8 },
  { "ram-gbs", "GB/S", N_ ("Bandwidth of host memory (default: 80)"),
    TPS_SETTING_AMOUNT, AT (host.ram_gbs), TPS_SECTION_OFFLOAD, N_ ("RAM (GB/s)"),
    N_ ("About 50 for two channels of DDR4, 80 for two of DDR5"),
    .min = 1, .max = 10000, .step = 10 },
  { "reserve-gib", "GIB", N_ ("Memory that the desktop holds on the first card (default: 0.5)"),
    TPS_SETTING_AMOUNT, AT (reserve_gib), TPS_SECTION_MEMORY, N_ ("Desktop (GiB)"),
    N_ ("Memory that the desktop holds on the first card; 0 is a machine without a display"),
    .min = 0, .max = 1024, .step = 0.5 },
  { "images", "on|off", N_ ("Load a vision model’s image encoder too (default: off)"),
    TPS_SETTING_SWITCH, AT (images), TPS_SECTION_WORKLOAD, N_ ("Read Images"),
    N_ ("Load a vision model’s image encoder too"), switch_ids, switch_labels },
  { "speculation", "HOW", N_ ("Speculative decoding: none (default), mtp or draft=MODEL"),
    TPS_SETTING_SPECULATION, AT (speculation), TPS_SECTION_SPECULATION, N_ ("Drafter"),
    N_ ("Something small guesses the next few tokens, and the model checks them all at once"),
    speculation_ids, LIST (N_ ("Off"), N_ ("Built In (MTP)"), N_ ("Another Model")) },
  { "draft-tokens", "N", N_ ("Tokens drafted in each step (default: fitted)"),
    TPS_SETTING_WHOLE, AT (speculation.draft_tokens), TPS_SECTION_SPECULATION,
    N_ ("Tokens in a Guess"), N_ ("How many tokens are drafted in each step"),
    .min = 1, .max = 64, .has_auto = TRUE },
  { "acceptance", "SHARE", N_ ("The share of drafted tokens that is kept (default: fitted)"),
    TPS_SETTING_AMOUNT, AT (speculation.acceptance), TPS_SECTION_SPECULATION,
    N_ ("Share Guessed Right"), N_ ("Of the tokens drafted, from 0 to 1"),
    .min = 0, .max = 1, .has_auto = TRUE },
};
/* clang-format on */

const TpsScenarioKey *
tps_scenario_key (guint index)
{
  return index < G_N_ELEMENTS (keys) ? &keys[index] : NULL;
}

const TpsScenarioKey *
tps_scenario_key_find (const char *key)
{
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    if (g_str_equal (keys[i].key, key))
      return &keys[i];
  return NULL;
}

static const char *
get_quant_choice (const TpsScenarioKey *key, guint index, const char **label)
{
  guint first = key->has_auto ? 1 : 0;
  guint n_quants;
  const TpsQuant *quants = tps_quants (&n_quants);

  if (index >= first + n_quants)
    return NULL;
  *label = index < first ? _ ("Best Fit") : quants[index - first].name;
  return index < first ? "auto" : *label;
}

static const char *
get_runtime_choice (guint index, const char **label)
{
  guint n_runtimes;
  const TpsRuntime *runtimes = tps_runtimes (&n_runtimes);

  if (index >= n_runtimes)
    return NULL;
  *label = runtimes[index].name != NULL ? runtimes[index].name : _ ("Any Server");
  return runtimes[index].id;
}

const char *
tps_scenario_key_get_choice (const TpsScenarioKey *key, guint index, const char **label)
{
  const char *unwanted;

  if (label == NULL)
    label = &unwanted;
  if (key->kind == TPS_SETTING_QUANT)
    return get_quant_choice (key, index, label);
  if (key->kind == TPS_SETTING_RUNTIME)
    return get_runtime_choice (index, label);
  if (key->labels == NULL || index >= g_strv_length ((GStrv) key->labels))
    return NULL;
  *label = _ (key->labels[index]);
  return key->ids[index];
}

const char *
tps_method_id (TpsMethod method)
{
  return method_ids[method];
}

const char *
tps_split_id (TpsSplit split)
{
  return split_ids[split];
}

const char *
tps_offload_id (TpsOffload offload)
{
  char id[32];

  if (offload.kind <= TPS_OFFLOAD_AUTO)
    return offload_ids[offload.kind];
  g_snprintf (id, sizeof id, "%s=%d", offload_ids[offload.kind], offload.layers);
  return g_intern_string (id);
}

const char *
tps_speculation_id (const TpsSpeculation *speculation)
{
  g_autofree char *id = NULL;

  if (speculation->kind != TPS_SPECULATION_DRAFT)
    return speculation_ids[speculation->kind];
  id = g_strconcat (speculation_ids[speculation->kind], "=", speculation->draft_id, NULL);
  return g_intern_string (id);
}
