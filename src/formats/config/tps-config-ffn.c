/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A layer's feed-forward block: dense, or experts. */

#include "tps-config-private.h"

#include <math.h>

#define KEYS_EXPERTS                                                                               \
  "n_routed_experts num_local_experts num_experts moe_num_experts ffn_config.moe_num_experts"
#define KEYS_ACTIVE_EXPERTS                                                                        \
  "num_experts_per_tok num_experts_per_token experts_per_token top_k_experts moe_top_k moe_topk "  \
  "moe_k ffn_config.moe_top_k"
#define KEYS_EXPERT_FFN                                                                            \
  "moe_intermediate_size expert_intermediate_size expert_hidden_dim expert_ffn_hidden_size"
#define KEYS_SHARED_FFN                                                                            \
  "shared_expert_intermediate_size moe_shared_expert_intermediate_size shared_intermediate_size "  \
  "share_expert_dim"
#define KEYS_SHARED_EXPERTS                                                                        \
  "n_shared_experts num_shared_experts moe_num_shared_experts num_shared_expert"
#define KEYS_EXPERT_LAYERS "moe_layers moe_layers_enum"

static gboolean
has_experts (const TpsConfig *config, guint index)
{
  const char *word = _tps_config_get_word_at (config, "mlp_layer_types", index);
  double step = _tps_config_get (
      config, "decoder_sparse_step interleave_moe_layer_step moe_layer_interval", 1);
  double period = _tps_config_get (config, "expert_layer_period", 0);
  double frequency = _tps_config_get_at (config, "moe_layer_freq", index, 1);

  if (_tps_config_get_at (config, KEYS_EXPERTS, index, 0) <= 1
      || !_tps_config_get_flag (config, "enable_moe_block is_moe", TRUE))
    return FALSE;
  if (_tps_config_has_trait (config, "paired-layers"))
    return index % 2 == 0;
  if (word != NULL)
    return !g_str_equal (word, "dense");
  if (_tps_config_find (config, KEYS_EXPERT_LAYERS) != NULL)
    return _tps_config_lists (config, KEYS_EXPERT_LAYERS, index);
  if (period > 0)
    return fmod (index, period) == _tps_config_get (config, "expert_layer_offset", 0);
  return index >= _tps_config_get (
             config, "first_k_dense_replace num_dense_layers moe_layer_start_index dense_mlp_idx",
             0)
         && !_tps_config_lists (config, "mlp_only_layers", index) && step > 0 && frequency > 0
         && fmod (index + 1, step) == 0 && fmod (index, frequency) == 0;
}

static void
read_experts (const TpsConfig *config, guint index, TpsShape *shape)
{
  shape->experts = _tps_config_need_at (config, KEYS_EXPERTS, index);
  shape->experts_active =
      fmin (_tps_config_need_at (config, KEYS_ACTIVE_EXPERTS, index), shape->experts);
  /* Some of those chosen are experts that do nothing. */
  shape->experts_active *=
      shape->experts / (shape->experts + _tps_config_get (config, "zero_expert_num", 0));
  shape->expert_ffn = _tps_config_need_at (config, KEYS_EXPERT_FFN " " TPS_KEYS_FFN, index);
  shape->expert_hidden =
      _tps_config_get (config, "moe_latent_size routed_expert_hidden_size", shape->hidden);
  shape->shared_expert_ffn =
      _tps_config_has_trait (config, "dense-beside-experts")
          ? _tps_config_need_at (config, TPS_KEYS_FFN, index)
          : _tps_config_get (config, KEYS_SHARED_FFN,
                             shape->expert_ffn
                                 * _tps_config_get_at (config, KEYS_SHARED_EXPERTS, index, 0));
}

/* LFM2 states the width before Llama's rule of two thirds. */
static double
read_scaled_width (const TpsConfig *config)
{
  double width = _tps_config_need (config, "block_ff_dim intermediate_size");
  double multiple = fmax (1, _tps_config_get (config, "block_multiple_of", 256));

  if (!_tps_config_get_flag (config, "block_auto_adjust_ff_dim", TRUE))
    return width;
  width = floor (floor (2 * width / 3) * _tps_config_get (config, "block_ffn_dim_multiplier", 1));
  return multiple * ceil (width / multiple);
}

static double
read_dense_width (const TpsConfig *config, guint index, const TpsLayer *layer, double hidden)
{
  static const char own_keys[] =
      "intermediate_size_mlp dense_intermediate_size prefix_dense_intermediate_size";
  double width;

  if (_tps_config_has_trait (config, "scaled-ffn"))
    return read_scaled_width (config);
  if (_tps_config_find (config, own_keys) != NULL)
    return _tps_config_need (config, own_keys);
  /* Granite's dense models are expert models with the shared expert alone. */
  if (_tps_config_get_at (config, KEYS_EXPERTS, index, 1) == 0
      && _tps_config_get (config, KEYS_SHARED_FFN, 0) > 0)
    return _tps_config_need (config, KEYS_SHARED_FFN);
  if (_tps_config_has_trait (config, "fourfold-ffn")
      && _tps_config_find (config, TPS_KEYS_FFN) == NULL)
    return hidden * _tps_config_get (config, "expansion_ratio", 4);

  width = _tps_config_need_at (config, TPS_KEYS_FFN, index);
  if (_tps_config_has_trait (config, "doubled-ffn"))
    return width / 2;
  return layer->shares_cache && _tps_config_get_flag (config, "use_double_wide_mlp", FALSE)
             ? 2 * width
             : width;
}

void
_tps_config_read_feed_forward (const TpsConfig *config, guint index, TpsLayer *layer,
                               TpsShape *shape)
{
  layer->has_experts =
      _tps_config_has_trait (config, "one-block-layers") || has_experts (config, index);
  if (layer->has_experts)
    read_experts (config, index, shape);
  else
    layer->ffn = read_dense_width (config, index, layer, shape->hidden);
}
