/* SPDX-License-Identifier: GPL-3.0-or-later */

/* An entry is a key file of its fields, so a field that a later catalogue adds needs no migration.
 */

#include "tps-entries.h"

#include "tps-error.h"
#include "tps-text.h"

#include <glib/gi18n.h>
#include <math.h>

#define KIND_MODEL "model"
#define KIND_CARD "card"
#define MAX_BYTES 1e15

#define SPEC(member) G_STRUCT_OFFSET (TpsModelSpec, member)

static const TpsField file_fields[] = {
  { "shape_is_doubtful", SPEC (shape_is_doubtful), TPS_FIELD_FLAG },
  { "quant", SPEC (file.quant_name), TPS_FIELD_TEXT },
  { "tensor_bytes", SPEC (file.tensor_bytes), TPS_FIELD_COUNT, 0, MAX_BYTES },
  { "embedding_bytes", SPEC (file.embedding_bytes), TPS_FIELD_COUNT, 0, MAX_BYTES },
  { "expert_bytes", SPEC (file.expert_bytes), TPS_FIELD_COUNT, 0, MAX_BYTES },
};

static const TpsSchema file_schema = { "file", file_fields, G_N_ELEMENTS (file_fields),
                                       sizeof (TpsModelSpec) };

static void
write_group (GKeyFile *file, const TpsSchema *schema, gconstpointer record)
{
  for (const TpsField *field = schema->fields; field < schema->fields + schema->n_fields; field++)
    {
      g_autofree char *text = tps_field_dup_text (field, record);

      if (text != NULL)
        g_key_file_set_string (file, schema->name, field->key, text);
    }
}

static gboolean
read_group (GKeyFile *file, const TpsSchema *schema, gpointer record, GError **error)
{
  for (const TpsField *field = schema->fields; field < schema->fields + schema->n_fields; field++)
    {
      g_autofree char *text = g_key_file_has_key (file, schema->name, field->key, NULL)
                                  ? g_key_file_get_string (file, schema->name, field->key, NULL)
                                  : NULL;

      if (!tps_field_parse (field, record, text, error))
        return FALSE;
    }
  return TRUE;
}

TpsModelEntry
tps_model_entry_of (TpsModel *model)
{
  const TpsArchitectureRecord *architecture = tps_model_get_architecture (model);
  TpsModelEntry entry = { .record = *tps_model_get_record (model) };

  entry.record.spec.shape = NULL;
  entry.has_shape = architecture != NULL && g_str_has_prefix (architecture->id, TPS_USER_ID_PREFIX);
  if (entry.has_shape)
    entry.architecture = *architecture;
  return entry;
}

gboolean
tps_model_entry_check (const TpsModelEntry *entry, GError **error)
{
  const TpsModelSpec *spec = &entry->record.spec;

  if (spec->active_parameters > spec->parameters)
    return tps_fail (error, TPS_ERROR_BAD_DATA,
                     _ ("There cannot be more active parameters than parameters"));
  return tps_schema_check (&tps_model_schema, &entry->record, error)
         && tps_schema_check (&file_schema, spec, error)
         && (!entry->has_shape
             || tps_schema_check (&tps_architecture_schema, &entry->architecture, error));
}

static char *
model_to_text (const TpsModelEntry *entry)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();

  write_group (file, &tps_model_schema, &entry->record);
  write_group (file, &file_schema, &entry->record.spec);
  if (entry->has_shape)
    write_group (file, &tps_architecture_schema, &entry->architecture);
  return g_key_file_to_data (file, NULL, NULL);
}

static char *
card_to_text (const TpsCardRecord *record)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();

  write_group (file, &tps_card_schema, record);
  return g_key_file_to_data (file, NULL, NULL);
}

static gboolean
save (TpsStore *store, const char *kind, const char *id, const char *fields, GError **error)
{
  return tps_store_run (store, error,
                        "INSERT INTO entries (kind, id, fields) VALUES (?, ?, ?)"
                        " ON CONFLICT DO UPDATE SET fields = excluded.fields",
                        "sss", kind, id, fields);
}

gboolean
tps_entries_save_model (TpsStore *store, const TpsModelEntry *entry, GError **error)
{
  g_autofree char *fields = model_to_text (entry);

  return tps_model_entry_check (entry, error)
         && save (store, KIND_MODEL, entry->record.spec.id, fields, error);
}

gboolean
tps_entries_save_card (TpsStore *store, const TpsCardRecord *record, GError **error)
{
  g_autofree char *fields = card_to_text (record);

  return tps_schema_check (&tps_card_schema, record, error)
         && save (store, KIND_CARD, record->spec.id, fields, error);
}

static gboolean
remove_one (TpsStore *store, gpointer entry, GError **error)
{
  gboolean is_card = TPS_IS_CARD (entry);

  return tps_store_run (store, error, "DELETE FROM entries WHERE kind = ? AND id = ?", "ss",
                        is_card ? KIND_CARD : KIND_MODEL,
                        is_card ? tps_card_get_id (entry) : tps_model_get_id (entry));
}

static gboolean
restore_one (TpsStore *store, gpointer entry, GError **error)
{
  TpsModelEntry model;

  if (TPS_IS_CARD (entry))
    return tps_entries_save_card (store, tps_card_get_record (entry), error);
  model = tps_model_entry_of (entry);
  return tps_entries_save_model (store, &model, error);
}

static gboolean
do_each (TpsStore *store, GPtrArray *entries, gboolean (*step) (TpsStore *, gpointer, GError **),
         GError **error)
{
  g_autoptr (TpsTransaction) transaction = tps_store_begin (store, error);

  for (guint i = 0; transaction != NULL && i < entries->len; i++)
    if (!step (store, entries->pdata[i], error))
      return FALSE;
  return transaction != NULL && tps_transaction_commit (transaction, error);
}

gboolean
tps_entries_remove (TpsStore *store, GPtrArray *entries, GError **error)
{
  return do_each (store, entries, remove_one, error);
}

gboolean
tps_entries_restore (TpsStore *store, GPtrArray *entries, GError **error)
{
  return do_each (store, entries, restore_one, error);
}

static gboolean
parse_model (const char *id, const char *fields, TpsModelEntry *entry, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();

  if (!g_key_file_load_from_data (file, fields, -1, G_KEY_FILE_NONE, error))
    return FALSE;
  *entry =
      (TpsModelEntry){ .has_shape = g_key_file_has_group (file, tps_architecture_schema.name) };
  if (!read_group (file, &tps_model_schema, &entry->record, error)
      || !read_group (file, &file_schema, &entry->record.spec, error)
      || (entry->has_shape
          && !read_group (file, &tps_architecture_schema, &entry->architecture, error)))
    return FALSE;
  entry->record.spec.id = g_intern_string (id);
  return TRUE;
}

static gboolean
parse_card (const char *id, const char *fields, TpsCardRecord *card, GError **error)
{
  g_autoptr (GKeyFile) file = g_key_file_new ();

  *card = (TpsCardRecord){ 0 };
  if (!g_key_file_load_from_data (file, fields, -1, G_KEY_FILE_NONE, error)
      || !read_group (file, &tps_card_schema, card, error))
    return FALSE;
  card->spec.id = g_intern_string (id);
  return TRUE;
}

gboolean
tps_entries_read (TpsStore *store, GArray *models, GArray *cards, GError **unreadable,
                  GError **error)
{
  g_autoptr (TpsRows) rows =
      tps_store_select (store, error, "SELECT kind, id, fields FROM entries ORDER BY rowid", "");

  while (rows != NULL && tps_rows_next (rows))
    {
      const char *kind = tps_rows_text (rows, 0);
      const char *id = tps_rows_text (rows, 1);
      const char *fields = tps_rows_text (rows, 2);
      g_autoptr (GError) cause = NULL;
      g_autofree char *shown = NULL;
      TpsModelEntry model;
      TpsCardRecord card;

      if (id == NULL || fields == NULL)
        continue;
      if (g_strcmp0 (kind, KIND_MODEL) == 0 && parse_model (id, fields, &model, &cause))
        g_array_append_val (models, model);
      if (g_strcmp0 (kind, KIND_CARD) == 0 && parse_card (id, fields, &card, &cause))
        g_array_append_val (cards, card);
      if (cause == NULL || *unreadable != NULL)
        continue;
      shown = tps_text_excerpt (id);
      g_propagate_prefixed_error (unreadable, g_steal_pointer (&cause),
                                  _ ("Your entry “%s” cannot be read: "), shown);
    }
  return rows != NULL;
}

static gboolean
is_same_field (const TpsField *field, gconstpointer a, gconstpointer b)
{
  if (tps_field_is_text (field))
    return g_strcmp0 (tps_field_text (field, a), tps_field_text (field, b)) == 0;
  if (field->type == TPS_FIELD_FLAG)
    return !tps_field_flag (field, a) == !tps_field_flag (field, b);
  return tps_field_number (field, a) == tps_field_number (field, b)
         || (isnan (tps_field_number (field, a)) && isnan (tps_field_number (field, b)));
}

static gboolean
is_same_record (const TpsSchema *schema, gconstpointer a, gconstpointer b)
{
  for (guint i = 0; i < schema->n_fields; i++)
    if (!is_same_field (&schema->fields[i], a, b))
      return FALSE;
  return TRUE;
}

gboolean
tps_model_entry_equal (const TpsModelEntry *a, const TpsModelEntry *b)
{
  return is_same_record (&tps_model_schema, &a->record, &b->record)
         && is_same_record (&file_schema, &a->record.spec, &b->record.spec)
         && a->has_shape == b->has_shape
         && (!a->has_shape
             || is_same_record (&tps_architecture_schema, &a->architecture, &b->architecture));
}

gboolean
tps_card_record_equal (const TpsCardRecord *a, const TpsCardRecord *b)
{
  return is_same_record (&tps_card_schema, a, b);
}

/* Whatever `after` leaves as it was `before`, it takes from `stored`. */
static void
merge (const TpsSchema *schema, gconstpointer before, gconstpointer stored, gpointer after)
{
  for (const TpsField *field = schema->fields; field < schema->fields + schema->n_fields; field++)
    if (!is_same_field (field, before, after))
      continue;
    else if (tps_field_is_text (field))
      tps_field_text (field, after) = tps_field_text (field, stored);
    else if (field->type == TPS_FIELD_FLAG)
      tps_field_flag (field, after) = tps_field_flag (field, stored);
    else
      tps_field_number (field, after) = tps_field_number (field, stored);
}

static TpsRows *
select_entry (TpsStore *store, const char *kind, const char *id, GError **error)
{
  return tps_store_select (store, error, "SELECT fields FROM entries WHERE kind = ? AND id = ?",
                           "ss", kind, id);
}

static gboolean
refuse_twin (const char *name, GError **error)
{
  g_autofree char *shown = tps_text_excerpt (name);

  return tps_fail (error, TPS_ERROR_FAILED,
                   _ ("Another program has just added “%s”, so nothing was stored. Try again."),
                   shown);
}

gboolean
tps_entries_change_model (TpsStore *store, const TpsModelEntry *before, const TpsModelEntry *after,
                          GError **error)
{
  const char *id = after->record.spec.id;
  g_autoptr (TpsRows) rows = select_entry (store, KIND_MODEL, id, error);
  TpsModelEntry merged = *after, stored;

  if (rows == NULL)
    return FALSE;
  if (!tps_rows_next (rows) || !parse_model (id, tps_rows_text (rows, 0), &stored, NULL))
    return tps_entries_save_model (store, after, error);
  if (before == NULL)
    return tps_model_entry_equal (&stored, after) || refuse_twin (after->record.name, error);
  /* An import that the catalogue's own record has overtaken has nothing to add. */
  if (g_strcmp0 (stored.record.updated, before->record.updated) >= 0)
    merge (&tps_model_schema, &before->record, &stored.record, &merged.record);
  merge (&file_schema, &before->record.spec, &stored.record.spec, &merged.record.spec);
  if (before->has_shape && stored.has_shape)
    merge (&tps_architecture_schema, &before->architecture, &stored.architecture,
           &merged.architecture);
  return tps_entries_save_model (store, &merged, error);
}

gboolean
tps_entries_change_card (TpsStore *store, const TpsCardRecord *before, const TpsCardRecord *after,
                         GError **error)
{
  g_autoptr (TpsRows) rows = select_entry (store, KIND_CARD, after->spec.id, error);
  TpsCardRecord merged = *after, stored;

  if (rows == NULL)
    return FALSE;
  if (!tps_rows_next (rows) || !parse_card (after->spec.id, tps_rows_text (rows, 0), &stored, NULL))
    return tps_entries_save_card (store, after, error);
  if (before == NULL)
    return tps_card_record_equal (&stored, after) || refuse_twin (after->name, error);
  merge (&tps_card_schema, before, &stored, &merged);
  return tps_entries_save_card (store, &merged, error);
}
