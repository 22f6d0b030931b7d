/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-wish.h"

#include "tps-error.h"
#include "tps-keyed-table.h"
#include "tps-quality.h"

const GArray *
tps_list_tasks (void)
{
  static TpsKeyedTable table = { &tps_task_schema };

  return tps_keyed_table_get_records (&table);
}

const TpsTask *
tps_task_find (const char *id, GError **error)
{
  const GArray *tasks = tps_list_tasks ();
  g_autoptr (GString) ids = g_string_new (NULL);

  for (guint i = 0; i < tasks->len; i++)
    {
      const TpsTask *task = &g_array_index (tasks, TpsTask, i);

      if (g_ascii_strcasecmp (task->id, id) == 0)
        return task;
      g_string_append_printf (ids, "%s%s", i > 0 ? ", " : "", task->id);
    }
  tps_fail_choice (error, TPS_ERROR_USAGE, "task", ids->str, id);
  return NULL;
}

TpsWish
tps_wish_for_task (const TpsTask *task)
{
  TpsWish wish = {
    .scenario = tps_scenario_default (),
    .least_quality = task->least_quality,
    .open = TPS_OPEN_ALL,
    .limits = { task->min_speed_tps, task->max_wait_s, .at_low_end = TRUE },
    .max_cards = TPS_MACHINE_MAX_CARDS,
  };

  for (TpsArea area = 0; area < TPS_N_AREAS; area++)
    if (g_str_equal (tps_area_get_id (area), task->area))
      wish.area = area;
  wish.scenario.context_tokens = (int) task->context_tokens;
  wish.scenario.prompt_tokens = (int) task->request_tokens;
  wish.scenario.images = task->images;
  return wish;
}
