/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Telling files apart, and walking folders. */

#include "tps-error.h"
#include "tps-file.h"
#include "tps-gguf.h"
#include "tps-import-private.h"
#include "tps-text.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdint.h>
#include <string.h>

typedef struct
{
  TpsImport *import;
  GCancellable *cancellable;
  GHashTable *folders_seen; /* links can lead in circles */
  TpsVisitFile visit;
  gpointer data;
  guint n_files;
} Walk;

static gboolean walk_folder (Walk *walk, const char *folder, guint depth, GError **error);

static gboolean
walk_file (Walk *walk, const char *path, guint depth, GError **error)
{
  if (g_cancellable_set_error_if_cancelled (walk->cancellable, error))
    return FALSE;
  if (++walk->n_files > TPS_IMPORT_MAX_FOLDER_FILES)
    return tps_fail (error, TPS_ERROR_TOO_LARGE, _ ("There are more files than the limit of %d"),
                     TPS_IMPORT_MAX_FOLDER_FILES);
  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return walk_folder (walk, path, depth + 1, error);
  walk->visit (path, walk->data);
  return TRUE;
}

static gboolean
walk_folder (Walk *walk, const char *folder, guint depth, GError **error)
{
  g_autoptr (GError) unreadable = NULL;
  g_autoptr (GDir) listing = NULL;
  GStatBuf status = { 0 };

  if (g_stat (folder, &status) == 0
      && !g_hash_table_add (
          walk->folders_seen,
          g_strdup_printf ("%ju:%ju", (uintmax_t) status.st_dev, (uintmax_t) status.st_ino)))
    return TRUE;
  if (depth > TPS_IMPORT_MAX_FOLDER_DEPTH)
    return tps_fail (error, TPS_ERROR_TOO_LARGE, _ ("The nesting is deeper than the limit of %d"),
                     TPS_IMPORT_MAX_FOLDER_DEPTH);
  listing = g_dir_open (folder, 0, depth == 0 ? error : &unreadable);
  if (unreadable != NULL)
    _tps_import_note (walk->import, _ ("Left out: %s"), unreadable->message);

  for (const char *name; listing != NULL && (name = g_dir_read_name (listing)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      /* macOS leaves a "._" twin of each file on drives of other systems. */
      if (!g_str_has_prefix (name, "._") && !walk_file (walk, path, depth, error))
        return FALSE;
    }
  return listing != NULL || depth > 0;
}

gboolean
_tps_import_walk (TpsImport *import, const char *folder, TpsVisitFile visit, gpointer data,
                  GCancellable *cancellable, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Walk walk = { import, cancellable, seen, visit, data };

  return walk_folder (&walk, folder, 0, error);
}

gboolean
_tps_import_expect (TpsImport *import, guint n_models, GError **error)
{
  g_atomic_int_set (&import->n_found, n_models);
  return n_models <= TPS_IMPORT_MAX_FOLDER_MODELS
         || tps_fail (error, TPS_ERROR_TOO_LARGE, _ ("There are more models than the limit of %d"),
                      TPS_IMPORT_MAX_FOLDER_MODELS);
}

static void
gather_gguf (const char *path, gpointer first_parts)
{
  if (tps_file_has_extension (path, "gguf")
      && g_hash_table_size (first_parts) <= TPS_IMPORT_MAX_FOLDER_MODELS)
    g_hash_table_add (first_parts, tps_gguf_first_part (path));
}

static gboolean
read_ggufs (TpsImport *import, GPtrArray *paths, GCancellable *cancellable, GError **error)
{
  g_autoptr (GError) first_error = NULL;
  guint n_before = import->models->len;

  g_ptr_array_sort_values (paths, (GCompareFunc) strcmp);
  for (guint i = 0; i < paths->len; i++)
    {
      g_autoptr (GError) cause = NULL;

      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return FALSE;
      if (!_tps_import_gguf (import, paths->pdata[i], NULL, &cause))
        _tps_import_note (import, _ ("Left out: %s"), cause->message);
      if (first_error == NULL)
        first_error = g_steal_pointer (&cause);
      g_atomic_int_set (&import->n_read, i + 1);
    }
  if (import->models->len == n_before)
    g_propagate_error (error, g_steal_pointer (&first_error));
  return import->models->len > n_before;
}

static gboolean
read_folder (TpsImport *import, const char *folder, const char *name, GCancellable *cancellable,
             GError **error)
{
  g_autoptr (GHashTable) found = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *config = g_build_filename (folder, "config.json", NULL);
  g_autoptr (GPtrArray) paths = NULL;
  guint n_before = import->models->len;

  if (!_tps_import_ollama_folder (import, folder, cancellable, error))
    return FALSE;
  if (import->models->len > n_before)
    return TRUE;
  if (_tps_import_walk (import, folder, gather_gguf, found, cancellable, error)
      && _tps_import_expect (import, g_hash_table_size (found), error))
    {
      paths = g_hash_table_get_keys_as_ptr_array (found);
      if (paths->len == 1)
        return _tps_import_gguf (import, paths->pdata[0], name, error);
      if (paths->len > 1)
        return read_ggufs (import, paths, cancellable, error);
      if (g_file_test (config, G_FILE_TEST_IS_REGULAR))
        return _tps_import_config (import, config, name, error);
      g_set_error_literal (error, TPS_ERROR, TPS_ERROR_BAD_DATA,
                           _ ("There is no GGUF file under this folder, and no config.json in it"));
    }
  tps_error_locate (error, folder, 0);
  return FALSE;
}

gboolean
tps_import_path (TpsImport *import, const char *path, const char *name, GCancellable *cancellable,
                 GError **error)
{
  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return read_folder (import, path, name, cancellable, error);
  if (tps_gguf_is_one (path) || tps_file_has_extension (path, "gguf"))
    return _tps_import_gguf (import, path, name, error);
  if (!tps_file_has_extension (path, "safetensors;bin"))
    return _tps_import_config (import, path, name, error);

  g_set_error_literal (error, TPS_ERROR, TPS_ERROR_BAD_DATA,
                       _ ("Weights in this format cannot be read. Import the config.json that came "
                          "with them."));
  tps_error_locate (error, path, 0);
  return FALSE;
}

gboolean
tps_import_any (TpsImport *import, const char *path, GCancellable *cancellable, GError **error)
{
  g_autofree char *text = NULL;

  if (!tps_file_has_extension (path, "csv;tsv;txt"))
    return tps_import_path (import, path, NULL, cancellable, error);
  text = tps_text_read (path, TPS_IMPORT_MAX_CSV_BYTES, error);
  return text != NULL
         && (_tps_is_epoch_table (text) ? tps_import_epoch : tps_import_cards) (import, text, path,
                                                                                error);
}

/* A folder or a file that happens to be called like a model must not capture the name. */
gboolean
tps_import_is_path (const char *text)
{
  if (g_path_is_absolute (text) || text[0] == '.' || tps_file_has_extension (text, "gguf;json"))
    return TRUE;
  return (strchr (text, '/') != NULL && g_file_test (text, G_FILE_TEST_EXISTS))
         || (g_file_test (text, G_FILE_TEST_IS_REGULAR) && tps_gguf_is_one (text));
}

TpsModel *
tps_import_unstored (TpsImport *import, const char *path, GError **error)
{
  const TpsModelEntry *entry;

  if (!tps_import_path (import, path, NULL, NULL, error))
    return NULL;
  if (import->models->len > 1)
    {
      g_set_error_literal (error, TPS_ERROR, TPS_ERROR_USAGE,
                           _ ("This folder holds several models. Name the file of one."));
      tps_error_locate (error, path, 0);
      return NULL;
    }
  entry = &g_array_index (import->models, TpsModelChange, 0).entry;
  return tps_catalog_put_model (import->index->catalog, &entry->record, &entry->architecture,
                                TPS_ORIGIN_USER);
}
