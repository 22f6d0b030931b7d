/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The names under which the fit knows a card, a model and a format. */

#include "tps-speed-private.h"
#include "tps-support-private.h"

/* Kinds of GDDR differ in their bandwidth, which is counted already, and in nothing else. */
static const char *
memory_class (const TpsCardSpec *card)
{
  if (!card->unified)
    return card->traits.has_hbm ? "HBM" : "GDDR";
  /* Apple's Ultras are two dies that act as one GPU. */
  return card->chip != NULL && g_str_has_suffix (card->chip, " Ultra") ? "unified on two dies"
                                                                       : "unified";
}

/* A computer with more memory is as fast as the same with less. */
static const char *
product_key (const TpsCardSpec *card, char buffer[TPS_KEY_SIZE])
{
  if (!card->unified || card->chip == NULL || !(card->compute_units > 0))
    return tps_card_spec_get_listed_id (card);
  g_snprintf (buffer, TPS_KEY_SIZE, "%s/%d", card->chip, (int) MIN (card->compute_units, G_MAXINT));
  return buffer;
}

const char *
_tps_card_key (const TpsCardSpec *card, TpsScope scope, char buffer[TPS_KEY_SIZE])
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
    case TPS_SCOPE_CARD:
    case TPS_SCOPE_CARD_EXPERTS:
      return product_key (card, buffer);
    default:
      return NULL;
    }
}

const char *
_tps_family_key (const char *family, char buffer[TPS_KEY_SIZE])
{
  guint length = 0;

  if (family == NULL)
    return NULL;
  for (const char *c = family; *c != '\0' && length + 1 < TPS_KEY_SIZE; c++)
    if (g_ascii_isalnum (*c))
      buffer[length++] = *c;
  buffer[length] = '\0';
  return buffer;
}

const char *
_tps_kernel_key (const TpsShape *shape, const TpsQuant *quant)
{
  /* Whatever a file of such a model is labelled, its experts stay in MXFP4. */
  if (_tps_shape_is_native_mxfp4 (shape))
    return tps_quant_find ("MXFP4")->kernel;
  /* No run compares Q8_0 with Q6_K on one card, and effects of their own put them in either order.
   * With one for the whole ladder, fewer bits are never slower. */
  if (quant->nominal_bits == 8 && tps_quant_comes_as (quant, TPS_WEIGHTS_GGUF))
    return tps_quant_find ("Q6_K")->kernel;
  return quant->kernel;
}

const char *
_tps_runtime_key (const TpsRuntime *runtime)
{
  return g_str_equal (runtime->id, runtime->fit) ? NULL : runtime->id;
}

static const TpsFactorSet *
find_for_card (const TpsCardSpec *card, TpsScope scope)
{
  char buffer[TPS_KEY_SIZE];

  return _tps_factors_find (card->calibration, scope, _tps_card_key (card, scope, buffer));
}

void
_tps_calibration_attach (TpsCardSpec *card)
{
  G_STATIC_ASSERT (TPS_SCOPE_SEGMENT + 1 == TPS_CARD_FACTOR_SETS);
  for (TpsScope scope = 0; scope < TPS_CARD_FACTOR_SETS; scope++)
    card->traits.factors[scope] = find_for_card (card, scope);
  card->traits.dense_runs = find_for_card (card, TPS_SCOPE_CARD);
  card->traits.expert_runs = find_for_card (card, TPS_SCOPE_CARD_EXPERTS);
  card->traits.draw_scale = _tps_draw_scale (card->calibration, card->chip);
}

void
_tps_workload_attach_fit (TpsWorkload *workload)
{
  const TpsCalibration *calibration = workload->model.calibration;
  const char *runtime = _tps_runtime_key (workload->scenario.runtime);
  char buffer[TPS_KEY_SIZE];

  workload->borrows_fit = runtime != NULL;
  workload->shared_factors = _tps_factors_find (calibration, TPS_SCOPE_ALL, "all");
  workload->runtime_factors = _tps_factors_find (calibration, TPS_SCOPE_RUNTIME, runtime);
  workload->family_factors = _tps_factors_find (calibration, TPS_SCOPE_FAMILY,
                                                _tps_family_key (workload->shape.family, buffer));
  for (TpsFormat *format = workload->formats; format < workload->formats + workload->n_formats;
       format++)
    format->factors = _tps_factors_find (calibration, TPS_SCOPE_KERNEL,
                                         _tps_kernel_key (&workload->shape, format->quant));
  _tps_workload_settle_drafting (workload);
}
