/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-explanation.h"
#include "tps-labels.h"
#include "tps-scenario-text.h"
#include "tps-support.h"

#include <glib/gi18n.h>

const char *
tps_runtime_get_name (const TpsRuntime *runtime)
{
  return runtime->name != NULL ? runtime->name : "vLLM";
}

/* The first card that the obstacle is about; NULL if it is about the cards together. */
static const char *
card_in_the_way (const TpsResult *result, const TpsScenario *scenario)
{
  const TpsQuant *quant = tps_quant_find (result->estimate.quant_name);

  for (guint i = 0; i < result->build.n_parts; i++)
    {
      const TpsCardSpec *card = result->build.parts[i].card;
      gboolean supported =
          result->estimate.obstacle == TPS_OBSTACLE_FORMAT_CARD && quant != NULL
              ? tps_card_format_support (card, result->estimate.runtime, quant)
                    != TPS_FORMAT_UNSUPPORTED
              : tps_card_supports_backend (card, result->estimate.runtime,
                                           result->estimate.obstacle == TPS_OBSTACLE_BACKEND
                                               ? scenario->backend
                                               : TPS_BACKEND_AUTO);

      if (!supported)
        return tps_card_get_name (tps_build_get_card (&result->build, i));
    }
  return NULL;
}

static char *
explain_hardware (const TpsResult *result, const TpsScenario *scenario)
{
  const TpsEstimate *estimate = &result->estimate;
  const char *runtime = tps_runtime_get_name (estimate->runtime);
  const char *card = card_in_the_way (result, scenario);

  if (estimate->method == TPS_METHOD_BANDWIDTH)
    return g_strdup (_ ("The bandwidth rule knows only graphics cards."));
  if (estimate->runtime->backend_set == 1u << TPS_BACKEND_METAL
      && estimate->obstacle == TPS_OBSTACLE_NO_BACKEND)
    return g_strdup (_ ("MLX runs only on Macs with Apple silicon."));
  if (result->build.n_parts == 0)
    return g_strdup_printf (_ ("%s is estimated only with a graphics card."), runtime);
  if (card == NULL)
    return g_strdup_printf (_ ("%s cannot drive all of these cards together."), runtime);
  if (estimate->obstacle == TPS_OBSTACLE_BACKEND)
    /* Translators: a runtime, a backend such as CUDA, then a card */
    return g_strdup_printf (_ ("%s cannot use %s on the %s."), runtime,
                            tps_backend_label (scenario->backend), card);
  if (estimate->obstacle == TPS_OBSTACLE_FORMAT_CARD)
    /* Translators: a runtime, a format such as NVFP4, then a card */
    return g_strdup_printf (_ ("%s cannot run %s on the %s."), runtime, estimate->quant_name, card);
  /* Translators: a runtime, then a card */
  return g_strdup_printf (_ ("%s does not run on the %s."), runtime, card);
}

char *
tps_explain_obstacle (const TpsResult *result, const TpsScenario *scenario)
{
  const TpsEstimate *estimate = &result->estimate;
  const char *runtime = tps_runtime_get_name (estimate->runtime);
  const char *cache = tps_kv_type_id (estimate->kv_type);
  gboolean wants_own_layers = estimate->speculation.kind == TPS_SPECULATION_MTP;

  switch (estimate->obstacle)
    {
    case TPS_OBSTACLE_ONE_PER_MACHINE:
      return g_strdup (_ ("A Mac, a laptop’s chip or a unified-memory computer is a whole machine, "
                          "so several of them cannot pool their memory as cards do."));
    case TPS_OBSTACLE_FORMAT_RUNTIME:
      /* Translators: here and below, the first is a runtime such as llama.cpp */
      return g_strdup_printf (_ ("%s does not read the %s format."), runtime, estimate->quant_name);
    case TPS_OBSTACLE_CACHE_TYPE:
      return g_strdup_printf (estimate->runtime->cache_type_set & 1u << estimate->kv_type
                                  ? _ ("%s cannot store this model’s cache as %s on this card.")
                                  : _ ("%s cannot store the cache as %s."),
                              runtime, cache);
    case TPS_OBSTACLE_CACHE_BLOCKS:
      return g_strdup_printf (
          _ ("%s cannot store this model’s cache as %s, because of the size of its attention heads."),
          runtime, cache);
    case TPS_OBSTACLE_CACHE_NEEDS_FLASH_ATTENTION:
      return g_strdup_printf (_ ("%s needs flash attention to use a quantised cache."), runtime);
    case TPS_OBSTACLE_SPLIT_NEEDS_FLASH_ATTENTION:
      return g_strdup_printf (_ ("%s needs flash attention to split a model by tensor."), runtime);
    case TPS_OBSTACLE_TENSOR_SPLIT:
      return g_strdup_printf (_ ("%s cannot split this model by tensor."), runtime);
    case TPS_OBSTACLE_HEADS:
      return g_strdup_printf (
          ngettext ("The model’s attention heads cannot be shared evenly between %d GPU.",
                    "The model’s attention heads cannot be shared evenly between %d GPUs.",
                    estimate->gpus),
          estimate->gpus);
    case TPS_OBSTACLE_OFFLOAD:
      return g_strdup_printf (estimate->runtime->offloads
                                  ? _ ("%s can leave only whole layers in system memory.")
                                  : _ ("%s cannot leave part of a model in system memory."),
                              runtime);
    case TPS_OBSTACLE_USERS:
      return g_strdup_printf (ngettext ("%s serves at most %d user at once.",
                                        "%s serves at most %d users at once.",
                                        estimate->runtime->max_users),
                              runtime, estimate->runtime->max_users);
    case TPS_OBSTACLE_NEEDS_BF16:
      return g_strdup_printf (
          _ ("%s runs this model only in BF16 arithmetic, which older cards lack; it refuses F16."),
          runtime);
    case TPS_OBSTACLE_SPARSE_ATTENTION:
      return g_strdup_printf (
          _ ("%s runs this model’s sparse attention only on Hopper, Blackwell or recent Instinct cards."),
          runtime);
    case TPS_OBSTACLE_SPECULATION:
      return g_strdup_printf (wants_own_layers
                                  ? _ ("%s is not known to use a model’s own draft layers.")
                                  : _ ("%s cannot use a draft model."),
                              runtime);
    case TPS_OBSTACLE_NO_DRAFT:
      return g_strdup (wants_own_layers ? _ ("No draft layers are on record for this model.")
                                        : _ ("The draft model is not in the catalogue."));
    case TPS_OBSTACLE_DRAFT_VOCABULARY:
      return g_strdup (
          _ ("The draft model has another vocabulary. Choose a small model of the same family."));
    default:
      return explain_hardware (result, scenario);
    }
}
