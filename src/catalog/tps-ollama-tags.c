/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-ollama-tags.h"

#include "tps-downloads.h"
#include "tps-model-name.h"

#include <string.h>

#define NO_MATCH G_MAXUINT

/* The parts after the colon; none for "latest". */
static GStrv
split_variant (const char *tag)
{
  const char *colon = strchr (tag, ':');
  g_autofree char *variant = g_ascii_strdown (colon != NULL ? colon + 1 : "", -1);

  return g_strsplit (g_str_equal (variant, "latest") ? "" : variant, "-", -1);
}

static guint
count_missing (GStrv parts, GStrv from, gboolean *one_has_digits)
{
  guint n_missing = 0;

  for (char **part = parts; *part != NULL; part++)
    if (!g_strv_contains ((const char *const *) from, *part))
      {
        n_missing++;
        *one_has_digits |= strpbrk (*part, "0123456789") != NULL;
      }
  return n_missing;
}

/* A library has many spellings of one tag, of which one is on record. They share its size, which
 * comes first, and name no other version. */
static guint
measure_difference (GStrv typed, GStrv recorded)
{
  gboolean typed_version = FALSE, recorded_version = FALSE;
  guint n_unexplained = count_missing (typed, recorded, &typed_version);
  guint n_untyped = count_missing (recorded, typed, &recorded_version);

  if (typed[0] == NULL)
    return recorded[0] != NULL;
  if (g_strcmp0 (typed[0], recorded[0]) != 0 || (typed_version && recorded_version))
    return NO_MATCH;
  return 3 * n_unexplained + n_untyped;
}

GPtrArray *
tps_find_tagged_models (TpsCatalog *catalog, const char *tag)
{
  const GArray *all = tps_list_downloads ();
  gsize family_length = strcspn (tag, ":");
  g_auto (GStrv) typed = split_variant (tag);
  GPtrArray *models = g_ptr_array_new ();
  guint least = NO_MATCH;

  for (guint i = 0; i < all->len; i++)
    {
      const TpsDownloads *downloads = &g_array_index (all, TpsDownloads, i);
      g_auto (TpsModelName) name = { 0 };
      g_auto (GStrv) recorded = NULL;
      TpsModel *model;
      guint difference;

      if (downloads->ollama_tag == NULL || strcspn (downloads->ollama_tag, ":") != family_length
          || g_ascii_strncasecmp (downloads->ollama_tag, tag, family_length) != 0)
        continue;
      name = tps_model_name_parse (downloads->ollama_tag);
      recorded = split_variant (name.model);
      difference = measure_difference (typed, recorded);
      model = tps_catalog_find_model (catalog, downloads->model_id);
      if (model == NULL || difference == NO_MATCH || difference > least)
        continue;
      if (difference < least)
        g_ptr_array_set_size (models, 0);
      least = difference;
      g_ptr_array_add (models, model);
    }
  return models;
}
