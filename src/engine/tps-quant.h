/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

typedef enum
{
  TPS_WEIGHTS_GGUF,
  TPS_WEIGHTS_SAFETENSORS,
  TPS_WEIGHTS_MLX,
} TpsWeightsKind;

/* A row of data/engine/quants.csv. */
typedef struct
{
  const char *name;
  double nominal_bits; /* what quality floors compare */
  gboolean as_gguf;
  gboolean as_safetensors;
  gboolean as_mlx;
  double rule_bits; /* the bandwidth rule's figures; 0 for all but its five formats */
  double rule_efficiency;
  const char *tensor_type;   /* of every matrix for which mixes.csv names no other */
  const char *unrouted_type; /* in a model with experts, of its other matrices; NULL: as above */
  gboolean experts_only;     /* the other matrices keep 8 bits, or 16 on a server */
  const char *kernel;        /* formats that are computed alike share fitted constants */
  const char *kind_of;       /* the format that it is one make of, as AWQ is of INT4; or NULL */
  gboolean is_usual;         /* a file of an unknown format is taken as the nearest of these */
} TpsQuant;

/* Least compressed first. */
const TpsQuant *tps_quants (guint *n_quants);

/* Ignores letter case, and Unsloth's “UD-” where no row has it; NULL if there is none. */
const TpsQuant *tps_quant_find (const char *name);

gboolean tps_quant_comes_as (const TpsQuant *quant, TpsWeightsKind kind);

/* A bit for each row. */
typedef guint64 TpsQuantSet;

/* From a built-in table's names, separated by semicolons; NULL is the empty set. */
TpsQuantSet tps_quant_set_parse (const char *list, gboolean with_makes);
gboolean tps_quant_set_has (TpsQuantSet set, const TpsQuant *quant);
