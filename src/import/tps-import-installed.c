/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The models that other programs have downloaded, in the folders where they keep them. */

#include "tps-file.h"
#include "tps-gguf.h"
#include "tps-import-private.h"
#include "tps-json.h"
#include "tps-text.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAX_SETTINGS_BYTES (1 << 20)
#define OLLAMA_WEIGHTS "application/vnd.ollama.image.model"

typedef struct
{
  TpsImport *import;
  GTree *names_by_path; /* of a GGUF or a config.json; NULL where the file names itself */
  const char *ollama_folder;
} Search;

static void
add_model (Search *search, char *path, char *name)
{
  if (g_tree_nnodes (search->names_by_path) <= TPS_IMPORT_MAX_FOLDER_MODELS)
    {
      /* Of an Ollama model's tags, the one that says more than "latest". */
      const char *known = g_tree_lookup (search->names_by_path, path);

      if (known == NULL
          || (name != NULL && strstr (name, ":latest") == NULL
              && (strstr (known, ":latest") != NULL || strcmp (name, known) < 0)))
        g_tree_replace (search->names_by_path, g_steal_pointer (&path), g_steal_pointer (&name));
    }
  g_free (path);
  g_free (name);
}

/* NULL unless the file holds an object. */
static JsonObject *
read_object (const char *path)
{
  g_autofree char *text = g_file_test (path, G_FILE_TEST_IS_REGULAR)
                              ? tps_text_read (path, MAX_SETTINGS_BYTES, NULL)
                              : NULL;
  g_autoptr (JsonNode) root = text != NULL ? tps_json_parse (text, path, NULL) : NULL;

  return root != NULL && JSON_NODE_HOLDS_OBJECT (root) ? json_node_dup_object (root) : NULL;
}

/* Empty if there is none. */
static const char *
get_text (JsonObject *object, const char *key)
{
  JsonNode *node = object != NULL ? json_object_get_member (object, key) : NULL;

  return node != NULL && json_node_get_value_type (node) == G_TYPE_STRING
             ? json_node_get_string (node)
             : "";
}

/* A manifest lies in HOST/OWNER/MODEL/TAG. */
static char *
name_tag (const char *manifest)
{
  g_autofree char *shown = g_filename_display_name (manifest);
  g_auto (GStrv) parts = g_strsplit (shown, "/", -1);
  char **end = parts + g_strv_length (parts);
  gboolean has_owner = !g_str_equal (end[-3], "library") && end[-3][0] != '\0';

  return g_strdup_printf ("%s%s%s:%s (Ollama)", has_owner ? end[-3] : "", has_owner ? "/" : "",
                          end[-2], end[-1]);
}

/* A model that runs in Ollama's cloud has a manifest without weights. */
static void
visit_manifest (const char *path, gpointer data)
{
  Search *search = data;
  g_autoptr (JsonObject) manifest = read_object (path);
  JsonNode *node = manifest != NULL ? json_object_get_member (manifest, "layers") : NULL;
  JsonArray *layers =
      node != NULL && JSON_NODE_HOLDS_ARRAY (node) ? json_node_get_array (node) : NULL;

  for (guint i = 0; layers != NULL && i < json_array_get_length (layers); i++)
    {
      JsonNode *item = json_array_get_element (layers, i);
      JsonObject *layer = JSON_NODE_HOLDS_OBJECT (item) ? json_node_get_object (item) : NULL;
      g_autofree char *blob = g_strdelimit (g_strdup (get_text (layer, "digest")), ":/", '-');

      if (g_str_equal (get_text (layer, "mediaType"), OLLAMA_WEIGHTS))
        add_model (search, g_build_filename (search->ollama_folder, "blobs", blob, NULL),
                   name_tag (path));
    }
}

/* A config.json counts only beside weights: many tools fetch it alone. */
static void
visit_file (const char *path, gpointer search)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *folder = g_path_get_dirname (path);
  g_autofree char *config = g_build_filename (folder, "config.json", NULL);

  /* Hugging Face's cache notes the files that a repository lacks as empty ones. */
  if (strstr (path, "/.no_exist/") != NULL || strcasestr (name, "mmproj") != NULL)
    return;
  if (tps_file_has_extension (name, "gguf"))
    add_model (search, tps_gguf_first_part (path), NULL);
  else if ((tps_file_has_extension (name, "safetensors")
            || g_str_has_prefix (name, "pytorch_model"))
           && g_file_test (config, G_FILE_TEST_IS_REGULAR))
    add_model (search, g_steal_pointer (&config), NULL);
}

static void
add_folder (GPtrArray *folders, const char *variable, char *usual)
{
  const char *set = g_getenv (variable);

  g_ptr_array_add (folders, set != NULL && set[0] != '\0' ? g_strdup (set) : g_strdup (usual));
  g_free (usual);
}

static GPtrArray *
list_ollama_folders (void)
{
  GPtrArray *folders = g_ptr_array_new_with_free_func (g_free);

  add_folder (folders, "OLLAMA_MODELS",
              g_build_filename (g_get_home_dir (), ".ollama", "models", NULL));
  if (g_getenv ("OLLAMA_MODELS") == NULL)
    {
      /* Those of the service, as Ollama's script and distributions set it up. */
      g_ptr_array_add (folders, g_strdup ("/usr/share/ollama/.ollama/models"));
      g_ptr_array_add (folders, g_strdup ("/var/lib/ollama/.ollama/models"));
      g_ptr_array_add (folders, g_strdup ("/var/lib/ollama"));
    }
  return folders;
}

static GPtrArray *
list_other_folders (void)
{
  GPtrArray *folders = g_ptr_array_new_with_free_func (g_free);
  const char *home = g_get_home_dir ();
  g_autofree char *hub_home = _tps_hub_dup_home ();
  g_autofree char *path = g_build_filename (home, ".lmstudio", "settings.json", NULL);
  g_autoptr (JsonObject) settings = read_object (path);

  g_ptr_array_add (folders, g_strdup (get_text (settings, "downloadsFolder")));
  g_ptr_array_add (folders, g_build_filename (home, ".lmstudio", "models", NULL));
  g_ptr_array_add (folders, g_build_filename (home, ".cache", "lm-studio", "models", NULL));
  add_folder (folders, "LLAMA_CACHE", g_build_filename (home, ".cache", "llama.cpp", NULL));
  add_folder (folders, "HF_HUB_CACHE", g_build_filename (hub_home, "hub", NULL));
  return folders;
}

/* One folder that cannot be read does not keep the others out. */
static void
search_folder (Search *search, const char *folder, TpsVisitFile visit, GCancellable *cancellable)
{
  g_autoptr (GError) error = NULL;

  if (g_file_test (folder, G_FILE_TEST_IS_DIR)
      && !_tps_import_walk (search->import, folder, visit, search, cancellable, &error))
    _tps_import_note (search->import, _ ("Left out: %s"), error->message);
}

/* Two revisions of a repository, or two programs' copies of a file, are one model. */
static void
drop_if_repeated (GArray *changes, GHashTable *ids)
{
  const TpsModelChange *last = &g_array_index (changes, TpsModelChange, changes->len - 1);

  if (!g_hash_table_add (ids, (gpointer) last->entry.record.spec.id))
    g_array_set_size (changes, changes->len - 1);
}

static int
compare_paths (gconstpointer a, gconstpointer b, gpointer unused)
{
  return strcmp (a, b);
}

static void
search_ollama (TpsImport *import, GTree *found, const char *models_folder,
               GCancellable *cancellable)
{
  g_autofree char *folder = g_canonicalize_filename (models_folder, NULL);
  g_autofree char *manifests = g_build_filename (folder, "manifests", NULL);

  search_folder (&(Search){ import, found, folder }, manifests, visit_manifest, cancellable);
}

static gboolean
read_found (TpsImport *import, GTree *found, GCancellable *cancellable, GError **error)
{
  g_autoptr (GHashTable) ids = g_hash_table_new (g_str_hash, g_str_equal);

  if (!_tps_import_expect (import, g_tree_nnodes (found), error))
    return FALSE;

  for (GTreeNode *node = g_tree_node_first (found); node != NULL; node = g_tree_node_next (node))
    {
      const char *path = g_tree_node_key (node);
      g_autoptr (GError) cause = NULL;

      if (g_cancellable_is_cancelled (cancellable))
        break;
      if ((tps_file_has_extension (path, "json") ? _tps_import_config : _tps_import_gguf) (
              import, path, g_tree_node_value (node), &cause))
        drop_if_repeated (import->models, ids);
      else
        _tps_import_note (import, _ ("Left out: %s"), cause->message);
      g_atomic_int_inc (&import->n_read);
    }
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

gboolean
_tps_import_ollama_folder (TpsImport *import, const char *folder, GCancellable *cancellable,
                           GError **error)
{
  g_autoptr (GTree) found = g_tree_new_full (compare_paths, NULL, g_free, g_free);

  search_ollama (import, found, folder, cancellable);
  return read_found (import, found, cancellable, error);
}

gboolean
tps_import_installed (TpsImport *import, GCancellable *cancellable, GError **error)
{
  g_autoptr (GTree) found = g_tree_new_full (compare_paths, NULL, g_free, g_free);
  g_autoptr (GPtrArray) ollama_folders = list_ollama_folders ();
  g_autoptr (GPtrArray) other_folders = list_other_folders ();

  for (guint i = 0; i < ollama_folders->len; i++)
    search_ollama (import, found, ollama_folders->pdata[i], cancellable);
  for (guint i = 0; i < other_folders->len; i++)
    search_folder (&(Search){ import, found }, other_folders->pdata[i], visit_file, cancellable);
  return read_found (import, found, cancellable, error);
}
