/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What a model has beside its plain layers: indexers, lookup tables and draft layers. */

#include "tps-config-private.h"
#include "tps-shape.h"

#include <math.h>
#include <string.h>

/* DeepSeek V4 indexes, and overlaps the windows of, the layers that compress by this much. */
#define INDEXED_RATIO 4

/* Transformers 5 saves a rate for each type of layer. */
static double
read_ratio (const TpsConfig *config, guint layer)
{
  TpsConfig rates = { .object = _tps_config_get_object (config, "compress_rates"),
                      .error = config->error };
  const char *type = _tps_config_get_word_at (config, "layer_types", layer);

  if (rates.object != NULL && type != NULL && type[0] != '\0')
    return _tps_config_get (&rates, type, 0);
  return _tps_config_get_at (config, "compress_ratios", layer, 0);
}

static void
read_compressors (const TpsConfig *config, TpsShape *shape, double index_dim, double query_weights)
{
  /* From V4.1 on, a few layers compress for all the others. */
  gboolean has_sources = _tps_config_get_array (config, "kv_source_layer_ids") != NULL;

  for (guint i = 0; i < shape->layers; i++)
    {
      double ratio = read_ratio (config, i);
      double width = shape->head_dim + (ratio == INDEXED_RATIO || has_sources ? index_dim : 0);

      if (ratio < 1 || (has_sources && !_tps_config_lists (config, "kv_source_layer_ids", i)))
        continue;
      shape->extra_kv_values_per_token += width / ratio;
      shape->other_parameters += ratio == INDEXED_RATIO ? 4 * shape->hidden * width + query_weights
                                                        : 2 * shape->hidden * width;
    }
}

/* FALSE for a layer that takes the choice of the one before. */
static gboolean
has_own_indexer (const TpsConfig *config, guint layer)
{
  const char *type = _tps_config_get_word_at (config, "indexer_types", layer);
  const char *letters = _tps_config_get_text (config, "index_topk_pattern");
  double period = fmax (1, _tps_config_get (config, "index_topk_freq", 1));
  double offset = _tps_config_get (config, "index_skip_topk_offset", 2);

  if (type != NULL)
    return !g_str_equal (type, "shared");
  if (letters != NULL && strnlen (letters, layer + 1) > layer)
    return letters[layer] != 'S';
  return fmod (fmax (layer + 1 - offset, 0), period) == 0;
}

/* Where some layers are called sparse, only those have an indexer. */
static double
count_indexers (const TpsConfig *config, const TpsShape *shape)
{
  double n_sparse = 0, n_sparse_with_own = 0, n_without_own = 0;

  for (guint i = 0; i < shape->layers; i++)
    {
      const char *type = _tps_config_get_word_at (config, "layer_types", i);
      gboolean is_sparse =
          (type != NULL && strstr (type, "sparse") != NULL)
          || _tps_config_get_at (config, "sparse_attention_config.sparse_attention_freq", i, 0) > 0;
      gboolean has_own = has_own_indexer (config, i);

      n_sparse += is_sparse;
      n_sparse_with_own += is_sparse && has_own;
      n_without_own += !has_own;
    }
  return n_sparse > 0 ? n_sparse_with_own : fmax (0, shape->full_attention_layers - n_without_own);
}

/* Sparse attention picks its tokens by a small key of their own, which is cached too. */
static void
read_indexers (const TpsConfig *config, TpsShape *shape)
{
  double dim = _tps_config_get (
      config, "index_head_dim indexer_head_dim sparse_attention_config.sparse_index_dim", 0);
  double heads = _tps_config_get (
      config, "index_n_heads indexer_n_heads sparse_attention_config.sparse_num_index_heads", 0);
  double key_width = dim * _tps_config_get (config, "indexer_kv_heads", 1);
  double pooled_tokens =
      fmax (1, _tps_config_get (config, "index_kpool indexer_compress_ratio", 1));
  double query_weights =
      heads * (dim * (shape->q_lora_rank > 0 ? shape->q_lora_rank : shape->hidden) + shape->hidden);
  double n_indexers = dim > 0 ? count_indexers (config, shape) : 0;

  if (_tps_config_find (config, "compress_ratios compress_rates") != NULL)
    {
      read_compressors (config, shape, dim, query_weights);
      return;
    }
  shape->extra_kv_values_per_token += n_indexers * key_width / pooled_tokens;
  shape->other_parameters += n_indexers * (query_weights + shape->hidden * key_width);
}

/* Tables that are looked up by the last few tokens together. */
static double
count_ngram_tables (const TpsConfig *config, const TpsShape *shape)
{
  JsonArray *layers = _tps_config_get_array (config, "ple_layer_ids");
  JsonArray *engrams = _tps_config_get_array (config, "engram_num_embeddings");
  double engram_rows = 0;

  for (guint i = 0; engrams != NULL && i < MIN (json_array_get_length (engrams), TPS_MAX_LAYERS);
       i++)
    engram_rows += _tps_config_get_at (config, "engram_num_embeddings", i, 0);
  return engram_rows * _tps_config_get (config, "engram_head_dim", 0)
         + _tps_config_get (config, "ngram_vocab_size_ratio", 0) * shape->vocab * shape->hidden
         + _tps_config_get (config, "ngram_vocab_size_base", 0)
               * _tps_config_get (config, "ple_embed_dim", shape->hidden)
               * (layers != NULL ? json_array_get_length (layers) : 0);
}

/* A layer for each further token, and a matrix that joins that token to the last state. */
static double
count_draft_layers (const TpsConfig *config, const TpsShape *shape)
{
  double n_layers = _tps_config_get (
      config, "num_nextn_predict_layers num_mtp_layers mtp_num_hidden_layers num_mtp_modules", 0);
  TpsShape one = *shape;

  if (n_layers == 0)
    return 0;
  one.layers = 1;
  one.moe_layers = shape->moe_layers > 0;
  one.dense_layers = 1 - one.moe_layers;
  one.full_attention_layers = shape->full_attention_layers > 0;
  one.sliding_layers = 1 - one.full_attention_layers;
  one.vocab = one.shared_kv_layers = one.recurrent_layers = 0;
  one.lookup_parameters = one.other_parameters = 0;
  return n_layers * (tps_shape_count_parameters (&one).total + 2 * shape->hidden * shape->hidden);
}

void
_tps_config_read_extras (const TpsConfig *config, TpsShape *shape)
{
  double per_layer_inputs =
      shape->layers * _tps_config_get (config, "hidden_size_per_layer_input", 0);

  read_indexers (config, shape);
  shape->draft_parameters = count_draft_layers (config, shape);
  shape->lookup_parameters += count_ngram_tables (config, shape);
  /* Both halves of a layer mix the residual streams, down to this rank and back. */
  shape->other_parameters += 4 * shape->layers * shape->hidden
                             * _tps_config_get (config, "hc_count", 0)
                             * _tps_config_get (config, "hc_lowrank", 0);

  /* OPT's embeddings may be narrower than its layers. */
  shape->other_parameters +=
      shape->vocab
      * (_tps_config_get (config, "word_embed_proj_dim", shape->hidden) - shape->hidden);
  if (_tps_config_has_trait (config, "learned-positions"))
    shape->lookup_parameters += shape->max_context * shape->hidden;
  shape->lookup_parameters +=
      per_layer_inputs * _tps_config_get (config, "vocab_size_per_layer_input", shape->vocab);
  shape->other_parameters += 3 * per_layer_inputs * shape->hidden;

  /* One matrix then makes both keys and values, which are still cached apart. */
  if (_tps_config_get_flag (config, "attention_k_eq_v", FALSE))
    shape->other_parameters -=
        shape->full_attention_layers * shape->hidden * shape->kv_heads * shape->v_head_dim;
}
