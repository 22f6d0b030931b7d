/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-call.h"
#include "tps-explanation.h"
#include "tps-launch.h"
#include "tps-units.h"

#define NEAREST_MEASUREMENTS 3

static const TpsOption options[] = { TPS_MODEL_OPTION, TPS_CARD_OPTION, { NULL } };

/* clang-format off */
static const char *const running_keys[] = {
  "model", "card", "card_marks", "context", "quant", "runtime", "backend", "fit", "decode_tps",
  "decode_range", "confidence", "total_tps", "prefill_tps", "first_token_s", "fill_s", "max_context", NULL,
};
/* clang-format on */

static const char *const missing_keys[] = { "model", "card", "card_marks", "context",
                                            "quant", "fit",  NULL };

static void
add_heading (GString *text, const char *heading)
{
  g_string_append_printf (text, "\n%s\n", heading);
}

/* Frees the line, which may be NULL. */
static void
take_line (GString *text, char *line)
{
  if (line != NULL)
    g_string_append_printf (text, "  %s\n", line);
  g_free (line);
}

static void
explain_memory (GString *text, const TpsResult *result, const TpsScenario *scenario)
{
  TpsMemoryPart parts[TPS_N_MEMORY_PARTS];
  guint n_parts = tps_explain_memory (&result->estimate, parts);
  gboolean unsupported = result->estimate.fit == TPS_FIT_UNSUPPORTED;
  g_autoptr (GString) line = g_string_new (NULL);

  add_heading (text, unsupported ? _ ("Why it does not run") : _ ("Memory"));
  take_line (text, tps_explain_fit (result, scenario));
  for (guint i = 0; i < n_parts; i++)
    {
      g_autofree char *size = tps_format_gib (parts[i].gib);

      g_string_append_printf (line, "%s%s %s", i > 0 ? " · " : "", parts[i].label, size);
    }
  if (!unsupported)
    take_line (text, g_strdup (line->str));
}

static void
explain_notes (GString *text, const TpsResult *result)
{
  g_auto (GStrv) caveats = tps_explain_caveats (&result->estimate);

  if (caveats[0] != NULL)
    add_heading (text, _ ("Notes"));
  for (guint i = 0; caveats[i] != NULL; i++)
    take_line (text, g_strdup (caveats[i]));
}

static void
explain_remedies (GString *text, const TpsResult *result, const TpsScenario *scenario)
{
  g_autoptr (GArray) remedies =
      tps_find_remedies (tps_model_get_spec (result->model), &result->build, scenario);

  add_heading (text, _ ("What would make it run"));
  if (remedies->len == 0)
    take_line (text, g_strdup (_ ("No single change is enough.")));
  for (guint i = 0; i < remedies->len; i++)
    {
      g_autofree char *title = tps_remedy_dup_title (&g_array_index (remedies, TpsRemedy, i));
      g_autofree char *outcome = tps_remedy_dup_outcome (&g_array_index (remedies, TpsRemedy, i));

      take_line (text, g_strdup_printf ("%s: %s", title, outcome));
    }
}

static void
explain_measurements (GString *text, const TpsResult *result, TpsCall *call)
{
  TpsCatalog *catalog = tps_call_get_catalog (call);
  g_autoptr (GPtrArray) nearest =
      tps_measurements_nearest (catalog, result->model, &result->build, &call->scenario,
                                &result->estimate, NEAREST_MEASUREMENTS);

  add_heading (text, _ ("Nearest measurements"));
  for (guint i = 0; i < nearest->len; i++)
    {
      const TpsMeasurement *measurement = nearest->pdata[i];
      g_autofree char *title = tps_measurement_dup_title (measurement, catalog);
      g_autofree char *settings = tps_measurement_dup_settings (measurement);
      g_autofree char *speed = tps_format_speed_with_unit (measurement->decode_tps);

      take_line (text, g_strdup_printf ("%s: %s (%s)", title, speed, settings));
      if (measurement->url != NULL)
        take_line (text, g_strconcat ("  ", measurement->url, NULL));
    }
}

static void
explain (GString *text, const TpsResult *result, TpsCall *call)
{
  const TpsScenario *scenario = &call->scenario;

  explain_memory (text, result, scenario);
  explain_notes (text, result);
  if (!tps_estimate_runs (&result->estimate))
    {
      explain_remedies (text, result, scenario);
      return;
    }
  if (result->estimate.decode_tps > 0)
    {
      add_heading (text, _ ("Speed"));
      take_line (text, tps_explain_limit (&result->estimate));
      take_line (text, tps_explain_confidence (result, scenario));
      explain_measurements (text, result, call);
    }
  add_heading (text, _ ("Command"));
  take_line (text, tps_launch_command (result));
  take_line (text, tps_launch_note (result));
}

static gboolean
run (TpsCall *call, GError **error)
{
  const char *const *keys = tps_estimate_keys;
  g_autoptr (TpsSheet) sheet = tps_sheet_new_record ();
  g_autoptr (GString) text = NULL;
  TpsModel *model = tps_call_get_model (call, error);
  TpsResult result;
  TpsBuild build;

  if (model == NULL || !tps_call_get_build (call, &build, error))
    return FALSE;
  result = tps_result_of (model, &build, &call->scenario, tps_call_get_prices (call));
  if (call->format == TPS_SHEET_TABLE)
    keys = tps_estimate_runs (&result.estimate) ? running_keys : missing_keys;
  tps_columns_add (sheet, keys);
  tps_columns_put (sheet, keys, &result, call->format);
  text = tps_sheet_write (sheet, call->format);
  if (call->format == TPS_SHEET_TABLE)
    explain (text, &result, call);
  return tps_call_print (call, text, error);
}

const TpsCommand tps_command_estimate = {
  .name = "estimate",
  .summary = N_ ("One model on one card or build, whether or not it fits"),
  .examples = "estimate --model \"llama 3.1 8b\" --card rtx4090\n"
              "estimate --model llama-3.3-70b --card \"2x RTX 3090\" --context 16k --format json",
  .options = options,
  .takes_scenario = TRUE,
  .run = run,
};
