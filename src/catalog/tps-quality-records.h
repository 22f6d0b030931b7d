/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-schema.h"

/* The tables that say how good models are and where to get them. docs/quality.md explains them. */

/* What a model is judged for. */
typedef enum
{
  TPS_AREA_GENERAL,
  TPS_AREA_CODING,
  TPS_AREA_AGENTS,
  TPS_AREA_MATHS,
  TPS_AREA_VISION,
  TPS_N_AREAS
} TpsArea;

/* In points, on one scale for every area: GPT-4o has 50 in general use and GPT-5 has 70. Both
 * figures are NAN if unknown. */
typedef struct
{
  double mean;
  double sd;
} TpsQuality;

typedef struct
{
  const char *id;       /* a model's or a landmark's */
  const char *landmark; /* its name; NULL for a model of the catalogue */
  TpsQuality areas[TPS_N_AREAS];
  const char *scored_areas; /* the other areas are inferred from these */
} TpsQualityRecord;

typedef struct
{
  const char *format; /* a quantisation, "4-bit" for any other of those bits, or "cache:TYPE" */
  double points_at_4b;
  double points_at_32b;
  const char *basis; /* "measured" or "assumed" */
} TpsLossRecord;

typedef struct
{
  const char *id;
  const char *name;
  const char *areas;
  const char *unit; /* "percent" or "rating" */
} TpsBenchmarkRecord;

typedef struct
{
  const char *subject; /* a model's id or a landmark's */
  const char *variant;
  const char *benchmark;
  double score;
  const char *run_by; /* "independent" or "maker" */
  const char *date;
  const char *source;
  const char *url;
} TpsScoreRecord;

typedef struct
{
  const char *id;
  const char *name;
} TpsScoreSourceRecord;

/* The names under which runtimes fetch a model. What is not on record is NULL. */
typedef struct
{
  const char *model_id;
  const char *ollama_tag;
  const char *ollama_quant; /* what that tag fetches */
  const char *gguf_repo;
  const char *mlx_repo;
  const char *server_repo; /* in AWQ or FP8, as its name says */
  const char *draft;       /* "mtp" for the model's own draft layers, or a repository */
  const char *sources;
} TpsDownloads;

extern const TpsSchema tps_quality_schema;
extern const TpsSchema tps_loss_schema;
extern const TpsSchema tps_benchmark_schema;
extern const TpsSchema tps_score_schema;
extern const TpsSchema tps_score_source_schema;
extern const TpsSchema tps_downloads_schema;
