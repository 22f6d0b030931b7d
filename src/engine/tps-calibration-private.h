/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-calibration.h"
#include "tps-estimate.h"
#include "tps-terms-private.h"

#define TPS_KEY_SIZE 96
#define TPS_N_BACKENDS (TPS_BACKEND_CPU + 1)

/* What a fitted factor can belong to. The first TPS_CARD_FACTOR_SETS describe a card. */
typedef enum
{
  TPS_SCOPE_LINEAGE,
  TPS_SCOPE_GENERATION,
  TPS_SCOPE_MEMORY,
  TPS_SCOPE_SEGMENT,
  TPS_SCOPE_FAMILY,
  TPS_SCOPE_KERNEL,
  TPS_SCOPE_RUNTIME,
  TPS_SCOPE_ALL,
  /* These hold no factors, only what a card was measured with: dense models, and expert ones. */
  TPS_SCOPE_CARD,
  TPS_SCOPE_CARD_EXPERTS,
  TPS_N_SCOPES
} TpsScope;

/* What may widen a range, each from 0 to 1. The last are shares of a token's time. */
/* clang-format off */
#define TPS_DOUBTS(X) \
  X (experts) X (batch) X (server) X (wrapper) X (portable_backend) X (intel) X (several_cards) \
  X (offload) X (no_card) X (speculation) X (inferred) X (depth) X (depth_without_cuda) \
  X (other_card) X (other_generation) X (cache) X (compute) X (latency) X (link) X (host)
/* clang-format on */

#define TPS_DOUBT_FIELD(name) double name;
#define TPS_DOUBT_INDEX(name) TPS_DOUBT_##name,

enum
{
  TPS_DOUBTS (TPS_DOUBT_INDEX) TPS_N_DOUBTS,
  TPS_N_DOUBTS_OF_RUN = TPS_DOUBT_other_card, /* those that no fit is needed to tell */
};

typedef union
{
  struct
  {
    TPS_DOUBTS (TPS_DOUBT_FIELD)
  };
  double all[TPS_N_DOUBTS];
} TpsDoubts;

/* How far a range reaches, in natural logarithms. */
typedef struct
{
  double below;
  double above;
  TpsDoubts widening; /* the logarithm of what each doubt multiplies both by */
} TpsReach;

typedef struct
{
  TpsReach decode;
  TpsReach prefill;
  double widest_high; /* the ratio of a range's ends, at each confidence */
  double widest_medium;
  double idle_share; /* of a card's draw, what remains while it waits */
  double draft_tokens;
  double own_layers_chance; /* that a drafted token is right, if all before it were */
  double draft_model_chance;
} TpsConstants;

/* A runtime's fit on a backend. With TPS_BACKEND_AUTO, on any. */
static inline guint
_tps_stack (const TpsRuntime *runtime, TpsBackend backend)
{
  return runtime->fit_index * TPS_N_BACKENDS + backend;
}

#define TPS_N_STACKS (TPS_MAX_FITS * TPS_N_BACKENDS)

const char *_tps_scope_name (TpsScope scope);
const char *_tps_term_name (guint term);
const char *_tps_doubt_name (guint doubt);

/* A NULL calibration has neutral constants. */
const TpsConstants *_tps_constants (const TpsCalibration *calibration);

/* The share of its rated power that a chip draws when busy. */
double _tps_draw_scale (const TpsCalibration *calibration, const char *chip);

/* NULL where nothing was fitted, which the functions below accept. */
const TpsFactorSet *_tps_factors_find (const TpsCalibration *calibration, TpsScope scope,
                                       const char *key);
void _tps_factors_apply (const TpsFactorSet *set, guint stack, TpsTerms *factors);
gboolean _tps_factors_measured (const TpsFactorSet *set, guint stack);

/* tps-fit-keys.c. A key may lie in the buffer, and is NULL where there is none. */
const char *_tps_card_key (const TpsCardSpec *card, TpsScope scope, char buffer[TPS_KEY_SIZE]);

/* A family's letters and digits, which a GGUF and a config.json mostly agree on. */
const char *_tps_family_key (const char *family, char buffer[TPS_KEY_SIZE]);
const char *_tps_kernel_key (const TpsShape *shape, const TpsQuant *quant);
const char *_tps_runtime_key (const TpsRuntime *runtime); /* of one that borrows its fit */

/* Fills in the card's factors and what was measured of it. */
void _tps_calibration_attach (TpsCardSpec *card);
