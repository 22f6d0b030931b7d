/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The tables that build-aux/fit/fit.py generates, arranged for quick look-ups. */

#include "tps-calibration-private.h"

#include <math.h>
#include <string.h>

#define DRAW_SCALE "draw.scale"

/* Each of the tables holds the factors of the more general ones too. */
struct _TpsFactorSet
{
  TpsTerms *for_all;
  TpsTerms *by_stack[TPS_N_STACKS];
  guint64 measured_stacks;
};

struct _TpsCalibration
{
  GHashTable *sets[TPS_N_SCOPES];
  GHashTable *values;
  TpsConstants constants;
};

G_STATIC_ASSERT (TPS_N_STACKS <= 64);

#define TERM_NAME(name, limit) #name,
#define DOUBT_NAME(name) #name,

static const char *const term_names[] = { TPS_TERMS (TERM_NAME) NULL };
static const char *const doubt_names[] = { TPS_DOUBTS (DOUBT_NAME) NULL };
static const char *const scope_names[] = { "lineage", "generation",   "memory",  "segment",
                                           "family",  "kernel",       "runtime", "all",
                                           "card",    "card-experts", NULL };

/* For a constant that the tables lack. */
static const TpsConstants neutral = {
  .decode = { 0.5, 0.5 },
  .prefill = { 0.5, 0.5 },
  .draft_tokens = 1,
};

const char *
_tps_scope_name (TpsScope scope)
{
  return scope_names[scope];
}

const char *
_tps_term_name (guint term)
{
  return term_names[term];
}

const char *
_tps_doubt_name (guint doubt)
{
  return doubt_names[doubt];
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
  const TpsRuntime *runtime = tps_runtime_find (fit);
  int position =
      backend != NULL ? position_of (tps_backend_ids, backend, strlen (backend)) : TPS_BACKEND_AUTO;

  return runtime != NULL && g_str_equal (runtime->fit, fit) && position >= 0
             ? (int) _tps_stack (runtime, position)
             : -1;
}

static void
free_set (gpointer data)
{
  TpsFactorSet *set = data;

  for (guint i = 0; i < TPS_N_STACKS; i++)
    g_free (set->by_stack[i]);
  g_free (set->for_all);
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

static const TpsTerms *
nearest_table (const TpsFactorSet *set, guint stack)
{
  const TpsTerms *of_fit = set->by_stack[stack - stack % TPS_N_BACKENDS];

  return set->by_stack[stack] != NULL ? set->by_stack[stack]
         : of_fit != NULL             ? of_fit
                                      : set->for_all;
}

static TpsTerms *
copy_table (const TpsTerms *general)
{
  TpsTerms *table = g_new (TpsTerms, 1);

  for (guint i = 0; i < TPS_N_TERMS; i++)
    table->all[i] = general != NULL ? general->all[i] : 1;
  return table;
}

static void
add_factor (TpsCalibration *calibration, const TpsFactorRow *row)
{
  TpsFactorSet *set = ensure_set (calibration, row->scope, row->key);
  int stack = row->fit != NULL ? stack_named (row->fit, row->backend) : 0;
  TpsTerms **table;

  if (set == NULL || stack < 0)
    return;
  table = row->fit != NULL ? &set->by_stack[stack] : &set->for_all;
  if (*table == NULL)
    *table = copy_table (nearest_table (set, stack));
  for (const char *names = row->terms; *names != '\0';)
    {
      gsize length = strcspn (names, ";");
      int term = position_of (term_names, names, length);

      if (term >= 0)
        (*table)->all[term] *= row->factor;
      names += length + (names[length] == ';');
    }
}

/* The general rows first, since the particular tables start as copies of theirs. */
static void
add_factors (TpsCalibration *calibration, const GArray *rows)
{
  for (int n_named = 0; n_named <= 2; n_named++)
    for (guint i = 0; i < rows->len; i++)
      {
        const TpsFactorRow *row = &g_array_index (rows, TpsFactorRow, i);

        if ((row->fit != NULL) + (row->backend != NULL) == n_named
            && (row->fit != NULL || row->backend == NULL))
          add_factor (calibration, row);
      }
}

static void
add_evidence (TpsCalibration *calibration, const TpsEvidenceRow *row)
{
  TpsFactorSet *set = ensure_set (calibration, row->scope, row->key);
  int stack = stack_named (row->fit, row->backend);

  if (set != NULL && stack >= 0)
    set->measured_stacks |= G_GUINT64_CONSTANT (1) << stack;
}

double
tps_calibration_get_constant (const TpsCalibration *calibration, const char *name, double fallback)
{
  const double *value =
      calibration != NULL ? g_hash_table_lookup (calibration->values, name) : NULL;

  return value != NULL ? *value : fallback;
}

static double
constant_of (const TpsCalibration *calibration, const char *group, const char *name,
             double fallback)
{
  char joined[TPS_KEY_SIZE];

  g_snprintf (joined, sizeof joined, "%s.%s", group, name);
  return tps_calibration_get_constant (calibration, joined, fallback);
}

static TpsReach
read_reach (const TpsCalibration *calibration, const char *phase)
{
  TpsReach reach = {
    .below = constant_of (calibration, phase, "below", neutral.decode.below),
    .above = constant_of (calibration, phase, "above", neutral.decode.above),
  };

  for (guint i = 0; i < TPS_N_DOUBTS; i++)
    reach.widening.all[i] = log (constant_of (calibration, phase, doubt_names[i], 1));
  return reach;
}

static TpsConstants
read_constants (const TpsCalibration *calibration)
{
  return (TpsConstants){
    .decode = read_reach (calibration, "decode"),
    .prefill = read_reach (calibration, "prefill"),
    .widest_high = constant_of (calibration, "confidence", "high", 0),
    .widest_medium = constant_of (calibration, "confidence", "medium", 0),
    .idle_share = constant_of (calibration, "draw", "idle", 1),
    .draft_tokens = constant_of (calibration, "speculation", "draft_tokens", neutral.draft_tokens),
    .own_layers_chance = constant_of (calibration, "speculation", "own_layers", 0),
    .draft_model_chance = constant_of (calibration, "speculation", "draft_model", 0),
  };
}

TpsCalibration *
tps_calibration_new (const GArray *factors, const GArray *evidence, const GArray *constants)
{
  TpsCalibration *calibration = g_new0 (TpsCalibration, 1);

  for (guint i = 0; i < TPS_N_SCOPES; i++)
    calibration->sets[i] = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_set);
  calibration->values = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  add_factors (calibration, factors);
  for (guint i = 0; i < evidence->len; i++)
    add_evidence (calibration, &g_array_index (evidence, TpsEvidenceRow, i));
  for (guint i = 0; i < constants->len; i++)
    {
      const TpsConstantRow *row = &g_array_index (constants, TpsConstantRow, i);

      g_hash_table_insert (calibration->values, g_strdup (row->name),
                           g_memdup2 (&row->value, sizeof row->value));
    }
  calibration->constants = read_constants (calibration);
  return calibration;
}

void
tps_calibration_free (TpsCalibration *calibration)
{
  for (guint i = 0; i < TPS_N_SCOPES; i++)
    g_hash_table_unref (calibration->sets[i]);
  g_hash_table_unref (calibration->values);
  g_free (calibration);
}

const TpsConstants *
_tps_constants (const TpsCalibration *calibration)
{
  return calibration != NULL ? &calibration->constants : &neutral;
}

double
_tps_draw_scale (const TpsCalibration *calibration, const char *chip)
{
  double usual = tps_calibration_get_constant (calibration, DRAW_SCALE, 1);

  return chip != NULL ? constant_of (calibration, DRAW_SCALE, chip, usual) : usual;
}

const TpsFactorSet *
_tps_factors_find (const TpsCalibration *calibration, TpsScope scope, const char *key)
{
  return calibration != NULL && key != NULL ? g_hash_table_lookup (calibration->sets[scope], key)
                                            : NULL;
}

void
_tps_factors_apply (const TpsFactorSet *set, guint stack, TpsTerms *restrict factors)
{
  const TpsTerms *restrict own = set != NULL ? nearest_table (set, stack) : NULL;

  for (guint i = 0; own != NULL && i < TPS_N_TERMS; i++)
    factors->all[i] *= own->all[i];
}

gboolean
_tps_factors_measured (const TpsFactorSet *set, guint stack)
{
  return set != NULL && (set->measured_stacks >> stack & 1) != 0;
}
