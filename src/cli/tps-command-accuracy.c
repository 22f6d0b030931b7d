/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-accuracy.h"
#include "tps-call.h"
#include "tps-error.h"
#include "tps-scenario-text.h"
#include "tps-scoring.h"
#include "tps-units.h"

#include <math.h>

#define MOST_CAUSES_SHOWN 10

static const TpsOption options[] = {
  { "rows", NULL, N_ ("A row for each measurement, in place of the summary") },
  { NULL },
};

static TpsSheet *
summarise (TpsCall *call, const GArray *checks, gboolean shipped)
{
  const char *const columns[][2] = {
    { "group", _ ("Measurements") },
    { "rows", _ ("Rows") },
    { "median_error", _ ("Median Error") },
    { "p90_error", _ ("90th Percentile") },
    { "range_share", _ ("In Range") },
    { "right_share", _ ("Called Right") },
    { "rule_median_error", _ ("Bandwidth Rule") },
    { "fitted_on_these_rows", NULL },
  };
  const char *const hold_outs[] = { "pairs", "cards", "sources" };
  g_autoptr (GArray) scores = tps_score_checks (checks);
  TpsSheet *sheet = tps_sheet_new ();

  tps_sheet_add_columns (sheet, columns, G_N_ELEMENTS (columns));
  tps_sheet_add_column (sheet, "held_out_pairs_median_error", NULL);
  tps_sheet_add_column (sheet, "held_out_cards_median_error", NULL);
  tps_sheet_add_column (sheet, "held_out_sources_median_error",
                        shipped ? _ ("Sources Held Out") : NULL);
  for (guint i = 0; i < scores->len; i++)
    {
      const TpsGroupScore *score = &g_array_index (scores, TpsGroupScore, i);

      tps_sheet_put_text (sheet, call->format == TPS_SHEET_TABLE ? score->title : score->group);
      tps_put_figure (sheet, call->format, score->rows, tps_format_count);
      tps_put_figure (sheet, call->format, score->median_error, tps_format_percent);
      tps_put_figure (sheet, call->format, score->p90_error, tps_format_percent);
      tps_put_figure (sheet, call->format, score->range_share, tps_format_percent);
      tps_put_figure (sheet, call->format, score->right_share, tps_format_percent);
      tps_put_figure (sheet, call->format, score->rule_median_error, tps_format_percent);
      tps_sheet_put_flag (sheet, shipped);
      for (guint j = 0; j < G_N_ELEMENTS (hold_outs); j++)
        {
          const TpsScore *held_out = shipped ? tps_score_find (score->group, hold_outs[j]) : NULL;

          tps_put_figure (sheet, call->format, held_out != NULL ? held_out->median_error : NAN,
                          tps_format_percent);
        }
    }
  return sheet;
}

static TpsSheet *
list_checks (TpsCall *call, const GArray *checks)
{
  const char *const columns[][2] = {
    { "card_id", _ ("Card") },
    { "card_count", NULL },
    { "model_id", _ ("Model") },
    { "quant", _ ("Quantisation") },
    { "engine", NULL },
    { "backend", _ ("Backend") },
    { "depth", _ ("Depth") },
    { "users", _ ("Users") },
    { "outcome", NULL },
    { "fit", NULL },
    { "measured_decode_tps", _ ("Measured") },
    { "decode_tps", _ ("Estimated") },
    { "decode_low", NULL },
    { "decode_high", NULL },
    { "measured_prefill_tps", NULL },
    { "prefill_tps", NULL },
    { "source", _ ("Source") },
  };
  TpsSheet *sheet = tps_sheet_new ();

  tps_sheet_add_columns (sheet, columns, G_N_ELEMENTS (columns));
  for (guint i = 0; i < checks->len; i++)
    {
      const TpsCheck *check = &g_array_index (checks, TpsCheck, i);
      const TpsMeasurement *measured = check->measurement;
      gboolean runs = check->fit < TPS_FIT_NO;

      tps_sheet_put_text (sheet, measured->gpu_id != NULL ? measured->gpu_id : "none");
      tps_sheet_put_number (sheet, measured->gpu_id != NULL ? MAX (1, measured->gpu_count) : 0);
      tps_sheet_put_text (sheet, measured->model_id);
      tps_sheet_put_text (sheet, measured->quant);
      tps_sheet_put_text (sheet, measured->engine);
      tps_sheet_put_text (sheet, measured->backend);
      tps_put_figure (sheet, call->format, tps_measurement_get_depth (measured), tps_format_count);
      tps_put_figure (sheet, call->format, MAX (1, measured->concurrency), tps_format_count);
      tps_sheet_put_text (sheet, measured->outcome);
      tps_sheet_put_text (sheet, tps_fit_id (check->fit));
      tps_put_figure (sheet, call->format, measured->decode_tps, tps_format_speed);
      tps_put_figure (sheet, call->format, runs ? check->decode_tps : NAN, tps_format_speed);
      tps_sheet_put_number (sheet, runs ? check->decode_low_tps : NAN);
      tps_sheet_put_number (sheet, runs ? check->decode_high_tps : NAN);
      tps_sheet_put_number (sheet, measured->prefill_tps);
      tps_sheet_put_number (sheet, runs ? check->prefill_tps : NAN);
      tps_sheet_put_text (sheet, measured->source);
    }
  return sheet;
}

static void
note_skipped (guint n_skipped, const GPtrArray *causes)
{
  if (n_skipped == 0)
    return;
  tps_note (ngettext ("%u measurement could not be estimated and is left out:",
                      "%u measurements could not be estimated and are left out:", n_skipped),
            n_skipped);
  for (guint i = 0; i < MIN (causes->len, MOST_CAUSES_SHOWN); i++)
    tps_note ("  %s", (const char *) causes->pdata[i]);
}

static gboolean
run (TpsCall *call, GError **error)
{
  const char *path = call->arguments[0];
  const char *warning = _ ("These are the measurements that the method was fitted on, so these "
                           "errors flatter it. The held-out errors are the ones to trust.");
  /* Without the user's own cards and corrections, so that everyone gets the same score. */
  g_autoptr (TpsCatalog) catalog = tps_catalog_new ();
  g_autoptr (GPtrArray) causes = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GArray) own = path != NULL ? tps_measurements_read (path, error) : NULL;
  const GArray *measurements = path != NULL ? own : tps_measurements_get ();
  g_autoptr (GArray) checks = NULL;
  g_autoptr (TpsSheet) sheet = NULL;
  g_autoptr (GString) text = NULL;

  if (measurements == NULL)
    return FALSE;
  checks = tps_check_measurements (measurements, catalog, causes);
  note_skipped (measurements->len - checks->len, causes);
  if (checks->len == 0)
    return tps_fail (error, TPS_ERROR_BAD_DATA, _ ("%s has no measurement that can be scored"),
                     path);

  sheet = tps_call_has (call, "rows") ? list_checks (call, checks)
                                      : summarise (call, checks, path == NULL);
  text = tps_sheet_write (sheet, call->format);
  if (path == NULL && call->format == TPS_SHEET_TABLE)
    g_string_append_printf (text, "\n%s\n", warning);
  else if (path == NULL)
    tps_note ("%s", warning);
  return tps_call_print (call, text, error);
}

const TpsCommand tps_command_accuracy = {
  .name = "accuracy",
  .arguments = "[FILE]",
  .max_arguments = 1,
  .summary = N_ ("The error of the estimates against the shipped measurements, or those in a file"),
  .examples = "accuracy\n"
              "accuracy my-measurements.csv --rows --format csv",
  .options = options,
  .run = run,
};
