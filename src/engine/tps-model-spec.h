/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

typedef struct _TpsCalibration TpsCalibration;

/* A model's architecture. Widths count values, not bytes; 0 means that there is none. The fields
 * are the columns of data/catalog/architectures.csv, which docs/data.md explains. */
typedef struct
{
  const char *family;
  const char *native_format; /* as published: "fp8", "mxfp4", "int4", "fp4+fp8"; NULL is 16-bit */
  double layers;
  double hidden;
  double vocab;
  double max_context;
  gboolean tied_embeddings;

  double dense_layers;
  double ffn;
  gboolean gated_ffn;

  double moe_layers;
  double experts;
  double experts_active;
  double expert_ffn;
  double expert_hidden;
  double shared_expert_ffn;

  double full_attention_layers;
  double heads;
  double kv_heads;
  double head_dim;
  double v_head_dim;
  gboolean attention_gate;
  double full_kv_values_per_layer;
  double extra_kv_values_per_token;
  double shared_kv_layers;

  double sliding_layers;
  double sliding_window;
  double sliding_heads;
  double sliding_kv_heads;
  double sliding_head_dim;
  double sliding_kv_values_per_layer;

  double kv_lora_rank;
  double q_lora_rank;
  double rope_head_dim;
  double nope_head_dim;
  double o_lora_rank;
  double o_groups;

  const char *recurrent_kind;
  double recurrent_layers;
  double recurrent_state_values_per_layer;
  double recurrent_parameters_per_layer;

  double looped_layers; /* of `layers`, those that a token passes more than once */
  double loops;         /* how often in all; each pass has a cache of its own */

  double draft_parameters; /* multi-token-prediction layers, outside the computed counts */
  double vision_parameters;
  double lookup_parameters;
  double other_parameters;
  double computed_parameters;
  double computed_active_parameters;
} TpsShape;

/* The real tensors of one GGUF file. A model that has one runs as that file, unless the scenario
 * pins another quantisation. */
typedef struct
{
  const char *quant_name; /* the file's own label, which need not be in the table of quants */
  double tensor_bytes;    /* 0: there is no file */
  double embedding_bytes; /* the input embedding and lookup tables */
  double expert_bytes;    /* all routed experts */
} TpsWeightFile;

/* What the engine knows of a model. An unknown figure is NAN. */
typedef struct
{
  const char *id;
  const char *published; /* YYYY, YYYY-MM, YYYY-MM-DD or NULL */
  double parameters;     /* as published */
  double active_parameters;
  const TpsShape *shape;      /* NULL: inferred from size and date */
  gboolean shape_is_doubtful; /* read from a family that nobody has checked */
  TpsWeightFile file;
  gboolean is_encoder;  /* it embeds or classifies, and generates nothing */
  gboolean has_drafter; /* its maker publishes draft layers, even if their size is not on record */
  const char *library_quant;         /* of its tag in Ollama's library, or NULL */
  const TpsCalibration *calibration; /* its catalogue's; without one, speeds are ideal */
} TpsModelSpec;
