/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-stated-format.h"

#include <math.h>
#include <string.h>

/* Unsloth's own mixes are called "UD-", which the table leaves out where there is no other. */
static const char *
skip_mix_mark (const char *label)
{
  return g_str_has_prefix (label, "UD-") ? label + strlen ("UD-") : label;
}

static const TpsQuant *
find_quant (const TpsStatedFormat *format)
{
  const TpsQuant *quant = tps_quant_find (format->label);

  return quant != NULL ? quant : tps_quant_find (skip_mix_mark (format->label));
}

/* A program with several engines has a row for each. */
static gboolean
loads (const TpsRuntime *program, const TpsQuant *quant)
{
  guint n_runtimes;
  const TpsRuntime *runtimes = tps_runtimes (&n_runtimes);

  for (guint i = 0; i < n_runtimes; i++)
    if (g_str_equal (runtimes[i].id, program->id) && tps_runtime_reads (&runtimes[i], quant))
      return TRUE;
  return FALSE;
}

static gsize
count_shared_start (const char *a, const char *b)
{
  gsize length = 0;

  while (a[length] != '\0' && a[length] == b[length])
    length++;
  return length;
}

/* Bits first; then a kindred name, as Q4_K_M is to Q4_K_L; then one that the runtime usually takes.
 */
static double
measure_distance (const TpsStatedFormat *format, const TpsQuant *quant, const TpsRuntime *runtime)
{
  gsize n_shared = count_shared_start (skip_mix_mark (format->label), quant->name);

  return 100 * fabs (log (quant->nominal_bits / format->bits))
         - (n_shared >= strlen ("Q4_K") ? (double) n_shared : 0)
         - (tps_quant_set_has (runtime->ladder_set, quant) ? 0.5 : 0);
}

gboolean
tps_scenario_pin_stated (TpsScenario *scenario, const TpsStatedFormat *format)
{
  const TpsRuntime *runtime = scenario->runtime;
  const TpsQuant *best = find_quant (format);
  guint n_quants;
  const TpsQuant *quants = tps_quants (&n_quants);

  if (best != NULL && loads (runtime, best))
    {
      scenario->quant = best;
      return TRUE;
    }
  best = NULL;
  for (const TpsQuant *quant = quants; quant < quants + n_quants; quant++)
    if (tps_runtime_reads (runtime, quant)
        && (best == NULL
            || measure_distance (format, quant, runtime)
                   < measure_distance (format, best, runtime)))
      best = quant;
  scenario->quant = best;
  return format->label[0] == '\0' && best != NULL && best->nominal_bits == format->bits;
}

static gboolean
starts_on (const TpsModelSpec *model, const TpsScenario *scenario, const TpsBuild *build)
{
  g_autoptr (TpsWorkload) workload = tps_workload_new (model, scenario);
  TpsEstimate estimate;

  tps_estimate (workload, build, &estimate);
  return estimate.obstacle == TPS_OBSTACLE_NONE;
}

const TpsRuntime *
tps_find_runtime_for_stated (const TpsStatedFormat *format, const TpsModelSpec *model,
                             const TpsScenario *scenario, const TpsBuild *build)
{
  TpsScenario trial = *scenario;
  guint n_runtimes;
  const TpsRuntime *runtimes = tps_runtimes (&n_runtimes);

  trial.quant = find_quant (format);
  if (trial.quant == NULL || loads (scenario->runtime, trial.quant))
    return scenario->runtime;
  for (trial.runtime = runtimes; trial.runtime < runtimes + n_runtimes; trial.runtime++)
    if (trial.runtime->name != NULL && tps_runtime_reads (trial.runtime, trial.quant)
        && (build == NULL || starts_on (model, &trial, build)))
      return trial.runtime;
  return scenario->runtime;
}
