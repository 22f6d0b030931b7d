/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-call.h"
#include "tps-units.h"

static void
put_host_for_people (TpsSheet *sheet, const TpsHostSpec *host)
{
  tps_sheet_put_text (sheet, host->name);
  tps_sheet_put_text (sheet, tps_host_get_record (host)->example_cpu);
  tps_sheet_put_text (sheet, host->memory_type);
  tps_put_figure (sheet, TPS_SHEET_TABLE, host->memory_gbs, tps_format_gbs);
  tps_put_figure (sheet, TPS_SHEET_TABLE, host->gpu_slots, tps_format_count);
  tps_sheet_put_text (sheet, host->id);
}

static gboolean
run (TpsCall *call, GError **error)
{
  const char *const titles[] = { _ ("Computer"),  _ ("Processor"), _ ("Memory"),
                                 _ ("Bandwidth"), _ ("Cards"),     _ ("Id") };
  GPtrArray *hosts = tps_catalog_get_hosts (tps_call_get_catalog (call));
  g_autoptr (TpsSheet) sheet = tps_sheet_new ();
  gboolean for_people = call->format == TPS_SHEET_TABLE;

  for (guint i = 0; for_people && i < G_N_ELEMENTS (titles); i++)
    tps_sheet_add_column (sheet, titles[i], titles[i]);
  if (!for_people)
    tps_schema_add_columns (&tps_host_schema, sheet);
  for (guint i = 0; i < hosts->len; i++)
    if (for_people)
      put_host_for_people (sheet, hosts->pdata[i]);
    else
      tps_schema_put_record (&tps_host_schema, tps_host_get_record (hosts->pdata[i]), sheet);
  return tps_call_print_sheet (call, sheet, error);
}

const TpsCommand tps_command_list_hosts = {
  .name = "list hosts",
  .summary = N_ ("The kinds of computer that cards go into"),
  .examples = "list hosts --format json",
  .run = run,
};
