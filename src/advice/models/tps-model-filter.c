/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-model-filter.h"

#include "tps-search.h"

#include <glib/gi18n.h>
#include <string.h>

/* A tested model below this quality is of no use for an area, whatever its makers hoped. */
#define LEAST_USEFUL_POINTS 25
/* No model before these years wrote programs, or used tools. */
#define FIRST_CODING_YEAR 2021
#define FIRST_AGENTS_YEAR 2024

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

/* Scores decide where there are any; for the rest, what the record says that it is for. */
static gboolean
is_good_at (TpsModel *model, TpsArea area, gboolean is_meant_for_it)
{
  double points = tps_model_get_quality (model, area).mean;

  return isnan (points) ? is_meant_for_it && is_for_text (model) : points >= LEAST_USEFUL_POINTS;
}

static gboolean
is_for_code (TpsModel *model)
{
  return is_good_at (model, TPS_AREA_CODING,
                     tps_model_get_year (model) >= FIRST_CODING_YEAR
                         && (has_task (model, "code ") || has_task (model, "coding")
                             || strstr (tps_model_get_search_words (model), " code") != NULL));
}

static gboolean
is_for_agents (TpsModel *model)
{
  return tps_model_get_year (model) >= FIRST_AGENTS_YEAR
         && is_good_at (model, TPS_AREA_AGENTS,
                        has_task (model, "agent") || has_task (model, "tool"));
}

static gboolean
is_for_reasoning (TpsModel *model)
{
  return is_good_at (model, TPS_AREA_MATHS,
                     has_task (model, "reasoning") || has_domain (model, "mathematics"));
}

static gboolean
is_for_vision (TpsModel *model)
{
  return tps_model_sees_images (model) || has_domain (model, "vision");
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
  { "text", "chat", N_ ("Chat and writing"), TPS_AREA_GENERAL, is_for_text },
  { "code", "coding", N_ ("Coding"), TPS_AREA_CODING, is_for_code },
  { "agents", NULL, N_ ("Agents"), TPS_AREA_AGENTS, is_for_agents },
  { "reasoning", "maths", N_ ("Maths and reasoning"), TPS_AREA_MATHS, is_for_reasoning },
  { "vision", NULL, N_ ("Reading images"), TPS_AREA_VISION, is_for_vision },
  { "speech", NULL, N_ ("Speech and audio"), TPS_AREA_GENERAL, is_for_speech },
  { "translation", NULL, N_ ("Translation"), TPS_AREA_GENERAL, is_for_translation },
  { "embedding", NULL, N_ ("Embedding and classifying"), TPS_AREA_GENERAL, is_for_embedding },
  { NULL },
};

const TpsTask *
tps_model_task_find (const char *name)
{
  for (const TpsTask *task = tps_tasks; task->id != NULL; task++)
    if (g_ascii_strcasecmp (task->id, name) == 0
        || (task->alias != NULL && g_ascii_strcasecmp (task->alias, name) == 0))
      return task;
  return NULL;
}

const TpsTask *
tps_model_task_take_word (char *typed)
{
  static const char *const words[] = { "coding", "agents", "maths" };

  for (guint i = 0; typed != NULL && i < G_N_ELEMENTS (words); i++)
    {
      char *word = strcasestr (typed, words[i]);

      if (word != NULL && (word == typed || word[-1] == ' ')
          && !g_ascii_isalnum (word[strlen (words[i])]))
        {
          memset (word, ' ', strlen (words[i]));
          return tps_model_task_find (words[i]);
        }
    }
  return NULL;
}

static gboolean
passes (gconstpointer data, const TpsSearch *search, const TpsResult *result)
{
  const TpsModelFilter *filter = data;
  TpsModel *model = result->model;
  const TpsModelRecord *record = tps_model_get_record (model);

  return (!filter->only_running || !tps_build_is_set (&result->build)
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
  g_autofree char *typed = g_strdup (filter->search);
  const TpsTask *typed_task = tps_model_task_take_word (typed);
  g_autoptr (TpsSearch) search = tps_search_new (typed);
  TpsModelFilter whole = *filter;

  if (whole.task == NULL)
    whole.task = typed_task;
  for (guint i = 0; i < results->len; i++)
    g_array_index (results, TpsResult, i).area =
        whole.task != NULL ? whole.task->area : TPS_AREA_GENERAL;
  return tps_results_select (results, passes, &whole, search);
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
