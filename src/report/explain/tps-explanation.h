/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-measurement.h"
#include "tps-remedy.h"
#include "tps-result.h"

/* Why an estimate is what it is, as translated plain text (not markup). */

#define TPS_N_MEMORY_PARTS 6

typedef struct
{
  const char *id; /* "weights", "cache", "state", "buffers", "overhead" or "free" */
  const char *label;
  double gib;
} TpsMemoryPart;

/* The parts of a memory bar, leaving out the empty ones. Returns how many. */
guint tps_explain_memory (const TpsEstimate *estimate, TpsMemoryPart parts[TPS_N_MEMORY_PARTS]);

/* How it fits, by how much it misses, or what stands in the way. */
char *tps_explain_fit (const TpsResult *result, const TpsScenario *scenario);

/* What limits the speed, and what stands behind the confidence. NULL where it does not run. */
char *tps_explain_limit (const TpsEstimate *estimate);
char *tps_explain_confidence (const TpsResult *result, const TpsScenario *scenario);

/* A sentence or two for each caveat; empty if there is none. */
GStrv tps_explain_caveats (const TpsEstimate *estimate);

/* The method's cross-validated error, beside the bandwidth rule's. */
char *tps_explain_accuracy (void);

/* "Store the cache as q8_0", and "102 tokens/s at Q4_K_M, needing 21 GiB". */
char *tps_remedy_dup_title (const TpsRemedy *remedy);
char *tps_remedy_dup_outcome (const TpsRemedy *remedy);

/* "Llama 2-7B on GeForce RTX 3090 Ti", and "Q4_0 · llama.cpp · CUDA · 8k in context". The speed,
 * source and URL are the measurement's own fields. */
char *tps_measurement_dup_title (const TpsMeasurement *measurement, TpsCatalog *catalog);
char *tps_measurement_dup_settings (const TpsMeasurement *measurement);

/* What tps_explain_fit() says of TPS_FIT_UNSUPPORTED. */
char *tps_explain_obstacle (const TpsResult *result, const TpsScenario *scenario);

/* For a sentence. The row for any server has vLLM's rules, and so its name. */
const char *tps_runtime_get_name (const TpsRuntime *runtime);
