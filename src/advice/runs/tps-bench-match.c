/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-bench-match.h"

#include "tps-device-match.h"
#include "tps-gguf-architecture.h"
#include "tps-machine-parts.h"
#include "tps-match.h"

#include <math.h>
#include <string.h>

/* Markdown rounds a count, and shapes leave out norms and biases: usually very few. */
#define ROUNDING_PARAMETERS 5e6
#define USUAL_UNCOUNTED_SHARE 0.0003
#define MOST_UNCOUNTED_SHARE 0.004
/* Matching takes milliseconds; past this many different names in a file, the user is asked. */
#define MAX_LOOK_UPS 100

const char *
tps_bench_run_get_model_name (const TpsBenchRun *bench)
{
  return bench->model_file != NULL   ? bench->model_file
         : bench->model_type != NULL ? bench->model_type
                                     : "?";
}

gboolean
tps_bench_runs_share_model (const TpsBenchRun *a, const TpsBenchRun *b)
{
  return g_str_equal (tps_bench_run_get_model_name (a), tps_bench_run_get_model_name (b))
         && !islessgreater (a->model_parameters, b->model_parameters);
}

/* The card of this machine settles a name that leaves a choice. */
static TpsCard *
choose_card (GPtrArray *candidates, TpsCatalog *catalog)
{
  TpsBuild own = tps_catalog_get_detected_cards (catalog);

  for (guint i = 0; i < own.n_parts; i++)
    {
      TpsCard *original = tps_catalog_find_card (catalog, own.parts[i].card->original_id);

      if (g_ptr_array_find (candidates, original, NULL))
        return original;
    }
  return candidates->len == 1 ? candidates->pdata[0] : NULL;
}

static TpsCard *
find_card (char *name, const TpsBenchFile *file, TpsCatalog *catalog)
{
  /* Integrated graphics report their share of the memory, which says nothing of the whole. */
  TpsDevice device = { .driver_name = name,
                       .memory_gib = tps_name_is_integrated_graphics (name)
                                         ? NAN
                                         : tps_bench_file_get_device_gib (file, name) };
  g_autoptr (GPtrArray) candidates = tps_device_find_cards (&device, FALSE, catalog);
  TpsCard *card = choose_card (candidates, catalog);

  return card != NULL && tps_device_memory_suits (&device, card) ? card : NULL;
}

/* A build of llama.cpp with two backends lists each card twice. */
static gboolean
has_several_backends (const TpsBenchRun *bench)
{
  return bench->backends != NULL
         && g_regex_match_simple ("(CUDA|ROCm|Vulkan|SYCL|OpenCL).*(CUDA|ROCm|Vulkan|SYCL|OpenCL)",
                                  bench->backends, 0, 0);
}

static TpsBuild
find_build (const TpsBenchRun *bench, const TpsBenchFile *file, TpsCatalog *catalog,
            guint *n_look_ups)
{
  g_auto (GStrv) names = g_strsplit (bench->devices != NULL ? bench->devices : "", ";", -1);
  const TpsBuild unknown = { 0 };
  gboolean has_dedicated = FALSE;
  TpsBuild build = { 0 };
  TpsCard *card = NULL;

  for (guint i = 0; names[i] != NULL; i++)
    has_dedicated |= !tps_name_is_integrated_graphics (names[i]);
  for (guint i = 0; names[i] != NULL; i++)
    {
      /* llama.cpp leaves integrated graphics idle beside a card. */
      if (has_dedicated && tps_name_is_integrated_graphics (names[i]))
        continue;
      if (card == NULL || !g_str_equal (names[i], names[i - 1]))
        card = ++*n_look_ups <= MAX_LOOK_UPS ? find_card (names[i], file, catalog) : NULL;
      if (card == NULL || !tps_build_add (&build, tps_card_get_spec (card), 1))
        return unknown;
    }
  if (tps_build_card_count (&build) > 1 && has_several_backends (bench))
    return unknown;
  for (guint i = 0; i < build.n_parts; i++)
    {
      guint per_board = tps_card_count_devices (tps_build_get_card (&build, i));

      if (build.parts[i].count % per_board != 0)
        return unknown;
      build.parts[i].count /= per_board;
    }
  return build;
}

static TpsModel *
find_model_by_name (const TpsBenchRun *bench, TpsCatalog *catalog)
{
  /* Publishers put a name of their own first, as in "bartowski_Qwen3…". */
  const char *name = bench->model_file;
  const char *tries[] = { name, strchr (name, '_'), strchr (name, '-') };

  for (guint i = 0; i < G_N_ELEMENTS (tries); i++)
    {
      TpsModel *model = tries[i] != NULL ? tps_match_model (catalog, tries[i], NULL, NULL) : NULL;

      /* What is left of a name can be as little as "8B", which needs the count to back it. */
      if (model != NULL && tps_bench_run_suits_model (bench, model)
          && (i == 0 || (g_ascii_isalpha (tries[i][1]) && bench->model_parameters > 0)))
        return model;
    }
  return NULL;
}

static gboolean
has_the_count (const TpsShape *shape, double parameters, double uncounted_share)
{
  double count = shape->computed_parameters - shape->vision_parameters;
  /* Some files store a tied embedding twice. */
  double untied = count + (shape->tied_embeddings ? shape->vocab * shape->hidden : 0);

  return fmin (fabs (count - parameters), fabs (untied - parameters))
         < ROUNDING_PARAMETERS + uncounted_share * parameters;
}

/* 2 for "qwen2.5-14b" under "qwen2", 1 for "qwen2.5-coder-14b", 0 for another maker's. */
static int
rate_kinship (TpsModel *model, const char *architecture)
{
  gsize length = strcspn (architecture, G_CSET_DIGITS);
  const char *id = tps_model_get_id (model);

  if (strncmp (id, architecture, length) != 0)
    return 0;
  return 1 + (id[length + strspn (id + length, G_CSET_DIGITS "-.abm")] == '\0');
}

/* Of models that run alike, the one that the architecture is named after; then the likeliest. */
static gboolean
is_likelier (TpsModel *model, TpsModel *other, const char *architecture)
{
  int lead = rate_kinship (model, architecture) - rate_kinship (other, architecture);

  return lead != 0 ? lead > 0 : tps_model_compare_by_appeal (model, other) < 0;
}

static gboolean
run_alike (const TpsShape *a, const TpsShape *b)
{
  return a->layers == b->layers && a->hidden == b->hidden && a->kv_heads == b->kv_heads
         && a->experts_active == b->experts_active
         && a->full_attention_layers == b->full_attention_layers;
}

/* Markdown names no file. A count and a family settle the model if all that have them run alike. */
static TpsModel *
find_model_by_count (const TpsBenchRun *bench, TpsCatalog *catalog, double uncounted_share)
{
  g_autoptr (GPtrArray) models = tps_catalog_dup_models (catalog);
  g_autofree char *architecture = g_strndup (bench->model_type, strcspn (bench->model_type, " "));
  TpsModel *best = NULL;

  for (guint i = 0; i < models->len; i++)
    {
      TpsModel *model = models->pdata[i];
      const TpsShape *shape = tps_model_get_spec (model)->shape;

      if (shape == NULL || !has_the_count (shape, bench->model_parameters, uncounted_share)
          || shape->family == NULL
          || !tps_gguf_architecture_runs_family (architecture, shape->family))
        continue;
      if (best != NULL && !run_alike (shape, tps_model_get_spec (best)->shape))
        return NULL;
      if (best == NULL || is_likelier (model, best, architecture))
        best = model;
    }
  return best;
}

static TpsModel *
find_model (const TpsBenchRun *bench, TpsCatalog *catalog)
{
  TpsModel *model = bench->model_file != NULL ? find_model_by_name (bench, catalog) : NULL;

  if (model == NULL && bench->model_type != NULL)
    model = find_model_by_count (bench, catalog, USUAL_UNCOUNTED_SHARE);
  if (model == NULL && bench->model_type != NULL)
    model = find_model_by_count (bench, catalog, MOST_UNCOUNTED_SHARE);
  return model;
}

static gboolean
has_one_model (const GArray *benches)
{
  for (guint i = 1; i < benches->len; i++)
    if (islessgreater (g_array_index (benches, TpsBenchRun, 0).model_parameters,
                       g_array_index (benches, TpsBenchRun, i).model_parameters))
      return FALSE;
  return TRUE;
}

GArray *
tps_bench_match (const TpsBenchFile *file, TpsCatalog *catalog, const TpsBuild *build,
                 TpsModel *model)
{
  GArray *runs = g_array_sized_new (FALSE, FALSE, sizeof (TpsOwnRun), file->runs->len);
  gboolean one_model = has_one_model (file->runs);
  guint n_card_look_ups = 0, n_model_look_ups = 0;

  for (guint i = 0; i < file->runs->len; i++)
    {
      TpsOwnRun run = { .bench = g_array_index (file->runs, TpsBenchRun, i) };
      const TpsOwnRun *same_devices = NULL, *same_model = NULL;

      for (guint j = i; j-- > 0 && (same_devices == NULL || same_model == NULL);)
        {
          const TpsOwnRun *earlier = &g_array_index (runs, TpsOwnRun, j);

          if (earlier->bench.devices == run.bench.devices
              && earlier->bench.backends == run.bench.backends)
            same_devices = earlier;
          if (tps_bench_runs_share_model (&earlier->bench, &run.bench))
            same_model = earlier;
        }
      run.build = build != NULL          ? *build
                  : same_devices != NULL ? same_devices->build
                                         : find_build (&run.bench, file, catalog, &n_card_look_ups);
      if (model != NULL && (one_model || tps_bench_run_suits_model (&run.bench, model)))
        run.model = model;
      else if (same_model != NULL)
        run.model = same_model->model;
      else if (++n_model_look_ups <= MAX_LOOK_UPS)
        run.model = find_model (&run.bench, catalog);
      tps_own_run_check (&run, catalog);
      g_array_append_val (runs, run);
    }
  return runs;
}
