/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-call.h"
#include "tps-error.h"
#include "tps-machine.h"
#include "tps-model-columns.h"
#include "tps-model-filter.h"
#include "tps-model-sweep.h"
#include "tps-text.h"

#include <math.h>

#define MAX_BILLIONS 100000
#define MAX_LIMIT 100000

static const TpsOption options[] = {
  TPS_CARD_OPTION,
  { "upgrade", "CARD", N_ ("Show what this card or build would add") },
  { "search", "TEXT", N_ ("Only models with these words in their name") },
  { "task", "TASK",
    N_ ("The best for text, code, agents, reasoning, vision, speech, translation or embedding") },
  { "organisation", "NAME", N_ ("Only this organisation’s models") },
  { "min-size", "BILLIONS", N_ ("Only models with at least this many billion parameters") },
  { "max-size", "BILLIONS", N_ ("Only models with at most this many billion parameters") },
  { "since", "DATE", N_ ("Only models published in or after this year, month or day") },
  { "show-unfit", NULL, N_ ("Also show models that do not run") },
  { "sort", "KEY[:asc|:desc]", N_ ("Sort by a key of the CSV output") },
  { "limit", "N", N_ ("Show at most this many rows") },
  { NULL },
};

static gboolean
read_task (TpsCall *call, TpsModelFilter *filter, GError **error)
{
  const char *id = tps_call_get (call, "task");
  g_autoptr (GString) ids = g_string_new (NULL);

  if (id == NULL)
    return TRUE;
  filter->task = tps_model_task_find (id);
  if (filter->task != NULL)
    return TRUE;
  for (const TpsTask *task = tps_tasks; task->id != NULL; task++)
    g_string_append_printf (ids, ids->len > 0 ? ", %s" : "%s", task->id);
  return tps_fail_choice (error, TPS_ERROR_USAGE, "task", ids->str, id);
}

static gboolean
read_since (TpsCall *call, TpsModelFilter *filter, GError **error)
{
  const char *date = tps_call_get (call, "since");
  g_autofree char *first_day = NULL;
  g_autofree char *shown = NULL;

  if (date == NULL)
    return TRUE;
  if (isnan (tps_text_to_year (date)))
    {
      shown = tps_text_excerpt (date);
      return tps_fail (error, TPS_ERROR_USAGE,
                       _ ("%s must be a date such as 2025, 2025-06 or 2025-06-30, not “%s”"),
                       "since", shown);
    }
  first_day = g_strconcat (date, "-01-01", NULL);
  first_day[strlen ("YYYY-MM-DD")] = '\0';
  filter->since_year = tps_text_to_year (first_day);
  return TRUE;
}

static gboolean
read_filter (TpsCall *call, TpsModelFilter *filter, GError **error)
{
  double min_billions = 0, max_billions = 0;

  if (!tps_call_get_number (call, "min-size", 0, MAX_BILLIONS, &min_billions, error)
      || !tps_call_get_number (call, "max-size", MAX (min_billions, 0.001), MAX_BILLIONS,
                               &max_billions, error))
    return FALSE;
  *filter = (TpsModelFilter){
    .search = tps_call_get (call, "search"),
    .organisation = tps_call_get (call, "organisation"),
    .min_parameters = round (min_billions * 1e9),
    .max_parameters = round (max_billions * 1e9),
    .only_running = !tps_call_has (call, "show-unfit"),
  };
  return read_task (call, filter, error) && read_since (call, filter, error);
}

static void
note_upgrade (GPtrArray *results, const TpsBuild *build)
{
  TpsUpgrade upgrade = tps_upgrade_summarise (results);
  g_autofree char *text = tps_upgrade_describe (&upgrade, build);

  tps_note ("%s\n", text);
}

static gboolean
run (TpsCall *call, GError **error)
{
  TpsCatalog *catalog = tps_call_get_catalog (call);
  const char *upgrade_name = tps_call_get (call, "upgrade");
  g_autoptr (GPtrArray) models = tps_catalog_dup_models (catalog);
  g_autofree const char **keys = tps_model_list_keys (TRUE, upgrade_name != NULL);
  TpsOrder order = { tps_column_find ("rank"), TRUE };
  g_autoptr (TpsModelSweep) sweep = NULL;
  g_autoptr (GArray) results = NULL;
  g_autoptr (GPtrArray) shown = NULL;
  g_autoptr (TpsSheet) sheet = NULL;
  guint limit = G_MAXUINT;
  TpsBuild build, upgrade;
  TpsModelFilter filter;

  if (!tps_call_get_build (call, &build, error)
      || (upgrade_name != NULL && !tps_machine_parse_build (catalog, upgrade_name, &upgrade, error))
      || !read_filter (call, &filter, error) || !tps_call_get_order (call, &order, error)
      || !tps_call_get_count (call, "limit", 1, MAX_LIMIT, &limit, error))
    return FALSE;

  sweep = tps_model_sweep_new (models, &call->scenario, tps_call_get_prices (call));
  results = upgrade_name != NULL ? tps_model_sweep_upgrade (sweep, &build, &upgrade, NULL)
                                 : tps_model_sweep_run (sweep, &build, NULL);
  shown = tps_model_filter_apply (&filter, results);
  if (shown->len == 0)
    tps_note ("%s", filter.only_running
                        ? _ ("No model that runs there passes these filters. Try --show-unfit.")
                        : _ ("No model passes these filters."));
  else if (upgrade_name != NULL && call->format == TPS_SHEET_TABLE)
    note_upgrade (shown, &upgrade);
  tps_results_sort (shown, &order);
  g_ptr_array_set_size (shown, (int) MIN (shown->len, limit));
  sheet = tps_results_to_sheet (shown,
                                call->format != TPS_SHEET_TABLE ? keys
                                : upgrade_name != NULL          ? tps_upgrade_table_keys
                                                                : tps_model_table_keys,
                                call->format);
  return tps_call_print_sheet (call, sheet, error);
}

const TpsCommand tps_command_models = {
  .name = "models",
  .summary = N_ ("Every open-weights model that a card runs, best choices first"),
  .examples = "models --card \"RTX 3060 12GB\" --limit 20\n"
              "models --card rtx4090 --task code --context 32k\n"
              "models --card \"RTX 3060 12GB\" --upgrade \"RTX 3090\"",
  .options = options,
  .takes_scenario = TRUE,
  .run = run,
};
