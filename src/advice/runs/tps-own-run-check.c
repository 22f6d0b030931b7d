/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What the estimator would have said of one of the user's runs, and whether the two compare. */
#include "tps-measurement.h"
#include "tps-own-runs.h"

#include <math.h>
#include <string.h>

#define ALL_LAYERS 99 /* what llama-bench asked for before it wrote -1 */
#define USUAL_BATCH_TOKENS 512
#define LEAST_PROMPT_TOKENS 128
#define MOST_DEVIATION 0.2
#define MOST_RATIO 3.0
/* Published counts are rounded, and may hold an image encoder that the file lacks. */
#define MOST_PARAMETER_RATIO 1.3
/* The run took place, so there is a speed to set beside it even where the estimator sees no room.
 */
#define AMPLE_GIB 1e5
/* The least that a driver and llama.cpp's buffers take of a card. */
#define LEAST_OVERHEAD_GIB 0.3

const char *
tps_run_verdict_id (TpsRunVerdict verdict)
{
  static const char *const ids[] = {
    [TPS_RUN_COUNTS] = "counts",
    [TPS_RUN_UNASSIGNED] = "unassigned",
    [TPS_RUN_ON_PROCESSOR] = "on-processor",
    [TPS_RUN_OTHER_MODEL] = "other-model",
    [TPS_RUN_UNUSUAL_SETTINGS] = "unusual-settings",
    [TPS_RUN_NO_ESTIMATE] = "no-estimate",
    [TPS_RUN_OFFLOADED] = "offloaded",
    [TPS_RUN_TOO_LARGE] = "too-large",
    [TPS_RUN_MIXED_CARDS] = "mixed-cards",
    [TPS_RUN_COMBINED_TEST] = "combined-test",
    [TPS_RUN_SHORT_PROMPT] = "short-prompt",
    [TPS_RUN_UNSTEADY] = "unsteady",
    [TPS_RUN_FAR_OFF] = "far-off",
  };

  return ids[verdict];
}

gboolean
tps_bench_run_suits_model (const TpsBenchRun *bench, TpsModel *model)
{
  const TpsModelSpec *spec = tps_model_get_spec (model);
  double text_parameters = spec->shape != NULL
                               ? spec->shape->computed_parameters - spec->shape->vision_parameters
                               : spec->parameters;
  double distance = fmin (fabs (log (bench->model_parameters / spec->parameters)),
                          fabs (log (bench->model_parameters / text_parameters)));

  return !(distance > log (MOST_PARAMETER_RATIO));
}

/* A build of llama.cpp may hold several; the first for a graphics card does the work. NULL for one
 * that the estimator does not know. */
static const char *
find_backend (const char *backends)
{
  static const char *const names[][2] = {
    { "cuda", "cuda" }, { "rocm", "rocm" },     { "hip", "rocm" },  { "metal", "metal" },
    { "mtl", "metal" }, { "vulkan", "vulkan" }, { "sycl", "sycl" },
  };
  g_auto (GStrv) list = g_strsplit (backends, ",", -1);

  for (guint i = 0; list[i] != NULL; i++)
    for (guint j = 0; j < G_N_ELEMENTS (names); j++)
      if (g_ascii_strcasecmp (g_strstrip (list[i]), names[j][0]) == 0)
        return names[j][1];
  return NULL;
}

static const char *
choose_backend (const TpsOwnRun *run)
{
  const char *backend = run->bench.backends != NULL ? find_backend (run->bench.backends) : "auto";

  /* Old builds for ROCm call themselves CUDA. */
  return g_strcmp0 (backend, "cuda") == 0 && run->build.parts[0].card->vendor == TPS_VENDOR_AMD
             ? "rocm"
             : backend;
}

static gboolean
ran_on_processor (const TpsBenchRun *bench)
{
  return bench->gpu_layers == 0
         || (bench->backends != NULL
             && g_strv_contains ((const char *const[]){ "CPU", "BLAS", "BLAS,CPU", NULL },
                                 bench->backends));
}

/* As the scenario writes it; NULL if the cards held everything. */
static char *
describe_offload (const TpsOwnRun *run)
{
  const TpsShape *shape = tps_model_get_spec (run->model)->shape;
  double all_layers = shape != NULL ? fmin (shape->layers + 1, ALL_LAYERS) : ALL_LAYERS;

  if (run->bench.gpu_layers < all_layers)
    return g_strdup_printf ("ngl=%.0f", run->bench.gpu_layers);
  if (run->bench.cpu_moe_layers > 0 && (shape == NULL || shape->experts > 0))
    return g_strdup_printf ("n-cpu-moe=%.0f", fmin (run->bench.cpu_moe_layers, all_layers));
  return NULL;
}

static void
estimate_uncorrected (const TpsOwnRun *run, const TpsModelSpec *model, const TpsScenario *scenario,
                      TpsEstimate *estimate)
{
  g_autoptr (TpsWorkload) workload = tps_workload_new (model, scenario);
  TpsCardSpec cards[TPS_BUILD_MAX_PARTS];
  TpsBuild build = run->build;

  for (guint i = 0; i < build.n_parts; i++)
    {
      cards[i] = *build.parts[i].card;
      cards[i].decode_correction = cards[i].prefill_correction = 0;
      build.parts[i].card = &cards[i];
    }
  build.host.ram_gib = AMPLE_GIB;
  tps_estimate (workload, &build, estimate);
  if (estimate->fit != TPS_FIT_NO)
    return;
  for (guint i = 0; i < build.n_parts; i++)
    cards[i].reported_usable_gib = AMPLE_GIB * cards[i].memory_gib;
  tps_estimate (workload, &build, estimate);
}

/* Then part of it ran from the computer's memory, through an option that the file does not show or
 * a driver that spills over. */
static gboolean
overflows (const TpsBuild *build, const TpsEstimate *estimate)
{
  double room_gib = 0;

  for (guint i = 0; i < build->n_parts; i++)
    room_gib += build->parts[i].count * (build->parts[i].card->memory_gib - LEAST_OVERHEAD_GIB);
  return estimate->weights_gib + estimate->kv_gib + estimate->state_gib > room_gib;
}

/* FALSE if the estimator has no such settings. */
static gboolean
estimate_run (TpsOwnRun *run, TpsCatalog *catalog, const char *offload, gboolean *is_too_large)
{
  const TpsBenchRun *bench = &run->bench;
  g_autofree char *quant_name = tps_bench_run_dup_quant (bench);
  const TpsQuant *quant = quant_name != NULL ? tps_quant_find (quant_name) : NULL;
  gboolean by_layer =
      g_strcmp0 (bench->split_mode, "layer") == 0 || tps_build_card_count (&run->build) == 1;
  /* The file's real size counts for more than its label: publishers mix their own. */
  TpsMeasurement measurement = {
    .gpu_id = run->build.parts[0].card->id,
    .model_id = run->model_id,
    .nearest_quant = isnan (bench->model_bytes) && quant != NULL ? quant->name : NULL,
    .file_gib = bench->model_bytes / TPS_GIB,
    .engine = "llama.cpp",
    .method = "llama-bench",
    .backend = choose_backend (run),
    .split = by_layer ? "layer" : "tensor",
    .flash_attention = bench->flash_attention,
    .kv_type = bench->type_k,
    .offload = offload,
    .depth = bench->depth_tokens + (bench->gen_tokens > 0 ? bench->prompt_tokens : 0),
    .prompt_tokens = bench->prompt_tokens,
    .gen_tokens = bench->gen_tokens,
  };
  TpsEstimate decode, prefill;
  TpsTrial trial;

  if (measurement.backend == NULL || !tps_measurement_pose (&measurement, catalog, &trial, NULL))
    return FALSE;
  trial.model.file.quant_name = quant_name;
  trial.prefill.depth_tokens = (int) bench->depth_tokens;
  estimate_uncorrected (run, &trial.model, &trial.decode, &decode);
  estimate_uncorrected (run, &trial.model, &trial.prefill, &prefill);
  *is_too_large = overflows (&run->build, &decode);
  run->estimated_tps =
      (bench->prompt_tokens + bench->gen_tokens)
      / (bench->prompt_tokens / prefill.prefill_tps + bench->gen_tokens / decode.decode_tps);
  return TRUE;
}

static gboolean
has_unusual_settings (const TpsOwnRun *run)
{
  const TpsBenchRun *bench = &run->bench;

  return bench->unusual_options != NULL || g_strcmp0 (bench->type_k, bench->type_v) != 0
         || (bench->prompt_tokens > 0
             && fmin (bench->batch_tokens, bench->prompt_tokens)
                    != fmin (USUAL_BATCH_TOKENS, bench->prompt_tokens))
         || (tps_build_card_count (&run->build) > 1 && g_strcmp0 (bench->split_mode, "row") == 0);
}

static TpsRunVerdict
judge (TpsOwnRun *run, TpsCatalog *catalog)
{
  const TpsBenchRun *bench = &run->bench;
  g_autofree char *offload = NULL;
  gboolean is_too_large;

  if (run->model == NULL || run->build.n_parts == 0)
    return TPS_RUN_UNASSIGNED;
  if (ran_on_processor (bench))
    return TPS_RUN_ON_PROCESSOR;
  if (!tps_bench_run_suits_model (bench, run->model))
    return TPS_RUN_OTHER_MODEL;

  offload = describe_offload (run);
  if (!estimate_run (run, catalog, offload, &is_too_large) || has_unusual_settings (run))
    return TPS_RUN_UNUSUAL_SETTINGS;
  if (!(run->estimated_tps > 0))
    return TPS_RUN_NO_ESTIMATE;
  if (offload != NULL)
    return TPS_RUN_OFFLOADED;
  if (is_too_large)
    return TPS_RUN_TOO_LARGE;
  if (run->build.n_parts > 1)
    return TPS_RUN_MIXED_CARDS;
  if (bench->prompt_tokens > 0 && bench->gen_tokens > 0)
    return TPS_RUN_COMBINED_TEST;
  if (bench->prompt_tokens > 0 && bench->prompt_tokens < LEAST_PROMPT_TOKENS)
    return TPS_RUN_SHORT_PROMPT;
  if (bench->deviation_tps > MOST_DEVIATION * bench->speed_tps)
    return TPS_RUN_UNSTEADY;
  return fabs (log (bench->speed_tps / run->estimated_tps)) > log (MOST_RATIO) ? TPS_RUN_FAR_OFF
                                                                               : TPS_RUN_COUNTS;
}

void
tps_own_run_check (TpsOwnRun *run, TpsCatalog *catalog)
{
  /* A run belongs to the catalogue's card, which passes its correction on to this machine's. */
  TpsBuild build = tps_build_as_listed (catalog, &run->build);

  run->build = build;
  if (build.n_parts > 0)
    run->build_id = tps_build_get_id (&build);
  if (run->model != NULL)
    run->model_id = tps_model_get_id (run->model);
  run->estimated_tps = NAN;
  run->verdict = judge (run, catalog);
}
