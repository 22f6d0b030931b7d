/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-quality-records.h"

#define MAX_POINTS 1000

#define FIELD(Record, member) #member, G_STRUCT_OFFSET(Record, member)
#define POINTS(key, member)                                                                        \
  key, G_STRUCT_OFFSET (TpsQualityRecord, member), TPS_FIELD_NUMBER, 0, MAX_POINTS, TRUE

static const TpsField quality_fields[] = {
  { FIELD (TpsQualityRecord, id), TPS_FIELD_ID, .required = TRUE },
  { FIELD (TpsQualityRecord, landmark), TPS_FIELD_TEXT },
  { POINTS ("general", areas[TPS_AREA_GENERAL].mean) },
  { POINTS ("general_sd", areas[TPS_AREA_GENERAL].sd) },
  { POINTS ("coding", areas[TPS_AREA_CODING].mean) },
  { POINTS ("coding_sd", areas[TPS_AREA_CODING].sd) },
  { POINTS ("agents", areas[TPS_AREA_AGENTS].mean) },
  { POINTS ("agents_sd", areas[TPS_AREA_AGENTS].sd) },
  { POINTS ("maths", areas[TPS_AREA_MATHS].mean) },
  { POINTS ("maths_sd", areas[TPS_AREA_MATHS].sd) },
  { POINTS ("vision", areas[TPS_AREA_VISION].mean) },
  { POINTS ("vision_sd", areas[TPS_AREA_VISION].sd) },
  { FIELD (TpsQualityRecord, scored_areas), TPS_FIELD_TEXT, .required = TRUE },
};

static const TpsField loss_fields[] = {
  { FIELD (TpsLossRecord, format), TPS_FIELD_TEXT, .required = TRUE },
  { FIELD (TpsLossRecord, points_at_4b), TPS_FIELD_NUMBER, 0.01, MAX_POINTS, TRUE },
  { FIELD (TpsLossRecord, points_at_32b), TPS_FIELD_NUMBER, 0.01, MAX_POINTS, TRUE },
  { FIELD (TpsLossRecord, basis), TPS_FIELD_TEXT, .required = TRUE, .choices = "measured;assumed" },
};

static const TpsField benchmark_fields[] = {
  { FIELD (TpsBenchmarkRecord, id), TPS_FIELD_ID, .required = TRUE },
  { FIELD (TpsBenchmarkRecord, name), TPS_FIELD_TEXT, .required = TRUE },
  { FIELD (TpsBenchmarkRecord, areas), TPS_FIELD_TEXT, .required = TRUE },
  { FIELD (TpsBenchmarkRecord, unit), TPS_FIELD_TEXT, .required = TRUE,
    .choices = "percent;rating" },
};

static const TpsField score_fields[] = {
  { FIELD (TpsScoreRecord, subject), TPS_FIELD_ID, .required = TRUE },
  { FIELD (TpsScoreRecord, variant), TPS_FIELD_TEXT },
  { FIELD (TpsScoreRecord, benchmark), TPS_FIELD_ID, .required = TRUE },
  { FIELD (TpsScoreRecord, score), TPS_FIELD_NUMBER, -100, 10000, TRUE },
  { FIELD (TpsScoreRecord, run_by), TPS_FIELD_TEXT, .required = TRUE,
    .choices = "independent;maker" },
  { FIELD (TpsScoreRecord, date), TPS_FIELD_DATE },
  { FIELD (TpsScoreRecord, source), TPS_FIELD_ID, .required = TRUE },
  { FIELD (TpsScoreRecord, url), TPS_FIELD_TEXT },
};

static const TpsField score_source_fields[] = {
  { FIELD (TpsScoreSourceRecord, id), TPS_FIELD_ID, .required = TRUE },
  { FIELD (TpsScoreSourceRecord, name), TPS_FIELD_TEXT, .required = TRUE },
};

static const TpsField downloads_fields[] = {
  { FIELD (TpsDownloads, model_id), TPS_FIELD_ID, .required = TRUE },
  { FIELD (TpsDownloads, ollama_tag), TPS_FIELD_TEXT },
  { FIELD (TpsDownloads, ollama_quant), TPS_FIELD_TEXT },
  { FIELD (TpsDownloads, gguf_repo), TPS_FIELD_TEXT },
  { FIELD (TpsDownloads, mlx_repo), TPS_FIELD_TEXT },
  { FIELD (TpsDownloads, server_repo), TPS_FIELD_TEXT },
  { FIELD (TpsDownloads, draft), TPS_FIELD_TEXT },
  { FIELD (TpsDownloads, sources), TPS_FIELD_TEXT },
};

#define SCHEMA(name, fields, Record)                                                               \
  {                                                                                                \
    name, fields, G_N_ELEMENTS (fields), sizeof (Record)                                           \
  }

const TpsSchema tps_quality_schema = SCHEMA ("qualities", quality_fields, TpsQualityRecord);
const TpsSchema tps_loss_schema = SCHEMA ("losses", loss_fields, TpsLossRecord);
const TpsSchema tps_benchmark_schema = SCHEMA ("benchmarks", benchmark_fields, TpsBenchmarkRecord);
const TpsSchema tps_score_schema = SCHEMA ("scores", score_fields, TpsScoreRecord);
const TpsSchema tps_score_source_schema =
    SCHEMA ("score_sources", score_source_fields, TpsScoreSourceRecord);
const TpsSchema tps_downloads_schema = SCHEMA ("downloads", downloads_fields, TpsDownloads);
