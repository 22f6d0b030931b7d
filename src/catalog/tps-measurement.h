/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-build-text.h"
#include "tps-estimate.h"
#include "tps-measurement-record.h"

#define TPS_MEASUREMENTS_MAX_BYTES 20000000
#define TPS_MEASUREMENTS_MAX_ROWS 50000

/* Which score a measurement counts toward. */
typedef enum
{
  TPS_MEASUREMENT_SCORED, /* one request on a current llama.cpp, all on the cards */
  TPS_MEASUREMENT_BATCH,  /* several requests on llama.cpp */
  TPS_MEASUREMENT_SERVER,
  TPS_MEASUREMENT_OFFLOAD,
  TPS_MEASUREMENT_MLX,
  TPS_MEASUREMENT_WRAPPER, /* Ollama or LM Studio */
  TPS_MEASUREMENT_SPECULATION,
  TPS_MEASUREMENT_CPU,
  TPS_MEASUREMENT_OTHER, /* an unusual format, split or way of timing */
  TPS_MEASUREMENT_OLD,   /* a build of 2024 or earlier, or llamafile */
  TPS_MEASUREMENT_SUSPECT,
  TPS_MEASUREMENT_OUT_OF_MEMORY,
} TpsMeasurementKind;

/* A measurement as questions for the estimator. */
typedef struct
{
  TpsModelSpec model;
  TpsBuild build;
  TpsScenario decode;
  TpsScenario prefill;
} TpsTrial;

/* The published measurements that ship with the program, as TpsMeasurement. Read on first use and
 * never changed, so any thread may ask. */
const GArray *tps_measurements_get (void);

/* The same from a CSV file with those columns. */
GArray *tps_measurements_read (const char *path, GError **error);

TpsMeasurementKind tps_measurement_get_kind (const TpsMeasurement *measurement);
const TpsRuntime *tps_measurement_get_runtime (const TpsMeasurement *measurement);

/* Where its generation speed was taken, on average. */
int tps_measurement_get_depth (const TpsMeasurement *measurement);

/* Fails if the catalogue lacks one of its cards. */
gboolean tps_measurement_get_build (const TpsMeasurement *measurement, TpsCatalog *catalog,
                                    TpsBuild *build, GError **error);

/* Fails if the catalogue lacks its card or model, or the estimator one of its settings. */
gboolean tps_measurement_pose (const TpsMeasurement *measurement, TpsCatalog *catalog,
                               TpsTrial *trial, GError **error);

/* What the bandwidth rule makes of it; NAN for a format with no standard one near it. */
double tps_trial_rule_tps (const TpsTrial *trial);

/* Pointers to the shipped measurements of this very card that have a speed: current builds first,
 * then by model and depth. */
GPtrArray *tps_measurements_of_card (TpsCard *card);

/* Pointers to the `limit` shipped measurements most like an estimate, the nearest first, no two of
 * the same card and model. It asks the catalogue, so call it on the catalogue's thread. */
GPtrArray *tps_measurements_nearest (TpsCatalog *catalog, TpsModel *model, const TpsBuild *build,
                                     const TpsScenario *scenario, const TpsEstimate *estimate,
                                     guint limit);
