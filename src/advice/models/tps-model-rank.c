/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-model-rank.h"

#include <math.h>

/* In the points of tps_model_get_appeal(), where one is worth ten times the downloads. */
#define POINTS_PER_TENFOLD_SIZE 2.5
#define POINTS_PER_BIT_BELOW_FOUR 1.5
#define POINTS_PER_HALVING_OF_SPEED 1.0
#define POINTS_IF_PAST_CONTEXT_LIMIT 2.0
/* More than any sum of the above, so that the groups never mix. */
#define POINTS_PER_GROUP 1000.0

#define GOOD_QUANT_BITS 4
#define PLEASANT_SPEED_TPS (2 * TPS_READING_SPEED_TPS)

gboolean
tps_model_has_experts (TpsModel *model)
{
  const TpsModelSpec *spec = tps_model_get_spec (model);

  return spec->shape != NULL ? spec->shape->moe_layers > 0
                             : spec->active_parameters < spec->parameters;
}

double
tps_model_get_active_parameters (TpsModel *model)
{
  const TpsModelSpec *spec = tps_model_get_spec (model);

  if (!tps_model_has_experts (model))
    return NAN;
  return isnan (spec->active_parameters) ? spec->shape->computed_active_parameters
                                         : spec->active_parameters;
}

TpsChange
tps_result_get_change (const TpsResult *result)
{
  if (!result->before.is_set)
    return TPS_CHANGE_NONE;
  if (tps_estimate_runs (&result->estimate))
    return result->before.runs ? TPS_CHANGE_KEPT : TPS_CHANGE_GAINED;
  return result->before.runs ? TPS_CHANGE_LOST : TPS_CHANGE_NONE;
}

/* A mixture of experts is about as capable as a dense model between its two sizes. */
static double
capability_points (TpsModel *model)
{
  double parameters = tps_model_get_spec (model)->parameters;
  double active = fmin (tps_model_get_active_parameters (model), parameters);

  return POINTS_PER_TENFOLD_SIZE * log10 (sqrt (parameters * active) / 1e9);
}

static double
comfort_points (const TpsEstimate *estimate)
{
  double points = 0;

  points -= POINTS_PER_BIT_BELOW_FOUR * fmax (0, GOOD_QUANT_BITS - estimate->quant_bits);
  points -=
      POINTS_PER_HALVING_OF_SPEED * fmax (0, log2 (PLEASANT_SPEED_TPS / estimate->decode_tps));
  if (estimate->caveats & TPS_CAVEAT_PAST_CONTEXT_LIMIT)
    points -= POINTS_IF_PAST_CONTEXT_LIMIT;
  return points;
}

double
tps_result_get_rank (const TpsResult *result)
{
  TpsModel *model = result->model;
  gboolean runs = tps_estimate_runs (&result->estimate);
  gboolean is_users = tps_model_get_origin (model) == TPS_ORIGIN_USER
                      && tps_model_get_record (model)->updated == NULL;
  guint n_kinds = TPS_MODEL_KIND_ENCODER + 2;
  guint group = is_users ? 0 : 1 + tps_model_get_kind (model);
  double points = tps_model_get_appeal (model);

  if (result->before.is_set)
    group += n_kinds * tps_result_get_change (result);
  else if (result->build.n_parts > 0 ? !runs : !tps_model_has_open_weights (model))
    group += n_kinds;
  if (runs)
    points += capability_points (model) + comfort_points (&result->estimate);
  return points - POINTS_PER_GROUP * group;
}
