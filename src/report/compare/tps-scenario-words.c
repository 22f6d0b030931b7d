/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-scenario-words.h"

#include "tps-estimate.h"
#include "tps-scenario-text.h"
#include "tps-units.h"

#include <glib/gi18n.h>

/* Takes the figure. A macro, so that the compiler still checks the format. */
#define ADD(parts, format, figure)                                                                 \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *text = (figure);                                                              \
    g_strv_builder_take ((parts), g_strdup_printf ((format), text));                               \
  }                                                                                                \
  G_STMT_END

static void
add_unusual (GStrvBuilder *parts, const TpsScenario *scenario)
{
  if (scenario->depth_tokens >= 0)
    ADD (parts, _ ("speed taken at depth %s"), tps_format_tokens (scenario->depth_tokens));
  if (scenario->prompt_tokens != tps_scenario_default ().prompt_tokens)
    ADD (parts, _ ("prompts of %s tokens"), tps_format_count (scenario->prompt_tokens));
  if (!scenario->flash_attention)
    g_strv_builder_add (parts, _ ("no flash attention"));
  if (scenario->backend != TPS_BACKEND_AUTO)
    ADD (parts, _ ("%s backend"), tps_scenario_get (scenario, "backend"));
  if (scenario->split != TPS_SPLIT_AUTO)
    g_strv_builder_add (parts, scenario->split == TPS_SPLIT_LAYER ? _ ("split by layer")
                                                                  : _ ("split by tensor"));
  if (scenario->offload.kind != TPS_OFFLOAD_NONE)
    {
      g_autofree char *size = tps_format_gib (scenario->host.ram_gib);
      g_autofree char *speed = tps_format_gbs (scenario->host.ram_gbs);

      g_strv_builder_take (parts,
                           g_strdup_printf (_ ("offload (%1$s) to %2$s at %3$s"),
                                            tps_offload_id (scenario->offload), size, speed));
    }
  if (scenario->images)
    g_strv_builder_add (parts, _ ("with images"));
  if (scenario->speculation.kind != TPS_SPECULATION_NONE)
    ADD (parts, _ ("speculative decoding (%s)"), tps_scenario_get (scenario, "speculation"));
  if (scenario->reserve_gib > 0)
    ADD (parts, _ ("%s kept for the desktop"), tps_format_gib (scenario->reserve_gib));
}

/* The floor is named in llama.cpp's terms; another runtime's lowest format says more. */
static const TpsQuant *
lowest_quant (TpsModel *model, const TpsScenario *scenario)
{
  if (model == NULL || tps_runtime_loads_gguf (scenario->runtime))
    return scenario->min_quant;

  g_autoptr (GPtrArray) ladder = tps_ladder (tps_model_get_spec (model), scenario);
  const TpsQuant *lowest = ladder->len > 0 ? ladder->pdata[ladder->len - 1] : NULL;

  return lowest != NULL ? lowest : scenario->min_quant;
}

char *
tps_scenario_describe (TpsModel *model, const TpsScenario *scenario)
{
  g_autoptr (GStrvBuilder) parts = g_strv_builder_new ();
  int context = model != NULL ? tps_context_tokens (tps_model_get_spec (model), scenario)
                : scenario->context_tokens > 0 ? scenario->context_tokens
                                               : TPS_DEFAULT_CONTEXT_TOKENS;

  ADD (parts, _ ("%s context"), tps_format_tokens (context));
  if (scenario->quant != NULL)
    g_strv_builder_add (parts, scenario->quant->name);
  else
    ADD (parts, _ ("%s or better"), g_strdup (lowest_quant (model, scenario)->name));

  if (scenario->method == TPS_METHOD_BANDWIDTH)
    g_strv_builder_add (parts, _ ("bandwidth rule"));
  else
    {
      ADD (parts, ngettext ("%s user", "%s users", scenario->users),
           tps_format_count (scenario->users));
      ADD (parts, _ ("%s cache"), tps_scenario_get (scenario, "kv-type"));
      g_strv_builder_add (parts, scenario->runtime->name != NULL ? scenario->runtime->name
                                                                 : _ ("server runtime"));
      add_unusual (parts, scenario);
    }

  g_auto (GStrv) list = g_strv_builder_end (parts);

  return g_strjoinv (" · ", list);
}
