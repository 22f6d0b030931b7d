/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-model-rank.h"

#include <math.h>

/* More than any quality or appeal, so that the groups never mix. */
#define POINTS_PER_GROUP 1000.0

#define CLEARLY_FASTER 1.5
#define FAR_WORSE_POINTS 12

/* Within each kind of change, the best first. */
typedef enum
{
  GROUP_USABLE,
  GROUP_AWKWARD,   /* too slow, or past its context limit */
  GROUP_USERS_OWN, /* from here on, the quality is unknown */
  GROUP_CHAT,
  GROUP_SPECIAL,
  GROUP_ENCODER,
  N_GROUPS
} Group;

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

gboolean
tps_result_is_usable (const TpsResult *result)
{
  return result->estimate.decode_tps >= TPS_READING_SPEED_TPS
         && !(result->estimate.caveats & TPS_CAVEAT_PAST_CONTEXT_LIMIT);
}

static Group
find_group (const TpsResult *result, double quality)
{
  TpsModel *model = result->model;

  if (!isnan (quality))
    return !tps_estimate_runs (&result->estimate) || tps_result_is_usable (result) ? GROUP_USABLE
                                                                                   : GROUP_AWKWARD;
  if (tps_model_get_origin (model) == TPS_ORIGIN_USER
      && tps_model_get_record (model)->updated == NULL)
    return GROUP_USERS_OWN;
  return GROUP_CHAT + (int) tps_model_get_kind (model);
}

double
tps_result_get_rank (const TpsResult *result)
{
  double quality = tps_result_get_quality (result).mean;
  guint group = find_group (result, quality);

  if (result->before.is_set)
    group += N_GROUPS * tps_result_get_change (result);
  else if (tps_build_is_set (&result->build) ? !tps_estimate_runs (&result->estimate)
                                             : !tps_model_has_open_weights (result->model))
    group += N_GROUPS;
  return (isnan (quality) ? tps_model_get_appeal (result->model) : quality)
         - POINTS_PER_GROUP * group;
}

static const TpsResult *
find_best (GPtrArray *results, double least_tps, double least_points)
{
  const TpsResult *best = NULL;

  for (guint i = 0; i < results->len; i++)
    {
      const TpsResult *result = results->pdata[i];
      double points = tps_result_get_quality (result).mean;

      if (tps_result_is_usable (result) && result->estimate.decode_tps >= least_tps
          && points > least_points)
        {
          best = result;
          least_points = points;
        }
    }
  return best;
}

TpsModelChoices
tps_choose_models (GPtrArray *results)
{
  TpsModelChoices choices = { find_best (results, 0, 0) };

  if (choices.best != NULL)
    choices.faster = find_best (results, CLEARLY_FASTER * choices.best->estimate.decode_tps,
                                tps_result_get_quality (choices.best).mean - FAR_WORSE_POINTS);
  for (guint i = 0; i < results->len; i++)
    choices.n_running += tps_estimate_runs (&((const TpsResult *) results->pdata[i])->estimate);
  return choices;
}
