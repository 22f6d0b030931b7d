/* SPDX-License-Identifier: GPL-3.0-or-later */

/* Prints, as CSV, the engine's time terms for each shipped measurement, and the keys that its
 * factors hang on. fit.py fits the factors to this, so the physics is written only once. A build of
 * unlike cards has a line for each kind, with that kind's share of the time. */

#include "tps-measurement.h"
#include "tps-speed-private.h"
#include "tps-timing-private.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define TERM_LIMIT(name, limit) #limit,

static const char *const term_limits[] = { TPS_TERMS (TERM_LIMIT) };

static const char *const kind_names[] = {
  "scored",      "batch", "server", "offload", "mlx",     "ollama_and_lm_studio",
  "speculation", "cpu",   "other",  "old",     "suspect", "oom",
};

G_STATIC_ASSERT (G_N_ELEMENTS (kind_names) == TPS_MEASUREMENT_OUT_OF_MEMORY + 1);

typedef enum
{
  PHASE_DECODE,
  PHASE_PREFILL,
  PHASE_INFERRED, /* generation, as if the model's architecture were not on record */
} Phase;

static const char *const phase_names[] = { "decode", "prefill", "inferred" };

static const char *
text (const char *value)
{
  return value != NULL ? value : "";
}

static void
print_header (void)
{
  printf ("row,phase,kind,engine,source,method,date,model,quant,depth,users,stated_draft_tokens,"
          "stated_acceptance,watts,measured_tps,rule_tps,fits,unknown_host,doubt,"
          "fit,backend,gpus,mixed,rated_w,chip");
  for (TpsScope scope = 0; scope <= TPS_SCOPE_CARD; scope++)
    printf (",%s", _tps_scope_name (scope));
  for (guint i = 0; i < TPS_N_DOUBTS_OF_RUN; i++)
    printf (",trait.%s", _tps_doubt_name (i));
  printf (",floor_s");
  for (guint i = 0; i < TPS_N_TERMS; i++)
    printf (",term.%s.%s", term_limits[i], _tps_term_name (i));
  printf ("\n");
}

static void
print_report (const TpsMeasurement *measurement, const TpsTrial *trial, Phase phase)
{
  printf (",%s,%s,%s,%s,%s,\"%s\",%s,%s,%.0f,%d,%g,%g,%g,%.9g,%.9g", phase_names[phase],
          kind_names[tps_measurement_get_kind (measurement)], measurement->engine,
          text (measurement->source), text (measurement->method), text (measurement->date),
          measurement->model_id, trial->decode.quant != NULL ? trial->decode.quant->name : "",
          measurement->depth, trial->decode.users, measurement->draft_tokens,
          measurement->acceptance, measurement->watts,
          phase == PHASE_PREFILL ? measurement->prefill_tps : measurement->decode_tps,
          tps_trial_rule_tps (trial));
}

static const char *
key_of (const TpsModelRun *run, const TpsCardSpec *card, TpsScope scope, char buffer[TPS_KEY_SIZE])
{
  switch (scope)
    {
    case TPS_SCOPE_FAMILY:
      return _tps_family_key (run->workload->shape.family, buffer);
    case TPS_SCOPE_KERNEL:
      return _tps_kernel_key (&run->workload->shape, run->format->quant);
    case TPS_SCOPE_RUNTIME:
      return _tps_runtime_key (run->workload->scenario.runtime);
    case TPS_SCOPE_ALL:
      return "all";
    default:
      return card != NULL ? _tps_card_key (card, scope, buffer) : NULL;
    }
}

static void
print_keys (const TpsModelRun *run, const TpsCardSpec *card)
{
  TpsDoubts doubts = _tps_run_doubts (run);
  char buffer[TPS_KEY_SIZE];

  printf (",%s,%s,%d,%d,%g,%s", run->workload->scenario.runtime->fit,
          tps_backend_ids[run->devices.backend], run->devices.gpus, run->devices.build->n_parts > 1,
          card != NULL ? card->rated_w : NAN, card != NULL ? text (card->chip) : "");
  for (TpsScope scope = 0; scope <= TPS_SCOPE_CARD; scope++)
    printf (",%s", text (key_of (run, card, scope, buffer)));
  for (guint i = 0; i < TPS_N_DOUBTS_OF_RUN; i++)
    printf (",%.9g", doubts.all[i]);
}

static void
print_terms (const TpsModelRun *run, const TpsCardSpec *card, Phase phase, double share)
{
  TpsTerms terms = { 0 };

  if (phase == PHASE_PREFILL)
    {
      _tps_time_reading (run, card, &run->workload->prompt, &terms);
      share /= run->workload->prompt.tokens;
    }
  else
    {
      _tps_time_decode (run, card, &terms);
    }
  printf (",%.9g", share
                       * (phase == PHASE_PREFILL ? _tps_reading_floor_s (&terms)
                                                 : _tps_decode_floor_s (&terms)));
  for (guint i = 0; i < TPS_N_TERMS; i++)
    printf (",%.9g", share * terms.all[i]);
}

/* In a tensor split, the card with the least bandwidth sets the pace. */
static double
share_of (const TpsModelRun *run, guint part)
{
  const TpsBuild *build = run->devices.build;

  if (build->n_parts <= 1)
    return 1;
  if (run->devices.tensor_gpus > 1)
    return build->parts[part].card->bandwidth_gbs == tps_build_bandwidth_gbs (build);
  return run->devices.part_shares[part];
}

static void
print_phase (guint row, const TpsMeasurement *measurement, TpsTrial trial, Phase phase)
{
  gboolean uses_host = measurement->offload != NULL || measurement->gpu_id == NULL;
  g_autoptr (TpsWorkload) workload = NULL;
  TpsEstimate estimate;
  TpsModelRun run;

  if (isnan (phase == PHASE_PREFILL ? measurement->prefill_tps : measurement->decode_tps))
    return;
  if (phase == PHASE_INFERRED)
    trial.model.shape = NULL;
  workload =
      tps_workload_new (&trial.model, phase == PHASE_PREFILL ? &trial.prefill : &trial.decode);
  tps_estimate (workload, &trial.build, &estimate);
  _tps_run_choose (&run, workload, &trial.build);
  for (guint part = 0; part < MAX (1, trial.build.n_parts); part++)
    {
      const TpsCardSpec *card = trial.build.n_parts > 0 ? trial.build.parts[part].card : NULL;

      printf ("%u", row);
      print_report (measurement, &trial, phase);
      printf (",%d,%d,%d", tps_estimate_runs (&estimate),
              uses_host && isnan (measurement->host_ram_gbs),
              (estimate.caveats & TPS_UNMEASURED_CAVEATS) != 0);
      print_keys (&run, card);
      print_terms (&run, card, phase, share_of (&run, part));
      printf ("\n");
    }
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
