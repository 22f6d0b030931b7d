/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-own-run-text.h"

#include "tps-units.h"

#include <glib/gi18n.h>
#include <math.h>

char *
tps_format_difference (double ratio)
{
  double share = round (100 * (ratio - 1)) / 100;
  g_autofree char *percent = tps_format_percent (fabs (share));

  return percent != NULL ? g_strconcat (share > 0   ? "+"
                                        : share < 0 ? "−"
                                                    : "",
                                        percent, NULL)
                         : NULL;
}

const char *
tps_own_run_get_build_name (const TpsOwnRun *run)
{
  return run->build.n_parts > 0 ? tps_build_get_name (&run->build) : run->build_id;
}

const char *
tps_own_run_get_model_name (const TpsOwnRun *run)
{
  return run->model != NULL ? tps_model_get_name (run->model) : run->model_id;
}

char *
tps_correction_describe (const TpsCorrection *correction)
{
  g_autofree char *decode = tps_format_difference (correction->decode.factor);
  g_autofree char *prefill = tps_format_difference (correction->prefill.factor);
  guint n_decode = correction->decode.n_runs, n_prefill = correction->prefill.n_runs;
  GString *text = g_string_new (NULL);

  if (n_decode > 0)
    /* Translators: %s is a difference such as "+12 %". */
    g_string_append_printf (
        text, ngettext ("Generation %s, from %u run", "Generation %s, from %u runs", n_decode),
        decode, n_decode);
  if (n_decode > 0 && n_prefill > 0)
    g_string_append_c (text, '\n');
  if (n_prefill > 0)
    /* Translators: %s is a difference such as "+12 %". */
    g_string_append_printf (
        text,
        ngettext ("Prompt reading %s, from %u run", "Prompt reading %s, from %u runs", n_prefill),
        prefill, n_prefill);
  if (text->len == 0)
    g_string_append (text, _ ("No run can correct this card’s estimates"));
  return g_string_free (text, FALSE);
}

const char *
tps_run_verdict_label (TpsRunVerdict verdict)
{
  static const char *const labels[] = {
    [TPS_RUN_UNASSIGNED] = N_ ("Its card or model is not known"),
    [TPS_RUN_ON_PROCESSOR] = N_ ("Ran on the processor"),
    [TPS_RUN_OTHER_MODEL] = N_ ("Ran a model of another size"),
    [TPS_RUN_UNUSUAL_SETTINGS] = N_ ("Used settings that estimates do not cover"),
    [TPS_RUN_NO_ESTIMATE] = N_ ("There is no estimate for this card with these settings"),
    [TPS_RUN_OFFLOADED] = N_ ("Ran partly on the processor"),
    [TPS_RUN_TOO_LARGE] = N_ ("The model is larger than the card’s memory"),
    [TPS_RUN_MIXED_CARDS] = N_ ("Ran on different cards together"),
    [TPS_RUN_COMBINED_TEST] = N_ ("Times prompt and generation as one"),
    [TPS_RUN_SHORT_PROMPT] = N_ ("The prompt is too short to tell"),
    [TPS_RUN_UNSTEADY] = N_ ("Its repetitions disagree"),
    [TPS_RUN_FAR_OFF] = N_ ("Too far from the estimate to be this card and model"),
  };

  return labels[verdict] != NULL ? _ (labels[verdict]) : NULL;
}
