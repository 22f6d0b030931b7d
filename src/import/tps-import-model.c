/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A model from one file: its name, and whether it is there already. */

#include "tps-config-json.h"
#include "tps-error.h"
#include "tps-gguf.h"
#include "tps-import-private.h"
#include "tps-text.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define SIZE_PATTERN "[0-9][BM]([^a-z]|$)"
#define DIGEST_PATTERN "[0-9a-f]{32}"
#define QUANT_PATTERN "(?<![a-z0-9])(UD-)?[IT]?Q[0-9](_(K|XXS|XS|XL|NL|[01SML]))+(?![a-z0-9])"

static gboolean
is_same_model (const TpsModelEntry *old, const TpsModelFile *file)
{
  const TpsShape *a = &old->architecture.shape;
  const TpsShape *b = &file->shape;

  /* Not every field, so that a better reader can correct an entry. */
  return old->has_shape && a->layers == b->layers && a->hidden == b->hidden && a->vocab == b->vocab
         && fabs (old->record.spec.parameters / file->parameters - 1) < 0.01
         && old->record.spec.file.tensor_bytes == file->weights.tensor_bytes
         && g_strcmp0 (a->native_format, b->native_format) == 0;
}

/* By the id that its name gave it, since the user may have renamed it. */
static const TpsModelEntry *
find_earlier (const TpsEntryIndex *entries, const char *name, const TpsModelFile *file)
{
  g_autofree char *slug = _tps_slug (name);
  g_autofree char *base = g_strconcat (TPS_USER_ID_PREFIX, slug, NULL);
  GHashTableIter iterator;
  gpointer key, entry;

  for (g_hash_table_iter_init (&iterator, entries->by_id);
       g_hash_table_iter_next (&iterator, &key, &entry);)
    {
      const char *id = key;

      if (g_str_has_prefix (id, base) && (id[strlen (base)] == '\0' || id[strlen (base)] == '_')
          && is_same_model (entry, file))
        return entry;
    }
  return NULL;
}

static const char *
choose_free_name (const TpsEntryIndex *entries, const char *name)
{
  g_autoptr (GString) candidate = g_string_new (name);

  if (_tps_entry_index_find_named (entries, name) != NULL)
    /* Translators: an imported model whose name another model has already. */
    g_string_printf (candidate, _ ("%s (imported)"), name);
  for (guint number = 2; _tps_entry_index_find_named (entries, candidate->str) != NULL; number++)
    g_string_printf (candidate, _ ("%s (imported %u)"), name, number);
  return g_intern_string (candidate->str);
}

static void
note_doubts (TpsImport *import, const TpsModelFile *file, const char *name)
{
  if (file->family_is_unknown)
    _tps_import_note (import,
                      _ ("%s is of a family that TpsCalc does not know (%s). It was read by the "
                         "usual keys, so its estimates have low confidence."),
                      name, file->shape.family != NULL ? file->shape.family : "?");
  if (file->unread_keys != NULL)
    _tps_import_note (import,
                      _ ("%s has settings that may change its size and that TpsCalc does not "
                         "understand: %s. Its estimates have low confidence."),
                      name, file->unread_keys);
  if (file->is_encoder)
    _tps_import_note (import,
                      _ ("%s is an encoder. It writes no text, so only its size and its speed of "
                         "reading apply."),
                      name);
  if (file->encoder_is_uncounted)
    _tps_import_note (import,
                      _ ("%s has an image or audio encoder whose size its file does not give. The "
                         "parameter count leaves that out; speeds are not affected."),
                      name);
}

gboolean
_tps_import_put_file (TpsImport *import, const TpsModelFile *file, const TpsModelRecord *record,
                      GError **error)
{
  const TpsEntryIndex *entries = &import->index->models;
  const TpsModelEntry *earlier = find_earlier (entries, record->name, file);
  TpsModelEntry entry = { .record = earlier != NULL ? earlier->record : *record,
                          .has_shape = TRUE };
  TpsModelSpec *spec = &entry.record.spec;

  if (earlier == NULL)
    {
      spec->id = _tps_entry_index_new_id (entries, TPS_USER_ID_PREFIX, record->name);
      entry.record.name = choose_free_name (entries, record->name);
    }
  spec->parameters = file->parameters;
  spec->active_parameters =
      file->shape.moe_layers > 0 ? file->shape.computed_active_parameters : NAN;
  spec->shape_is_doubtful = file->family_is_unknown || file->unread_keys != NULL;
  if (file->is_encoder)
    entry.record.task = "Semantic embedding";
  spec->file = file->weights;
  entry.record.architecture_id = spec->id;
  entry.architecture = (TpsArchitectureRecord){ .id = spec->id, .shape = file->shape };

  if (!_tps_import_put_model (import, &entry, error))
    return FALSE;
  note_doubts (import, file, entry.record.name);
  return TRUE;
}

static gboolean
matches (const char *pattern, const char *text)
{
  return g_regex_match_simple (pattern, text, G_REGEX_CASELESS, G_REGEX_MATCH_DEFAULT);
}

/* The file's name tells mixes apart that the header gives one label, such as UD-Q4_K_XL. */
static char *
find_quant_label (const char *stem, const TpsModelFile *file)
{
  g_autoptr (GRegex) regex = g_regex_new (QUANT_PATTERN, G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  g_autofree char *label = g_regex_match (regex, stem, 0, &match)
                               ? g_match_info_fetch (match, 0)
                               : g_strdup (file->weights.quant_name);

  return g_ascii_strup (label, -1);
}

/* The header's name is often that of a working folder, such as "models". */
static const char *
name_gguf (const char *path, const TpsModelFile *file)
{
  g_autofree char *stem = tps_gguf_stem (path);
  g_autofree char *label = find_quant_label (stem, file);
  gboolean stem_is_better =
      file->name == NULL || matches (DIGEST_PATTERN, file->name)
      || (matches (SIZE_PATTERN, stem) && !matches (SIZE_PATTERN, file->name));
  const char *base = stem_is_better ? stem : file->name;
  g_autofree char *labelled = g_strconcat (base, " ", label, NULL);

  return tps_intern_label (strcasestr (base, label) != NULL ? base : labelled);
}

static gboolean
put_located (TpsImport *import, const TpsModelFile *file, TpsModelRecord *record, const char *name,
             const char *path, GError **error)
{
  if (tps_intern_label (name) != NULL)
    record->name = tps_intern_label (name);
  if (_tps_import_put_file (import, file, record, error))
    return TRUE;
  tps_error_locate (error, path, 0);
  return FALSE;
}

gboolean
_tps_import_gguf (TpsImport *import, const char *path, const char *name, GError **error)
{
  TpsModelRecord record = tps_model_entry_blank ().record;
  TpsModelFile file;

  if (!tps_gguf_read (path, &file, error))
    return FALSE;
  record.name = name_gguf (path, &file);
  record.organisation = file.organisation;
  record.licence = file.licence;
  return put_located (import, &file, &record, name, path, error);
}

/* As "owner/name" or just a name; NULL if the path does not tell. Hugging Face's cache has
 * "models--owner--name/snapshots/DIGEST/config.json". */
static char *
find_repository (const char *path)
{
  static const char *const patterns[] = {
    "/(?!config\\b)([^/]+?)([-_.]config)?\\.json$",
    "/models--([^/]+)/snapshots/[^/]+/[^/]+$",
    "/([^/]*[0-9][^/]*)/[^/]+$",
  };
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *text = g_filename_display_name (absolute);

  for (guint i = 0; i < G_N_ELEMENTS (patterns) && g_file_test (path, G_FILE_TEST_IS_REGULAR); i++)
    {
      g_autoptr (GRegex) regex = g_regex_new (patterns[i], G_REGEX_CASELESS, 0, NULL);
      g_autoptr (GMatchInfo) match = NULL;

      if (g_regex_match (regex, text, 0, &match))
        {
          GString *repository = g_string_new_take (g_match_info_fetch (match, 1));

          g_string_replace (repository, "--", "/", 1);
          return g_string_free_and_steal (repository);
        }
    }
  return NULL;
}

static void
name_config (const char *path, const TpsModelFile *file, TpsModelRecord *record)
{
  g_autofree char *found = find_repository (path);
  const char *repository = found != NULL ? found : file->name != NULL ? file->name : "";
  const char *slash = strrchr (repository, '/');
  g_autofree char *owner = slash != NULL ? g_strndup (repository, slash - repository) : NULL;
  char size[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *described =
      g_strdup_printf ("%s %sB", file->shape.family != NULL ? file->shape.family : "model",
                       g_ascii_formatd (size, sizeof size, "%.1f", file->parameters / 1e9));

  record->name = tps_intern_label (slash != NULL ? slash + 1 : repository);
  if (record->name == NULL)
    record->name = tps_intern_label (described);
  else if (owner != NULL && strpbrk (owner, "/.") == NULL)
    record->organisation = tps_intern_label (owner);
}

gboolean
_tps_import_config (TpsImport *import, const char *path, const char *name, GError **error)
{
  g_autofree char *text = tps_text_read (path, TPS_CONFIG_MAX_BYTES, error);
  TpsModelRecord record = tps_model_entry_blank ().record;
  TpsModelFile file;

  if (text == NULL || !tps_config_parse (text, path, &file, error))
    return FALSE;
  name_config (path, &file, &record);
  return put_located (import, &file, &record, name, path, error);
}
