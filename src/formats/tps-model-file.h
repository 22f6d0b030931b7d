/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-model-spec.h"

#define TPS_MAX_LAYERS 1024

/* What a GGUF or a config.json tells of a model. Its texts are interned, or NULL where the file
 * does not say. */
typedef struct
{
  const char *name;
  const char *organisation;
  const char *licence;
  double parameters;
  TpsShape shape;
  TpsWeightFile weights;
  gboolean family_is_unknown;
  const char *unread_keys;       /* those that may change its size, with commas between them */
  gboolean is_encoder;           /* embeds or classifies, and writes no text */
  gboolean encoder_is_uncounted; /* it has one, which the file does not describe */
} TpsModelFile;

typedef enum
{
  TPS_ATTENTION_NONE,
  TPS_ATTENTION_FULL,
  TPS_ATTENTION_SLIDING,
} TpsAttention;

/* One layer. Files describe a model layer by layer, and a shape by how many are of each kind. */
typedef struct
{
  TpsAttention attention;
  gboolean shares_cache; /* reads an earlier layer's keys and values */
  double heads;
  double kv_heads;
  double head_dim;
  double v_head_dim;
  double cached_values; /* for each token; 0 for a key and a value in every KV head */
  gboolean is_recurrent;
  gboolean has_experts;
  double ffn; /* of a layer without experts; 0 for none */
} TpsLayer;

/* Fills the shape's counts of layers, and its attention and feed-forward widths. Where layers of a
 * kind differ it takes their mean, which keeps the cache and the parameters right. */
void tps_shape_sum_layers (TpsShape *shape, const TpsLayer *layers, guint n_layers);

/* For a model whose every layer a token passes this many times. */
void tps_shape_set_loops (TpsShape *shape, double loops);

/* Whether layer `index` slides where one in every `period` is full: the last of them, or the
 * first. */
gboolean tps_layer_slides (guint index, double period, gboolean full_comes_first);

/* A short text from a file, made fit to show on one line, and interned; NULL if nothing is left. */
const char *tps_intern_label (const char *text);
