/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A measurement as questions for the estimator. */

#include "tps-error.h"
#include "tps-measurement.h"
#include "tps-scenario-text.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define LEAST_CONTEXT_TOKENS 256
#define AMPLE_RAM_GIB 4096 /* few reports say, and none ran out of it */
#define DRAFT_PREFIX "draft:"

static gboolean
fail_unknown (GError **error, const char *id)
{
  return tps_fail (error, TPS_ERROR_UNKNOWN_NAME, _ ("“%s” is not in the catalogue"), id);
}

/* The very format if the estimator has it; else the nearest. NULL leaves it to the file's size. */
static const char *
quant_of (const TpsMeasurement *measurement, const TpsRuntime *runtime)
{
  const TpsQuant *own = measurement->quant != NULL ? tps_quant_find (measurement->quant) : NULL;

  return own != NULL && tps_runtime_reads (runtime, own) ? own->name : measurement->nearest_quant;
}

static gboolean
pose_settings (const TpsMeasurement *measurement, TpsScenario *scenario, GError **error)
{
  const TpsRuntime *runtime = tps_measurement_get_runtime (measurement);
  gboolean one_backend = measurement->gpu_id != NULL && measurement->backend != NULL
                         && strchr (measurement->backend, '+') == NULL;
  const char *const settings[][2] = {
    { "quant", quant_of (measurement, runtime) },
    { "backend", one_backend ? measurement->backend : NULL },
    { "split", measurement->split },
    { "kv-type", g_strcmp0 (measurement->kv_type, "bf16") == 0 ? "f16" : measurement->kv_type },
    { "offload", measurement->offload },
  };

  *scenario = tps_scenario_default ();
  scenario->reserve_gib = 0;
  scenario->runtime = runtime;
  scenario->users = (int) MAX (1, measurement->concurrency);
  scenario->flash_attention = measurement->flash_attention != 0;
  scenario->host.ram_gib = AMPLE_RAM_GIB;
  if (measurement->host_ram_gbs > 0)
    scenario->host.ram_gbs = measurement->host_ram_gbs;
  if (measurement->prompt_tokens >= 1)
    scenario->prompt_tokens = (int) measurement->prompt_tokens;
  if (measurement->gen_tokens >= 1)
    scenario->reply_tokens = (int) measurement->gen_tokens;
  for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
    if (settings[i][1] != NULL
        && !tps_scenario_set (scenario, settings[i][0], settings[i][1], error))
      return FALSE;
  return TRUE;
}

static gboolean
pose_speculation (const TpsMeasurement *measurement, TpsCatalog *catalog, TpsScenario *scenario,
                  GError **error)
{
  TpsSpeculation *speculation = &scenario->speculation;
  TpsModel *draft;

  if (measurement->speculation == NULL)
    return TRUE;
  speculation->draft_tokens = (int) measurement->draft_tokens;
  if (measurement->acceptance > 0)
    speculation->acceptance = measurement->acceptance;
  if (!g_str_has_prefix (measurement->speculation, DRAFT_PREFIX))
    return tps_scenario_set (scenario, "speculation", measurement->speculation, error);
  speculation->kind = TPS_SPECULATION_DRAFT;
  speculation->draft_id = g_intern_string (measurement->speculation + strlen (DRAFT_PREFIX));
  draft = tps_catalog_find_model (catalog, speculation->draft_id);
  if (draft == NULL)
    return fail_unknown (error, speculation->draft_id);
  speculation->draft = tps_model_get_spec (draft);
  return TRUE;
}

gboolean
tps_measurement_get_build (const TpsMeasurement *measurement, TpsCatalog *catalog, TpsBuild *build,
                           GError **error)
{
  g_auto (GStrv) others =
      g_strsplit (measurement->other_gpu_ids != NULL ? measurement->other_gpu_ids : "", ";", -1);
  TpsCard *card;

  *build = (TpsBuild){ .cpu_only = TRUE };
  if (measurement->gpu_id == NULL)
    return TRUE;
  card = tps_catalog_find_card (catalog, measurement->gpu_id);
  if (card == NULL)
    return fail_unknown (error, measurement->gpu_id);
  *build =
      tps_build_of_card (card, (guint) MAX (1, measurement->gpu_count - g_strv_length (others)));
  for (char **id = others; *id != NULL; id++)
    {
      card = tps_catalog_find_card (catalog, g_strstrip (*id));
      if (card == NULL)
        return fail_unknown (error, *id);
      if (!tps_build_add (build, tps_card_get_spec (card), 1))
        return tps_fail (error, TPS_ERROR_BAD_DATA, _ ("other_gpu_ids names too many cards"));
    }
  return TRUE;
}

gboolean
tps_measurement_pose (const TpsMeasurement *measurement, TpsCatalog *catalog, TpsTrial *trial,
                      GError **error)
{
  TpsModel *model = tps_catalog_find_model (catalog, measurement->model_id);
  /* llama-bench times prompt and generation apart, both from the depth. Other tools read the
   * prompt into an empty context and go on from there. */
  gboolean apart = g_strcmp0 (measurement->method, "llama-bench") == 0;
  double context =
      apart ? measurement->depth + MAX (measurement->prompt_tokens, measurement->gen_tokens)
            : MAX (measurement->depth, measurement->prompt_tokens) + measurement->gen_tokens;

  if (!tps_measurement_get_build (measurement, catalog, &trial->build, error))
    return FALSE;
  if (model == NULL)
    return fail_unknown (error, measurement->model_id);
  if (!pose_settings (measurement, &trial->decode, error)
      || !pose_speculation (measurement, catalog, &trial->decode, error))
    return FALSE;
  if (trial->decode.quant == NULL && isnan (measurement->file_gib))
    return tps_fail (error, TPS_ERROR_BAD_DATA, _ ("Neither nearest_quant nor file_gib is given"));

  trial->model = *tps_model_get_spec (model);
  if (trial->decode.quant == NULL)
    trial->model.file = (TpsWeightFile){ .tensor_bytes = measurement->file_gib * TPS_GIB };
  trial->decode.context_tokens = (int) MAX (context, LEAST_CONTEXT_TOKENS);
  trial->decode.depth_tokens = tps_measurement_get_depth (measurement);
  trial->prefill = trial->decode;
  trial->prefill.depth_tokens = apart ? (int) measurement->depth : 0;
  return TRUE;
}

double
tps_trial_rule_tps (const TpsTrial *trial)
{
  return trial->decode.quant != NULL && trial->build.n_parts > 0
             ? tps_bandwidth_rule_tps (&trial->model, &trial->build, trial->decode.quant)
             : NAN;
}
