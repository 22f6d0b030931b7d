/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-gguf-header.h"

/* What one layer's tensors show. A width is 0 where there is no such tensor. */
typedef struct
{
  gboolean has_tensors;
  gboolean has_attention_output;
  gboolean has_attention_gate;
  gboolean has_indexer;
  gboolean has_ffn_gate;
  double query_rows;
  double ffn_up_rows;
  double ffn;
  double expert_ffn;
  double expert_hidden;
  double shared_expert_ffn;
  double mixer_parameters; /* of attention and recurrence */
  gboolean is_recurrent;
} TpsGgufLayerTally;

/* A model's tensors, added up by what llama.cpp's names say they are. */
typedef struct
{
  double parameters;
  double bytes;
  double draft_parameters;   /* in layers past the model's own, for multi-token prediction */
  double encoder_parameters; /* whose bytes are left out */
  double lookup_parameters;
  double embedding_bytes;
  double expert_parameters;
  double expert_bytes;
  double vocab;
  gboolean has_output;
  const TpsGgmlType *main_type; /* of the most parameters */
  TpsGgufLayerTally layers[];
} TpsGgufTally;

/* Free it with g_free(). */
TpsGgufTally *tps_gguf_tally (const TpsGgufHeader *header, guint n_layers, GError **error);
