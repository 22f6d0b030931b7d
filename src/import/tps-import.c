/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-error.h"
#include "tps-import-private.h"
#include "tps-search.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAX_SLUG_BYTES 80

/* No GPU in the catalogue reaches this without HBM. */
#define MOST_GDDR_GBS 1800

char *
_tps_slug (const char *name)
{
  g_autofree char *ascii = g_str_to_ascii (name, "C");
  g_autoptr (GString) spelled = g_string_new (ascii);
  GString *slug = g_string_new (NULL);

  g_string_replace (spelled, "+", " plus ", 0);
  for (const char *next = spelled->str; *next != '\0' && slug->len < MAX_SLUG_BYTES; next++)
    {
      gboolean follows_word = slug->len > 0 && g_ascii_isalnum (slug->str[slug->len - 1]);

      if (g_ascii_isalnum (*next))
        g_string_append_c (slug, g_ascii_tolower (*next));
      else if (follows_word)
        g_string_append_c (slug, *next == '.' && g_ascii_isdigit (next[1]) ? '.' : '-');
    }
  if (slug->len > 0 && !g_ascii_isalnum (slug->str[slug->len - 1]))
    g_string_truncate (slug, slug->len - 1);
  if (slug->len == 0)
    g_string_printf (slug, "%08x", g_str_hash (name));
  return g_string_free_and_steal (slug);
}

/* A plus is the one mark that tells names apart, as in "Command R+". */
static char *
name_key (const char *name)
{
  g_autofree char *words = tps_words (name);

  return g_strconcat (words[0] != '\0' ? words : name, strchr (name, '+') != NULL ? "+" : "", NULL);
}

static void
entry_index_init (TpsEntryIndex *entries)
{
  entries->by_id = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  entries->ids_by_name = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

static void
entry_index_clear (TpsEntryIndex *entries)
{
  g_hash_table_unref (entries->by_id);
  g_hash_table_unref (entries->ids_by_name);
}

static void
entry_index_put (TpsEntryIndex *entries, const char *id, const char *name, gconstpointer entry,
                 gsize size)
{
  g_hash_table_replace (entries->by_id, (gpointer) id, g_memdup2 (entry, size));
  g_hash_table_replace (entries->ids_by_name, name_key (name), (gpointer) id);
}

gconstpointer
_tps_entry_index_find (const TpsEntryIndex *entries, const char *id)
{
  return id != NULL ? g_hash_table_lookup (entries->by_id, id) : NULL;
}

gconstpointer
_tps_entry_index_find_named (const TpsEntryIndex *entries, const char *name)
{
  g_autofree char *key = name_key (name);

  return _tps_entry_index_find (entries, g_hash_table_lookup (entries->ids_by_name, key));
}

const char *
_tps_entry_index_new_id (const TpsEntryIndex *entries, const char *prefix, const char *name)
{
  g_autofree char *slug = _tps_slug (name);
  g_autoptr (GString) id = g_string_new (NULL);

  g_string_printf (id, "%s%s", prefix, slug);
  /* Names in other scripts can all give one slug. */
  if (_tps_entry_index_find (entries, id->str) != NULL && !g_str_is_ascii (name))
    g_string_append_printf (id, "_%08x", g_str_hash (name));
  for (guint number = 2; _tps_entry_index_find (entries, id->str) != NULL; number++)
    g_string_printf (id, "%s%s_%u", prefix, slug, number);
  return g_intern_string (id->str);
}

TpsImport *
_tps_import_new_over (TpsCatalog *catalog, const GPtrArray *models, const GPtrArray *cards)
{
  TpsImport *import = g_new0 (TpsImport, 1);

  import->models = g_array_new (FALSE, FALSE, sizeof (TpsModelChange));
  import->cards = g_array_new (FALSE, FALSE, sizeof (TpsCardChange));
  import->notes = g_ptr_array_new_with_free_func (g_free);
  import->index = g_new0 (struct _TpsImportIndex, 1);
  import->index->catalog = g_object_ref (catalog);
  entry_index_init (&import->index->models);
  entry_index_init (&import->index->cards);

  for (guint i = 0; i < models->len; i++)
    {
      TpsModelEntry entry = tps_model_entry_of (models->pdata[i]);

      entry_index_put (&import->index->models, entry.record.spec.id, entry.record.name, &entry,
                       sizeof entry);
    }
  for (guint i = 0; i < cards->len; i++)
    {
      const TpsCardRecord *record = tps_card_get_record (cards->pdata[i]);

      entry_index_put (&import->index->cards, record->spec.id, record->name, record,
                       sizeof *record);
    }
  return import;
}

TpsImport *
tps_import_new (TpsCatalog *catalog)
{
  g_autoptr (GPtrArray) models = tps_catalog_dup_models (catalog);
  g_autoptr (GPtrArray) cards = tps_catalog_dup_cards (catalog);

  return _tps_import_new_over (catalog, models, cards);
}

void
tps_import_free (TpsImport *import)
{
  entry_index_clear (&import->index->models);
  entry_index_clear (&import->index->cards);
  g_object_unref (import->index->catalog);
  g_free (import->index);
  g_array_unref (import->models);
  g_array_unref (import->cards);
  g_ptr_array_unref (import->notes);
  g_free (import);
}

void
_tps_import_note (TpsImport *import, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_ptr_array_add (import->notes, g_strdup_vprintf (format, arguments));
  va_end (arguments);
}

static gboolean
check_name (const char *name, GError **error)
{
  if (g_utf8_strlen (name, -1) > TPS_IMPORT_MAX_NAME_CHARACTERS)
    return tps_fail (error, TPS_ERROR_TOO_LARGE,
                     _ ("The name is longer than the limit of %d characters"),
                     TPS_IMPORT_MAX_NAME_CHARACTERS);
  return TRUE;
}

gboolean
_tps_import_put_model (TpsImport *import, const TpsModelEntry *entry, GError **error)
{
  TpsModelChange change = { .entry = *entry };
  const TpsModelRecord *record = &change.entry.record;
  const TpsModelEntry *old = _tps_entry_index_find (&import->index->models, record->spec.id);

  if (!tps_model_entry_check (entry, error) || !check_name (record->name, error))
    return FALSE;
  change.change = old == NULL                          ? TPS_CHANGE_ADDED
                  : tps_model_entry_equal (old, entry) ? TPS_CHANGE_UNCHANGED
                                                       : TPS_CHANGE_UPDATED;
  if (old != NULL)
    change.before = *old;
  g_array_append_val (import->models, change);
  entry_index_put (&import->index->models, record->spec.id, record->name, &change.entry,
                   sizeof *entry);
  return TRUE;
}

static void
ask_for_memory_type (TpsImport *import, const TpsCardRecord *record)
{
  TpsCardSpec card = record->spec;

  tps_card_spec_prepare (&card);
  if (card.memory_type == NULL && !card.unified && !card.traits.has_hbm
      && card.bandwidth_gbs / card.traits.gpus > MOST_GDDR_GBS)
    _tps_import_note (import,
                      _ ("“%s” has the bandwidth of HBM. If that is what it has, give its memory "
                         "type, or its speeds may be overstated twofold."),
                      record->name);
}

gboolean
_tps_import_put_card (TpsImport *import, const TpsCardRecord *record, GError **error)
{
  TpsCardChange change = { .record = *record };
  const TpsCardRecord *old = _tps_entry_index_find (&import->index->cards, record->spec.id);

  if (!tps_schema_check (&tps_card_schema, record, error) || !check_name (record->name, error))
    return FALSE;
  change.change = old == NULL                           ? TPS_CHANGE_ADDED
                  : tps_card_record_equal (old, record) ? TPS_CHANGE_UNCHANGED
                                                        : TPS_CHANGE_UPDATED;
  if (old != NULL)
    change.before = *old;
  if (change.change != TPS_CHANGE_UNCHANGED)
    ask_for_memory_type (import, record);
  g_array_append_val (import->cards, change);
  entry_index_put (&import->index->cards, change.record.spec.id, change.record.name, &change.record,
                   sizeof *record);
  return TRUE;
}

guint
tps_import_count (const TpsImport *import, TpsChange change)
{
  guint count = 0;

  for (guint i = 0; i < import->models->len; i++)
    count += g_array_index (import->models, TpsModelChange, i).change == change;
  for (guint i = 0; i < import->cards->len; i++)
    count += g_array_index (import->cards, TpsCardChange, i).change == change;
  return count;
}

const char *
tps_change_id (TpsChange change)
{
  static const char *const ids[] = { [TPS_CHANGE_ADDED] = "added",
                                     [TPS_CHANGE_UPDATED] = "updated",
                                     [TPS_CHANGE_UNCHANGED] = "unchanged" };

  return ids[change];
}

gboolean
tps_import_store (TpsImport *import, TpsStore *store, GError **error)
{
  g_autoptr (TpsTransaction) transaction = NULL;

  if (tps_import_count (import, TPS_CHANGE_UNCHANGED) == import->models->len + import->cards->len)
    return TRUE;
  transaction = tps_store_begin (store, error);
  if (transaction == NULL)
    return FALSE;

  for (guint i = 0; i < import->models->len; i++)
    {
      const TpsModelChange *model = &g_array_index (import->models, TpsModelChange, i);

      if (model->change != TPS_CHANGE_UNCHANGED
          && !tps_entries_change_model (store,
                                        model->change == TPS_CHANGE_ADDED ? NULL : &model->before,
                                        &model->entry, error))
        return FALSE;
    }
  for (guint i = 0; i < import->cards->len; i++)
    {
      const TpsCardChange *card = &g_array_index (import->cards, TpsCardChange, i);

      if (card->change != TPS_CHANGE_UNCHANGED
          && !tps_entries_change_card (
              store, card->change == TPS_CHANGE_ADDED ? NULL : &card->before, &card->record, error))
        return FALSE;
    }
  return tps_transaction_commit (transaction, error);
}
