/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-compare-job.h"

#include "tps-own-settings.h"

G_STATIC_ASSERT (TPS_MAX_COMPARED == TPS_COMPARISON_MAX_BUILDS);

typedef struct
{
  TpsSnapshot state;
  TpsComparisonRequest question;
} Request;

gpointer
tps_compare_request_new (TpsState *state)
{
  GSettings *settings = tps_state_get_settings (state);
  g_autofree char *baseline = g_settings_get_string (settings, "compare-baseline");
  g_autofree char *amount = NULL;
  g_autofree char *currency = NULL;
  Request *request = g_new0 (Request, 1);
  TpsComparisonRequest *question = &request->question;

  request->state = tps_state_take_snapshot (state, FALSE);
  question->model = tps_state_get_model (state);
  question->scenario = *tps_state_get_scenario (state);
  question->same_quant = g_settings_get_boolean (settings, "compare-same-quant");
  g_settings_get (settings, "tariff", "(ss)", &amount, &currency);
  if (!tps_money_parse (amount, currency, &question->tariff, NULL))
    question->tariff = TPS_MONEY_UNKNOWN;

  for (const char *const *id = tps_state_get_compared (state);
       *id != NULL && question->n_builds < TPS_COMPARISON_MAX_BUILDS; id++)
    if (tps_build_from_id (request->state.catalog, *id, &question->builds[question->n_builds]))
      {
        question->has_own_scenario[question->n_builds] = TRUE;
        question->own_scenarios[question->n_builds] = tps_own_settings_get_scenario (state, *id);
        if (g_str_equal (*id, baseline))
          question->baseline = question->n_builds;
        question->n_builds++;
      }
  return request;
}

gpointer
tps_compare_request_run (gconstpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  const TpsComparisonRequest *question = &request->question;
  TpsCompared *compared = g_new0 (TpsCompared, 1);

  if (question->n_builds == 0)
    return compared;
  compared->comparison = tps_compare (question, request->state.prices);
  for (TpsComparisonChart which = 0; which < TPS_N_COMPARISON_CHARTS; which++)
    compared->charts[which] = tps_comparison_chart_new (&compared->comparison, which);
  for (guint i = 0; i < question->n_builds; i++)
    compared->remedies[i] = tps_find_remedies (tps_model_get_spec (question->model),
                                               &question->builds[i], &question->own_scenarios[i]);
  return compared;
}

void
tps_compared_free (gpointer data)
{
  TpsCompared *compared = data;

  for (guint i = 0; i < G_N_ELEMENTS (compared->charts); i++)
    g_clear_pointer (&compared->charts[i], tps_chart_unref);
  for (guint i = 0; i < G_N_ELEMENTS (compared->remedies); i++)
    g_clear_pointer (&compared->remedies[i], g_array_unref);
  g_free (compared);
}
