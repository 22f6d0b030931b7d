/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-catalog-file.h"

#include "tps-catalog-resource.h"
#include "tps-database-private.h"
#include "tps-error.h"
#include "tps-file.h"
#include "tps-tables.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

/* In SQLite's header. */
#define HEADER_BYTES 100
#define USER_VERSION_OFFSET 60
#define APPLICATION_ID_OFFSET 68

typedef struct
{
  GBytes *image;
  char *problem;
} Choice;

static char *
dup_kept_path (void)
{
  return g_build_filename (g_get_user_data_dir (), "tpscalc", "catalogue.db", NULL);
}

static GBytes *
get_built_in (void)
{
  g_autoptr (GBytes) file = g_resource_lookup_data (tps_catalog_data_get_resource (),
                                                    "/org/example/TpsCalc/catalog.db", 0, NULL);

  return g_bytes_new_from_bytes (file, 0, g_bytes_get_size (file) - TPS_CATALOG_DIGEST_LENGTH);
}

static guint32
read_header (const guchar *data, gsize offset)
{
  guint32 number;

  memcpy (&number, data + offset, sizeof number);
  return GUINT32_FROM_BE (number);
}

static gboolean
fail_damaged (GError **error)
{
  return tps_fail (error, TPS_ERROR_BAD_DATA, _ ("This catalogue is damaged or incomplete"));
}

static gboolean
check_file (GBytes *file, GError **error)
{
  gsize size;
  const guchar *data = g_bytes_get_data (file, &size);
  g_autofree char *digest = NULL;

  if (size < HEADER_BYTES + TPS_CATALOG_DIGEST_LENGTH
      || read_header (data, APPLICATION_ID_OFFSET) != TPS_CATALOG_APPLICATION_ID)
    return tps_fail (error, TPS_ERROR_BAD_DATA, _ ("This is not a TpsCalc catalogue"));
  if (read_header (data, USER_VERSION_OFFSET) != TPS_CATALOG_FORMAT)
    return tps_fail (
        error, TPS_ERROR_BAD_DATA,
        _ ("This catalogue has format %u, and this version of TpsCalc reads format %d"),
        read_header (data, USER_VERSION_OFFSET), TPS_CATALOG_FORMAT);
  size -= TPS_CATALOG_DIGEST_LENGTH;
  digest = g_compute_checksum_for_data (TPS_CATALOG_DIGEST, data, size);
  return memcmp (digest, data + size, TPS_CATALOG_DIGEST_LENGTH) == 0 || fail_damaged (error);
}

/* Without a time if the image does not say. */
static TpsCatalogEdition
read_edition (GBytes *image)
{
  g_auto (TpsQuery) query = _tps_query_start (
      image,
      "SELECT edition, version, (SELECT count (*) FROM cards), (SELECT count (*) FROM models)"
      " FROM about WHERE edition NOT NULL AND version NOT NULL");

  if (sqlite3_step (query.statement) != SQLITE_ROW)
    return (TpsCatalogEdition){ NULL };
  return (TpsCatalogEdition){
    g_intern_string ((const char *) sqlite3_column_text (query.statement, 0)),
    g_intern_string ((const char *) sqlite3_column_text (query.statement, 1)),
    sqlite3_column_int (query.statement, 2),
    sqlite3_column_int (query.statement, 3),
  };
}

/* A later version of the program may need a table or a column that the file was made without. */
static gboolean
check_tables (GBytes *image, GError **error)
{
  for (const TpsCatalogTable *table = tps_catalog_tables; table->schema != NULL; table++)
    {
      g_autoptr (GString) sql = g_string_new ("SELECT 1");
      g_auto (TpsQuery) query = { NULL };

      for (guint i = 0; i < table->schema->n_fields; i++)
        if (table->schema->fields[i].required)
          g_string_append_printf (sql, ", [%s]", table->schema->fields[i].key);
      g_string_append_printf (sql, " FROM %s", table->schema->name);
      query = _tps_query_start (image, sql->str);
      if (sqlite3_step (query.statement) != SQLITE_ROW)
        return tps_fail (error, TPS_ERROR_BAD_DATA,
                         _ ("This catalogue lacks the “%s” that this version of TpsCalc needs"),
                         table->schema->name);
    }
  return TRUE;
}

/* A later version of the compiler may allow values that this program does not know. */
static gboolean
check_records (GBytes *image, GError **error)
{
  for (const TpsCatalogTable *table = tps_catalog_tables; table->schema != NULL; table++)
    {
      g_autoptr (GStringChunk) texts = g_string_chunk_new (65536);
      g_autoptr (GArray) records = _tps_database_read_image (image, table->schema, texts);

      for (guint i = 0; i < records->len; i++)
        if (!tps_schema_check (table->schema, records->data + i * table->schema->record_size,
                               error))
          {
            tps_error_locate (error, table->schema->name, 0);
            return FALSE;
          }
    }
  return TRUE;
}

static GBytes *
open_image (GBytes *file, TpsCatalogEdition *edition, GError **error)
{
  g_autoptr (GBytes) image = NULL;

  if (!check_file (file, error))
    return NULL;
  image = g_bytes_new_from_bytes (file, 0, g_bytes_get_size (file) - TPS_CATALOG_DIGEST_LENGTH);
  *edition = read_edition (image);
  return edition->time != NULL || fail_damaged (error) ? g_steal_pointer (&image) : NULL;
}

/* The built-in one, unless the imported one is sound and no older. */
static GBytes *
choose_image (GError **problem)
{
  g_autoptr (GBytes) built_in = get_built_in ();
  g_autofree char *path = dup_kept_path ();
  g_autoptr (GBytes) file =
      tps_catalog_file_exists () ? tps_file_read (path, TPS_CATALOG_MAX_BYTES, problem) : NULL;
  TpsCatalogEdition edition;
  g_autoptr (GBytes) image = file != NULL ? open_image (file, &edition, problem) : NULL;

  if (image != NULL && g_strcmp0 (edition.time, read_edition (built_in).time) >= 0
      && check_tables (image, problem))
    return g_steal_pointer (&image);
  if (file != NULL && problem != NULL && *problem != NULL)
    tps_error_locate (problem, path, 0);
  return g_steal_pointer (&built_in);
}

static const Choice *
get_choice (void)
{
  static Choice choice;
  static gsize is_made;

  if (g_once_init_enter (&is_made))
    {
      g_autoptr (GError) problem = NULL;

      choice.image = choose_image (&problem);
      if (problem != NULL)
        choice.problem =
            g_strdup_printf (_ ("%s. The built-in catalogue is used instead."), problem->message);
      g_once_init_leave (&is_made, TRUE);
    }
  return &choice;
}

GBytes *
tps_catalog_file_get_image (void)
{
  return get_choice ()->image;
}

const char *
tps_catalog_file_get_problem (void)
{
  return get_choice ()->problem;
}

gboolean
tps_catalog_file_exists (void)
{
  g_autofree char *path = dup_kept_path ();

  return g_file_test (path, G_FILE_TEST_EXISTS);
}

static gboolean
check_is_no_older (const TpsCatalogEdition *edition, GError **error)
{
  g_autoptr (GBytes) in_use = choose_image (NULL);
  const char *time = read_edition (in_use).time;

  return g_strcmp0 (edition->time, time) >= 0
         || tps_fail (error, TPS_ERROR_BAD_DATA,
                      _ ("This catalogue of %s is older than the one in use, of %s"), edition->time,
                      time);
}

gboolean
tps_catalog_file_import (const char *path, gboolean dry_run, TpsCatalogEdition *edition,
                         GError **error)
{
  g_autofree char *kept_path = dup_kept_path ();
  g_autofree char *folder = g_path_get_dirname (kept_path);
  g_autoptr (GBytes) file = tps_file_read (path, TPS_CATALOG_MAX_BYTES, error);
  g_autoptr (GBytes) image = NULL;

  if (file == NULL)
    return FALSE;
  image = open_image (file, edition, error);
  if (image == NULL || !check_is_no_older (edition, error) || !check_tables (image, error)
      || !check_records (image, error))
    {
      tps_error_locate (error, path, 0);
      return FALSE;
    }
  if (dry_run)
    return TRUE;
  g_mkdir_with_parents (folder, 0700);
  return tps_file_replace (kept_path, g_bytes_get_data (file, NULL), g_bytes_get_size (file),
                           error);
}

gboolean
tps_catalog_file_remove (TpsCatalogEdition *edition, GError **error)
{
  g_autofree char *path = dup_kept_path ();
  g_autoptr (GBytes) built_in = get_built_in ();

  *edition = read_edition (built_in);
  if (g_unlink (path) == 0)
    return TRUE;
  if (errno == ENOENT)
    return tps_fail (error, TPS_ERROR_UNKNOWN_NAME, _ ("You have imported no catalogue"));
  g_set_error_literal (error, TPS_ERROR, TPS_ERROR_FAILED, g_strerror (errno));
  tps_error_locate (error, path, 0);
  return FALSE;
}
