/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-build.h"
#include "tps-model-spec.h"
#include "tps-runtime.h"

#define TPS_DEFAULT_CONTEXT_TOKENS 8192
#define TPS_MAX_CONTEXT_TOKENS 16777216
#define TPS_MAX_USERS 4096

typedef enum
{
  TPS_METHOD_CALIBRATED,
  TPS_METHOD_BANDWIDTH,
} TpsMethod;

typedef enum
{
  TPS_SPLIT_AUTO, /* by layer for llama.cpp, by tensor for servers */
  TPS_SPLIT_LAYER,
  TPS_SPLIT_TENSOR,
} TpsSplit;

typedef enum
{
  TPS_OFFLOAD_NONE,
  TPS_OFFLOAD_AUTO,       /* the fastest placement that fits */
  TPS_OFFLOAD_GPU_LAYERS, /* llama.cpp's -ngl */
  TPS_OFFLOAD_CPU_MOE,    /* llama.cpp's --n-cpu-moe */
} TpsOffloadKind;

typedef struct
{
  TpsOffloadKind kind;
  int layers;
} TpsOffload;

typedef enum
{
  TPS_SPECULATION_NONE,
  TPS_SPECULATION_MTP,   /* the model's own draft layers */
  TPS_SPECULATION_DRAFT, /* a second, small model */
} TpsSpeculationKind;

typedef struct
{
  TpsSpeculationKind kind;
  const char *draft_id;      /* interned */
  const TpsModelSpec *draft; /* NULL until that id has been looked up */
  int draft_tokens;          /* proposed in each step; 0 is the fitted default */
  double acceptance;         /* of the tokens proposed, the share kept; -1 is the fitted default */
} TpsSpeculation;

/* How a model is to be run. A plain value; start from tps_scenario_default(). */
typedef struct
{
  TpsMethod method;
  int context_tokens; /* for each user; 0 is the default, or the model's limit if that is less */
  int depth_tokens;   /* where speed is taken; -1 is half the context */
  int prompt_tokens;
  int users;
  int reply_tokens; /* of a typical request; sets how often a server stops to read a new prompt */
  const TpsQuant *min_quant;
  const TpsQuant *quant; /* NULL: the first of the ladder that fits */
  TpsKvType kv_type;
  gboolean flash_attention;
  const TpsRuntime *runtime;
  TpsBackend backend;
  TpsSplit split;
  TpsOffload offload;
  TpsSpeculation speculation;
  gboolean images;    /* a vision model's image encoder is loaded too */
  TpsHost host;       /* for builds that state none */
  double reserve_gib; /* held by the desktop on the first card */
} TpsScenario;

/* Settings that contradict each other. The estimator still answers such a scenario, as
 * "unsupported" or with the value clamped. */
typedef enum
{
  TPS_SCENARIO_OK,
  TPS_SCENARIO_QUANT_NOT_IN_RULE,
  TPS_SCENARIO_DEPTH_PAST_CONTEXT,
} TpsScenarioFault;

TpsScenario tps_scenario_default (void);
TpsScenarioFault tps_scenario_check (const TpsScenario *scenario);
