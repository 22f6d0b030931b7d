/* SPDX-License-Identifier: GPL-3.0-or-later */

/* The engine's errors against measurements. build-aux/fit/scores.py has the same groups. */

#include "tps-scoring.h"

#include "tps-statistics.h"

#include <glib/gi18n.h>
#include <math.h>

#define DEEP_TOKENS 8192
#define KIND(name) (1u << TPS_MEASUREMENT_##name)

typedef enum
{
  FIGURE_DECODE,
  FIGURE_DECODE_OF_EXPERTS,
  FIGURE_DECODE_AT_DEPTH,
  FIGURE_PREFILL,
  FIGURE_FIT,
} Figure;

typedef struct
{
  const char *id;
  const char *title;
  guint kinds;
  Figure figure;
} Group;

static const Group groups[] = {
  { "generation", N_ ("Generation speed"), KIND (SCORED), FIGURE_DECODE },
  { "experts", N_ ("Expert models"), KIND (SCORED), FIGURE_DECODE_OF_EXPERTS },
  { "deep", N_ ("Depth of 8k or more"), KIND (SCORED), FIGURE_DECODE_AT_DEPTH },
  { "prompt", N_ ("Prompt speed"), KIND (SCORED), FIGURE_PREFILL },
  { "batches_and_servers", N_ ("Batches and servers"), KIND (BATCH) | KIND (SERVER),
    FIGURE_DECODE },
  { "offload", N_ ("Offload"), KIND (OFFLOAD), FIGURE_DECODE },
  { "mlx", N_ ("MLX"), KIND (MLX), FIGURE_DECODE },
  { "ollama_and_lm_studio", N_ ("Ollama and LM Studio"), KIND (WRAPPER), FIGURE_DECODE },
  { "speculation", N_ ("Speculative decoding"), KIND (SPECULATION), FIGURE_DECODE },
  { "cpu", N_ ("CPU only"), KIND (CPU), FIGURE_DECODE },
  { "other", N_ ("Other formats and timings"), KIND (OTHER), FIGURE_DECODE },
  { "old_builds", N_ ("Old builds"), KIND (OLD), FIGURE_DECODE },
  { "fits", N_ ("Runs that fitted"), ~KIND (OUT_OF_MEMORY), FIGURE_FIT },
  { "out_of_memory", N_ ("Runs out of memory"), KIND (OUT_OF_MEMORY), FIGURE_FIT },
};

static TpsEstimate
estimate_trial (const TpsTrial *trial, const TpsScenario *scenario)
{
  g_autoptr (TpsWorkload) workload = tps_workload_new (&trial->model, scenario);
  TpsEstimate estimate;

  tps_estimate (workload, &trial->build, &estimate);
  return estimate;
}

static TpsCheck
check_trial (const TpsMeasurement *measurement, const TpsTrial *trial)
{
  TpsEstimate decode = estimate_trial (trial, &trial->decode);

  return (TpsCheck){
    .measurement = measurement,
    .fit = decode.fit,
    .has_experts = trial->model.shape != NULL ? trial->model.shape->moe_layers > 0
                                              : trial->model.active_parameters > 0,
    .decode_tps = fmax (0, decode.decode_tps),
    .decode_low_tps = fmax (0, decode.decode_low_tps),
    .decode_high_tps = fmax (0, decode.decode_high_tps),
    .prefill_tps = fmax (0, estimate_trial (trial, &trial->prefill).prefill_tps),
    .rule_tps = tps_trial_rule_tps (trial),
  };
}

GArray *
tps_check_measurements (const GArray *measurements, TpsCatalog *catalog, GPtrArray *skipped)
{
  g_autoptr (GHashTable) causes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GArray *checks = g_array_new (FALSE, FALSE, sizeof (TpsCheck));

  for (guint i = 0; i < measurements->len; i++)
    {
      const TpsMeasurement *measurement = &g_array_index (measurements, TpsMeasurement, i);
      g_autoptr (GError) error = NULL;
      TpsTrial trial;

      if (tps_measurement_pose (measurement, catalog, &trial, &error))
        {
          TpsCheck check = check_trial (measurement, &trial);

          g_array_append_val (checks, check);
        }
      else if (g_hash_table_add (causes, g_strdup (error->message)))
        {
          g_ptr_array_add (skipped, g_strdup (error->message));
        }
    }
  return checks;
}

static gboolean
belongs (const TpsCheck *check, const Group *group)
{
  const TpsMeasurement *measurement = check->measurement;

  if ((group->kinds & 1u << tps_measurement_get_kind (measurement)) == 0)
    return FALSE;
  if (group->figure == FIGURE_FIT)
    return TRUE;
  if (group->figure == FIGURE_PREFILL)
    return measurement->prefill_tps > 0;
  return measurement->decode_tps > 0
         && (group->figure != FIGURE_DECODE_OF_EXPERTS || check->has_experts)
         && (group->figure != FIGURE_DECODE_AT_DEPTH || measurement->depth >= DEEP_TOKENS);
}

static void
add_error (GArray *errors, double estimated, double measured)
{
  double error = fabs (estimated / measured - 1);

  if (!isnan (error))
    g_array_append_val (errors, error);
}

static TpsGroupScore
score_group (const GArray *checks, const Group *group)
{
  g_autoptr (GArray) errors = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GArray) rule_errors = g_array_new (FALSE, FALSE, sizeof (double));
  guint rows = 0;
  double hits = 0;

  for (guint i = 0; i < checks->len; i++)
    {
      const TpsCheck *check = &g_array_index (checks, TpsCheck, i);
      const TpsMeasurement *measured = check->measurement;

      if (!belongs (check, group))
        continue;
      rows++;
      if (group->figure == FIGURE_FIT)
        {
          hits += group->kinds == KIND (OUT_OF_MEMORY) ? check->fit == TPS_FIT_NO
                                                       : check->fit < TPS_FIT_NO;
        }
      else if (group->figure == FIGURE_PREFILL)
        {
          add_error (errors, check->prefill_tps, measured->prefill_tps);
        }
      else
        {
          add_error (errors, check->decode_tps, measured->decode_tps);
          if (group->kinds == KIND (SCORED))
            add_error (rule_errors, check->rule_tps, measured->decode_tps);
          hits += measured->decode_tps >= check->decode_low_tps
                  && measured->decode_tps <= check->decode_high_tps;
        }
    }
  return (TpsGroupScore){
    .group = group->id,
    .title = _ (group->title),
    .rows = rows,
    .median_error = tps_median (errors),
    .p90_error = tps_quantile (errors, 0.9),
    .rule_median_error = tps_median (rule_errors),
    .range_share = group->figure < FIGURE_PREFILL ? hits / rows : NAN,
    .right_share = group->figure == FIGURE_FIT ? hits / rows : NAN,
  };
}

GArray *
tps_score_checks (const GArray *checks)
{
  GArray *scores = g_array_new (FALSE, FALSE, sizeof (TpsGroupScore));

  for (guint i = 0; i < G_N_ELEMENTS (groups); i++)
    {
      TpsGroupScore score = score_group (checks, &groups[i]);

      if (score.rows > 0)
        g_array_append_val (scores, score);
    }
  return scores;
}
