/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-estimate.h"
#include "tps-weights-private.h"

#define TPS_MIB 1048576.0
#define TPS_MAX_FORMATS 12

/* One quantisation that the scenario allows. */
typedef struct
{
  const TpsQuant *quant; /* for a file, the nearest in size */
  const char *name;
  double nominal_bits;
  gboolean is_file;
  gboolean stands_in; /* only for cards that lack the format of the format before */
  const TpsFactorSet *factors;
  TpsWeights weights;
  double draft_bytes;      /* the weights of the draft layers or model */
  double draft_read_bytes; /* those read to draft one token, the output matrix included */
} TpsFormat;

/* The work of attending, over all layers. */
typedef struct
{
  double values; /* cached values read */
  double flops;
  double scores;
} TpsAttending;

/* A stretch of prompt. */
typedef struct
{
  double tokens;
  double chunks;
  double expert_share; /* of the experts, those that one chunk wakes */
  TpsAttending attending;
} TpsReading;

/* Speculative decoding, for each step of the model. All 0 without it. */
typedef struct
{
  double tokens; /* drafted */
  double yield;  /* generated: the drafted ones that are kept, and one more */
} TpsDrafting;

struct _TpsWorkload
{
  TpsModelSpec model;
  TpsScenario scenario;
  TpsEstimate blank;                  /* every estimate starts as a copy of this */
  TpsFormat formats[TPS_MAX_FORMATS]; /* least compressed first */
  guint n_formats;
  gboolean is_for_screening;

  /* The rest is the calibrated method's. */
  TpsShape shape; /* complete, and as the runtime treats it */
  const TpsFactorSet *shared_factors;
  const TpsFactorSet *runtime_factors;
  const TpsFactorSet *family_factors;
  gboolean borrows_fit;
  TpsDrafting drafting;

  TpsObstacle obstacle; /* one that no card would lift */
  TpsWorkload *draft;   /* the draft model's, with one format; or NULL */

  /* Layers passed for each layer held: above 1 where layers are looped. The figures below count
   * every pass; the shape and the formats' weights count each layer once. */
  double passes;
  double output_parameters;
  double block_parameters;         /* without routed experts */
  double active_expert_parameters; /* of one token */
  double active_share;
  double activation_width; /* values that one token holds while in a layer */
  double cache_value_bytes;
  double encoder_bytes;
  double state_bytes; /* of one user */

  TpsAttending attending; /* for one generated token */
  TpsReading prompt;
  TpsReading fill;
  TpsReading arrivals; /* other users' prompts, for each generated token */
};

void _tps_workload_prepare (TpsWorkload *workload);
void _tps_workload_apply_rules (TpsWorkload *workload);
void _tps_workload_add_formats (TpsWorkload *workload, const TpsTensors *tensors);
void _tps_workload_attach_fit (TpsWorkload *workload); /* once it has its formats */
void _tps_workload_add_draft (TpsWorkload *workload);
void _tps_workload_prepare_for_bandwidth (TpsWorkload *workload);

void _tps_estimate_by_bandwidth (const TpsWorkload *workload, const TpsBuild *build,
                                 TpsEstimate *estimate);
void _tps_estimate_calibrated (const TpsWorkload *workload, const TpsBuild *build,
                               TpsEstimate *estimate);

/* The share of the experts that so many tokens use between them. */
double _tps_workload_expert_share (const TpsWorkload *workload, double tokens);
