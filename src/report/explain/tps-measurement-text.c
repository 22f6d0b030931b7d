/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-explanation.h"
#include "tps-units.h"

#include <glib/gi18n.h>

char *
tps_measurement_dup_title (const TpsMeasurement *measurement, TpsCatalog *catalog)
{
  TpsModel *model = tps_catalog_find_model (catalog, measurement->model_id);
  const char *hardware = measurement->gpu_id;
  TpsBuild build;

  if (measurement->gpu_id == NULL && measurement->host_cpu != NULL)
    hardware = measurement->host_cpu;
  else if (tps_measurement_get_build (measurement, catalog, &build, NULL))
    hardware = tps_build_get_name (&build);
  /* Translators: a model, then a card */
  return g_strdup_printf (C_ ("measurement", "%s on %s"),
                          model != NULL ? tps_model_get_name (model) : measurement->model_id,
                          hardware);
}

char *
tps_measurement_dup_settings (const TpsMeasurement *measurement)
{
  const char *const names[] = { measurement->quant, measurement->engine, measurement->backend,
                                measurement->offload };
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autofree char *depth = tps_format_tokens (measurement->depth);
  g_auto (GStrv) parts = NULL;
  int users = (int) measurement->concurrency;

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (names[i] != NULL)
      g_strv_builder_add (builder, names[i]);
  if (measurement->depth > 0)
    /* Translators: a number of tokens, such as 8k */
    g_strv_builder_take (builder, g_strdup_printf (_ ("%s in context"), depth));
  if (users > 1)
    g_strv_builder_take (builder, g_strdup_printf (ngettext ("%d user", "%d users", users), users));
  if (measurement->speculation != NULL)
    g_strv_builder_add (builder, _ ("speculative decoding"));
  if (measurement->flash_attention == 0)
    g_strv_builder_add (builder, _ ("no flash attention"));
  if (tps_measurement_get_kind (measurement) == TPS_MEASUREMENT_OLD)
    g_strv_builder_add (builder, _ ("old build"));
  parts = g_strv_builder_end (builder);
  return g_strjoinv (" · ", parts);
}
