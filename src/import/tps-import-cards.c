/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-error.h"
#include "tps-import-private.h"
#include "tps-table.h"
#include "tps-text.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

/* Beside each field's own key. */
static const TpsFieldTitles columns[] = {
  { "id", "card id" },
  { "name", "name;card;card name;gpu;gpu name;model;product", TRUE },
  { "vendor", "manufacturer;maker;brand" },
  { "memory_gib", "memory_gib;memory gb;memory;memory size;vram;vram gb;vram gib", TRUE },
  { "bandwidth_gbs",
    "bandwidth_gbs;bandwidth gb/s;bandwidth;memory bandwidth;memory bandwidth gb/s", TRUE },
  { "released", "release date;launch date" },
  { "tdp_w", "tdp;power;power w" },
  { "launch_price_usd", "launch price;msrp" },
  { NULL },
};

typedef struct
{
  TpsImport *import;
  const TpsTable *table;
  GHashTable *id_counts; /* how many rows have each id */
  GHashTable *ids_done;
} Reading;

static gboolean
is_users (const char *id)
{
  return g_str_has_prefix (id, TPS_USER_ID_PREFIX);
}

/* A row that was copied in a spreadsheet and given a new name still has the original's id. */
static const TpsCardRecord *
find_existing (const Reading *reading, guint row)
{
  const TpsEntryIndex *entries = &reading->import->index->cards;
  g_autofree char *name = tps_text_tidy (tps_table_cell (reading->table, row, "name"));
  const char *id = tps_table_cell (reading->table, row, "id");
  const TpsCardRecord *by_id = _tps_entry_index_find (entries, id);
  const TpsCardRecord *by_name = _tps_entry_index_find_named (entries, name);

  if (by_id != NULL && g_ascii_strcasecmp (by_id->name, name) == 0)
    return by_id;
  if (by_name != NULL)
    return by_name;
  return by_id != NULL && is_users (id)
                 && GPOINTER_TO_UINT (g_hash_table_lookup (reading->id_counts, id)) == 1
             ? by_id
             : NULL;
}

/* A spreadsheet saves "2020-03" as the first of the month, and 0.4612 as it shows it. */
static gboolean
is_same_but_for_saving (const TpsField *field, const TpsCardRecord *old, const TpsCardRecord *read)
{
  if (field->type == TPS_FIELD_NUMBER)
    return fabs (tps_field_number (field, old) - tps_field_number (field, read)) < 0.00501
           && fmod (round (1e4 * tps_field_number (field, read)), 100) == 0;
  if (field->type == TPS_FIELD_DATE && tps_field_text (field, old) != NULL)
    {
      g_autofree char *first_day = g_strconcat (tps_field_text (field, old), "-01", NULL);

      return g_strcmp0 (first_day, tps_field_text (field, read)) == 0;
    }
  return FALSE;
}

static gboolean
read_fields (const TpsTable *table, guint row, const TpsCardRecord *old, TpsCardRecord *record,
             GError **error)
{
  for (guint i = 0; i < tps_card_schema.n_fields; i++)
    {
      const TpsField *field = &tps_card_schema.fields[i];
      const char *cell = tps_table_cell (table, row, field->key);
      gboolean has_default = tps_text_list_has ("vendor;segment;dies_per_board", field->key);
      TpsCardRecord read = *record;

      if (cell == NULL || field->type == TPS_FIELD_ID || (cell[0] == '\0' && has_default))
        continue;
      if (!tps_field_read (field, &read, cell, &table->style, error))
        return FALSE;
      if (old == NULL || !is_same_but_for_saving (field, old, &read))
        *record = read;
    }
  return TRUE;
}

static const char *
choose_id (const Reading *reading, guint row, const char *name)
{
  const TpsEntryIndex *entries = &reading->import->index->cards;
  const char *id = tps_table_cell (reading->table, row, "id");

  return id != NULL && is_users (id) && _tps_entry_index_find (entries, id) == NULL
             ? g_intern_string (id)
             : _tps_entry_index_new_id (entries, TPS_USER_ID_PREFIX, name);
}

/* A copied row must not take the original's short names. An id of the file's own cannot be the
 * card's, so it becomes one. */
static void
settle_aliases (const Reading *reading, guint row, TpsCardRecord *record)
{
  const char *id = tps_table_cell (reading->table, row, "id");
  const TpsCardRecord *original = _tps_entry_index_find (&reading->import->index->cards, id);
  g_autofree char *aliases = NULL;

  if (id == NULL || g_str_equal (id, record->spec.id) || !is_users (record->spec.id))
    return;
  if (original != NULL && g_strcmp0 (original->aliases, record->aliases) == 0)
    record->aliases = NULL;
  if (original == NULL && g_ascii_isalpha (id[0]) && strlen (id) <= TPS_IMPORT_MAX_NAME_CHARACTERS
      && !tps_text_list_has (record->aliases, id))
    {
      aliases = g_strjoin (";", id, record->aliases, NULL);
      record->aliases = g_intern_string (aliases);
    }
}

static gboolean
read_row (Reading *reading, guint row, GError **error)
{
  const TpsCardRecord *old = find_existing (reading, row);
  TpsCardRecord record = old != NULL ? *old : tps_card_record_blank ();
  GArray *changes = reading->import->cards;
  g_autofree char *shown = NULL;

  if (!tps_table_check_width (reading->table, row, error)
      || !read_fields (reading->table, row, old, &record, error))
    return FALSE;
  if (old == NULL)
    record.spec.id = choose_id (reading, row, record.name);
  else if (!is_users (old->spec.id))
    record.name = old->name;
  if (old == NULL || g_strcmp0 (old->spec.vendor_name, record.spec.vendor_name) != 0)
    _tps_card_record_settle_vendor (&record);
  settle_aliases (reading, row, &record);
  if (!_tps_import_put_card (reading->import, &record, error))
    return FALSE;
  if (g_hash_table_add (reading->ids_done, (gpointer) record.spec.id))
    return TRUE;

  if (g_array_index (changes, TpsCardChange, changes->len - 1).change == TPS_CHANGE_UNCHANGED)
    {
      g_array_set_size (changes, changes->len - 1);
      return TRUE;
    }
  shown = tps_text_excerpt (record.name);
  return tps_fail (error, TPS_ERROR_BAD_DATA,
                   _ ("An earlier row has other figures for “%s”. Give each card its own name."),
                   shown);
}

gboolean
tps_import_cards (TpsImport *import, const char *text, const char *file_name, GError **error)
{
  g_autoptr (TpsTable) table = tps_table_parse (text, file_name, TPS_IMPORT_MAX_CSV_ROWS,
                                                &tps_card_schema, columns, TRUE, error);
  g_autoptr (GHashTable) id_counts = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) ids_done = g_hash_table_new (g_str_hash, g_str_equal);
  Reading reading = { import, table, id_counts, ids_done };

  if (table == NULL)
    return FALSE;
  for (guint row = table->first_row; row < table->csv->n_rows; row++)
    {
      const char *id = tps_table_cell (table, row, "id");

      if (id != NULL)
        g_hash_table_insert (
            id_counts, (gpointer) id,
            GUINT_TO_POINTER (GPOINTER_TO_UINT (g_hash_table_lookup (id_counts, id)) + 1));
    }

  for (guint row = table->first_row; row < table->csv->n_rows; row++)
    {
      guint line = table->csv->rows[row].line;

      if (!tps_table_is_entry (table, row))
        _tps_import_note (import, _ ("Line %u describes no card, and was left out."), line);
      else if (!read_row (&reading, row, error))
        {
          tps_error_locate (error, file_name, line);
          return FALSE;
        }
    }
  if (g_hash_table_size (ids_done) > 0)
    return TRUE;
  g_set_error_literal (error, TPS_ERROR, TPS_ERROR_BAD_DATA,
                       _ ("There are no cards under the header"));
  tps_error_locate (error, file_name, 0);
  return FALSE;
}

gboolean
_tps_is_card_table (const char *text)
{
  g_autoptr (TpsTable) table =
      tps_table_parse (text, "", TPS_IMPORT_MAX_CSV_ROWS, &tps_card_schema, columns, TRUE, NULL);
  const TpsCsvRow *header = table != NULL ? &table->csv->rows[table->first_row - 1] : NULL;

  for (guint i = 0; header != NULL && i < header->n_cells; i++)
    if (g_regex_match_simple ("^(?!.*launch).*(price|cost|preis|prix|precio|total)",
                              header->cells[i], G_REGEX_CASELESS, 0))
      return FALSE;
  return header != NULL;
}
