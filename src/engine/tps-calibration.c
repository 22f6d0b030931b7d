/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Look-ups in the tables that build-aux/fit/fit.py generates. */

#include "tps-calibration-private.h"
#include "tps-support-private.h"

#include <string.h>

typedef struct
{
  const char *scope;
  const char *key;
  const char *runtime;
  const char *backend; /* NULL: every backend that has no row of its own */
  TpsTerms factor;
} FactorRow;

typedef struct
{
  const char *scope;
  const char *key;
  const char *runtime;
  const char *backend;
} MeasuredRow;

typedef struct
{
  const char *kind;
  const char *basis;
  double low;
  double high;
  double rows; /* the cross-validated errors behind it */
} RangeRow;

struct _TpsFactorSet
{
  const TpsTerms *by_stack[TPS_N_STACKS];
  guint measured_stacks;
};

typedef struct
{
  GHashTable *sets[TPS_N_SCOPES];
  TpsRange ranges[TPS_N_CASES][TPS_BASIS_CARD + 1];
} Index;

static const FactorRow factor_rows[] = {
#include "fitted-factors.inc"
};

static const MeasuredRow measured_rows[] = {
#include "fitted-evidence.inc"
};

static const RangeRow range_rows[] = {
#include "fitted-ranges.inc"
};

static const char *const scope_names[] = { "lineage", "generation", "memory", "segment",
                                           "chip",    "silicon",    "family", "kernel",
                                           "all",     "card",       NULL };
static const char *const case_names[] = { "dense",    "experts", "batch", "server",
                                          "inferred", "offload", NULL };
static const char *const basis_names[] = { "none", "generation", "card", NULL };

const char *
_tps_scope_name (TpsScope scope)
{
  return scope_names[scope];
}

const char *
_tps_case_name (TpsCase kind)
{
  return case_names[kind];
}

static guint
position_of (const char *const *names, const char *name)
{
  for (guint i = 0; names[i] != NULL; i++)
    if (strcmp (names[i], name) == 0)
      return i;
  g_error ("The fitted tables name an unknown “%s”", name);
}

static guint
stack_named (const char *runtime, const char *backend)
{
  return _tps_stack (tps_runtime_find (runtime),
                     backend != NULL ? position_of (tps_backend_ids, backend) : TPS_BACKEND_AUTO);
}

static TpsFactorSet *
ensure_set (Index *index, const char *scope, const char *key)
{
  GHashTable *sets = index->sets[position_of (scope_names, scope)];
  TpsFactorSet *set = g_hash_table_lookup (sets, key);

  if (set == NULL)
    {
      set = g_new0 (TpsFactorSet, 1);
      g_hash_table_insert (sets, (gpointer) key, set);
    }
  return set;
}

static gpointer
build_index (gpointer unused G_GNUC_UNUSED)
{
  Index *index = g_new0 (Index, 1);

  for (guint i = 0; i < TPS_N_SCOPES; i++)
    index->sets[i] = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < G_N_ELEMENTS (factor_rows); i++)
    {
      const FactorRow *row = &factor_rows[i];

      ensure_set (index, row->scope, row->key)->by_stack[stack_named (row->runtime, row->backend)] =
          &row->factor;
    }
  for (guint i = 0; i < G_N_ELEMENTS (measured_rows); i++)
    {
      const MeasuredRow *row = &measured_rows[i];

      ensure_set (index, row->scope, row->key)->measured_stacks |=
          1u << stack_named (row->runtime, row->backend);
    }
  for (guint i = 0; i < G_N_ELEMENTS (range_rows); i++)
    {
      const RangeRow *row = &range_rows[i];

      index->ranges[position_of (case_names, row->kind)][position_of (basis_names, row->basis)] =
          (TpsRange){ row->low, row->high };
    }
  return index;
}

/* Built once from constant tables, and never changed. */
static const Index *
get_index (void)
{
  static GOnce once = G_ONCE_INIT;

  return g_once (&once, build_index, NULL);
}

const TpsFactorSet *
_tps_factors_find (TpsScope scope, const char *key)
{
  return key != NULL ? g_hash_table_lookup (get_index ()->sets[scope], key) : NULL;
}

void
_tps_factors_apply (const TpsFactorSet *set, const TpsRuntime *runtime, TpsBackend backend,
                    TpsTerms *restrict factors)
{
  const TpsTerms *restrict own;

  if (set == NULL)
    return;
  own = set->by_stack[_tps_stack (runtime, backend)];
  if (own == NULL)
    own = set->by_stack[_tps_stack (runtime, TPS_BACKEND_AUTO)];
  for (guint i = 0; own != NULL && i < TPS_N_TERMS; i++)
    factors->all[i] *= own->all[i];
}

TpsRange
_tps_range (TpsCase kind, TpsBasis basis)
{
  return get_index ()->ranges[kind][basis];
}

static const char *
memory_class (const TpsCardSpec *card)
{
  if (card->unified)
    return "unified";
  return card->traits.has_hbm ? "HBM" : card->memory_type;
}

const char *
_tps_card_key (const TpsCardSpec *card, TpsScope scope, char buffer[TPS_SILICON_KEY_SIZE])
{
  switch (scope)
    {
    case TPS_SCOPE_LINEAGE:
      return card->traits.generation->row->lineage;
    case TPS_SCOPE_GENERATION:
      return card->traits.generation->row->name;
    case TPS_SCOPE_MEMORY:
      return memory_class (card);
    case TPS_SCOPE_SEGMENT:
      return card->segment;
    case TPS_SCOPE_CHIP:
      return card->chip;
    case TPS_SCOPE_SILICON:
      if (card->chip == NULL || card->segment == NULL)
        return NULL;
      g_snprintf (buffer, TPS_SILICON_KEY_SIZE, "%s/%d/%s", card->chip,
                  card->compute_units > 0 ? (int) MIN (card->compute_units, G_MAXINT) : 0,
                  card->segment);
      return buffer;
    case TPS_SCOPE_CARD:
      return tps_card_spec_get_listed_id (card);
    default:
      return NULL;
    }
}

const char *
_tps_family_key (const char *family, char buffer[TPS_SILICON_KEY_SIZE])
{
  guint length = 0;

  if (family == NULL)
    return NULL;
  for (const char *c = family; *c != '\0' && length + 1 < TPS_SILICON_KEY_SIZE; c++)
    if (g_ascii_isalnum (*c))
      buffer[length++] = *c;
  buffer[length] = '\0';
  return buffer;
}

void
_tps_calibration_attach (TpsCardSpec *card)
{
  TpsCardTraits *traits = &card->traits;
  const TpsFactorSet *own = _tps_factors_find (TPS_SCOPE_CARD, tps_card_spec_get_listed_id (card));
  const TpsFactorSet *generation;
  char buffer[TPS_SILICON_KEY_SIZE];

  G_STATIC_ASSERT (TPS_SCOPE_SILICON + 1 == TPS_CARD_FACTOR_SETS);
  for (TpsScope scope = 0; scope <= TPS_SCOPE_SILICON; scope++)
    if (scope != TPS_SCOPE_SILICON || traits->factors[TPS_SCOPE_CHIP] != NULL)
      traits->factors[scope] = _tps_factors_find (scope, _tps_card_key (card, scope, buffer));

  generation = traits->factors[TPS_SCOPE_GENERATION];
  traits->card_stacks = own != NULL ? own->measured_stacks : 0;
  traits->generation_stacks = generation != NULL ? generation->measured_stacks : 0;
}
