/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-workload-private.h"

#include <math.h>

static double
context_limit (const TpsModelSpec *model)
{
  return model->shape != NULL && model->shape->max_context > 0 ? model->shape->max_context
                                                               : INFINITY;
}

int
tps_context_tokens (const TpsModelSpec *model, const TpsScenario *scenario)
{
  if (scenario->context_tokens > 0)
    return scenario->context_tokens;
  return (int) fmin (TPS_DEFAULT_CONTEXT_TOKENS, context_limit (model));
}

TpsWorkload *
tps_workload_new (const TpsModelSpec *model, const TpsScenario *scenario)
{
  TpsWorkload *workload = g_new0 (TpsWorkload, 1);
  int context = tps_context_tokens (model, scenario);

  workload->model = *model;
  workload->scenario = *scenario;
  workload->scenario.runtime = tps_runtime_for_quant (scenario->runtime, scenario->quant);
  workload->blank = (TpsEstimate){
    .runtime = workload->scenario.runtime,
    .kv_type = scenario->kv_type,
    .users = MAX (scenario->users, 1),
    .flash_attention = scenario->flash_attention,
    .images = scenario->images,
    .speculation = scenario->speculation,
    .method = scenario->method,
    .fit = TPS_FIT_NO,
    .caveats = context > context_limit (model) ? TPS_CAVEAT_PAST_CONTEXT_LIMIT : 0,
    .context_tokens = context,
    .depth_tokens =
        scenario->depth_tokens < 0 ? context / 2 : MIN (scenario->depth_tokens, context),
    .shortfall_gib = NAN,
    .max_context_tokens = NAN,
    .file_gib = NAN,
    .host_gib = NAN,
    .host_kv_gib = NAN,
    .host_spare_gib = NAN,
    .weights_gib = NAN,
    .kv_gib = NAN,
    .state_gib = NAN,
    .compute_gib = NAN,
    .overhead_gib = NAN,
    .encoder_gib = NAN,
    .draft_gib = NAN,
    .decode_tps = NAN,
    .decode_low_tps = NAN,
    .decode_high_tps = NAN,
    .total_tps = NAN,
    .prefill_tps = NAN,
    .first_token_s = NAN,
    .fill_s = NAN,
    .prefill_low_tps = NAN,
    .prefill_high_tps = NAN,
    .draw_w = NAN,
    .limit_share = NAN,
  };
  if (model->is_encoder)
    workload->blank.caveats |= TPS_CAVEAT_ENCODER;
  if (scenario->method == TPS_METHOD_CALIBRATED)
    _tps_workload_prepare (workload);
  else
    _tps_workload_prepare_for_bandwidth (workload);
  return workload;
}

TpsWorkload *
tps_workload_new_for_screening (const TpsModelSpec *model, const TpsScenario *scenario)
{
  TpsWorkload *workload = tps_workload_new (model, scenario);

  workload->is_for_screening = TRUE;
  return workload;
}

void
tps_workload_free (TpsWorkload *workload)
{
  if (workload != NULL)
    g_free (workload->draft);
  g_free (workload);
}

GPtrArray *
tps_ladder (const TpsModelSpec *model, const TpsScenario *scenario)
{
  g_autoptr (TpsWorkload) workload = tps_workload_new (model, scenario);
  GPtrArray *ladder = g_ptr_array_new ();

  for (guint i = 0; i < workload->n_formats; i++)
    if (!workload->formats[i].stands_in)
      g_ptr_array_add (ladder,
                       workload->formats[i].is_file ? NULL : (gpointer) workload->formats[i].quant);
  return ladder;
}

void
tps_estimate (const TpsWorkload *workload, const TpsBuild *build, TpsEstimate *estimate)
{
  *estimate = workload->blank;
  if (workload->scenario.method == TPS_METHOD_BANDWIDTH)
    _tps_estimate_by_bandwidth (workload, build, estimate);
  else
    _tps_estimate_calibrated (workload, build, estimate);
  if (workload->model.is_encoder)
    estimate->decode_tps = estimate->decode_low_tps = estimate->decode_high_tps =
        estimate->total_tps = estimate->limit_share = NAN;
}
