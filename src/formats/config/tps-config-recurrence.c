/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The weights and the state of one recurrent layer. A state includes the convolution's inputs. */

#include "tps-config-private.h"

#include <math.h>

#define KEYS_MAMBA_STATE "mamba_d_state ssm_state_size state_size"
#define KEYS_MAMBA_HEADS "mamba_num_heads mamba_n_heads num_heads"
#define KEYS_MAMBA_HEAD_DIM "mamba_head_dim mamba_d_head"

static double
read_kernel (const TpsConfig *config)
{
  return fmax (1,
               _tps_config_get (config,
                                "linear_conv_kernel_dim mamba_d_conv conv_kernel "
                                "linear_attn_config.short_conv_kernel_size short_conv_kernel_size",
                                4));
}

static double
read_expanded_width (const TpsConfig *config, const TpsShape *shape)
{
  return _tps_config_get (config, "mamba_d_ssm",
                          shape->hidden * _tps_config_get (config, "mamba_expand expand", 2));
}

static void
read_short_convolution (const TpsConfig *config, TpsShape *shape)
{
  double kernel = _tps_config_need (config, "conv_L_cache");

  shape->recurrent_kind = "conv";
  shape->recurrent_state_values_per_layer = (kernel - 1) * shape->hidden;
  shape->recurrent_parameters_per_layer = shape->hidden * (4 * shape->hidden + kernel);
}

static void
read_deltanet (const TpsConfig *config, TpsShape *shape)
{
  double kernel = read_kernel (config);
  double key_dim = _tps_config_need (config, "linear_key_head_dim");
  double value_heads = _tps_config_need (config, "linear_num_value_heads");
  double values = value_heads * _tps_config_need (config, "linear_value_head_dim");
  double convolved = 2 * key_dim * _tps_config_need (config, "linear_num_key_heads") + values;

  shape->recurrent_kind = "deltanet";
  shape->recurrent_state_values_per_layer = key_dim * values + (kernel - 1) * convolved;
  shape->recurrent_parameters_per_layer =
      shape->hidden * (convolved + 2 * values + 2 * value_heads) + kernel * convolved;
}

static void
read_kda (const TpsConfig *config, TpsShape *shape)
{
  double kernel = read_kernel (config);
  double heads =
      _tps_config_need (config, "linear_attn_config.num_heads linear_num_heads " TPS_KEYS_HEADS);
  double head_dim =
      _tps_config_need (config, "linear_attn_config.head_dim linear_head_dim head_dim");
  double width = heads * head_dim;
  /* Of the two gates, those that are whole matrices; the others pass through one head's width. */
  double whole_gates =
      _tps_config_get_flag (config, "no_kda_lora kda_use_full_proj", FALSE)           ? 2
      : _tps_config_get_flag (config, "linear_attn_config.use_full_rank_gate", FALSE) ? 1
                                                                                      : 0;
  double gates =
      whole_gates * shape->hidden * width + (2 - whole_gates) * head_dim * (shape->hidden + width);

  shape->recurrent_kind = "kda";
  shape->recurrent_state_values_per_layer = width * (head_dim + 3 * (kernel - 1));
  shape->recurrent_parameters_per_layer =
      shape->hidden * (4 * width + heads) + 3 * kernel * width + gates;
}

/* Queries, keys, values, a gate and an output, with no convolution. */
static void
read_lightning (const TpsConfig *config, TpsShape *shape)
{
  double heads = _tps_config_need (config, TPS_KEYS_HEADS);
  double head_dim = _tps_config_get (config, "head_dim", floor (shape->hidden / heads));

  shape->recurrent_kind = "lightning";
  shape->recurrent_state_values_per_layer = heads * head_dim * head_dim;
  shape->recurrent_parameters_per_layer = 5 * shape->hidden * heads * head_dim;
}

static void
read_mamba2 (const TpsConfig *config, TpsShape *shape)
{
  double kernel = read_kernel (config);
  double state = _tps_config_need (config, KEYS_MAMBA_STATE);
  double heads = _tps_config_need (config, KEYS_MAMBA_HEADS);
  /* The head's width may be the word "auto". */
  gboolean has_head_dim = _tps_config_find (config, KEYS_MAMBA_HEAD_DIM) != NULL
                          && _tps_config_get_text (config, KEYS_MAMBA_HEAD_DIM) == NULL;
  double inner = has_head_dim ? heads * _tps_config_need (config, KEYS_MAMBA_HEAD_DIM)
                              : read_expanded_width (config, shape);
  double convolved = inner + 2 * state * _tps_config_get (config, "mamba_n_groups n_groups", 1);

  shape->recurrent_kind = "mamba2";
  shape->recurrent_state_values_per_layer = inner * state + (kernel - 1) * convolved;
  shape->recurrent_parameters_per_layer =
      shape->hidden * (2 * inner + convolved + heads) + kernel * convolved;
}

static void
read_mamba (const TpsConfig *config, TpsShape *shape)
{
  static const char rank_keys[] = "mamba_dt_rank time_step_rank";
  double kernel = read_kernel (config);
  double state = _tps_config_need (config, KEYS_MAMBA_STATE);
  double inner = _tps_config_has_trait (config, "only-recurrent")
                     ? _tps_config_get (config, "intermediate_size", 0)
                     : 0;
  double rank = ceil (shape->hidden / 16);

  if (inner == 0)
    inner = read_expanded_width (config, shape);
  if (_tps_config_get_text (config, rank_keys) == NULL)
    rank = _tps_config_get (config, rank_keys, rank);
  shape->recurrent_kind = "mamba";
  shape->recurrent_state_values_per_layer = inner * (state + kernel - 1);
  shape->recurrent_parameters_per_layer =
      inner * (3 * shape->hidden + kernel + 2 * rank + 3 * state);
}

void
_tps_config_read_recurrence (const TpsConfig *config, TpsShape *shape)
{
  if (shape->recurrent_layers == 0)
    return;
  if (_tps_config_find (config, "conv_L_cache") != NULL)
    read_short_convolution (config, shape);
  else if (_tps_config_find (
               config, "linear_attn_config linear_head_dim no_kda_lora use_kda_lora kda_safe_gate")
           != NULL)
    read_kda (config, shape);
  else if (_tps_config_has_trait (config, "lightning"))
    read_lightning (config, shape);
  else if (_tps_config_find (config, KEYS_MAMBA_STATE) == NULL
           && !_tps_config_has_trait (config, "mamba2"))
    read_deltanet (config, shape);
  else if (_tps_config_has_trait (config, "mamba2")
           || _tps_config_find (config, "mamba_num_heads mamba_n_heads") != NULL)
    read_mamba2 (config, shape);
  else
    read_mamba (config, shape);
}
