/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What speculative decoding adds to a workload: the model's own draft layers, or a second model. */

#include "tps-workload-private.h"

#include <math.h>

/* Makers pad one vocabulary to different lengths. */
#define VOCABULARY_PADDING 512

static TpsObstacle
add_own_layers (TpsWorkload *workload)
{
  const TpsShape *shape = &workload->shape;
  double text_parameters = tps_shape_count_parameters (shape).total - shape->vision_parameters;
  double draft_parameters =
      shape->draft_parameters > 0 ? shape->draft_parameters : text_parameters / shape->layers;

  if (!workload->scenario.runtime->drafts_by_layers)
    return TPS_OBSTACLE_SPECULATION;
  for (TpsFormat *format = workload->formats; format < workload->formats + workload->n_formats;
       format++)
    {
      const TpsWeights *weights = &format->weights;

      format->draft_bytes = draft_parameters * weights->file / text_parameters;
      format->draft_read_bytes =
          weights->output
          + (weights->blocks + workload->active_share * weights->experts) / shape->layers;
    }
  return shape->draft_parameters > 0 || workload->model.has_drafter ? TPS_OBSTACLE_NONE
                                                                    : TPS_OBSTACLE_NO_DRAFT;
}

static TpsObstacle
add_second_model (TpsWorkload *workload)
{
  const TpsModelSpec *model = workload->scenario.speculation.draft;
  TpsScenario scenario = workload->scenario;
  const TpsWeights *weights;

  if (!scenario.runtime->drafts_by_model)
    return TPS_OBSTACLE_SPECULATION;
  if (model == NULL)
    return TPS_OBSTACLE_NO_DRAFT;

  /* It runs in the runtime's first format, without an image encoder. */
  scenario.speculation = tps_scenario_default ().speculation;
  scenario.context_tokens = workload->blank.context_tokens;
  scenario.quant = NULL;
  scenario.min_quant = tps_scenario_default ().min_quant;
  workload->draft = tps_workload_new (model, &scenario);
  workload->draft->n_formats = 1;
  workload->blank.draft_quant_name = workload->draft->formats[0].name;
  weights = &workload->draft->formats[0].weights;
  for (TpsFormat *format = workload->formats; format < workload->formats + workload->n_formats;
       format++)
    {
      format->draft_bytes = weights->file;
      format->draft_read_bytes =
          weights->output + weights->blocks + workload->draft->active_share * weights->experts;
    }
  return ((workload->blank.caveats | workload->draft->blank.caveats) & TPS_CAVEAT_SHAPE_INFERRED)
                     == 0
                 && fabs (workload->shape.vocab - workload->draft->shape.vocab) > VOCABULARY_PADDING
             ? TPS_OBSTACLE_DRAFT_VOCABULARY
             : TPS_OBSTACLE_NONE;
}

void
_tps_workload_add_draft (TpsWorkload *workload)
{
  if (workload->scenario.speculation.kind == TPS_SPECULATION_MTP)
    workload->obstacle = add_own_layers (workload);
  else if (workload->scenario.speculation.kind == TPS_SPECULATION_DRAFT)
    workload->obstacle = add_second_model (workload);
}
