/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Look-ups in the tables that build-aux/fit/fit.py generates. */

#include "tps-calibration-private.h"
#include "tps-support-private.h"
#include "tps-workload-private.h"

#include <string.h>

struct _TpsFactorSet
{
  TpsTerms *by_stack[TPS_N_STACKS];
  guint measured_stacks;
};

struct _TpsCalibration
{
  GHashTable *sets[TPS_N_SCOPES];
  TpsRange ranges[TPS_N_CASES][TPS_BASIS_CARD + 1];
};

#define TERM_NAME(name, limit) #name,

static const char *const term_names[] = { TPS_TERMS (TERM_NAME) NULL };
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

/* Of the first `length` bytes of the name; -1 if it is not among them. */
static int
position_of (const char *const *names, const char *name, gsize length)
{
  for (int i = 0; names[i] != NULL; i++)
    if (names[i][0] == name[0] && strncmp (names[i], name, length) == 0 && names[i][length] == '\0')
      return i;
  return -1;
}

/* -1 if there is no such fit or backend. */
static int
stack_named (const char *fit, const char *backend)
{
  const TpsRuntime *runtime = fit != NULL ? tps_runtime_find (fit) : NULL;
  int position =
      backend != NULL ? position_of (tps_backend_ids, backend, strlen (backend)) : TPS_BACKEND_AUTO;

  return runtime != NULL && position >= 0 ? (int) _tps_stack (runtime, position) : -1;
}

static void
free_set (gpointer data)
{
  TpsFactorSet *set = data;

  for (guint i = 0; i < TPS_N_STACKS; i++)
    g_free (set->by_stack[i]);
  g_free (set);
}

/* NULL if there is no such scope. */
static TpsFactorSet *
ensure_set (TpsCalibration *calibration, const char *scope, const char *key)
{
  int position = position_of (scope_names, scope, strlen (scope));
  TpsFactorSet *set = position >= 0 ? g_hash_table_lookup (calibration->sets[position], key) : NULL;

  if (set == NULL && position >= 0)
    {
      set = g_new0 (TpsFactorSet, 1);
      g_hash_table_insert (calibration->sets[position], g_strdup (key), set);
    }
  return set;
}

static void
scale_terms (TpsTerms *factors, const char *names, double factor)
{
  while (*names != '\0')
    {
      gsize length = strcspn (names, ";");
      int term = position_of (term_names, names, length);

      if (term >= 0)
        factors->all[term] *= factor;
      names += length + (names[length] == ';');
    }
}

static void
add_factor (TpsCalibration *calibration, const TpsFactorRow *row)
{
  TpsFactorSet *set = ensure_set (calibration, row->scope, row->key);
  int stack = stack_named (row->fit, row->backend);

  if (set == NULL || stack < 0)
    return;
  if (set->by_stack[stack] == NULL)
    {
      set->by_stack[stack] = g_new (TpsTerms, 1);
      for (guint i = 0; i < TPS_N_TERMS; i++)
        set->by_stack[stack]->all[i] = 1;
    }
  scale_terms (set->by_stack[stack], row->terms, row->factor);
}

static void
add_evidence (TpsCalibration *calibration, const TpsEvidenceRow *row)
{
  TpsFactorSet *set = ensure_set (calibration, row->scope, row->key);
  int stack = stack_named (row->fit, row->backend);

  if (set != NULL && stack >= 0)
    set->measured_stacks |= 1u << stack;
}

static double
constant (const GArray *constants, const char *part, const char *kind, const char *basis)
{
  g_autofree char *name = g_strjoin (".", part, kind, basis, NULL);

  for (guint i = 0; i < constants->len; i++)
    if (g_str_equal (g_array_index (constants, TpsConstantRow, i).name, name))
      return g_array_index (constants, TpsConstantRow, i).value;
  return 1;
}

TpsCalibration *
tps_calibration_new (const GArray *factors, const GArray *evidence, const GArray *constants)
{
  TpsCalibration *calibration = g_new0 (TpsCalibration, 1);

  for (guint i = 0; i < TPS_N_SCOPES; i++)
    calibration->sets[i] = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_set);
  for (guint i = 0; i < factors->len; i++)
    add_factor (calibration, &g_array_index (factors, TpsFactorRow, i));
  for (guint i = 0; i < evidence->len; i++)
    add_evidence (calibration, &g_array_index (evidence, TpsEvidenceRow, i));
  for (TpsCase kind = 0; kind < TPS_N_CASES; kind++)
    for (TpsBasis basis = 0; basis <= TPS_BASIS_CARD; basis++)
      calibration->ranges[kind][basis] = (TpsRange){
        constant (constants, "low", case_names[kind], basis_names[basis]),
        constant (constants, "high", case_names[kind], basis_names[basis]),
      };
  return calibration;
}

void
tps_calibration_free (TpsCalibration *calibration)
{
  for (guint i = 0; i < TPS_N_SCOPES; i++)
    g_hash_table_unref (calibration->sets[i]);
  g_free (calibration);
}

const TpsFactorSet *
_tps_factors_find (const TpsCalibration *calibration, TpsScope scope, const char *key)
{
  return calibration != NULL && key != NULL ? g_hash_table_lookup (calibration->sets[scope], key)
                                            : NULL;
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
_tps_range (const TpsCalibration *calibration, TpsCase kind, TpsBasis basis)
{
  return calibration != NULL ? calibration->ranges[kind][basis] : (TpsRange){ 1, 1 };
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
  const TpsFactorSet *own =
      _tps_factors_find (card->calibration, TPS_SCOPE_CARD, tps_card_spec_get_listed_id (card));
  const TpsFactorSet *generation;
  char buffer[TPS_SILICON_KEY_SIZE];

  G_STATIC_ASSERT (TPS_SCOPE_SILICON + 1 == TPS_CARD_FACTOR_SETS);
  for (TpsScope scope = 0; scope <= TPS_SCOPE_SILICON; scope++)
    if (scope != TPS_SCOPE_SILICON || traits->factors[TPS_SCOPE_CHIP] != NULL)
      traits->factors[scope] =
          _tps_factors_find (card->calibration, scope, _tps_card_key (card, scope, buffer));

  generation = traits->factors[TPS_SCOPE_GENERATION];
  traits->card_stacks = own != NULL ? own->measured_stacks : 0;
  traits->generation_stacks = generation != NULL ? generation->measured_stacks : 0;
}

void
_tps_workload_attach_fit (TpsWorkload *workload)
{
  const TpsCalibration *calibration = workload->model.calibration;
  char buffer[TPS_SILICON_KEY_SIZE];

  workload->shared_factors = _tps_factors_find (calibration, TPS_SCOPE_ALL, "all");
  workload->family_factors = _tps_factors_find (calibration, TPS_SCOPE_FAMILY,
                                                _tps_family_key (workload->shape.family, buffer));
  for (guint i = 0; i < workload->n_formats; i++)
    workload->formats[i].factors =
        _tps_factors_find (calibration, TPS_SCOPE_KERNEL, workload->formats[i].quant->kernel);
}
