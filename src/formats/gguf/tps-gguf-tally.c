/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-gguf-tally.h"

#include "tps-error.h"
#include "tps-text.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAX_TYPE_ID 255

static gboolean
starts (const char *name, const char *prefix)
{
  return g_str_has_prefix (name, prefix);
}

/* Files of 2023 have a tensor for each expert, such as "ffn_down.7.weight". */
static gboolean
is_routed_expert (const char *name)
{
  const char *dot = strchr (name, '.');

  return starts (name, "ffn_") && !starts (name, "ffn_norm")
         && (strstr (name, "_exps.") != NULL || (dot != NULL && g_ascii_isdigit (dot[1])));
}

static void
add_feed_forward (TpsGgufLayerTally *layer, const char *name, const TpsGgufTensor *tensor)
{
  if (!g_str_has_suffix (name, ".weight"))
    return;

  if (starts (name, "ffn_down") && is_routed_expert (name))
    {
      layer->expert_ffn = tensor->dims[0];
      layer->expert_hidden = tensor->dims[1];
    }
  else if (starts (name, "ffn_down_shexp."))
    layer->shared_expert_ffn = tensor->dims[0];
  else if (starts (name, "ffn_down.") || starts (name, "channel_mix_value."))
    layer->ffn = tensor->dims[0];
  else if (starts (name, "ffn_up."))
    layer->ffn_up_rows = tensor->dims[1];
  else if (starts (name, "ffn_gate") && !starts (name, "ffn_gate_inp"))
    layer->has_ffn_gate = TRUE;
}

static void
add_to_layer (TpsGgufLayerTally *layer, const char *name, const TpsGgufTensor *tensor)
{
  gboolean is_recurrent =
      starts (name, "ssm_") || starts (name, "shortconv.") || starts (name, "time_mix_");

  layer->has_tensors = TRUE;
  layer->is_recurrent |= is_recurrent;
  layer->has_attention_output |= starts (name, "attn_output");
  layer->has_attention_gate |= starts (name, "attn_gate.");
  layer->has_indexer |= starts (name, "index");
  if (g_str_equal (name, "attn_q.weight"))
    layer->query_rows = tensor->dims[1];
  if (is_recurrent || starts (name, "attn_"))
    layer->mixer_parameters += tensor->parameters;
  add_feed_forward (layer, name, tensor);
}

static void
add_outside_layers (TpsGgufTally *tally, const TpsGgufTensor *tensor)
{
  gboolean is_embedding = g_str_equal (tensor->name, "token_embd.weight");
  gboolean is_lookup = g_str_equal (tensor->name, "position_embd.weight")
                       || g_str_equal (tensor->name, "per_layer_token_embd.weight");

  if (is_embedding)
    tally->vocab = tensor->dims[1];
  if (is_lookup)
    tally->lookup_parameters += tensor->parameters;
  if (is_embedding || is_lookup)
    tally->embedding_bytes += tensor->bytes;
  tally->has_output |= g_str_equal (tensor->name, "output.weight");
}

static void
add_tensor (TpsGgufTally *tally, guint n_layers, const TpsGgufTensor *tensor)
{
  char *name = NULL;
  guint64 index = starts (tensor->name, "blk.")
                      ? g_ascii_strtoull (tensor->name + strlen ("blk."), &name, 10)
                      : 0;

  tally->parameters += tensor->parameters;
  /* Ollama keeps a model's image and audio encoders in the same file. */
  if (starts (tensor->name, "v.") || starts (tensor->name, "a.") || starts (tensor->name, "mm."))
    {
      tally->encoder_parameters += tensor->parameters;
      return;
    }
  tally->bytes += tensor->bytes;
  if (name == NULL || *name++ != '.')
    {
      add_outside_layers (tally, tensor);
      return;
    }

  if (is_routed_expert (name))
    {
      tally->expert_bytes += g_str_has_suffix (name, ".bias") ? 0 : tensor->bytes;
      tally->expert_parameters += index < n_layers ? tensor->parameters : 0;
    }
  if (index < n_layers)
    add_to_layer (&tally->layers[index], name, tensor);
  else
    tally->draft_parameters += tensor->parameters;
}

TpsGgufTally *
tps_gguf_tally (const TpsGgufHeader *header, guint n_layers, GError **error)
{
  g_autofree TpsGgufTally *tally =
      g_malloc0 (sizeof *tally + n_layers * sizeof (TpsGgufLayerTally));
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  double of_type[MAX_TYPE_ID + 1] = { 0 };
  double most = -1;

  for (guint i = 0; i < header->tensors->len; i++)
    {
      const TpsGgufTensor *tensor = &g_array_index (header->tensors, TpsGgufTensor, i);
      double *sum = &of_type[MIN (tensor->type->id, MAX_TYPE_ID)];

      if (!g_hash_table_add (names, tensor->name))
        {
          g_autofree char *shown = tps_text_excerpt (tensor->name);

          g_set_error (error, TPS_ERROR, TPS_ERROR_BAD_DATA, _ ("The header has “%s” twice"),
                       shown);
          return NULL;
        }
      add_tensor (tally, n_layers, tensor);
      *sum += tensor->parameters;
      if (*sum > most)
        {
          most = *sum;
          tally->main_type = tensor->type;
        }
    }
  return g_steal_pointer (&tally);
}
