/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Prints, as CSV, the engine's time terms for each shipped measurement, and the keys that its
 * factors hang on. fit.py fits the factors to this, so the physics is written only once. */

#include "tps-measurement.h"
#include "tps-run-private.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define TERM_NAME(name, limit) #name,

static const char *const term_names[] = { TPS_TERMS (TERM_NAME) };

static const char *const kind_names[] = {
  "scored", "batch", "server", "offload", "other", "old", "suspect", "oom",
};

typedef enum
{
  PHASE_DECODE,
  PHASE_PREFILL,
  PHASE_INFERRED, /* generation, as if the model's architecture were not on record */
} Phase;

static const char *const phase_names[] = { "decode", "prefill", "inferred" };

static void
print_header (void)
{
  printf ("row,phase,kind,case,engine,source,method,model,depth,runtime,backend,fits,measured_tps,"
          "rule_tps,floor_s");
  for (TpsScope scope = 0; scope < TPS_N_SCOPES; scope++)
    printf (",%s", _tps_scope_name (scope));
  for (guint i = 0; i < TPS_N_TERMS; i++)
    printf (",term.%s", term_names[i]);
  printf ("\n");
}

static void
print_keys (const TpsModelRun *run, const TpsCardSpec *card)
{
  for (TpsScope scope = 0; scope < TPS_N_SCOPES; scope++)
    {
      char buffer[TPS_SILICON_KEY_SIZE];
      const char *key = scope == TPS_SCOPE_FAMILY
                            ? _tps_family_key (run->workload->shape.family, buffer)
                        : scope == TPS_SCOPE_KERNEL ? run->format->quant->kernel
                        : scope == TPS_SCOPE_ALL    ? "all"
                                                    : _tps_card_key (card, scope, buffer);

      printf (",%s", key != NULL ? key : "");
    }
}

static void
print_phase (guint row, const TpsMeasurement *measurement, TpsTrial trial, Phase phase)
{
  const TpsScenario *scenario = phase == PHASE_PREFILL ? &trial.prefill : &trial.decode;
  const TpsCardSpec *card = trial.build.parts[0].card;
  double measured_tps = phase == PHASE_PREFILL ? measurement->prefill_tps : measurement->decode_tps;
  g_autoptr (TpsWorkload) workload = NULL;
  TpsTerms terms = { 0 };
  TpsModelRun run;
  gboolean fits;
  double floor_s;

  if (isnan (measured_tps))
    return;
  if (phase == PHASE_INFERRED)
    trial.model.shape = NULL;
  workload = tps_workload_new (&trial.model, scenario);
  fits =
      _tps_run_choose (&run, workload, &trial.build) == TPS_OBSTACLE_NONE && _tps_run_fits (&run);
  if (phase == PHASE_PREFILL)
    {
      _tps_time_reading (&run, card, &workload->prompt, &terms);
      for (guint i = 0; i < TPS_N_TERMS; i++)
        terms.all[i] /= workload->prompt.tokens;
      floor_s = _tps_time_reading_floor (&terms);
    }
  else
    {
      _tps_time_decode (&run, card, &terms);
      floor_s = _tps_time_decode_floor (&terms);
    }

  printf ("%u,%s,%s,%s,%s,%s,%s,%s,%.0f,%s,%s,%d,%.9g,%.9g,%.9g", row, phase_names[phase],
          kind_names[tps_measurement_get_kind (measurement)], _tps_case_name (_tps_run_case (&run)),
          measurement->engine, measurement->source, measurement->method, measurement->model_id,
          measurement->depth, scenario->runtime->fit, tps_backend_ids[run.devices.backend], fits,
          measured_tps, tps_trial_rule_tps (&trial), floor_s);
  print_keys (&run, card);
  for (guint i = 0; i < TPS_N_TERMS; i++)
    printf (",%.9g", terms.all[i]);
  printf ("\n");
}

int
main (void)
{
  g_autoptr (TpsCatalog) catalog = tps_catalog_new ();
  const GArray *measurements = tps_measurements_get ();

  print_header ();
  for (guint row = 0; row < measurements->len; row++)
    {
      const TpsMeasurement *measurement = &g_array_index (measurements, TpsMeasurement, row);
      g_autoptr (GError) error = NULL;
      TpsTrial trial;

      if (!tps_measurement_pose (measurement, catalog, &trial, &error))
        {
          g_printerr ("Left out measurement %u: %s\n", row + 1, error->message);
          continue;
        }
      print_phase (row, measurement, trial, PHASE_DECODE);
      print_phase (row, measurement, trial, PHASE_PREFILL);
      if (tps_measurement_get_kind (measurement) == TPS_MEASUREMENT_SCORED)
        print_phase (row, measurement, trial, PHASE_INFERRED);
    }
  return EXIT_SUCCESS;
}
