/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-calibration.h"
#include "tps-estimate.h"
#include "tps-terms-private.h"

#define TPS_SILICON_KEY_SIZE 96

/* What a fitted factor can belong to. The first TPS_CARD_FACTOR_SETS describe a card. */
typedef enum
{
  TPS_SCOPE_LINEAGE,
  TPS_SCOPE_GENERATION,
  TPS_SCOPE_MEMORY,
  TPS_SCOPE_SEGMENT,
  TPS_SCOPE_CHIP,
  TPS_SCOPE_SILICON, /* a chip with so many units: one product, whatever its memory size */
  TPS_SCOPE_FAMILY,
  TPS_SCOPE_KERNEL,
  TPS_SCOPE_ALL,
  TPS_SCOPE_CARD, /* by id; holds no factors, only what was measured */
  TPS_N_SCOPES
} TpsScope;

/* The kinds of estimate whose errors differ, and so have ranges of their own. */
typedef enum
{
  TPS_CASE_DENSE,
  TPS_CASE_EXPERTS,
  TPS_CASE_BATCH,
  TPS_CASE_SERVER,
  TPS_CASE_INFERRED,
  TPS_CASE_OFFLOAD,
  TPS_N_CASES
} TpsCase;

typedef struct
{
  double low; /* multiples of the estimate */
  double high;
} TpsRange;

/* A runtime's fit on a backend. With TPS_BACKEND_AUTO, on any. */
static inline guint
_tps_stack (const TpsRuntime *runtime, TpsBackend backend)
{
  return runtime->fit_index * (TPS_BACKEND_CPU + 1) + backend;
}

#define TPS_N_STACKS (TPS_MAX_FITS * (TPS_BACKEND_CPU + 1))

const char *_tps_scope_name (TpsScope scope);
const char *_tps_case_name (TpsCase kind);

/* The key of a card in one of its scopes, or NULL. It may lie in the buffer. */
const char *_tps_card_key (const TpsCardSpec *card, TpsScope scope,
                           char buffer[TPS_SILICON_KEY_SIZE]);

/* A family's letters and digits, which a GGUF and a config.json mostly agree on; or NULL. */
const char *_tps_family_key (const char *family, char buffer[TPS_SILICON_KEY_SIZE]);

/* Fills in the card's factors and what was measured of it. */
void _tps_calibration_attach (TpsCardSpec *card);

/* NULL where nothing was fitted, which _tps_factors_apply() accepts. */
const TpsFactorSet *_tps_factors_find (const TpsCalibration *calibration, TpsScope scope,
                                       const char *key);
void _tps_factors_apply (const TpsFactorSet *set, const TpsRuntime *runtime, TpsBackend backend,
                         TpsTerms *factors);

TpsRange _tps_range (const TpsCalibration *calibration, TpsCase kind, TpsBasis basis);
