/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-scenario.h"
#include "tps-shape-private.h"

/* A model's text weights in one format, in bytes. */
typedef struct
{
  double file;
  double input;  /* the embedding and lookup tables, of which a token reads one row */
  double output; /* also counted in input where the two are tied */
  double blocks; /* all layers, without their routed experts */
  double experts;
  double padding;        /* in memory, beyond the file */
  double largest_tensor; /* of any layer */
} TpsWeights;

void _tps_weights_size (const TpsShape *shape, const TpsTensors *tensors, const TpsQuant *quant,
                        TpsWeightsKind kind, TpsWeights *weights);

/* Stretches the weights of a like format to the sizes of a real file. */
void _tps_weights_match_file (const TpsShape *shape, const TpsWeightFile *file,
                              TpsWeights *weights);

/* Whether its experts were published in four-bit floats, which every GGUF of it then keeps. */
gboolean _tps_shape_is_native_mxfp4 (const TpsShape *shape);
