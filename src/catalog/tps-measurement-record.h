/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-schema.h"

/* A row of data/catalog/measurements.csv, which docs/accuracy.md explains. What was not reported
 * is NAN or NULL, except for the counts, which are then 0. */
typedef struct
{
  const char *gpu_id; /* NULL: on the processor alone */
  double gpu_count;   /* with the others */
  const char *split;
  const char *model_id;
  const char *quant;
  const char *nearest_quant;
  double file_gib;
  const char *engine;
  const char *backend;
  double flash_attention;
  const char *kv_type;
  const char *offload;
  double host_ram_gbs;
  double depth;
  double prompt_tokens;
  double gen_tokens;
  double concurrency;
  const char *outcome;
  double decode_tps; /* for one request */
  double prefill_tps;
  const char *method;
  const char *date;     /* or a build */
  const char *left_out; /* why it is not scored */
  const char *note;
  const char *source;
  const char *url;
  const char *other_gpu_ids; /* one card of each */
  const char *host_cpu;
  const char *host_ram;
  const char *speculation; /* "mtp", "draft:MODEL" or another kind */
  double draft_tokens;
  double acceptance;
  double baseline_tps; /* without speculation */
  double watts;
  const char *watts_of;
} TpsMeasurement;

extern const TpsSchema tps_measurement_schema;
