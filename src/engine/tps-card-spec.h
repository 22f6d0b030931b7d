/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

#define TPS_GIB 1073741824.0 /* bytes */

typedef enum
{
  TPS_VENDOR_OTHER,
  TPS_VENDOR_NVIDIA,
  TPS_VENDOR_AMD,
  TPS_VENDOR_INTEL,
  TPS_VENDOR_APPLE,
} TpsVendor;

#define TPS_CARD_FACTOR_SETS 4

typedef struct _TpsCalibration TpsCalibration;
typedef struct _TpsGeneration TpsGeneration;
typedef struct _TpsFactorSet TpsFactorSet;

/* The engine's own: look-ups that would otherwise be repeated for every estimate. */
typedef struct
{
  const TpsGeneration *generation;
  const TpsFactorSet *factors[TPS_CARD_FACTOR_SETS];
  const TpsFactorSet *dense_runs; /* what it was measured with */
  const TpsFactorSet *expert_runs;
  double draw_scale;
  double gpus;
  double usable_share;
  double fp32_tflops; /* the board's, assumed where unknown */
  double matrix_tflops;
  double host_link_gbs;
  gboolean rates_assumed;
  gboolean has_hbm;
  gboolean has_fabric; /* NVLink or Infinity Fabric to its neighbours */
  gboolean built_in;   /* a computer has only one */
} TpsCardTraits;

/* What the engine knows of a card. Every figure is for the whole board; an unknown one is NAN and
 * an unknown text NULL. Fill it in, then call tps_card_spec_prepare(). */
typedef struct
{
  const char *id;
  const char *vendor_name;
  const char *generation; /* "Ampere", "RDNA 3", "Apple M4" */
  const char *chip;
  const char *segment;
  const char *released; /* YYYY, YYYY-MM or YYYY-MM-DD */
  const char *memory_type;
  const char *bus_interface;
  const char *form;
  const char *gfx_target;
  double memory_gib;
  double bandwidth_gbs;
  double dies; /* GPUs that software sees on the board */
  double compute_units;
  double fp32_tflops;
  double fp16_tflops;
  double matrix_fp16_tflops;
  double cuda_capability;
  double rated_w;

  /* What only the user's own machine can tell; 0 where it has not. */
  double reported_usable_gib; /* replaces the share of memory that the engine would assume */
  double decode_correction;   /* measured speed over estimated speed */
  double prefill_correction;
  const char *original_id; /* of the card that this is the machine's own copy of, or NULL */

  gpointer owner;                    /* the caller's object for this card; opaque here */
  const TpsCalibration *calibration; /* its catalogue's; without one, speeds are ideal */

  /* Set by tps_card_spec_prepare(). */
  TpsVendor vendor;
  gboolean unified; /* memory is shared with the system */
  TpsCardTraits traits;
} TpsCardSpec;

void tps_card_spec_prepare (TpsCardSpec *card);

/* The id under which the card was measured. */
static inline const char *
tps_card_spec_get_listed_id (const TpsCardSpec *card)
{
  return card->original_id != NULL ? card->original_id : card->id;
}
