/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-model-file.h"

#include <math.h>

#define MAX_LABEL_CHARACTERS 120

typedef struct
{
  double count;
  TpsLayer sum;
} Kind;

static void
add_layer (Kind *kind, const TpsLayer *layer)
{
  kind->count++;
  kind->sum.heads += layer->heads;
  kind->sum.kv_heads += layer->kv_heads;
  kind->sum.head_dim += layer->head_dim;
  kind->sum.v_head_dim += layer->v_head_dim;
  kind->sum.cached_values += layer->cached_values > 0
                                 ? layer->cached_values
                                 : layer->kv_heads * (layer->head_dim + layer->v_head_dim);
  kind->sum.ffn += layer->ffn;
}

static double
mean (const Kind *kind, double sum)
{
  return kind->count > 0 ? sum / kind->count : 0;
}

void
tps_shape_sum_layers (TpsShape *shape, const TpsLayer *layers, guint n_layers)
{
  Kind full = { 0 }, sliding = { 0 }, sharing = { 0 }, dense = { 0 };
  const Kind *main_kind;

  shape->layers = n_layers;
  for (const TpsLayer *layer = layers; layer < layers + n_layers; layer++)
    {
      if (layer->attention != TPS_ATTENTION_NONE && layer->shares_cache)
        add_layer (&sharing, layer);
      else if (layer->attention != TPS_ATTENTION_NONE)
        add_layer (layer->attention == TPS_ATTENTION_FULL ? &full : &sliding, layer);
      shape->recurrent_layers += layer->is_recurrent;
      shape->moe_layers += layer->has_experts;
      if (!layer->has_experts && layer->ffn > 0)
        add_layer (&dense, layer);
    }

  shape->dense_layers = dense.count;
  shape->ffn = mean (&dense, dense.sum.ffn);

  shape->shared_kv_layers = sharing.count;
  main_kind = full.count > 0 ? &full : sliding.count > 0 ? &sliding : &sharing;
  shape->full_attention_layers = full.count;
  shape->heads = mean (main_kind, main_kind->sum.heads);
  shape->kv_heads = mean (main_kind, main_kind->sum.kv_heads);
  shape->head_dim = mean (main_kind, main_kind->sum.head_dim);
  shape->v_head_dim = mean (main_kind, main_kind->sum.v_head_dim);
  shape->full_kv_values_per_layer = mean (&full, full.sum.cached_values);

  shape->sliding_layers = sliding.count;
  shape->sliding_heads = mean (&sliding, sliding.sum.heads);
  shape->sliding_kv_heads = mean (&sliding, sliding.sum.kv_heads);
  shape->sliding_head_dim = mean (&sliding, sliding.sum.head_dim);
  shape->sliding_kv_values_per_layer = mean (&sliding, sliding.sum.cached_values);
  if (sliding.count == 0)
    shape->sliding_window = 0;
}

void
tps_shape_set_loops (TpsShape *shape, double loops)
{
  shape->looped_layers = loops > 1 ? shape->layers : 0;
  shape->loops = loops > 1 ? loops : 0;
}

gboolean
tps_layer_slides (guint index, double period, gboolean full_comes_first)
{
  return period > 0 && fmod (index + !full_comes_first, period) != 0;
}

const char *
tps_intern_label (const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text != NULL ? text : "", -1);
  g_autoptr (GString) label = g_string_new (NULL);
  const char *next = valid;

  for (guint i = 0; i < MAX_LABEL_CHARACTERS && *next != '\0'; i++, next = g_utf8_next_char (next))
    {
      gunichar character = g_utf8_get_char (next);

      g_string_append_unichar (
          label, g_unichar_iscntrl (character) || g_unichar_isspace (character) ? ' ' : character);
    }
  return *g_strstrip (label->str) != '\0' ? g_intern_string (label->str) : NULL;
}
