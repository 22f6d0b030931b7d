/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Checks the CSV files of data/ that tps-table-list.h names, and writes them into one SQLite
 * database. */

#include "tps-error.h"
#include "tps-file.h"
#include "tps-tables.h"
#include "tps-text.h"

#include <sqlite3.h>
#include <stdlib.h>

#define MAX_TABLE_BYTES 100000000
#define MAX_TABLE_ROWS 1000000
#define VERSION_DIGITS 8
#define EDITION_FILE "edition.txt"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (sqlite3, sqlite3_close)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (sqlite3_stmt, sqlite3_finalize)

static const struct
{
  const char *key;
  const char *constraint;
} constraints[] = {
  { "id", "UNIQUE" },
  { "architecture_id", "REFERENCES architectures (id)" },
  { "gpu_id", "REFERENCES cards (id)" },
  { "model_id", "REFERENCES models (id)" },
  { "experts_active",
    "CONSTRAINT \"experts_active is at most experts\" CHECK (experts_active <= experts)" },
  { "kv_heads", "CONSTRAINT \"kv_heads is at most heads\" CHECK (kv_heads <= heads)" },
  { "sliding_layers",
    "CONSTRAINT \"attention layers are at most layers\" CHECK (sliding_layers + full_attention_layers <= layers)" },
};

static gboolean
check (sqlite3 *database, int status, GError **error)
{
  if (status == SQLITE_OK || status == SQLITE_DONE)
    return TRUE;
  if (sqlite3_extended_errcode (database) == SQLITE_CONSTRAINT_FOREIGNKEY)
    return tps_fail (error, TPS_ERROR_BAD_DATA, "This row links to an id that does not exist");
  return tps_fail (error, TPS_ERROR_BAD_DATA, "%s", sqlite3_errmsg (database));
}

static gboolean
execute (sqlite3 *database, const char *sql, GError **error)
{
  return check (database, sqlite3_exec (database, sql, NULL, NULL, NULL), error);
}

static sqlite3_stmt *
create_table (sqlite3 *database, const TpsSchema *schema, GError **error)
{
  g_autoptr (GString) create = g_string_new (NULL);
  g_autoptr (GString) insert = g_string_new (NULL);
  sqlite3_stmt *statement = NULL;

  g_string_printf (create, "CREATE TABLE %s (", schema->name);
  g_string_printf (insert, "INSERT INTO %s VALUES (", schema->name);
  for (guint i = 0; i < schema->n_fields; i++)
    {
      const TpsField *field = &schema->fields[i];
      const char *end = i + 1 < schema->n_fields ? ", " : ")";

      g_string_append_printf (create, "\"%s\" %s", field->key,
                              tps_field_is_text (field) ? "TEXT" : "REAL");
      for (guint j = 0; j < G_N_ELEMENTS (constraints); j++)
        if (g_str_equal (constraints[j].key, field->key))
          g_string_append_printf (create, " %s", constraints[j].constraint);
      g_string_append (create, end);
      g_string_append_printf (insert, "?%s", end);
    }
  if (execute (database, create->str, error))
    check (database, sqlite3_prepare_v2 (database, insert->str, -1, &statement, NULL), error);
  return statement;
}

static int
insert_record (sqlite3_stmt *insert, const TpsSchema *schema, gconstpointer record)
{
  sqlite3_reset (insert);
  for (int i = 0; i < (int) schema->n_fields; i++)
    {
      const TpsField *field = &schema->fields[i];

      /* SQLite stores NAN as NULL. */
      if (tps_field_is_text (field))
        sqlite3_bind_text (insert, i + 1, tps_field_text (field, record), -1, SQLITE_STATIC);
      else if (field->type == TPS_FIELD_FLAG)
        sqlite3_bind_int (insert, i + 1, tps_field_flag (field, record));
      else
        sqlite3_bind_double (insert, i + 1, tps_field_number (field, record));
    }
  return sqlite3_step (insert);
}

static char *
dup_table_path (const char *data_folder, const TpsCatalogTable *table)
{
  g_autofree char *name = g_strdelimit (g_strdup (table->schema->name), "_", '-');

  return g_strdup_printf ("%s/%s/%s.csv", data_folder, table->folder, name);
}

static gboolean
compile_table (sqlite3 *database, const TpsCatalogTable *table, const char *data_folder,
               GChecksum *version, GError **error)
{
  const TpsSchema *schema = table->schema;
  g_autofree char *path = dup_table_path (data_folder, table);
  g_autofree char *text = tps_text_read (path, MAX_TABLE_BYTES, error);
  g_autoptr (TpsCsv) csv = text != NULL ? tps_csv_parse (text, path, MAX_TABLE_ROWS, error) : NULL;
  g_autoptr (GArray) records = csv != NULL ? tps_schema_read_csv (schema, csv, path, error) : NULL;
  g_autoptr (sqlite3_stmt) insert = records != NULL ? create_table (database, schema, error) : NULL;

  if (insert == NULL)
    return FALSE;
  g_checksum_update (version, (const guchar *) text, -1);
  for (guint i = 0; i < records->len; i++)
    {
      const TpsCsvRow *row = &csv->rows[i + 1];

      if (row->n_cells != csv->rows[0].n_cells)
        g_set_error (error, TPS_ERROR, TPS_ERROR_BAD_DATA, "%u cells, but the header has %u",
                     row->n_cells, csv->rows[0].n_cells);
      else if (check (database,
                      insert_record (insert, schema, records->data + i * schema->record_size),
                      error))
        continue;
      tps_error_locate (error, path, row->line);
      return FALSE;
    }
  return TRUE;
}

static char *
read_edition (const char *data_folder, GError **error)
{
  g_autofree char *path = g_build_filename (data_folder, EDITION_FILE, NULL);
  g_autofree char *text = tps_text_read (path, MAX_TABLE_BYTES, error);
  g_autoptr (GDateTime) time =
      text != NULL ? g_date_time_new_from_iso8601 (g_strstrip (text), NULL) : NULL;

  if (time != NULL && g_date_time_get_utc_offset (time) == 0)
    return g_date_time_format (time, "%FT%TZ");
  if (text != NULL)
    g_set_error (error, TPS_ERROR, TPS_ERROR_BAD_DATA,
                 "%s must hold a time such as 2026-12-26T09:00:00Z", path);
  return NULL;
}

static gboolean
write_file (sqlite3 *database, const char *path, GError **error)
{
  sqlite3_int64 size;
  guchar *image = sqlite3_serialize (database, "main", &size, 0);
  g_autofree char *digest = g_compute_checksum_for_data (TPS_CATALOG_DIGEST, image, size);
  g_autoptr (GString) file = g_string_append (g_string_new_len ((char *) image, size), digest);

  sqlite3_free (image);
  return tps_file_replace (path, file->str, file->len, error);
}

static gboolean
compile (const char *data_folder, const char *path, GError **error)
{
  g_autoptr (GChecksum) version = g_checksum_new (G_CHECKSUM_SHA256);
  g_autoptr (sqlite3) database = NULL;
  g_autofree char *edition = NULL;
  g_autofree char *finish = NULL;
  int status = sqlite3_open (":memory:", &database);

  if (!check (database, status, error)
      || !execute (database, "PRAGMA foreign_keys = ON; BEGIN", error))
    return FALSE;
  for (const TpsCatalogTable *table = tps_catalog_tables; table->schema != NULL; table++)
    if (!compile_table (database, table, data_folder, version, error))
      return FALSE;
  edition = read_edition (data_folder, error);
  if (edition == NULL)
    return FALSE;
  finish = g_strdup_printf ("CREATE TABLE about AS SELECT '%.*s' AS version, '%s' AS edition;"
                            "PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT",
                            VERSION_DIGITS, g_checksum_get_string (version), edition,
                            TPS_CATALOG_APPLICATION_ID, TPS_CATALOG_FORMAT);
  return execute (database, finish, error) && write_file (database, path, error);
}

static void
add_dependency (GString *rule, char *path)
{
  g_autoptr (GString) source = g_string_new_take (path);

  g_string_replace (source, " ", "\\ ", 0);
  g_string_append_printf (rule, " %s", source->str);
}

/* Tells the build which files to watch, so that it needs no list of its own. */
static gboolean
write_dependencies (const char *data_folder, const char *database_path, const char *path,
                    GError **error)
{
  g_autoptr (GString) rule = g_string_new (database_path);

  g_string_append_c (rule, ':');
  for (const TpsCatalogTable *table = tps_catalog_tables; table->schema != NULL; table++)
    add_dependency (rule, dup_table_path (data_folder, table));
  add_dependency (rule, g_build_filename (data_folder, EDITION_FILE, NULL));
  g_string_append_c (rule, '\n');
  return g_file_set_contents (path, rule->str, -1, error);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  if ((argc == 3 || argc == 4) && compile (argv[1], argv[2], &error)
      && (argc == 3 || write_dependencies (argv[1], argv[2], argv[3], &error)))
    return EXIT_SUCCESS;
  g_printerr ("%s\n", error != NULL ? error->message
                                    : "usage: compile-catalog DATA-FOLDER DATABASE [DEPFILE]");
  return EXIT_FAILURE;
}
