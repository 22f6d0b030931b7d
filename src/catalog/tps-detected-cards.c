/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-detected-cards.h"

#include <glib/gi18n.h>
#include <math.h>

#define ID_SUFFIX ".this-machine"

static gboolean
is_same_card (const TpsCardRecord *a, const TpsCardRecord *b)
{
  for (guint i = 0; i < tps_card_schema.n_fields; i++)
    {
      g_autofree char *text_a = tps_field_dup_text (&tps_card_schema.fields[i], a);
      g_autofree char *text_b = tps_field_dup_text (&tps_card_schema.fields[i], b);

      if (g_strcmp0 (text_a, text_b) != 0)
        return FALSE;
    }
  return a->spec.reported_usable_gib == b->spec.reported_usable_gib
         && a->spec.decode_correction == b->spec.decode_correction
         && a->spec.prefill_correction == b->spec.prefill_correction;
}

static TpsCard *
put_copy (TpsCatalog *catalog, TpsCard *original, const TpsMachinePart *part)
{
  TpsCardRecord record = *tps_card_get_record (original);
  g_autofree char *id = g_strconcat (record.spec.id, ID_SUFFIX, NULL);
  /* Translators: %s is a card. */
  g_autofree char *name = g_strdup_printf (_ ("%s (this machine)"), record.name);
  TpsCard *copy = tps_catalog_find_card (catalog, id);

  record.spec.original_id = record.spec.id;
  record.spec.id = g_intern_string (id);
  record.name = g_intern_string (name);
  record.aliases = NULL;
  record.launch_price_usd = NAN; /* it is not for sale */
  record.spec.reported_usable_gib = fmax (part->usable_gib, 0);
  if (part->memory_gib > 0)
    record.spec.memory_gib = part->memory_gib;

  if (copy != NULL && is_same_card (tps_card_get_record (copy), &record))
    return copy;
  return tps_catalog_put_card (catalog, &record, TPS_ORIGIN_DETECTED);
}

TpsBuild
tps_machine_parts_apply (GArray *parts, TpsCatalog *catalog)
{
  TpsBuild before = tps_catalog_get_detected_cards (catalog);
  TpsBuild build = { 0 };

  tps_catalog_begin_batch (catalog);
  for (guint i = 0; i < parts->len; i++)
    {
      const TpsMachinePart *part = &g_array_index (parts, TpsMachinePart, i);
      TpsCard *original = tps_catalog_find_card (catalog, part->card_id);

      if (original != NULL)
        tps_build_add (&build, tps_card_get_spec (put_copy (catalog, original, part)), part->count);
    }
  for (guint i = 0; i < before.n_parts; i++)
    {
      gboolean is_wanted = FALSE;

      for (guint j = 0; j < build.n_parts; j++)
        is_wanted |= g_str_equal (build.parts[j].card->id, before.parts[i].card->id);
      if (!is_wanted)
        tps_catalog_remove_card (catalog, before.parts[i].card->id);
    }
  tps_catalog_set_detected_cards (catalog, &build);
  tps_catalog_end_batch (catalog);
  return build;
}
