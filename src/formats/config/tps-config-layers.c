/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Which layers attend, slide or recur, in each of the ways that families have of saying so. */

#include "tps-config-private.h"
#include "tps-error.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define KEYS_KV_HEADS                                                                              \
  "num_key_value_heads num_kv_heads n_head_kv n_kv_heads num_attention_groups "                    \
  "attn_config.kv_n_heads"
#define KEYS_WINDOW "sliding_window sliding_window_size window_size"
#define KEYS_ATTENTION_INDICES "full_attn_idxs attn_layer_indices gqa_layers"

typedef enum
{
  BLOCK_UNSAID,
  BLOCK_FULL,
  BLOCK_SLIDING,
  BLOCK_RECURRENT,
  BLOCK_DENSE, /* these two are layers with nothing else */
  BLOCK_EXPERTS,
} Block;

static Block
block_named (const char *word, gboolean *is_unknown)
{
  static const struct
  {
    const char *part;
    Block block;
  } names[] = {
    { "sliding", BLOCK_SLIDING },  { "chunked", BLOCK_SLIDING }, { "local", BLOCK_SLIDING },
    { "linear", BLOCK_RECURRENT }, { "mamba", BLOCK_RECURRENT }, { "conv", BLOCK_RECURRENT },
    { "mlp", BLOCK_DENSE },        { "moe", BLOCK_EXPERTS },     { "attention", BLOCK_FULL },
    { "global", BLOCK_FULL },      { "sparse", BLOCK_FULL },
  };
  g_autofree char *start = g_strndup (word, 64);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    if (strstr (start, names[i].part) != NULL)
      return names[i].block;
  *is_unknown = TRUE;
  return BLOCK_FULL;
}

static Block
block_lettered (const TpsConfig *config, const char *pattern, guint index)
{
  switch (strnlen (pattern, index + 1) > index ? pattern[index] : '\0')
    {
    case '*':
      return BLOCK_FULL;
    case 'M':
      return BLOCK_RECURRENT;
    case '-':
      return BLOCK_DENSE;
    case 'E':
      return BLOCK_EXPERTS;
    default:
      if (*config->error == NULL)
        g_set_error (config->error, TPS_ERROR, TPS_ERROR_BAD_DATA,
                     _ ("%s does not have a value for every layer"), "hybrid_override_pattern");
      return BLOCK_FULL;
    }
}

static Block
block_from_lists (const TpsConfig *config, guint index, gboolean *is_unknown)
{
  const char *word =
      _tps_config_get_word_at (config, "layer_types layers_block_type attention_layers", index);
  const char *letters = _tps_config_get_text (config, "hybrid_override_pattern");

  if (letters != NULL)
    return block_lettered (config, letters, index);
  /* Inkling and Zaya add a short convolution, which is small beside the attention. */
  if (g_strcmp0 (word, "hybrid") == 0 && _tps_config_has_trait (config, "hybrid-is-attention"))
    return BLOCK_FULL;
  if (word != NULL)
    return block_named (word, is_unknown);
  if (_tps_config_get_array (config, "hybrid_layer_pattern") != NULL)
    return _tps_config_get_at (config, "hybrid_layer_pattern", index, 0) > 0 ? BLOCK_SLIDING
                                                                             : BLOCK_FULL;
  if (_tps_config_get_array (config, "attn_type_list") != NULL)
    return _tps_config_get_at (config, "attn_type_list", index, 1) > 0 ? BLOCK_FULL
                                                                       : BLOCK_RECURRENT;
  if (_tps_config_get_array (config, "local_layer_ids") != NULL)
    return _tps_config_lists (config, "local_layer_ids", index) ? BLOCK_SLIDING : BLOCK_FULL;
  if (_tps_config_get_array (config, KEYS_ATTENTION_INDICES) != NULL)
    return _tps_config_lists (config, KEYS_ATTENTION_INDICES, index) ? BLOCK_FULL : BLOCK_RECURRENT;
  /* This list alone counts from 1. */
  if (_tps_config_lists (config, "linear_attn_config.kda_layers", index + 1))
    return BLOCK_RECURRENT;
  return BLOCK_UNSAID;
}

static gboolean
recurs_by_rule (const TpsConfig *config, guint index, double n_layers)
{
  double group = _tps_config_get (config, "layer_group_size", 0);
  double period = _tps_config_get (config, "attn_layer_period", 0);

  if (_tps_config_has_trait (config, "parallel-recurrence"))
    return FALSE;
  /* The last of each group attends, and so do those after the last whole group. */
  if (group > 0)
    return tps_layer_slides (index, group, FALSE) && index < group * floor (n_layers / group);
  if (period > 0)
    return fmod (index, period) != _tps_config_get (config, "attn_layer_offset", 0);
  return _tps_config_has_trait (config, "only-recurrent")
         || tps_layer_slides (index, _tps_config_get (config, "full_attention_interval", 0), FALSE);
}

static gboolean
slides_by_rule (const TpsConfig *config, guint index)
{
  static const char period_keys[] =
      "_sliding_window_pattern sliding_window_pattern global_attn_every_n_layers";
  const char *letters = _tps_config_get_text (config, period_keys);
  gsize n_letters = letters != NULL ? strnlen (letters, TPS_MAX_LAYERS) : 0;

  if (_tps_config_has_trait (config, "chunked"))
    return tps_layer_slides (index, _tps_config_get (config, "nope_layer_interval", 0), FALSE);
  if (_tps_config_find (config, "use_sliding_window") != NULL)
    return _tps_config_get_flag (config, "use_sliding_window", FALSE)
           && index >= _tps_config_get (config, "max_window_layers", 0);
  if (n_letters > 0)
    return letters[index % n_letters] == 'L';
  return _tps_config_has_trait (config, "all-sliding")
         || tps_layer_slides (index, _tps_config_get (config, period_keys, 0), FALSE);
}

static Block
find_block (const TpsConfig *config, guint index, TpsModelFile *model)
{
  const TpsShape *shape = &model->shape;
  Block block = _tps_config_has_trait (config, "one-vector-cache")
                    ? BLOCK_SLIDING
                    : block_from_lists (config, index, &model->family_is_unknown);
  gboolean has_window = shape->sliding_window > 0
                        && (shape->max_context == 0 || shape->sliding_window < shape->max_context);

  if (block == BLOCK_UNSAID && recurs_by_rule (config, index, shape->layers))
    return BLOCK_RECURRENT;
  if (block == BLOCK_UNSAID)
    return has_window && slides_by_rule (config, index) ? BLOCK_SLIDING : BLOCK_FULL;
  return block == BLOCK_SLIDING && !has_window ? BLOCK_FULL : block;
}

static double
count_kv_heads (const TpsConfig *config, guint index, double heads)
{
  const char *type = _tps_config_get_text (config, "attn_config.attn_type");

  if (_tps_config_get_flag (config, "multi_query_attention", FALSE))
    return _tps_config_get (config, "multi_query_group_num", 1);
  if ((_tps_config_get_flag (config, "multi_query", FALSE)
       && !_tps_config_get_flag (config, "new_decoder_architecture", FALSE))
      || g_strcmp0 (type, "multiquery_attention") == 0)
    return 1;
  return _tps_config_find (config, KEYS_KV_HEADS) != NULL
             ? _tps_config_need_at (config, KEYS_KV_HEADS, index)
             : heads;
}

static void
read_latent_attention (const TpsConfig *config, TpsLayer *layer, TpsShape *shape)
{
  shape->rope_head_dim = _tps_config_get (config, "qk_rope_head_dim", 0);
  shape->nope_head_dim = _tps_config_need (config, "qk_nope_head_dim");
  layer->kv_heads = layer->heads;
  layer->head_dim = shape->nope_head_dim + shape->rope_head_dim;
  layer->v_head_dim = _tps_config_get (config, "v_head_dim", shape->hidden / layer->heads);
  layer->cached_values = shape->kv_lora_rank + shape->rope_head_dim;
}

/* Where sliding and full layers differ, the plain keys are for one kind and these for the other. */
static void
read_own_widths (const TpsConfig *config, TpsLayer *layer)
{
  if (layer->attention == TPS_ATTENTION_SLIDING)
    {
      layer->heads = _tps_config_get (
          config,
          "swa_num_attention_heads num_sliding_attention_heads attention_other_setting.num_attention_heads",
          layer->heads);
      layer->kv_heads = _tps_config_get (config, "swa_num_key_value_heads", layer->kv_heads);
      layer->head_dim = _tps_config_get (config, "swa_head_dim", layer->head_dim);
      layer->v_head_dim = _tps_config_get (config, "swa_v_head_dim v_head_dim", layer->head_dim);
    }
  else
    {
      layer->kv_heads = _tps_config_get (config, "num_global_key_value_heads", layer->kv_heads);
      layer->head_dim = _tps_config_get (config, "global_head_dim", layer->head_dim);
      layer->v_head_dim = _tps_config_get (config, "v_head_dim", layer->head_dim);
    }
}

static void
read_attention (const TpsConfig *config, guint index, TpsLayer *layer, TpsShape *shape)
{
  layer->heads = _tps_config_get_at (config, "num_attention_heads_per_layer", index, 0);
  if (layer->heads < 1)
    layer->heads = _tps_config_need_at (config, TPS_KEYS_HEADS, index);
  layer->kv_heads = count_kv_heads (config, index, layer->heads);
  layer->head_dim = _tps_config_get (config, "head_dim kv_channels attention_head_dim", 0);
  if (layer->head_dim == 0)
    layer->head_dim = floor (shape->hidden / layer->heads);
  layer->shares_cache = index >= shape->layers - _tps_config_get (config, "num_kv_shared_layers", 0)
                        || _tps_config_lists (config, "cross_attention_layers", index)
                        || _tps_config_has_trait (config, "encoder");

  if (shape->kv_lora_rank > 0)
    read_latent_attention (config, layer, shape);
  else
    read_own_widths (config, layer);
  if (_tps_config_has_trait (config, "one-vector-cache"))
    layer->cached_values = layer->kv_heads * layer->head_dim;
}

/* Models found by architecture search describe each layer in an object of its own. */
static void
read_searched_layer (const TpsConfig *config, JsonNode *node, TpsLayer *layer, double hidden)
{
  TpsConfig block = { .error = config->error };

  if (!JSON_NODE_HOLDS_OBJECT (node))
    return;
  block.object = json_node_get_object (node);
  layer->kv_heads =
      layer->heads / fmax (1, _tps_config_get (&block, "attention.n_heads_in_group", 1));
  if (_tps_config_find (&block, "attention.n_heads_in_group") == NULL)
    layer->attention = TPS_ATTENTION_NONE;
  layer->ffn =
      256 * ceil (floor (2 * _tps_config_get (&block, "ffn.ffn_mult", 0) * hidden / 3) / 256);
}

static void
read_layer (const TpsConfig *config, guint index, TpsLayer *layer, TpsModelFile *model)
{
  JsonArray *searched = _tps_config_get_array (config, "block_configs");
  Block block = find_block (config, index, model);
  gboolean is_one_block = _tps_config_has_trait (config, "one-block-layers");

  layer->is_recurrent =
      block == BLOCK_RECURRENT || _tps_config_has_trait (config, "parallel-recurrence");
  if (block == BLOCK_FULL || block == BLOCK_SLIDING)
    {
      layer->attention = block == BLOCK_FULL ? TPS_ATTENTION_FULL : TPS_ATTENTION_SLIDING;
      read_attention (config, index, layer, &model->shape);
    }

  if (searched != NULL && index < json_array_get_length (searched))
    read_searched_layer (config, json_array_get_element (searched, index), layer,
                         model->shape.hidden);
  else if (block == BLOCK_DENSE)
    layer->ffn = _tps_config_need_at (config, TPS_KEYS_FFN, index);
  else if (block == BLOCK_EXPERTS
           || (!is_one_block && !_tps_config_has_trait (config, "only-recurrent")))
    _tps_config_read_feed_forward (config, index, layer, &model->shape);
}

/* Transformers 5 saves what some layers do differently under their numbers: "05", "11". */
static JsonObject *
find_overrides (const TpsConfig *config, guint index)
{
  JsonObject *all = _tps_config_get_object (config, "per_layer_config");

  for (int n_digits = 1; all != NULL && n_digits <= 4; n_digits++)
    {
      g_autofree char *key = g_strdup_printf ("%0*u", n_digits, index);
      JsonNode *node = json_object_get_member (all, key);

      if (node != NULL && JSON_NODE_HOLDS_OBJECT (node))
        return json_node_get_object (node);
    }
  return NULL;
}

void
_tps_config_read_layers (const TpsConfig *config, TpsModelFile *model)
{
  TpsShape *shape = &model->shape;
  guint n_layers = (guint) shape->layers;
  g_autofree TpsLayer *layers = g_new0 (TpsLayer, n_layers);

  shape->sliding_window = _tps_config_get (
      config, _tps_config_has_trait (config, "chunked") ? "attention_chunk_size" : KEYS_WINDOW, 0);
  shape->kv_lora_rank = _tps_config_get (config, "kv_lora_rank", 0);
  shape->q_lora_rank = _tps_config_get (config, "q_lora_rank", 0);
  shape->o_lora_rank = _tps_config_get (config, "o_lora_rank", 0);
  shape->o_groups = _tps_config_get (config, "o_groups", 0);
  shape->attention_gate =
      _tps_config_get_flag (config, "attn_output_gate mla_use_output_gate gated_mla use_gqa_gate",
                            _tps_config_has_trait (config, "attention-gate"));

  for (guint i = 0; i < n_layers && *config->error == NULL; i++)
    {
      TpsConfig own = *config;

      own.overrides = find_overrides (config, i);
      read_layer (&own, i, &layers[i], model);
    }
  tps_shape_sum_layers (shape, layers, n_layers);
  tps_shape_set_loops (shape, _tps_config_get (config, "num_loops total_ut_steps", 1));
}
