/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-explanation.h"
#include "tps-labels.h"
#include "tps-scenario-text.h"
#include "tps-units.h"

#include <glib/gi18n.h>

static char *
offload_title (const TpsEstimate *estimate)
{
  int layers = estimate->offload.layers;

  if (estimate->offload.kind == TPS_OFFLOAD_CPU_MOE)
    return g_strdup_printf (ngettext ("Keep the experts of %d layer in system memory",
                                      "Keep the experts of %d layers in system memory", layers),
                            layers);
  if (estimate->offload.kind == TPS_OFFLOAD_GPU_LAYERS)
    return g_strdup_printf (
        ngettext ("Keep %d layer in graphics memory and the rest in system memory",
                  "Keep %d layers in graphics memory and the rest in system memory", layers),
        layers);
  return g_strdup (_ ("Leave the offload to be chosen automatically"));
}

char *
tps_remedy_dup_title (const TpsRemedy *remedy)
{
  const TpsScenario *scenario = &remedy->scenario;
  const TpsEstimate *estimate = &remedy->estimate;
  g_autofree char *context = tps_format_tokens (estimate->context_tokens);
  g_autofree char *ram = tps_format_gib (scenario->host.ram_gib);

  switch (remedy->kind)
    {
    case TPS_REMEDY_BACKEND:
      return g_strdup_printf (_ ("Use the %s backend"), tps_backend_label (estimate->backend));
    case TPS_REMEDY_SPLIT:
      return g_strdup (estimate->split == TPS_SPLIT_LAYER
                           ? _ ("Split the model by layer")
                           : _ ("Leave the split to be chosen automatically"));
    case TPS_REMEDY_FLASH_ATTENTION:
      return g_strdup (_ ("Turn on flash attention"));
    case TPS_REMEDY_CACHE_TYPE:
      return g_strdup_printf (_ ("Store the cache as %s"), tps_kv_type_id (scenario->kv_type));
    case TPS_REMEDY_CONTEXT:
      return g_strdup_printf (_ ("Shorten the context to %s"), context);
    case TPS_REMEDY_USERS:
      return g_strdup_printf (
          ngettext ("Serve %d user at a time", "Serve %d users at a time", scenario->users),
          scenario->users);
    case TPS_REMEDY_QUANT:
      return g_strdup_printf (_ ("Use the %s quantisation"), estimate->quant_name);
    case TPS_REMEDY_OFFLOAD:
      return offload_title (estimate);
    case TPS_REMEDY_HOST_MEMORY:
      return g_strdup_printf (remedy->build.n_parts > 0
                                  ? _ ("Offload to a computer with %s of system memory")
                                  : _ ("Use a computer with %s of system memory"),
                              ram);
    case TPS_REMEDY_RUNTIME:
      /* Translators: a runtime such as llama.cpp */
      return g_strdup_printf (_ ("Use %s"), tps_runtime_get_name (scenario->runtime));
    case TPS_REMEDY_SPECULATION:
      return g_strdup (_ ("Turn off speculative decoding"));
    case TPS_REMEDY_IMAGES:
      return g_strdup (_ ("Leave out the image encoder"));
    case TPS_REMEDY_CARDS:
    default:
      /* Translators: a build such as “2× GeForce RTX 3090” */
      return g_strdup_printf (_ ("Run it on %s"), tps_build_get_name (&remedy->build));
    }
}

char *
tps_remedy_dup_outcome (const TpsRemedy *remedy)
{
  const TpsEstimate *estimate = &remedy->estimate;
  g_autofree char *speed = tps_format_speed_with_unit (estimate->decode_tps);
  g_autofree char *needs = tps_format_gib (estimate->needs_gib);
  g_autofree char *host = tps_format_gib (estimate->host_gib);

  if (speed == NULL)
    /* Translators: a quantisation, an amount of memory */
    return g_strdup_printf (_ ("At %s, needing %s"), estimate->quant_name, needs);
  if (estimate->fit == TPS_FIT_OFFLOADED)
    /* Translators: a speed, a quantisation, an amount of memory */
    return g_strdup_printf (_ ("%s at %s, with %s in system memory"), speed, estimate->quant_name,
                            host);
  /* Translators: a speed, a quantisation, an amount of memory */
  return g_strdup_printf (_ ("%s at %s, needing %s"), speed, estimate->quant_name, needs);
}
