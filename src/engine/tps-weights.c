/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The size of a model's weights, tensor by tensor, under the mixes of data/engine/mixes.csv. */

#include "tps-weights-private.h"

#include <math.h>
#include <string.h>

#define MAX_RULES_PER_ROLE 6
#define NORMS_PER_LAYER 2
#define SUPER_BLOCK_WEIGHTS 256

/* A server pads MXFP4 experts to its kernels' tiles. */
#define TILE_HIDDEN 256
#define TILE_FFN 128

typedef struct
{
  const char *name;
  double block_weights;
  double block_bytes;
  const char *fallback; /* for rows that are not whole blocks */
} TypeRow;

/* The first rows that apply to a tensor take their layers; the quant's own type takes the rest. */
typedef struct
{
  const char *quants; /* separated by semicolons */
  const char *tensor;
  const char *type;

  /* Which layers; all of them if none is given. */
  double first_layers;
  double first_share;
  gboolean spread;

  /* Which models. */
  double min_query_group;
  double experts;
  double model_layers;
} MixRow;

typedef struct _Type Type;
struct _Type
{
  guint block_weights;
  double bytes_per_weight;
  const Type *fallback;
};

typedef struct
{
  const MixRow *row;
  const Type *type;
} Rule;

typedef struct
{
  const Type *base;
  const Type *unrouted;
  Rule rules[TPS_N_ROLES][MAX_RULES_PER_ROLE + 1];
} Mix;

static const TypeRow type_rows[] = {
#include "tensor-types.inc"
};

static const MixRow mix_rows[] = {
#include "mixes.inc"
};

typedef struct
{
  Type types[G_N_ELEMENTS (type_rows)];
  const Type *f32, *f16, *q8_0, *fp8, *mxfp4, *mlx8;
  Mix mixes[];
} Index;

static const Type *
type_named (const Index *index, const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (type_rows); i++)
    if (strcmp (type_rows[i].name, name) == 0)
      return &index->types[i];
  g_error ("There is no tensor type “%s”", name);
}

static TpsRole
role_named (const char *name)
{
  static const char *const names[TPS_N_ROLES] = {
    "embedding", "lookup",      "output",   "attn_k", "attn_v",
    "attn_qkv",  "attn_output", "ffn_down", "router", "other",
  };

  for (TpsRole role = 0; role < TPS_N_ROLES; role++)
    if (strcmp (names[role], name) == 0)
      return role;
  g_error ("There is no tensor “%s”", name);
}

static void
add_rule (const Index *index, Mix *mix, const MixRow *row)
{
  Rule *rules = mix->rules[role_named (row->tensor)];
  guint n_rules = 0;

  while (rules[n_rules].row != NULL)
    n_rules++;
  g_assert (n_rules < MAX_RULES_PER_ROLE);
  rules[n_rules] = (Rule){ row, type_named (index, row->type) };
}

static gpointer
build_index (gpointer unused G_GNUC_UNUSED)
{
  guint n_quants;
  const TpsQuant *quants = tps_quants (&n_quants);
  Index *index = g_malloc0 (sizeof (Index) + n_quants * sizeof (Mix));

  for (guint i = 0; i < G_N_ELEMENTS (type_rows); i++)
    index->types[i] = (Type){
      (guint) type_rows[i].block_weights,
      type_rows[i].block_bytes / type_rows[i].block_weights,
      type_rows[i].fallback != NULL ? type_named (index, type_rows[i].fallback) : NULL,
    };
  index->f32 = type_named (index, "F32");
  index->f16 = type_named (index, "F16");
  index->q8_0 = type_named (index, "Q8_0");
  index->fp8 = type_named (index, "FP8");
  index->mlx8 = type_named (index, "MLX8");
  index->mxfp4 = type_named (index, "MXFP4");
  for (guint i = 0; i < n_quants; i++)
    {
      index->mixes[i].base = type_named (index, quants[i].tensor_type);
      if (quants[i].unrouted_type != NULL)
        index->mixes[i].unrouted = type_named (index, quants[i].unrouted_type);
    }
  for (guint i = 0; i < G_N_ELEMENTS (mix_rows); i++)
    {
      TpsQuantSet set = tps_quant_set_parse (mix_rows[i].quants, FALSE);

      for (guint j = 0; j < n_quants; j++)
        if (tps_quant_set_has (set, &quants[j]))
          add_rule (index, &index->mixes[j], &mix_rows[i]);
    }
  return index;
}

static double
bytes_per_weight (const Type *type, const TpsTensorGroup *group)
{
  guint row_length = (guint) MIN (group->row_length, G_MAXINT);

  while (type->fallback != NULL && row_length % type->block_weights != 0)
    type = type->fallback;
  return type->bytes_per_weight;
}

static gboolean
rule_applies (const MixRow *row, const TpsShape *shape)
{
  return (row->experts == 0 || row->experts == shape->experts)
         && (row->model_layers == 0 || row->model_layers == shape->layers)
         && shape->heads >= row->min_query_group * shape->kv_heads;
}

static double
layers_taken (const MixRow *row, double layers)
{
  if (row->spread)
    {
      /* The first eighth, the last eighth, and every third layer between. */
      double first = floor (layers / 8);
      double last = floor (7 * layers / 8);

      return first + (layers - last) + floor ((last - first) / 3);
    }
  if (row->first_share > 0)
    return floor (layers * row->first_share);
  return row->first_layers > 0 ? row->first_layers : layers;
}

static double
mixed_bytes_per_weight (const Mix *mix, const TpsShape *shape, const TpsTensorGroup *group)
{
  double left = group->layers;
  double sum = 0;

  if (mix->unrouted != NULL && shape->moe_layers > 0 && !group->routed
      && group->role > TPS_ROLE_OUTPUT)
    return bytes_per_weight (mix->unrouted, group);

  for (const Rule *rule = mix->rules[group->role]; rule->row != NULL; rule++)
    if (rule_applies (rule->row, shape))
      {
        double taken = MIN (left, layers_taken (rule->row, group->layers));

        sum += taken * bytes_per_weight (rule->type, group);
        left -= taken;
      }
  return (sum + left * bytes_per_weight (mix->base, group)) / group->layers;
}

gboolean
_tps_shape_is_native_mxfp4 (const TpsShape *shape)
{
  return shape->moe_layers > 0 && shape->native_format != NULL
         && (strcmp (shape->native_format, "mxfp4") == 0
             || strcmp (shape->native_format, "fp4+fp8") == 0);
}

/* The one type that the group has whatever the mix, or NULL. */
static const Type *
fixed_type (const Index *index, const TpsShape *shape, const TpsTensorGroup *group,
            const TpsQuant *quant, TpsWeightsKind kind)
{
  gboolean unquantised = quant->experts_only && !group->routed;

  if (kind == TPS_WEIGHTS_SAFETENSORS)
    {
      if (group->role <= TPS_ROLE_OUTPUT || group->role == TPS_ROLE_ROUTER)
        return index->f16;
      if (unquantised)
        return g_strcmp0 (shape->native_format, "fp4+fp8") == 0 ? index->fp8 : index->f16;
      return NULL;
    }
  if (kind == TPS_WEIGHTS_MLX)
    return quant->nominal_bits < 16 && (unquantised || group->role == TPS_ROLE_ROUTER) ? index->mlx8
                                                                                       : NULL;
  if (group->role == TPS_ROLE_ROUTER)
    return index->f32;
  /* Only formats of fewer bits touch such experts, and only where rows are whole blocks. */
  if (group->routed && _tps_shape_is_native_mxfp4 (shape)
      && (quant->nominal_bits >= 4 || fmod (group->row_length, SUPER_BLOCK_WEIGHTS) != 0))
    return index->mxfp4;
  return unquantised ? index->q8_0 : NULL;
}

/* As a multiple of the width. */
static double
padded (double width, double tile)
{
  return ceil (width / tile) * tile / width;
}

void
_tps_weights_size (const TpsShape *shape, const TpsTensors *tensors, const TpsQuant *quant,
                   TpsWeightsKind kind, TpsWeights *weights)
{
  static GOnce once = G_ONCE_INIT;
  const Index *index = g_once (&once, build_index, NULL);
  guint n_quants;
  const Mix *mix = &index->mixes[quant - tps_quants (&n_quants)];

  *weights = (TpsWeights){
    .blocks = (NORMS_PER_LAYER * shape->layers + 1) * shape->hidden * index->f32->bytes_per_weight,
  };
  for (guint i = 0; i < tensors->n_groups; i++)
    {
      const TpsTensorGroup *group = &tensors->groups[i];
      const Type *type = fixed_type (index, shape, group, quant, kind);
      double bytes = group->parameters
                     * (type != NULL ? bytes_per_weight (type, group)
                                     : mixed_bytes_per_weight (mix, shape, group));

      if (group->role < TPS_ROLE_OUTPUT)
        weights->input += bytes;
      else if (group->role == TPS_ROLE_OUTPUT)
        weights->output += bytes;
      else if (group->routed)
        weights->experts += bytes;
      else
        weights->blocks += bytes;
      if (group->role == TPS_ROLE_FFN_DOWN)
        weights->largest_tensor = MAX (weights->largest_tensor, bytes / group->layers);
    }
  weights->blocks = MAX (weights->blocks, 0);
  weights->file = weights->input + weights->output + weights->blocks + weights->experts;
  if (kind == TPS_WEIGHTS_SAFETENSORS && quant->experts_only && weights->experts > 0)
    weights->padding =
        weights->experts
        * (padded (shape->expert_hidden, TILE_HIDDEN) * padded (shape->expert_ffn, TILE_FFN) - 1);
  if (shape->tied_embeddings)
    weights->input += weights->output;
}

void
_tps_weights_match_file (const TpsShape *shape, const TpsWeightFile *file, TpsWeights *weights)
{
  double scale = file->tensor_bytes / weights->file;
  double input = MIN (file->embedding_bytes > 0 ? file->embedding_bytes : scale * weights->input,
                      file->tensor_bytes);
  double experts = MIN (file->expert_bytes > 0 ? file->expert_bytes : scale * weights->experts,
                        file->tensor_bytes - input);
  double rest = file->tensor_bytes - input - experts;

  if (shape->tied_embeddings)
    {
      weights->output *= weights->input > 0 ? input / weights->input : 0;
      weights->blocks = rest;
    }
  else
    {
      weights->output *= rest / (weights->output + weights->blocks);
      weights->blocks = rest - weights->output;
    }
  weights->file = file->tensor_bytes;
  weights->input = input;
  weights->experts = experts;
  weights->largest_tensor *= scale;
}
