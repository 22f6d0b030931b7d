/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-model.h"
#include "tps-quality-records.h"
#include "tps-scenario.h"

/* How good a model is, and what compressing it costs, in the same points. These are look-ups in
 * fitted tables, and any thread may make them. */

/* "general", "coding", "agents", "maths" or "vision". */
const char *tps_area_get_id (TpsArea area);

/* Of the weights as published. Unknown for a model without scores, and in vision for one that sees
 * no images. The mean is already shrunk where the evidence is thin. */
TpsQuality tps_model_get_quality (TpsModel *model, TpsArea area);

/* FALSE if its quality in the area is inferred from its scores in others, or unknown. */
gboolean tps_model_is_scored_in (TpsModel *model, TpsArea area);

gboolean tps_model_sees_images (TpsModel *model);

/* The points lost to a quantisation: none at or above the bits that the model was published in. A
 * name that has no figure of its own, or NULL, is judged by its bits. */
double tps_model_get_quant_loss (TpsModel *model, const char *quant_name, double nominal_bits);

double tps_model_get_cache_loss (TpsModel *model, TpsKvType kv_type);

/* A closed model that people know. */
typedef struct
{
  const char *name; /* NULL if there is none */
  double points;
} TpsLandmark;

typedef enum
{
  TPS_LANDMARK_NEAREST,
  TPS_LANDMARK_BELOW,
  TPS_LANDMARK_ABOVE,
} TpsLandmarkSide;

TpsLandmark tps_find_landmark (TpsArea area, double points, TpsLandmarkSide side);
