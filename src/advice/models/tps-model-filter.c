/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-model-filter.h"

#include "tps-search.h"

#include <glib/gi18n.h>
#include <string.h>

static gboolean
mentions (const char *text, const char *part)
{
  return text != NULL && strcasestr (text, part) != NULL;
}

static gboolean
has_task (TpsModel *model, const char *part)
{
  return mentions (tps_model_get_record (model)->task, part);
}

static gboolean
has_domain (TpsModel *model, const char *part)
{
  return mentions (tps_model_get_record (model)->domain, part);
}

static gboolean
is_for_text (TpsModel *model)
{
  return tps_model_get_kind (model) == TPS_MODEL_KIND_CHAT;
}

static gboolean
is_for_code (TpsModel *model)
{
  return has_task (model, "code ") || has_task (model, "coding")
         || strstr (tps_model_get_search_words (model), " code") != NULL;
}

static gboolean
is_for_reasoning (TpsModel *model)
{
  return has_task (model, "reasoning") || has_domain (model, "mathematics");
}

static gboolean
is_for_vision (TpsModel *model)
{
  return has_domain (model, "vision") || has_task (model, "visual");
}

static gboolean
is_for_speech (TpsModel *model)
{
  return has_domain (model, "speech") || has_domain (model, "audio") || has_task (model, "speech");
}

static gboolean
is_for_translation (TpsModel *model)
{
  return has_task (model, "translation");
}

static gboolean
is_for_embedding (TpsModel *model)
{
  return tps_model_get_kind (model) == TPS_MODEL_KIND_ENCODER;
}

const TpsTask tps_tasks[] = {
  { "text", N_ ("Chat and writing"), is_for_text },
  { "code", N_ ("Code"), is_for_code },
  { "reasoning", N_ ("Reasoning and maths"), is_for_reasoning },
  { "vision", N_ ("Reading images"), is_for_vision },
  { "speech", N_ ("Speech and audio"), is_for_speech },
  { "translation", N_ ("Translation"), is_for_translation },
  { "embedding", N_ ("Embedding and classifying"), is_for_embedding },
  { NULL },
};

static gboolean
passes (gconstpointer data, const TpsSearch *search, const TpsResult *result)
{
  const TpsModelFilter *filter = data;
  TpsModel *model = result->model;
  const TpsModelRecord *record = tps_model_get_record (model);

  return (!filter->only_running || result->build.n_parts == 0
          || tps_estimate_runs (&result->estimate) || result->before.runs)
         && record->spec.parameters >= filter->min_parameters
         && (filter->max_parameters == 0 || record->spec.parameters <= filter->max_parameters)
         && (filter->since_year == 0 || tps_model_get_year (model) >= filter->since_year)
         && (filter->organisation == NULL || mentions (record->organisation, filter->organisation))
         && (filter->task == NULL || filter->task->is_for (model))
         && (tps_search_is_empty (search)
             || tps_search_matches (search, tps_model_get_search_words (model)));
}

GPtrArray *
tps_model_filter_apply (const TpsModelFilter *filter, GArray *results)
{
  g_autoptr (TpsSearch) search = tps_search_new (filter->search);

  return tps_results_select (results, passes, filter, search);
}

static int
compare_organisations (gconstpointer a, gconstpointer b, gpointer counts)
{
  int lead = GPOINTER_TO_INT (g_hash_table_lookup (counts, b))
             - GPOINTER_TO_INT (g_hash_table_lookup (counts, a));

  return lead != 0 ? lead : g_ascii_strcasecmp (a, b);
}

char **
tps_list_organisations (GPtrArray *models)
{
  g_autoptr (GHashTable) counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) names = NULL;

  for (guint i = 0; i < models->len; i++)
    {
      const char *list = tps_model_get_record (models->pdata[i])->organisation;
      g_auto (GStrv) parts = g_strsplit (list != NULL ? list : "", ";", -1);

      for (char **name = parts; *name != NULL; name++)
        {
          int count = GPOINTER_TO_INT (g_hash_table_lookup (counts, g_strstrip (*name)));

          count += tps_model_has_open_weights (models->pdata[i]);
          if (**name != '\0')
            g_hash_table_insert (counts, g_strdup (*name), GINT_TO_POINTER (count));
        }
    }
  names = g_hash_table_get_keys_as_ptr_array (counts);
  g_ptr_array_sort_values_with_data (names, compare_organisations, counts);
  g_ptr_array_add (names, NULL);
  return g_strdupv ((char **) names->pdata);
}
