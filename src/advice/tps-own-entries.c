/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-own-entries.h"

/* Each returns what then stands for the entry's id. */

static TpsModel *
put_model (TpsCatalog *catalog, TpsModelEntry *entry)
{
  TpsModel *built_in = tps_catalog_find_built_in_model (catalog, entry->record.spec.id);
  TpsModel *current = tps_catalog_find_model (catalog, entry->record.spec.id);
  const TpsArchitectureRecord *architecture = entry->has_shape ? &entry->architecture : NULL;

  if (built_in != NULL && !entry->has_shape)
    {
      /* An upgrade may have brought a newer record than the one that was imported. */
      if (g_strcmp0 (tps_model_get_record (built_in)->updated, entry->record.updated) > 0)
        return built_in;
      architecture = tps_model_get_architecture (built_in);
      entry->record.architecture_id = tps_model_get_record (built_in)->architecture_id;
    }
  if (current != NULL && tps_model_get_origin (current) == TPS_ORIGIN_USER)
    {
      TpsModelEntry applied = tps_model_entry_of (current);

      if (tps_model_entry_equal (&applied, entry))
        return current;
    }
  return tps_catalog_put_model (catalog, &entry->record, architecture, TPS_ORIGIN_USER);
}

static TpsCard *
put_card (TpsCatalog *catalog, const TpsCardRecord *record)
{
  TpsCard *current = tps_catalog_find_card (catalog, record->spec.id);

  return current != NULL && tps_card_get_origin (current) == TPS_ORIGIN_USER
                 && tps_card_record_equal (tps_card_get_record (current), record)
             ? current
             : tps_catalog_put_card (catalog, record, TPS_ORIGIN_USER);
}

static void
remove_others (TpsCatalog *catalog, GHashTable *wanted)
{
  g_autoptr (GPtrArray) entries = tps_catalog_dup_user_entries (catalog);

  for (guint i = 0; i < entries->len; i++)
    if (g_hash_table_contains (wanted, entries->pdata[i]))
      continue;
    else if (TPS_IS_CARD (entries->pdata[i]))
      tps_catalog_remove_card (catalog, tps_card_get_id (entries->pdata[i]));
    else
      tps_catalog_remove_model (catalog, tps_model_get_id (entries->pdata[i]));
}

gboolean
tps_own_entries_apply (TpsStore *store, TpsCatalog *catalog, GError **error)
{
  g_autoptr (GArray) models = g_array_new (FALSE, FALSE, sizeof (TpsModelEntry));
  g_autoptr (GArray) cards = g_array_new (FALSE, FALSE, sizeof (TpsCardRecord));
  g_autoptr (GHashTable) wanted = g_hash_table_new (NULL, NULL);
  GError *unreadable = NULL;

  if (!tps_entries_read (store, models, cards, &unreadable, error))
    return FALSE;
  tps_catalog_begin_batch (catalog);
  for (guint i = 0; i < models->len; i++)
    g_hash_table_add (wanted, put_model (catalog, &g_array_index (models, TpsModelEntry, i)));
  for (guint i = 0; i < cards->len; i++)
    g_hash_table_add (wanted, put_card (catalog, &g_array_index (cards, TpsCardRecord, i)));
  remove_others (catalog, wanted);
  tps_catalog_end_batch (catalog);

  if (unreadable != NULL)
    g_propagate_error (error, unreadable);
  return unreadable == NULL;
}
