/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The rule of thumb of web calculators: bandwidth over model size. See docs/estimates.md. */

#include "tps-workload-private.h"

#include <math.h>

#define OVERHEAD_GIB 0.69
#define CACHE_GIB_PER_BILLION 0.083
#define CACHE_CONTEXT_TOKENS 4096.0
#define USABLE_SHARE 0.90
#define TIGHT_SHARE 0.85
#define RANGE_LOW 0.6
#define RANGE_HIGH 1.6
#define PASCAL_CAPABILITY 6.0

static gboolean
is_before_pascal (const TpsCardSpec *card)
{
  static const char *const generations[] = { "Tesla", "Fermi", "Kepler", "Maxwell", NULL };

  if (!isnan (card->cuda_capability))
    return card->cuda_capability < PASCAL_CAPABILITY;
  return card->generation != NULL && g_strv_contains (generations, card->generation);
}

static double
vendor_factor (const TpsCardSpec *card)
{
  switch (card->vendor)
    {
    case TPS_VENDOR_NVIDIA:
      return is_before_pascal (card) ? 0.85 : 1.0;
    case TPS_VENDOR_AMD:
      return 0.78;
    case TPS_VENDOR_INTEL:
      return 0.65;
    default:
      return 1.0;
    }
}

/* Cards take turns, each reading a share of the weights in proportion to its memory. */
static double
effective_bandwidth_gbs (const TpsBuild *build)
{
  double memory_gib = tps_build_memory_gib (build);
  double seconds_per_gb = 0;

  for (guint i = 0; i < build->n_parts; i++)
    {
      const TpsCardSpec *card = build->parts[i].card;
      double share = build->parts[i].count * card->memory_gib / memory_gib;

      seconds_per_gb += share / (vendor_factor (card) * card->bandwidth_gbs);
    }
  return 1 / seconds_per_gb;
}

static void
size_at (const TpsWorkload *workload, const TpsQuant *quant, TpsEstimate *estimate)
{
  double parameters = workload->model.parameters;
  double cached_tokens = (double) estimate->context_tokens * workload->scenario.users;

  estimate->quant_name = quant->name;
  estimate->quant_bits = quant->nominal_bits;
  estimate->file_gib = estimate->weights_gib = parameters * quant->rule_bits / 8 / TPS_GIB;
  estimate->kv_gib =
      CACHE_GIB_PER_BILLION * parameters / 1e9 * cached_tokens / CACHE_CONTEXT_TOKENS;
  estimate->overhead_gib = OVERHEAD_GIB;
  estimate->needs_gib = estimate->weights_gib + estimate->kv_gib + estimate->overhead_gib;
}

void
_tps_workload_prepare_for_bandwidth (TpsWorkload *workload)
{
  const TpsScenario *scenario = &workload->scenario;
  TpsScenario plain = tps_scenario_default ();
  guint n_quants;
  const TpsQuant *quants = tps_quants (&n_quants);

  /* The rule's formats are llama.cpp's, and of the other settings it knows only the users. */
  workload->blank.runtime = plain.runtime;
  workload->blank.kv_type = plain.kv_type;
  workload->blank.flash_attention = plain.flash_attention;
  workload->blank.speculation = plain.speculation;
  workload->blank.images = plain.images;
  if (scenario->quant != NULL && scenario->quant->rule_bits > 0)
    {
      workload->formats[workload->n_formats++].quant = scenario->quant;
      return;
    }
  for (const TpsQuant *quant = quants; quant < quants + n_quants; quant++)
    if (quant->rule_bits > 0
        && (workload->n_formats == 0 || quant->nominal_bits >= scenario->min_quant->nominal_bits))
      workload->formats[workload->n_formats++].quant = quant;
}

/* The first format that fits, or the last one allowed. */
static const TpsQuant *
choose_quant (const TpsWorkload *workload, TpsEstimate *estimate)
{
  const TpsFormat *last = &workload->formats[workload->n_formats - 1];

  for (const TpsFormat *format = workload->formats;; format++)
    {
      size_at (workload, format->quant, estimate);
      if (format == last || estimate->needs_gib <= estimate->usable_gib)
        return format->quant;
    }
}

double
tps_bandwidth_rule_tps (const TpsModelSpec *model, const TpsBuild *build, const TpsQuant *quant)
{
  double active_parameters = fmin (model->active_parameters, model->parameters);
  const TpsQuant *format = NULL;
  guint n_quants;
  const TpsQuant *quants = tps_quants (&n_quants);
  double bits;

  for (const TpsQuant *other = quants; other < quants + n_quants; other++)
    if (other->rule_bits > 0 && (format == NULL || format->nominal_bits > quant->nominal_bits))
      format = other;
  g_assert (format != NULL);
  bits = fmax (format->rule_bits, quant->nominal_bits);
  return format->rule_efficiency * effective_bandwidth_gbs (build)
         / (active_parameters / 1e9 * bits / 8);
}

void
_tps_estimate_by_bandwidth (const TpsWorkload *workload, const TpsBuild *build,
                            TpsEstimate *estimate)
{
  const TpsQuant *quant;

  estimate->confidence = TPS_CONFIDENCE_LOW;
  estimate->usable_gib = USABLE_SHARE * tps_build_memory_gib (build);
  quant = choose_quant (workload, estimate);
  if (build->n_parts == 0)
    {
      estimate->fit = TPS_FIT_UNSUPPORTED;
      estimate->obstacle = TPS_OBSTACLE_NO_BACKEND;
      return;
    }
  if (estimate->needs_gib > estimate->usable_gib)
    {
      estimate->shortfall_gib = estimate->needs_gib - estimate->usable_gib;
      return;
    }

  estimate->fit = estimate->needs_gib > TIGHT_SHARE * estimate->usable_gib ? TPS_FIT_TIGHT
                                                                           : TPS_FIT_COMFORTABLE;
  estimate->decode_tps = tps_bandwidth_rule_tps (&workload->model, build, quant);
  estimate->decode_low_tps = RANGE_LOW * estimate->decode_tps;
  estimate->decode_high_tps = RANGE_HIGH * estimate->decode_tps;
}
