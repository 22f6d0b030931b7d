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
  return g_ascii_strncasecmp (name, "UD-", 3) == 0 && g_ascii_toupper (name[3]) != 'U'
             ? tps_quant_find (name + 3)
             : NULL;
}

gboolean
tps_quant_comes_as (const TpsQuant *quant, TpsWeightsKind kind)
{
  return kind == TPS_WEIGHTS_GGUF  ? quant->as_gguf
         : kind == TPS_WEIGHTS_MLX ? quant->as_mlx
                                   : quant->as_safetensors;
}

TpsQuantSet
tps_quant_set_parse (const char *list, gboolean with_makes)
{
  g_auto (GStrv) names = g_strsplit (list != NULL ? list : "", ";", -1);
  TpsQuantSet set = 0;

  G_STATIC_ASSERT (G_N_ELEMENTS (quants) <= 8 * sizeof set);
  for (guint i = 0; names[i] != NULL; i++)
    {
      const TpsQuant *quant = tps_quant_find (names[i]);

      g_assert (quant != NULL);
      for (guint row = 0; row < G_N_ELEMENTS (quants); row++)
        if (&quants[row] == quant
            || (with_makes && g_strcmp0 (quants[row].kind_of, quant->name) == 0))
          set |= (TpsQuantSet) 1 << row;
    }
  return set;
}

gboolean
tps_quant_set_has (TpsQuantSet set, const TpsQuant *quant)
{
  return (set >> (quant - quants) & 1) != 0;
}
