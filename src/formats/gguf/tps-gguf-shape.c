/* SPDX-License-Identifier: GPL-3.0-or-later */

/* From a header to a shape, as llama.cpp reads it: the keys give the cache, the tensors the rest.
 */

#include "tps-error.h"
#include "tps-gguf-architecture.h"
#include "tps-gguf-tally.h"
#include "tps-gguf.h"
#include "tps-shape.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define MAX_VALUE 1e9
#define LIGHTNING_PERIOD 8
#define INDEXED_RATIO 4 /* DeepSeek V4 indexes the layers that compress by this much */

/* The tensors give the weights exactly, so only what bears on the cache can mislead. */
#define CACHE_KEYS                                                                                 \
  "^(?!.*(rope|_swa$|lora_rank|pattern)).*(loop|cycle|recurrence|compress|window|kv_|cache)"

static const struct
{
  double id;
  const char *name;
} file_types[] = {
#include "gguf-file-types.inc"
};

/* Keeps the first error. */
typedef struct
{
  const TpsGgufHeader *header;
  TpsGgufArchitecture architecture;
  const TpsGgufTally *tally;
  TpsShape *shape;
  GHashTable *asked; /* the keys that were looked for */
  GError *error;
} Reading;

static gboolean
has_layout (const Reading *reading, const char *layout)
{
  return g_strcmp0 (reading->architecture.layout, layout) == 0;
}

static const TpsGgufValue *
find (Reading *reading, const char *key)
{
  g_autofree char *whole_key = g_strconcat (reading->architecture.name, ".", key, NULL);

  g_hash_table_add (reading->asked, (gpointer) key);
  return g_hash_table_lookup (reading->header->values, whole_key);
}

/* The key's value for a layer, whether it has one for each layer or one for all. */
static double
get_at (Reading *reading, const char *key, guint layer, double fallback)
{
  const TpsGgufValue *value = find (reading, key);
  guint index = value != NULL && value->is_array ? layer : 0;

  if (value == NULL || reading->error != NULL)
    return fallback;
  if (value->is_array && value->n_items <= index)
    g_set_error (&reading->error, TPS_ERROR, TPS_ERROR_BAD_DATA,
                 _ ("%s.%s does not have a value for every layer"), reading->architecture.name,
                 key);
  else if (index >= value->n_numbers
           || !(value->numbers[index] >= 0 && value->numbers[index] <= MAX_VALUE))
    g_set_error (&reading->error, TPS_ERROR, TPS_ERROR_BAD_DATA,
                 _ ("%s.%s must be a number from 0 to %g"), reading->architecture.name, key,
                 MAX_VALUE);
  else
    return floor (value->numbers[index]);
  return fallback;
}

static double
get (Reading *reading, const char *key, double fallback)
{
  return get_at (reading, key, 0, fallback);
}

static double
need (Reading *reading, const char *key)
{
  double number = get (reading, key, 0);

  if (number == 0 && reading->error == NULL)
    g_set_error (&reading->error, TPS_ERROR, TPS_ERROR_BAD_DATA, _ ("The key %s.%s is missing"),
                 reading->architecture.name, key);
  return number;
}

static void
read_recurrence (Reading *reading)
{
  TpsShape *shape = reading->shape;
  double past_inputs = fmax (0, get (reading, "ssm.conv_kernel", 4) - 1);
  double inner = get (reading, "ssm.inner_size", 0);
  double state = get (reading, "ssm.state_size", 0);
  double groups = get (reading, "ssm.group_count", 0);
  double kda_dim = get (reading, "kda.head_dim", 0);
  double wkv_dim = get (reading, "wkv.head_size", 0);
  double conv_length = get (reading, "shortconv.l_cache", 0);

  if (has_layout (reading, "lightning"))
    {
      shape->recurrent_kind = "lightning";
      shape->recurrent_state_values_per_layer = get (reading, "attention.head_count", 0)
                                                * pow (get (reading, "attention.key_length", 0), 2);
    }
  else if (wkv_dim > 0)
    {
      shape->recurrent_kind = "rwkv";
      shape->recurrent_state_values_per_layer =
          shape->hidden * (wkv_dim + get (reading, "token_shift_count", 2));
    }
  else if (conv_length > 0)
    {
      shape->recurrent_kind = "conv";
      shape->recurrent_state_values_per_layer = shape->hidden * (conv_length - 1);
    }
  else if (kda_dim > 0)
    {
      shape->recurrent_kind = "kda";
      shape->recurrent_state_values_per_layer =
          get (reading, "attention.head_count", 0) * kda_dim * (3 * past_inputs + kda_dim);
    }
  else if (inner > 0)
    {
      shape->recurrent_kind = g_str_has_prefix (shape->family, "qwen") ? "deltanet"
                              : groups > 0                             ? "mamba2"
                                                                       : "mamba";
      shape->recurrent_state_values_per_layer =
          past_inputs * (inner + 2 * groups * state) + state * inner;
    }
}

static gboolean
slides (Reading *reading, guint index)
{
  static const char key[] = "attention.sliding_window_pattern";
  const TpsGgufArchitecture *architecture = &reading->architecture;
  const TpsGgufValue *pattern = find (reading, key);

  if (reading->shape->sliding_window == 0)
    return FALSE;
  if (has_layout (reading, "compressed"))
    return TRUE;
  if (pattern != NULL && pattern->is_array)
    return get_at (reading, key, index, 0) != 0;
  return tps_layer_slides (index, get (reading, key, architecture->sliding_period),
                           architecture->full_comes_first);
}

static void
read_attention (Reading *reading, guint index, TpsLayer *layer)
{
  TpsShape *shape = reading->shape;
  double shared_from = reading->architecture.shared_kv_from > 0
                           ? reading->architecture.shared_kv_from
                           : shape->layers - get (reading, "attention.shared_kv_layers", 0);

  layer->attention = slides (reading, index) ? TPS_ATTENTION_SLIDING : TPS_ATTENTION_FULL;
  layer->shares_cache = index >= shared_from || has_layout (reading, "encoder");
  layer->head_dim = get_at (reading, "attention.key_length", index, shape->hidden / layer->heads);
  layer->v_head_dim = get_at (reading, "attention.value_length", index, layer->head_dim);
  if (layer->attention == TPS_ATTENTION_SLIDING)
    {
      layer->head_dim = get (reading, "attention.key_length_swa", layer->head_dim);
      layer->v_head_dim = get (reading, "attention.value_length_swa", layer->v_head_dim);
    }

  /* Only files with this key cache the latent vector; older ones cache every head. */
  if (get (reading, "attention.key_length_mla", 0) > 0)
    {
      layer->cached_values = layer->kv_heads * layer->head_dim;
      layer->kv_heads = layer->heads;
      layer->head_dim = get (reading, "attention.key_length_mla", 0);
      layer->v_head_dim = get (reading, "attention.value_length_mla", layer->head_dim);
    }
  else if (has_layout (reading, "compressed"))
    layer->cached_values = layer->kv_heads * layer->head_dim;
  else
    layer->cached_values = layer->kv_heads * (layer->head_dim + layer->v_head_dim);
}

/* For a layer whose tensors are not listed. */
static gboolean
is_recurrent_by_keys (Reading *reading, guint index, const TpsLayer *layer)
{
  return reading->shape->recurrent_kind != NULL
         && (layer->kv_heads == 0
             || tps_layer_slides (index, get (reading, "full_attention_interval", 0), FALSE));
}

/* Lightning attention's tensors are named like those of any other. */
static gboolean
is_lightning (Reading *reading, guint index)
{
  double period = get (reading, "full_attention_interval", LIGHTNING_PERIOD);

  return has_layout (reading, "lightning")
         && get_at (reading, "attention.recurrent_layers", index,
                    tps_layer_slides (index, period, FALSE))
                != 0;
}

/* What a layer caches beside its keys and values, for each token. */
static double
count_extra_values (Reading *reading, guint index, const TpsLayer *layer)
{
  double ratio = get_at (reading, "attention.compress_ratios", index, 0);
  double index_dim = get (reading, "attention.indexer.key_length", 0);

  if (has_layout (reading, "compressed"))
    return ratio > 0 ? (layer->head_dim + (ratio == INDEXED_RATIO ? index_dim : 0)) / ratio : 0;
  return reading->tally->layers[index].has_indexer
             ? index_dim / fmax (1, get (reading, "attention.indexer.kpool", ratio))
             : 0;
}

static void
read_feed_forward (Reading *reading, guint index, TpsLayer *layer)
{
  const TpsGgufLayerTally *tensors = &reading->tally->layers[index];
  TpsShape *shape = reading->shape;

  layer->ffn =
      tensors->has_tensors ? tensors->ffn : get_at (reading, "feed_forward_length", index, 0);
  layer->has_experts = tensors->expert_ffn > 0 && shape->experts > 0;
  shape->gated_ffn |= tensors->has_ffn_gate || tensors->ffn_up_rows > tensors->ffn;
  if (layer->has_experts)
    {
      shape->expert_ffn = tensors->expert_ffn;
      shape->expert_hidden = tensors->expert_hidden;
      shape->shared_expert_ffn = tensors->shared_expert_ffn + tensors->ffn;
    }
}

static void
read_layer (Reading *reading, guint index, TpsLayer *layer)
{
  const TpsGgufLayerTally *tensors = &reading->tally->layers[index];
  TpsShape *shape = reading->shape;

  layer->heads = get_at (reading, "attention.head_count", index, 0);
  layer->kv_heads = get_at (reading, "attention.head_count_kv", index, layer->heads);
  layer->is_recurrent =
      tensors->has_tensors ? tensors->is_recurrent : is_recurrent_by_keys (reading, index, layer);
  if (is_lightning (reading, index))
    {
      layer->is_recurrent = TRUE;
      layer->kv_heads = 0;
    }
  if (layer->heads > 0 && layer->kv_heads > 0
      && (!layer->is_recurrent || tensors->has_attention_output))
    {
      read_attention (reading, index, layer);
      shape->attention_gate |= tensors->query_rows == 2 * layer->heads * layer->head_dim;
    }
  else if (layer->is_recurrent)
    shape->recurrent_parameters_per_layer = tensors->mixer_parameters;
  shape->extra_kv_values_per_token += count_extra_values (reading, index, layer);
  read_feed_forward (reading, index, layer);
}

static void
read_latent_attention (Reading *reading)
{
  TpsShape *shape = reading->shape;

  shape->kv_lora_rank = get (reading, "attention.kv_lora_rank", 0);
  shape->q_lora_rank = get (reading, "attention.q_lora_rank", 0);
  shape->o_lora_rank = get (reading, "attention.output_lora_rank", 0);
  shape->o_groups = get (reading, "attention.output_group_count", 0);
  if (shape->kv_lora_rank == 0)
    return;
  shape->rope_head_dim = get (reading, "rope.dimension_count", 0);
  shape->nope_head_dim = fmax (0, shape->head_dim - shape->rope_head_dim);
}

/* Whatever the shape's formula does not account for, such as norms, goes into other_parameters. */
static void
settle_parameters (TpsShape *shape, const TpsGgufTally *tally)
{
  double idle_share = shape->experts > 0 ? 1 - shape->experts_active / shape->experts : 0;

  shape->vision_parameters = tally->encoder_parameters;
  shape->lookup_parameters = tally->lookup_parameters;
  shape->draft_parameters = tally->draft_parameters;
  shape->computed_parameters = tally->parameters - tally->draft_parameters;
  shape->computed_active_parameters =
      round (shape->computed_parameters - tally->lookup_parameters - tally->encoder_parameters
             - tally->expert_parameters * idle_share);
  shape->other_parameters = shape->computed_parameters - tps_shape_count_parameters (shape).total;
}

static void
read_shape (Reading *reading)
{
  TpsShape *shape = reading->shape;
  const TpsGgufValue *tokens =
      g_hash_table_lookup (reading->header->values, "tokenizer.ggml.tokens");
  guint n_layers = (guint) shape->layers;
  g_autofree TpsLayer *layers = g_new0 (TpsLayer, n_layers);

  shape->vocab = reading->tally->vocab > 0 ? reading->tally->vocab
                 : tokens != NULL          ? (double) tokens->n_items
                                           : need (reading, "vocab_size");
  shape->max_context = get (reading, "context_length", 0);
  shape->tied_embeddings = !reading->tally->has_output;
  shape->sliding_window =
      get (reading, "attention.sliding_window", reading->architecture.default_window);
  if (reading->tally->expert_parameters > 0)
    {
      shape->experts = need (reading, "expert_count");
      shape->experts_active = fmin (need (reading, "expert_used_count"), shape->experts);
    }
  read_recurrence (reading);
  if (shape->recurrent_kind == NULL && find (reading, "attention.head_count") == NULL)
    need (reading, "attention.head_count");

  for (guint i = 0; i < n_layers; i++)
    read_layer (reading, i, &layers[i]);
  tps_shape_sum_layers (shape, layers, n_layers);
  tps_shape_set_loops (shape, get (reading, "num_loops", 1));
  read_latent_attention (reading);
  settle_parameters (shape, reading->tally);
}

static const char *
name_quantisation (const TpsGgufHeader *header, const TpsGgufTally *tally)
{
  double id = tps_gguf_header_get_number (header, "general.file_type", -1);

  for (guint i = 0; i < G_N_ELEMENTS (file_types); i++)
    if (file_types[i].id == id)
      return file_types[i].name;
  return tally->main_type->name;
}

static gboolean
check_is_model (const TpsGgufHeader *header, const char *family, GError **error)
{
  const char *type = tps_gguf_header_get_text (header, "general.type");

  if ((type != NULL && !g_str_equal (type, "model")) || g_strcmp0 (family, "clip") == 0)
    return tps_fail (error, TPS_ERROR_BAD_DATA,
                     _ ("This is not a language model but an addition to one, such as an image "
                        "encoder or an adapter"));
  if (family == NULL)
    return tps_fail (error, TPS_ERROR_BAD_DATA, _ ("The key %s.%s is missing"), "general",
                     "architecture");
  return header->tensors->len > 0
         || tps_fail (error, TPS_ERROR_BAD_DATA, _ ("The file lists no tensors"));
}

/* Some of DeepSeek V4's files name draft layers that they neither hold nor count. */
static gboolean
lacks_draft_layers (const TpsGgufHeader *header, double n_blocks)
{
  g_autofree char *last = g_strdup_printf ("blk.%.0f.", n_blocks - 1);
  gboolean has_last = FALSE;

  for (guint i = 0; i < header->tensors->len; i++)
    {
      const char *name = g_array_index (header->tensors, TpsGgufTensor, i).name;

      if (strstr (name, ".nextn.") != NULL)
        return FALSE;
      has_last |= g_str_has_prefix (name, last);
    }
  return has_last;
}

static const char *
list_unread_keys (Reading *reading)
{
  g_autoptr (GRegex) regex = g_regex_new (CACHE_KEYS, G_REGEX_RAW, 0, NULL);
  g_autoptr (GPtrArray) keys = g_hash_table_get_keys_as_ptr_array (reading->header->values);
  g_autofree char *prefix = g_strconcat (reading->architecture.name, ".", NULL);
  g_autoptr (GString) list = g_string_new (NULL);

  g_ptr_array_sort_values (keys, (GCompareFunc) strcmp);
  for (guint i = 0; i < keys->len; i++)
    {
      const TpsGgufValue *value = g_hash_table_lookup (reading->header->values, keys->pdata[i]);
      const char *key = g_str_has_prefix (keys->pdata[i], prefix)
                            ? (char *) keys->pdata[i] + strlen (prefix)
                            : "";

      if (!g_hash_table_contains (reading->asked, key)
          && (value->is_array || (value->n_numbers > 0 && value->numbers[0] > 1))
          && g_regex_match (regex, key, 0, NULL))
        g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "", key);
    }
  return tps_intern_label (list->str);
}

static guint
count_layers (Reading *reading)
{
  double n_blocks = need (reading, "block_count");
  double n_drafts = get (reading, "nextn_predict_layers", 0);

  if (has_layout (reading, "compressed") && lacks_draft_layers (reading->header, n_blocks))
    n_drafts = 0;
  if (n_blocks > TPS_MAX_LAYERS && reading->error == NULL)
    g_set_error (&reading->error, TPS_ERROR, TPS_ERROR_TOO_LARGE,
                 _ ("There are more layers than the limit of %d"), TPS_MAX_LAYERS);
  return (guint) (n_drafts < n_blocks ? n_blocks - n_drafts : n_blocks);
}

gboolean
tps_gguf_describe (const TpsGgufHeader *header, TpsModelFile *model, GError **error)
{
  const char *family = tps_intern_label (tps_gguf_header_get_text (header, "general.architecture"));
  g_autoptr (GHashTable) asked = g_hash_table_new (g_str_hash, g_str_equal);
  Reading reading = {
    .header = header, .architecture.name = family, .shape = &model->shape, .asked = asked
  };
  g_autofree TpsGgufTally *tally = NULL;
  const TpsGgufArchitecture *known;

  *model = (TpsModelFile){ .shape.family = family };
  if (!check_is_model (header, family, error))
    return FALSE;
  known = tps_gguf_architecture_find (family);
  model->family_is_unknown = known == NULL;
  if (known != NULL)
    reading.architecture = *known;

  model->shape.layers = count_layers (&reading);
  model->shape.hidden = need (&reading, "embedding_length");
  if (reading.error == NULL)
    reading.tally = tally = tps_gguf_tally (header, (guint) model->shape.layers, &reading.error);
  if (tally != NULL && tally->bytes == 0)
    g_set_error_literal (&reading.error, TPS_ERROR, TPS_ERROR_BAD_DATA,
                         _ ("The file lists no tensors"));
  else if (tally != NULL)
    read_shape (&reading);
  if (tally == NULL || reading.error != NULL)
    {
      g_propagate_error (error, reading.error);
      return FALSE;
    }

  model->name = tps_intern_label (tps_gguf_header_get_text (header, "general.name"));
  model->organisation =
      tps_intern_label (tps_gguf_header_get_text (header, "general.organization"));
  model->licence = tps_intern_label (tps_gguf_header_get_text (header, "general.license"));
  model->unread_keys = list_unread_keys (&reading);
  model->is_encoder = has_layout (&reading, "encoder");
  model->parameters = tally->parameters;
  model->weights = (TpsWeightFile){
    .quant_name = name_quantisation (header, tally),
    .tensor_bytes = tally->bytes,
    .embedding_bytes = tally->embedding_bytes,
    .expert_bytes = tally->expert_bytes,
  };
  return TRUE;
}
