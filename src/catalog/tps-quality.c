/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-quality.h"

#include "tps-keyed-table.h"
#include "tps-text.h"

#include <math.h>
#include <string.h>

/* The sizes at which losses are tabled, and those past which their trend is not followed. */
#define SMALL_PARAMETERS 4e9
#define LARGE_PARAMETERS 32e9
#define LEAST_PARAMETERS 1e9
#define MOST_PARAMETERS 128e9

#define WHOLE_BITS 16

static TpsKeyedTable qualities = { &tps_quality_schema };
static TpsKeyedTable losses = { &tps_loss_schema };

const char *
tps_area_get_id (TpsArea area)
{
  static const char *const ids[TPS_N_AREAS] = { "general", "coding", "agents", "maths", "vision" };

  return ids[area];
}

static const TpsQualityRecord *
find_record (TpsModel *model)
{
  return tps_keyed_table_find (&qualities, tps_model_get_id (model));
}

gboolean
tps_model_is_scored_in (TpsModel *model, TpsArea area)
{
  const TpsQualityRecord *record = find_record (model);

  return record != NULL && tps_text_list_has (record->scored_areas, tps_area_get_id (area));
}

gboolean
tps_model_sees_images (TpsModel *model)
{
  const TpsModelRecord *record = tps_model_get_record (model);

  return (record->spec.shape != NULL && record->spec.shape->vision_parameters > 0)
         || tps_text_list_has (record->domain, "Vision")
         || tps_model_is_scored_in (model, TPS_AREA_VISION);
}

TpsQuality
tps_model_get_quality (TpsModel *model, TpsArea area)
{
  const TpsQualityRecord *record = find_record (model);

  if (record == NULL || (area == TPS_AREA_VISION && !tps_model_sees_images (model)))
    return (TpsQuality){ NAN, NAN };
  return record->areas[area];
}

static double
points_at_size (const TpsLossRecord *loss, TpsModel *model)
{
  double size = CLAMP (tps_model_get_spec (model)->parameters, LEAST_PARAMETERS, MOST_PARAMETERS);

  if (loss == NULL)
    return 0;
  return loss->points_at_4b
         * pow (loss->points_at_32b / loss->points_at_4b,
                log (size / SMALL_PARAMETERS) / log (LARGE_PARAMETERS / SMALL_PARAMETERS));
}

static double
published_bits (TpsModel *model)
{
  const TpsShape *shape = tps_model_get_spec (model)->shape;

  if (shape == NULL || shape->native_format == NULL)
    return WHOLE_BITS;
  if (strchr (shape->native_format, '4') != NULL)
    return 4;
  return strchr (shape->native_format, '8') != NULL ? 8 : WHOLE_BITS;
}

double
tps_model_get_quant_loss (TpsModel *model, const char *quant_name, double nominal_bits)
{
  static const char *const by_bits[] = { "1-bit", "1-bit", "2-bit", "3-bit", "4-bit",
                                         "5-bit", "6-bit", "6-bit", "8-bit" };
  const TpsLossRecord *loss;

  if (!(nominal_bits < published_bits (model)))
    return 0;
  loss = tps_keyed_table_find (&losses, quant_name);
  if (loss == NULL)
    loss = tps_keyed_table_find (&losses, by_bits[(int) CLAMP (nominal_bits, 0, 8)]);
  return points_at_size (loss, model);
}

double
tps_model_get_cache_loss (TpsModel *model, TpsKvType kv_type)
{
  const char *format = kv_type == TPS_KV_Q8_0   ? "cache:q8_0"
                       : kv_type == TPS_KV_Q4_0 ? "cache:q4_0"
                       : kv_type == TPS_KV_FP8  ? "cache:fp8"
                                                : NULL;

  return points_at_size (tps_keyed_table_find (&losses, format), model);
}

TpsLandmark
tps_find_landmark (TpsArea area, double points, TpsLandmarkSide side)
{
  const GArray *records = tps_keyed_table_get_records (&qualities);
  TpsLandmark nearest = { NULL, NAN };
  double least_gap = INFINITY;

  for (guint i = 0; i < records->len; i++)
    {
      const TpsQualityRecord *record = &g_array_index (records, TpsQualityRecord, i);
      double lead = record->areas[area].mean - points;

      if (record->landmark != NULL && fabs (lead) < least_gap
          && (side == TPS_LANDMARK_NEAREST || (side == TPS_LANDMARK_ABOVE) == (lead > 0))
          && (area != TPS_AREA_VISION || tps_text_list_has (record->scored_areas, "vision")))
        {
          nearest = (TpsLandmark){ record->landmark, record->areas[area].mean };
          least_gap = fabs (lead);
        }
    }
  return nearest;
}
