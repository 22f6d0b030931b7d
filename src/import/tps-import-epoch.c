/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Epoch AI's "Data on AI Models", as its site offers it for download. */

#include "tps-error.h"
#include "tps-import-private.h"
#include "tps-table.h"
#include "tps-text.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define ID_PREFIX TPS_USER_ID_PREFIX "epoch."
#define SOURCE "epoch-import"
#define LISTS                                                                                      \
  "organisation;organisation_type;country;domain;task;approach;base_model;flop_method;training_hardware"
/* The catalogue rounds Epoch's figures to six digits. */
#define ROUNDING 1e-5

/* Today's titles first, then earlier years'. */
static const TpsFieldTitles columns[] = {
  { "name", "Model;System", TRUE },
  { "parameters", "Parameters", TRUE },
  { "published", "Publication date" },
  { "organisation", "Organization" },
  { "organisation_type", "Organization categorization" },
  { "country", "Country (of organization);Country (from Organization)" },
  { "authors", "Authors" },
  { "domain", "Domain" },
  { "task", "Task" },
  { "approach", "Approach" },
  { "base_model", "Base model" },
  { "training_tokens", "Training dataset size (total);Training dataset size (gradients);"
                       "Training dataset size (datapoints)" },
  { "epochs", "Epochs" },
  { "batch_size", "Batch size" },
  { "training_flop", "Training compute (FLOP)" },
  { "flop_method", "Training compute estimation method" },
  { "finetune_flop", "Finetune compute (FLOP)" },
  { "training_hardware", "Training hardware" },
  { "chips", "Hardware quantity" },
  { "chip_hours", "Training chip-hours" },
  { "training_hours", "Training time (hours)" },
  { "utilisation", "Hardware utilization (MFU)" },
  { "power_w", "Training power draw (W)" },
  { "training_cost_usd", "Training compute cost (2023 USD)" },
  { "weights_open", "Open model weights?" },
  { "access", "Model accessibility" },
  { "training_code", "Training code accessibility" },
  { "foundation_model", "Foundation model" },
  { "above_1e23_flop", "Possibly over 1e23 FLOP" },
  { "record_confidence", "Confidence" },
  { "citations", "Citations" },
  { "reference", "Reference" },
  { "link", "Link" },
  { "updated", "Last modified" },
  { NULL },
};

typedef struct
{
  TpsImport *import;
  const TpsTable *table;
  GHashTable *ids_by_name; /* of the records that Epoch may refresh, by exact name */
  GHashTable *ids_done;
  guint n_left_out;
} Reading;

GPtrArray *
tps_list_epoch_imports (TpsCatalog *catalog)
{
  g_autoptr (GPtrArray) models = tps_catalog_dup_models (catalog);
  GPtrArray *imports = g_ptr_array_new ();

  for (guint i = 0; i < models->len; i++)
    if (tps_text_list_has (tps_model_get_record (models->pdata[i])->sources, SOURCE))
      g_ptr_array_add (imports, models->pdata[i]);
  return imports;
}

gboolean
_tps_is_epoch_table (const char *text)
{
  g_autoptr (TpsTable) table =
      tps_table_parse (text, "", TPS_IMPORT_MAX_CSV_ROWS, &tps_model_schema, columns, FALSE, NULL);

  return table != NULL;
}

/* Epoch puts a bare comma between items, and may repeat one; a comma within an item has a space. */
static char *
to_list (const char *cell)
{
  GString *list = g_string_new (NULL);
  g_auto (GStrv) items = g_regex_split_simple (",(?! )", cell, 0, 0);

  for (guint i = 0; items[i] != NULL && i < 100; i++)
    {
      const char *item = g_strstrip (g_strdelimit (items[i], "\"", ' '));

      if (item[0] != '\0' && !tps_text_list_has (list->str, item))
        g_string_append_printf (list, "%s%s", list->len > 0 ? ";" : "", item);
    }
  return g_string_free_and_steal (list);
}

static char *
tidy (const TpsField *field, const char *cell)
{
  g_autofree char *lower = g_ascii_strdown (cell, -1);

  if (tps_text_list_has (LISTS, field->key))
    return to_list (cell);
  if (g_strcmp0 (field->choices, "yes;no") == 0)
    return g_strdup (tps_text_list_has ("yes;true;checked", lower) ? "yes"
                     : tps_text_list_has ("no;false", lower)       ? "no"
                                                                   : "");
  /* Of several links, the first. */
  if (g_str_equal (field->key, "link"))
    {
      char *link = g_strndup (cell, strcspn (cell, " \n"));

      if (g_str_has_suffix (link, ",") || g_str_has_suffix (link, ";"))
        link[strlen (link) - 1] = '\0';
      return link;
    }
  return g_strdup (cell);
}

static gboolean
is_same (const TpsField *field, const TpsModelRecord *a, const TpsModelRecord *b)
{
  if (tps_field_is_text (field))
    return g_strcmp0 (tps_field_text (field, a), tps_field_text (field, b)) == 0;
  return fabs (tps_field_number (field, a) - tps_field_number (field, b))
         <= ROUNDING * tps_field_number (field, a);
}

static const char *
without_item (const char *list, const char *item)
{
  g_auto (GStrv) items = g_strsplit (list != NULL ? list : "", ";", -1);
  g_autoptr (GString) rest = g_string_new (NULL);

  for (char **each = items; *each != NULL; each++)
    if (!g_str_equal (*each, item))
      g_string_append_printf (rest, "%s%s", rest->len > 0 ? ";" : "", *each);
  return rest->len > 0 ? g_intern_string (rest->str) : NULL;
}

/* An empty cell erases nothing. Nor does a figure that cannot be read, of which so large a table
 * always has a few; a date that cannot be read is an error. */
static gboolean
read_fields (const TpsTable *table, guint row, TpsModelRecord *record, guint *n_changed,
             GError **error)
{
  for (const TpsFieldTitles *column = columns; column->key != NULL; column++)
    {
      const TpsField *field = tps_schema_find (&tps_model_schema, column->key);
      const char *cell = tps_table_cell (table, row, column->key);
      g_autofree char *text = cell != NULL ? tidy (field, cell) : NULL;
      gboolean is_date = field->type == TPS_FIELD_DATE;
      TpsModelRecord read = *record;
      g_autofree char *value = NULL;

      if (text == NULL || text[0] == '\0')
        continue;
      if (!tps_field_read (field, &read, text, &table->style, is_date ? error : NULL))
        {
          if (is_date)
            return FALSE;
          continue;
        }
      value = tps_field_dup_text (field, &read);
      if (value == NULL || is_same (field, record, &read))
        continue;
      *record = read;
      record->unsourced_fields = without_item (record->unsourced_fields, field->key);
      if (g_str_equal (field->key, "utilisation"))
        record->utilisation_kind = "MFU";
      *n_changed += !g_str_equal (field->key, "updated");
    }
  return TRUE;
}

static const TpsModelEntry *
find_existing (const Reading *reading, const char *name)
{
  const TpsEntryIndex *entries = &reading->import->index->models;
  const TpsModelEntry *entry =
      _tps_entry_index_find (entries, g_hash_table_lookup (reading->ids_by_name, name));

  if (entry != NULL)
    return entry;
  /* The catalogue has models that Epoch lists later, in a spelling of its own. */
  entry = _tps_entry_index_find_named (entries, name);
  return entry != NULL && !g_str_has_prefix (entry->record.spec.id, TPS_USER_ID_PREFIX)
                 && entry->record.updated == NULL
             ? entry
             : NULL;
}

static void
mark_as_imported (TpsModelRecord *record)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_utc ();
  g_autofree char *today = g_date_time_format (now, "%F");
  g_autofree char *sources = g_strjoin (";", SOURCE, without_item (record->sources, SOURCE), NULL);

  record->sources = g_intern_string (sources);
  if (record->updated == NULL)
    record->updated = g_intern_string (today);
  if (record->weights_open == NULL && record->access != NULL)
    record->weights_open = g_str_has_prefix (record->access, "Open weights") ? "yes" : "no";
  if (record->spec.active_parameters > record->spec.parameters)
    record->spec.active_parameters = NAN;
}

/* FALSE without an error for a row that is simply not wanted. */
static gboolean
is_wanted (const TpsTable *table, guint row, GError **error)
{
  const TpsField *field = tps_schema_find (&tps_model_schema, "parameters");
  const char *domain = tps_table_cell (table, row, "domain");
  const char *parameters = tps_table_cell (table, row, "parameters");
  TpsField any_size = { field->key, field->offset, field->type, 0, G_MAXDOUBLE };
  TpsModelRecord record;

  return tps_table_is_entry (table, row) && tps_table_check_width (table, row, error)
         && tps_table_cell (table, row, "name")[0] != '\0'
         && (domain == NULL || strcasestr (domain, "language") != NULL)
         && tps_field_read (&any_size, &record, parameters, &table->style, error)
         && record.spec.parameters >= field->min && record.spec.parameters <= field->max;
}

static gboolean
read_row (Reading *reading, guint row, GError **error)
{
  g_autofree char *name = tps_text_tidy (tps_table_cell (reading->table, row, "name"));
  const TpsModelEntry *old = find_existing (reading, name);
  TpsModelEntry entry = { 0 };
  guint n_changed = 0;

  if (old != NULL && g_hash_table_contains (reading->ids_done, old->record.spec.id))
    return TRUE;
  if (old != NULL)
    entry = *old;
  else
    tps_schema_clear (&tps_model_schema, &entry.record);
  if (!read_fields (reading->table, row, &entry.record, &n_changed, error))
    return FALSE;

  if (old == NULL)
    entry.record.spec.id =
        _tps_entry_index_new_id (&reading->import->index->models, ID_PREFIX, name);
  if (old != NULL && (n_changed == 0 || g_strcmp0 (entry.record.updated, old->record.updated) < 0))
    entry = *old;
  else
    mark_as_imported (&entry.record);

  g_hash_table_insert (reading->ids_by_name, (gpointer) g_intern_string (name),
                       (gpointer) entry.record.spec.id);
  g_hash_table_add (reading->ids_done, (gpointer) entry.record.spec.id);
  return _tps_import_put_model (reading->import, &entry, error);
}

static void
list_refreshable (Reading *reading)
{
  GHashTableIter iterator;
  gpointer id, entry;

  for (g_hash_table_iter_init (&iterator, reading->import->index->models.by_id);
       g_hash_table_iter_next (&iterator, &id, &entry);)
    if (!g_str_has_prefix (id, TPS_USER_ID_PREFIX) || g_str_has_prefix (id, ID_PREFIX))
      g_hash_table_insert (reading->ids_by_name, (gpointer) ((TpsModelEntry *) entry)->record.name,
                           id);
}

gboolean
tps_import_epoch (TpsImport *import, const char *text, const char *file_name, GError **error)
{
  g_autoptr (TpsTable) table = tps_table_parse (text, file_name, TPS_IMPORT_MAX_CSV_ROWS,
                                                &tps_model_schema, columns, FALSE, error);
  g_autoptr (GHashTable) ids_by_name = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) ids_done = g_hash_table_new (g_str_hash, g_str_equal);
  Reading reading = { import, table, ids_by_name, ids_done };

  if (table == NULL)
    return FALSE;
  list_refreshable (&reading);
  for (guint row = table->first_row; row < table->csv->n_rows; row++)
    {
      GError *cause = NULL;

      if (is_wanted (table, row, &cause))
        read_row (&reading, row, &cause);
      else
        reading.n_left_out++;
      if (cause != NULL)
        {
          tps_error_locate (&cause, file_name, table->csv->rows[row].line);
          g_propagate_error (error, cause);
          return FALSE;
        }
    }
  if (reading.n_left_out > 0)
    _tps_import_note (
        import,
        ngettext ("%u row was left out: not a language model, or no parameter count.",
                  "%u rows were left out: not language models, or no parameter count.",
                  reading.n_left_out),
        reading.n_left_out);
  return TRUE;
}
