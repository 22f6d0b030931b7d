/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-catalog-file.h"
#include "tps-database-private.h"

#include <math.h>

void
_tps_query_clear (TpsQuery *query)
{
  sqlite3_finalize (query->statement);
  sqlite3_close (query->database);
}

TpsQuery
_tps_query_start (GBytes *image, const char *sql)
{
  gsize size;
  guchar *data = (guchar *) g_bytes_get_data (image, &size);
  TpsQuery query = { 0 };

  if (sqlite3_open_v2 (":memory:", &query.database, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX,
                       NULL)
          == SQLITE_OK
      && sqlite3_db_config (query.database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL) == SQLITE_OK
      && sqlite3_deserialize (query.database, "main", data, (gint64) size, (gint64) size,
                              SQLITE_DESERIALIZE_READONLY)
             == SQLITE_OK
      && sqlite3_exec (query.database, "PRAGMA mmap_size = 268435456", NULL, NULL, NULL)
             == SQLITE_OK)
    sqlite3_prepare_v2 (query.database, sql, -1, &query.statement, NULL);
  return query;
}

static TpsQuery
select_rows (GBytes *image, const char *table, const char *id)
{
  g_autofree char *sql =
      g_strconcat ("SELECT * FROM ", table, id != NULL ? " WHERE id = ? LIMIT 1" : NULL, NULL);
  TpsQuery query = _tps_query_start (image, sql);

  if (query.statement == NULL)
    g_error ("The catalogue is unreadable: %s", sqlite3_errmsg (query.database));
  if (id != NULL)
    sqlite3_bind_text (query.statement, 1, id, -1, SQLITE_STATIC);
  return query;
}

static void
read_field (sqlite3_value *value, const TpsField *field, gpointer record, GStringChunk *texts)
{
  gboolean is_null = sqlite3_value_type (value) == SQLITE_NULL;

  if (tps_field_is_text (field))
    tps_field_text (field, record) =
        is_null ? NULL
                : g_string_chunk_insert_len (texts, sqlite3_value_blob (value),
                                             sqlite3_value_bytes (value));
  else if (field->type == TPS_FIELD_FLAG)
    tps_field_flag (field, record) = sqlite3_value_int (value);
  else
    tps_field_number (field, record) = is_null ? NAN : sqlite3_value_double (value);
}

/* The column of each field; -1 where the file has none. */
static int *
find_columns (sqlite3_stmt *statement, const TpsSchema *schema)
{
  int *columns = g_new (int, schema->n_fields);
  int n_columns = sqlite3_column_count (statement);

  for (guint i = 0; i < schema->n_fields; i++)
    {
      columns[i] = -1;
      /* From where it stands in a file of this very version. */
      for (int step = 0; step < n_columns && columns[i] < 0; step++)
        {
          int column = ((int) i + step) % n_columns;

          if (g_strcmp0 (sqlite3_column_name (statement, column), schema->fields[i].key) == 0)
            columns[i] = column;
        }
    }
  return columns;
}

static void
read_record (sqlite3_stmt *statement, const int *columns, const TpsSchema *schema, gpointer record,
             GStringChunk *texts)
{
  for (guint i = 0; i < schema->n_fields; i++)
    if (columns[i] >= 0)
      read_field (sqlite3_column_value (statement, columns[i]), &schema->fields[i], record, texts);
    else
      tps_field_parse (&schema->fields[i], record, NULL, NULL);
}

GArray *
_tps_database_read_image (GBytes *image, const TpsSchema *schema, GStringChunk *texts)
{
  g_auto (TpsQuery) query = select_rows (image, schema->name, NULL);
  g_autofree int *columns = find_columns (query.statement, schema);
  GArray *records = g_array_new (FALSE, TRUE, schema->record_size);

  for (guint row = 0; sqlite3_step (query.statement) == SQLITE_ROW; row++)
    read_record (query.statement, columns, schema,
                 g_array_set_size (records, row + 1)->data + row * schema->record_size, texts);
  return records;
}

GArray *
tps_database_read (const TpsSchema *schema, GStringChunk *texts)
{
  return _tps_database_read_image (tps_catalog_file_get_image (), schema, texts);
}

gboolean
tps_database_find (const TpsSchema *schema, const char *id, gpointer record, GStringChunk *texts)
{
  g_auto (TpsQuery) query = select_rows (tps_catalog_file_get_image (), schema->name, id);
  g_autofree int *columns = find_columns (query.statement, schema);

  if (sqlite3_step (query.statement) != SQLITE_ROW)
    return FALSE;
  read_record (query.statement, columns, schema, record, texts);
  return TRUE;
}

char *
tps_database_dup_version (void)
{
  g_auto (TpsQuery) query =
      _tps_query_start (tps_catalog_file_get_image (), "SELECT version FROM about");

  sqlite3_step (query.statement);
  return g_strdup ((const char *) sqlite3_column_text (query.statement, 0));
}
