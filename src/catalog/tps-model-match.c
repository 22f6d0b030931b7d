/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-downloads.h"
#include "tps-error.h"
#include "tps-match-private.h"
#include "tps-ollama-tags.h"
#include "tps-search.h"
#include "tps-text.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

/* A tuned model has the size and the speed of its base. */
#define TUNING_WORDS " instruct it chat hf gguf base latest"
#define SIZE_TOLERANCE 0.1
#define DISTANCE_IF_CLOSED 0.15
#define DISTANCE_PER_APPEAL 0.005

typedef struct
{
  char *words;
  char *key;
  char *plain_words; /* without the tuning words */
} Query;

typedef gboolean (*Test) (const Query *query, TpsModel *model);

static void
query_clear (Query *query)
{
  g_free (query->words);
  g_free (query->key);
  g_free (query->plain_words);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Query, query_clear)

static char *
key_of (const char *name)
{
  g_autofree char *words = tps_words (name);

  return _tps_match_key (words);
}

static gboolean
has_key (const char *name, const Query *query)
{
  g_autofree char *key = name != NULL ? key_of (name) : NULL;

  return g_strcmp0 (key, query->key) == 0;
}

static gboolean
is_named_so (const Query *query, TpsModel *model)
{
  return has_key (tps_model_get_name (model), query);
}

static gboolean
is_published_so (const Query *query, TpsModel *model)
{
  const char *repository = tps_model_get_record (model)->hf_repo;

  return has_key (tps_model_get_id (model), query) || has_key (repository, query)
         || (repository != NULL && has_key (strchr (repository, '/'), query));
}

static gboolean
has_just_the_words_of (const Query *query, const char *name)
{
  g_autofree char *words = tps_words (name);
  g_autofree char *plain_words = _tps_words_without (words, TUNING_WORDS);

  /* Equal lengths too, since "Qwen3-3B" has no word that "Qwen-3B" lacks. */
  return strlen (plain_words) == strlen (query->plain_words)
         && _tps_words_have_all (plain_words, query->plain_words)
         && _tps_words_have_all (query->plain_words, plain_words);
}

static gboolean
has_just_the_words (const Query *query, TpsModel *model)
{
  return has_just_the_words_of (query, tps_model_get_name (model));
}

/* Whether the query is this name, but for the tuning words and the maker's name in front, as in
 * "Meta-Llama-3.1-8B-Instruct" and "google_gemma-3-27b-it". */
static gboolean
is_name_after_maker (const Query *query, const char *name, const char *maker_words)
{
  g_autofree char *words = tps_words (name);
  g_autofree char *plain_words = _tps_words_without (words, TUNING_WORDS);
  g_autofree char *front = NULL;

  if (plain_words[0] == '\0' || !g_str_has_suffix (query->plain_words, plain_words))
    return FALSE;
  front = g_strndup (query->plain_words, strlen (query->plain_words) - strlen (plain_words));
  return _tps_words_have_all (maker_words, front);
}

static gboolean
is_named_after_maker (const Query *query, TpsModel *model)
{
  const char *repository = tps_model_get_record (model)->hf_repo;
  const char *slash = repository != NULL ? strchr (repository, '/') : NULL;
  const char *words = tps_model_get_search_words (model);

  return is_name_after_maker (query, tps_model_get_name (model), words)
         || (slash != NULL
             && (is_name_after_maker (query, slash, words)
                 || has_just_the_words_of (query, slash)));
}

static gboolean
is_downloaded_so (const Query *query, TpsModel *model)
{
  const TpsDownloads *downloads = tps_model_get_downloads (model);
  const char *repositories[] = { downloads->gguf_repo, downloads->mlx_repo,
                                 downloads->server_repo };

  for (guint i = 0; i < G_N_ELEMENTS (repositories); i++)
    {
      g_auto (TpsModelName) name = { 0 };

      if (repositories[i] != NULL)
        name = tps_model_name_parse (repositories[i]);
      if (has_key (name.model, query))
        return TRUE;
    }
  return FALSE;
}

/* Whether `words` has these two words in a row, and not as the active part of "30B-A3B". */
static gboolean
has_pair (const char *words, const char *first, const char *second, gboolean may_be_active)
{
  g_autofree char *padded = g_strconcat (words, " ", NULL);
  g_autofree char *pair = g_strconcat (" ", first, " ", second, " ", NULL);
  const char *found = strstr (padded, pair);

  return found != NULL
         && (may_be_active || found - padded < 2 || strncmp (found - 2, " a", 2) != 0);
}

/* A size must come with its unit and a version with its family, or "qwen 3b" would find Qwen3-8B
 * and "gpt 4" any GPT of 4B. */
static gboolean
has_the_words (const Query *query, TpsModel *model)
{
  const char *words = tps_model_get_search_words (model);
  g_auto (GStrv) typed = NULL;

  if (!_tps_words_have_all (words, query->plain_words))
    return FALSE;
  typed = g_strsplit (query->plain_words + 1, " ", -1);
  for (guint i = 1; typed[i] != NULL; i++)
    {
      gboolean is_size = g_strcmp0 (typed[i + 1], "b") == 0 || g_strcmp0 (typed[i + 1], "m") == 0;

      if (!g_ascii_isdigit (typed[i][0]))
        continue;
      if (is_size ? !has_pair (words, typed[i], typed[i + 1], g_str_equal (typed[i - 1], "a"))
                  : !has_pair (words, typed[i - 1], typed[i], TRUE))
        return FALSE;
    }
  return TRUE;
}

/* The models that pass, likeliest first; only the open ones, if any is. */
static GPtrArray *
find_candidates (GPtrArray *models, const Query *query, Test test)
{
  GPtrArray *candidates = g_ptr_array_new ();

  for (guint i = 0; i < models->len && query->plain_words[0] != '\0'; i++)
    if (test (query, models->pdata[i]))
      g_ptr_array_add (candidates, models->pdata[i]);
  g_ptr_array_sort_values (candidates, (GCompareFunc) tps_model_compare_by_appeal);
  while (candidates->len > 1 && tps_model_has_open_weights (candidates->pdata[0])
         && !tps_model_has_open_weights (candidates->pdata[candidates->len - 1]))
    g_ptr_array_set_size (candidates, (int) candidates->len - 1);
  return candidates;
}

/* Records of one repository, or a base and its tuned model, give the same answers. */
static gboolean
are_alike (GPtrArray *models)
{
  const char *architecture_id = tps_model_get_record (models->pdata[0])->architecture_id;

  for (guint i = 1; i < models->len; i++)
    if (architecture_id == NULL
        || g_strcmp0 (architecture_id, tps_model_get_record (models->pdata[i])->architecture_id)
               != 0)
      return FALSE;
  return TRUE;
}

static GPtrArray *
find_nearest (GPtrArray *models, const Query *query)
{
  g_autoptr (GArray) near = g_array_sized_new (FALSE, FALSE, sizeof (TpsNearEntry), models->len);

  for (guint i = 0; i < models->len; i++)
    {
      TpsModel *model = models->pdata[i];
      g_autofree char *key = key_of (tps_model_get_name (model));
      TpsNearEntry entry = { model, _tps_match_distance (query->key, key)
                                        - DISTANCE_PER_APPEAL * tps_model_get_appeal (model) };

      if (!tps_model_has_open_weights (model))
        entry.distance += DISTANCE_IF_CLOSED;
      g_array_append_val (near, entry);
    }
  return _tps_match_nearest (near);
}

static char *
describe (gpointer model)
{
  return g_strdup_printf ("%s: %s", tps_model_get_name (model), tps_model_get_id (model));
}

/* Names can differ by letter case alone. */
static TpsModel *
find_exact_name (GPtrArray *models, const char *name)
{
  for (guint i = 0; i < models->len; i++)
    if (g_str_equal (tps_model_get_name (models->pdata[i]), name))
      return models->pdata[i];
  return NULL;
}

/* The first stage that finds anything decides. */
static GPtrArray *
find_by_stages (GPtrArray *models, const char *name, Query *query, gboolean *are_same)
{
  static const Test stages[] = { is_named_so,      is_published_so,      has_just_the_words,
                                 is_downloaded_so, is_named_after_maker, has_the_words };
  GPtrArray *candidates = NULL;

  query_clear (query);
  query->words = tps_words (name);
  query->key = _tps_match_key (query->words);
  query->plain_words = _tps_words_without (query->words, TUNING_WORDS);
  for (guint i = 0; i < G_N_ELEMENTS (stages) && (candidates == NULL || candidates->len == 0); i++)
    {
      g_clear_pointer (&candidates, g_ptr_array_unref);
      candidates = find_candidates (models, query, stages[i]);
      *are_same = candidates->len == 1
                  || (candidates->len > 1 && stages[i] != has_the_words && are_alike (candidates));
    }
  return candidates;
}

static void
replace_candidates (GPtrArray **candidates, GPtrArray *others)
{
  g_ptr_array_unref (*candidates);
  *candidates = others;
}

/* Every tag has a size, which many models' own names lack: "command-r:35b-08-2024". */
static TpsModel *
find_without_size (GPtrArray *models, const char *tag)
{
  const char *colon = strchr (tag, ':');
  char *unit = NULL;
  double parameters = colon != NULL ? 1e9 * g_ascii_strtod (colon + 1, &unit) : 0;
  g_autoptr (GPtrArray) candidates = NULL;
  g_autofree char *rest = NULL;
  g_auto (Query) query = { 0 };
  gboolean are_same;

  if (unit == NULL || !(parameters > 0) || g_ascii_tolower (*unit) != 'b')
    return NULL;
  rest = g_strdup_printf ("%.*s %s", (int) (colon - tag), tag, unit + 1);
  candidates = find_by_stages (models, rest, &query, &are_same);
  return are_same
                 && fabs (tps_model_get_spec (candidates->pdata[0])->parameters / parameters - 1)
                        < SIZE_TOLERANCE
             ? candidates->pdata[0]
             : NULL;
}

/* A tag means what Ollama's library says, whichever model its words would find. */
static void
consult_tags (TpsCatalog *catalog, const char *tag, GPtrArray **candidates, gboolean *are_same)
{
  g_autoptr (GPtrArray) tagged = tps_find_tagged_models (catalog, tag);

  if (tagged->len == 0)
    return;
  g_ptr_array_sort_values (tagged, (GCompareFunc) tps_model_compare_by_appeal);
  if (*are_same)
    {
      g_autoptr (GPtrArray) both = g_ptr_array_copy (tagged, NULL, NULL);

      g_ptr_array_add (both, (*candidates)->pdata[0]);
      if (strchr (tag, ':') == NULL || are_alike (both))
        return;
    }
  *are_same = tagged->len == 1 || are_alike (tagged);
  replace_candidates (candidates, g_steal_pointer (&tagged));
}

TpsModel *
tps_match_model (TpsCatalog *catalog, const char *name, GPtrArray **suggestions, GError **error)
{
  TpsStatedFormat ignored;

  return tps_match_model_and_format (catalog, name, &ignored, suggestions, error);
}

TpsModel *
tps_match_model_and_format (TpsCatalog *catalog, const char *typed_name, TpsStatedFormat *format,
                            GPtrArray **suggestions, GError **error)
{
  g_autofree char *name = g_strstrip (
      g_utf8_make_valid (typed_name, (gssize) strnlen (typed_name, TPS_MATCH_MAX_NAME_BYTES)));
  g_autofree char *shown = tps_text_excerpt (name);
  TpsModel *exact = tps_catalog_find_model (catalog, name);
  g_autoptr (GPtrArray) models = exact == NULL ? tps_catalog_dup_models (catalog) : NULL;
  g_autoptr (GPtrArray) candidates = NULL;
  g_auto (Query) query = { 0 };
  g_auto (TpsModelName) parts = { 0 };
  gboolean are_same;

  *format = (TpsStatedFormat){ 0 };
  if (exact == NULL)
    exact = find_exact_name (models, name);
  if (exact != NULL)
    return exact;
  candidates = find_by_stages (models, name, &query, &are_same);
  parts = tps_model_name_parse (name);
  /* One of the user's files has its format in its name, and is what it is. */
  if (are_same && tps_model_get_origin (candidates->pdata[0]) == TPS_ORIGIN_USER
      && (parts.format.bits > 0 || strchr (name, ':') != NULL))
    return candidates->pdata[0];
  if (!are_same && !g_str_equal (parts.model, name))
    {
      g_autoptr (GPtrArray) by_parts = find_by_stages (models, parts.model, &query, &are_same);

      if (by_parts->len > 0)
        replace_candidates (&candidates, g_steal_pointer (&by_parts));
    }
  if (candidates->len == 0 || strchr (name, ':') != NULL)
    consult_tags (catalog, parts.model, &candidates, &are_same);

  exact = are_same               ? candidates->pdata[0]
          : candidates->len == 0 ? find_without_size (models, parts.model)
                                 : NULL;
  if (exact != NULL)
    {
      *format = parts.format;
      return exact;
    }
  if (candidates->len > 0)
    _tps_match_fail (TPS_ERROR_AMBIGUOUS_NAME,
                     g_strdup_printf (_ ("“%s” could be any of these models:"), shown),
                     g_steal_pointer (&candidates), describe, suggestions, error);
  else
    _tps_match_fail (
        TPS_ERROR_UNKNOWN_NAME,
        g_strdup_printf (_ ("The model “%s” is unknown. The nearest names are:"), shown),
        find_nearest (models, &query), describe, suggestions, error);
  return NULL;
}
