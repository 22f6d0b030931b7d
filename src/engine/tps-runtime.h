/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-quant.h"

#define TPS_MAX_FITS 4 /* runtimes with fitted constants of their own */

typedef enum
{
  TPS_KV_F16,
  TPS_KV_Q8_0,
  TPS_KV_Q4_0,
  TPS_KV_FP8,
} TpsKvType;

typedef enum
{
  TPS_BACKEND_AUTO,
  TPS_BACKEND_CUDA,
  TPS_BACKEND_ROCM,
  TPS_BACKEND_VULKAN,
  TPS_BACKEND_METAL,
  TPS_BACKEND_SYCL,
  TPS_BACKEND_CPU, /* of a build without cards */
} TpsBackend;

/* The words of options, output and tables, in the order of the values and ended by NULL. */
extern const char *const tps_kv_type_ids[];
extern const char *const tps_backend_ids[];

/* A program that runs models: a row of data/engine/runtimes.csv. Semicolons separate lists. */
typedef struct
{
  const char *id;
  const char *name;   /* NULL for the row that stands for any server */
  const char *fit;    /* the runtime whose fitted constants it takes; may be itself */
  const char *files;  /* the kind of weights that it loads */
  const char *ladder; /* the formats tried in turn when none is pinned */
  const char *backends;
  const char *cache_types;
  int cache_step_tokens; /* a power of two */
  int chunk_tokens;      /* of a prompt, read in one pass */
  double overhead_mib;   /* on each GPU, beyond the driver's */
  double memory_share;   /* of each GPU, the most that it takes; 0: all that is free */
  gboolean is_server;    /* batches requests as they come, and splits by tensor */
  gboolean splits_tensors;
  gboolean offloads; /* whole layers */
  gboolean offloads_experts;
  gboolean always_loads_encoder; /* a vision model's, whether or not images are wanted */
  gboolean drafts_by_layers;
  gboolean drafts_by_model;
  double overhead_share;      /* further overhead, which grows with a GPU's memory */
  double fabric_overhead_mib; /* and for a tensor split over NVLink or the like */
  int max_users;              /* 0: no limit */
  gboolean has_library;       /* starts from the format in which its own library holds a model */
  const char *program;        /* whose command line starts it */

  /* Worked out from the above. */
  guint fit_index;
  TpsWeightsKind file_kind;
  TpsQuantSet ladder_set;
  guint backend_set; /* a bit for each value */
  guint cache_type_set;
} TpsRuntime;

/* The default first. */
const TpsRuntime *tps_runtimes (guint *n_runtimes);

/* Ignores letter case; NULL if there is none. */
const TpsRuntime *tps_runtime_find (const char *id);

/* A program with two engines has a further, unlisted row for the second. This is its row that reads
 * the format, or else the one given. */
const TpsRuntime *tps_runtime_for_quant (const TpsRuntime *runtime, const TpsQuant *quant);

static inline gboolean
tps_runtime_reads (const TpsRuntime *runtime, const TpsQuant *quant)
{
  return tps_quant_comes_as (quant, runtime->file_kind);
}

static inline gboolean
tps_runtime_loads_gguf (const TpsRuntime *runtime)
{
  return runtime->file_kind == TPS_WEIGHTS_GGUF;
}
