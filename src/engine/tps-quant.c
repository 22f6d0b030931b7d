/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-quant.h"

static const TpsQuant quants[] = {
#include "quants.inc"
};

const TpsQuant *
tps_quants (guint *n_quants)
{
  *n_quants = G_N_ELEMENTS (quants);
  return quants;
}

const TpsQuant *
tps_quant_find (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (quants); i++)
    if (g_ascii_strcasecmp (name, quants[i].name) == 0)
      return &quants[i];
  return NULL;
}

gboolean
tps_quant_comes_as (const TpsQuant *quant, TpsWeightsKind kind)
{
  return kind == TPS_WEIGHTS_GGUF ? quant->as_gguf : quant->as_safetensors;
}

TpsQuantSet
tps_quant_set_parse (const char *list)
{
  g_auto (GStrv) names = g_strsplit (list != NULL ? list : "", ";", -1);
  TpsQuantSet set = 0;

  G_STATIC_ASSERT (G_N_ELEMENTS (quants) <= 8 * sizeof set);
  for (guint i = 0; names[i] != NULL; i++)
    {
      const TpsQuant *quant = tps_quant_find (names[i]);

      g_assert (quant != NULL);
      set |= (TpsQuantSet) 1 << (quant - quants);
    }
  return set;
}

gboolean
tps_quant_set_has (TpsQuantSet set, const TpsQuant *quant)
{
  return (set >> (quant - quants) & 1) != 0;
}
