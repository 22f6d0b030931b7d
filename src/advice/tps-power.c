/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-power.h"

#include <math.h>

#define SUPPLY_STEP_W 50
#define JOULES_PER_KWH 3.6e6

static const TpsCardRecord *
record_of (const TpsBuild *build, guint part)
{
  return tps_card_get_record (tps_build_get_card (build, part));
}

double
tps_build_power_w (const TpsBuild *build)
{
  double power_w = 0;

  for (guint i = 0; i < build->n_parts; i++)
    power_w += build->parts[i].count * record_of (build, i)->tdp_w;
  return power_w > 0 ? power_w : NAN;
}

double
tps_build_slots (const TpsBuild *build)
{
  double slots = 0;

  for (guint i = 0; i < build->n_parts; i++)
    slots += build->parts[i].count * ceil (record_of (build, i)->slot_width);
  return slots > 0 ? slots : NAN;
}

double
tps_build_length_mm (const TpsBuild *build)
{
  double longest = 0;

  for (guint i = 0; i < build->n_parts; i++)
    {
      if (isnan (record_of (build, i)->length_mm))
        return NAN;
      longest = MAX (longest, record_of (build, i)->length_mm);
    }
  return longest > 0 ? longest : NAN;
}

/* Adds `cards` times a list such as "1x 6-pin + 1x 8-pin" to the counts of its kinds. */
static void
count_connectors (const char *list, guint cards, GPtrArray *kinds, GArray *counts)
{
  g_auto (GStrv) items = g_strsplit (list, "+", -1);

  for (char **item = items; *item != NULL; item++)
    {
      char *kind = g_strstrip (*item), *after_count;
      guint64 each = g_ascii_strtoull (kind, &after_count, 10);
      guint index;

      if (each > 0 && g_str_has_prefix (after_count, "x "))
        kind = after_count + 2;
      else
        each = 1;
      if (!g_ptr_array_find_with_equal_func (kinds, kind, g_str_equal, &index))
        {
          index = kinds->len;
          g_ptr_array_add (kinds, g_strdup (kind));
          g_array_set_size (counts, kinds->len);
        }
      g_array_index (counts, guint, index) += (guint) each * cards;
    }
}

const char *
tps_build_get_connectors (const TpsBuild *build)
{
  g_autoptr (GPtrArray) kinds = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) counts = g_array_new (FALSE, TRUE, sizeof (guint));
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < build->n_parts; i++)
    {
      if (record_of (build, i)->power_connectors == NULL)
        return NULL;
      count_connectors (record_of (build, i)->power_connectors, build->parts[i].count, kinds,
                        counts);
    }
  for (guint i = 0; i < kinds->len; i++)
    g_string_append_printf (text, "%s%ux %s", i > 0 ? " + " : "", g_array_index (counts, guint, i),
                            (char *) kinds->pdata[i]);
  return text->len > 0 ? g_intern_string (text->str) : NULL;
}

gboolean
tps_build_is_whole_computer (const TpsBuild *build)
{
  return build->n_parts > 0 && build->parts[0].card->unified;
}

double
tps_build_supply_w (const TpsBuild *build)
{
  double supply_w = (tps_build_power_w (build) + TPS_HOST_POWER_W) * (1 + TPS_SUPPLY_HEADROOM);

  for (guint i = 0; i < build->n_parts; i++)
    {
      const TpsCardSpec *card = build->parts[i].card;

      if (card->unified || g_strcmp0 (card->segment, "laptop") == 0
          || (card->form != NULL && !g_str_equal (card->form, "pcie")))
        return NAN;
      if (record_of (build, i)->suggested_psu_w > supply_w)
        supply_w = record_of (build, i)->suggested_psu_w;
    }
  return ceil (supply_w / SUPPLY_STEP_W) * SUPPLY_STEP_W;
}

double
tps_result_total_tps (const TpsResult *result)
{
  return isnan (result->estimate.total_tps) ? result->estimate.decode_tps
                                            : result->estimate.total_tps;
}

double
tps_result_kwh_per_million_tokens (const TpsResult *result)
{
  /* The bandwidth rule does not tell the draw. */
  double watts = result->estimate.method == TPS_METHOD_BANDWIDTH
                     ? tps_build_power_w (&result->build)
                     : result->estimate.draw_w;

  return watts * 1e6 / tps_result_total_tps (result) / JOULES_PER_KWH;
}
