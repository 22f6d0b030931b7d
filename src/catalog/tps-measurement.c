/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-measurement.h"

#include "tps-database.h"
#include "tps-scenario-text.h"
#include "tps-table.h"
#include "tps-text.h"

#include <math.h>
#include <string.h>

#define OLD_BUILD "old-build"

typedef struct
{
  GStringChunk *texts;
  GArray *rows;
} Shipped;

static gpointer
read_shipped (gpointer unused)
{
  Shipped *shipped = g_new (Shipped, 1);

  shipped->texts = g_string_chunk_new (65536);
  shipped->rows = tps_database_read (&tps_measurement_schema, shipped->texts);
  return shipped;
}

const GArray *
tps_measurements_get (void)
{
  static GOnce once = G_ONCE_INIT;
  const Shipped *shipped = g_once (&once, read_shipped, NULL);

  return shipped->rows;
}

static gboolean
is (const char *text, const char *expected)
{
  return text != NULL && g_ascii_strcasecmp (text, expected) == 0;
}

/* Files written for version 1.0 have no left_out column, and say the same in their notes. */
static const char *
left_out_by_note (const TpsMeasurement *measurement)
{
  const char *note = measurement->note != NULL ? measurement->note : "";

  if (strstr (note, "suspect") != NULL)
    return "suspect";
  if (strstr (note, "unfinished") != NULL)
    return "unfinished";
  return strstr (note, "old build") != NULL || is (measurement->engine, "llamafile") ? OLD_BUILD
                                                                                     : NULL;
}

static void
fill_left_out (GArray *measurements)
{
  for (guint i = 0; i < measurements->len; i++)
    if (g_array_index (measurements, TpsMeasurement, i).left_out != NULL)
      return;
  for (guint i = 0; i < measurements->len; i++)
    {
      TpsMeasurement *measurement = &g_array_index (measurements, TpsMeasurement, i);

      measurement->left_out = left_out_by_note (measurement);
    }
}

GArray *
tps_measurements_read (const char *path, GError **error)
{
  static const TpsFieldTitles needed[] = { { "gpu_id", "gpu_id", TRUE },
                                           { "model_id", "model_id", TRUE },
                                           { "engine", "engine", TRUE },
                                           { "outcome", "outcome", TRUE },
                                           { NULL } };
  g_autofree char *text = tps_text_read (path, TPS_MEASUREMENTS_MAX_BYTES, error);
  g_autoptr (TpsTable) table = text != NULL
                                   ? tps_table_parse (text, path, TPS_MEASUREMENTS_MAX_ROWS,
                                                      &tps_measurement_schema, needed, TRUE, error)
                                   : NULL;
  GArray *measurements = table != NULL ? tps_table_read_records (table, path, error) : NULL;

  if (measurements != NULL)
    fill_left_out (measurements);
  return measurements;
}

const TpsRuntime *
tps_measurement_get_runtime (const TpsMeasurement *measurement)
{
  guint n_runtimes;
  const TpsRuntime *runtimes = tps_runtimes (&n_runtimes);

  for (const TpsRuntime *runtime = runtimes; runtime < runtimes + n_runtimes; runtime++)
    if (is (runtime->id, measurement->engine) || is (runtime->name, measurement->engine))
      return runtime;
  return tps_runtime_find (is (measurement->engine, "TensorRT-LLM") ? "server" : "llama.cpp");
}

TpsMeasurementKind
tps_measurement_get_kind (const TpsMeasurement *measurement)
{
  if (is (measurement->outcome, "oom"))
    return TPS_MEASUREMENT_OUT_OF_MEMORY;
  if (measurement->left_out != NULL)
    return is (measurement->left_out, OLD_BUILD) ? TPS_MEASUREMENT_OLD : TPS_MEASUREMENT_SUSPECT;
  if (is (measurement->method, "end-to-end"))
    return TPS_MEASUREMENT_OTHER;
  if (measurement->speculation != NULL)
    return TPS_MEASUREMENT_SPECULATION;
  if (measurement->gpu_id == NULL)
    return TPS_MEASUREMENT_CPU;
  if (measurement->offload != NULL)
    return TPS_MEASUREMENT_OFFLOAD;
  if (tps_measurement_get_runtime (measurement)->is_server)
    return TPS_MEASUREMENT_SERVER;
  if (is (measurement->engine, "MLX"))
    return TPS_MEASUREMENT_MLX;
  if (is (measurement->engine, "Ollama") || is (measurement->engine, "LM Studio"))
    return TPS_MEASUREMENT_WRAPPER;
  if (!is (measurement->engine, "llama.cpp"))
    return TPS_MEASUREMENT_OTHER;
  if (measurement->concurrency > 1)
    return TPS_MEASUREMENT_BATCH;
  if (measurement->backend == NULL || measurement->nearest_quant == NULL
      || is (measurement->split, "tensor"))
    return TPS_MEASUREMENT_OTHER;
  return TPS_MEASUREMENT_SCORED;
}

int
tps_measurement_get_depth (const TpsMeasurement *measurement)
{
  return (int) (measurement->depth + measurement->gen_tokens / 2);
}

static gboolean
is_worth_showing (const TpsMeasurement *measurement)
{
  return tps_measurement_get_kind (measurement) < TPS_MEASUREMENT_SUSPECT
         && measurement->decode_tps > 0;
}

static int
compare_for_listing (gconstpointer first, gconstpointer second)
{
  const TpsMeasurement *a = first;
  const TpsMeasurement *b = second;
  int order = (int) tps_measurement_get_kind (a) - (int) tps_measurement_get_kind (b);

  if (order == 0)
    order = strcmp (a->model_id, b->model_id);
  return order != 0 ? order : tps_measurement_get_depth (a) - tps_measurement_get_depth (b);
}

GPtrArray *
tps_measurements_of_card (TpsCard *card)
{
  const GArray *all = tps_measurements_get ();
  GPtrArray *found = g_ptr_array_new ();

  for (guint i = 0; i < all->len; i++)
    {
      TpsMeasurement *measurement = &g_array_index (all, TpsMeasurement, i);

      if (is (measurement->gpu_id, tps_card_spec_get_listed_id (tps_card_get_spec (card)))
          && measurement->other_gpu_ids == NULL && is_worth_showing (measurement))
        g_ptr_array_add (found, measurement);
    }
  g_ptr_array_sort_values (found, compare_for_listing);
  return found;
}

/* Distances are in units of about a doubling of speed. */
static double
doublings (double a, double b)
{
  return fabs (log2 (a / b));
}

static double
card_distance (const TpsCardSpec *a, const TpsCardSpec *b)
{
  return 2 * doublings (a->bandwidth_gbs, b->bandwidth_gbs)
         + 0.5 * !g_str_equal (a->id, tps_card_spec_get_listed_id (b))
         + 0.5 * (g_strcmp0 (a->generation, b->generation) != 0) + 1.5 * (a->vendor != b->vendor);
}

static double
model_distance (const TpsModelSpec *a, const TpsModelSpec *b)
{
  const TpsModelSpec *models[] = { a, b };
  double active[2];

  for (guint i = 0; i < 2; i++)
    active[i] = models[i]->shape != NULL && models[i]->shape->computed_active_parameters > 0
                    ? models[i]->shape->computed_active_parameters
                    : fmin (models[i]->active_parameters, models[i]->parameters);
  return doublings (active[0], active[1]) + 0.5 * doublings (a->parameters, b->parameters)
         + 0.3 * (a != b);
}

static double
settings_distance (const TpsMeasurement *measurement, const TpsBuild *build,
                   const TpsScenario *scenario, const TpsEstimate *estimate)
{
  const TpsQuant *quant =
      measurement->nearest_quant != NULL ? tps_quant_find (measurement->nearest_quant) : NULL;
  const TpsRuntime *runtime =
      tps_runtime_for_quant (tps_measurement_get_runtime (measurement), quant);
  const double shallow_tokens = 4096;

  return (quant != NULL ? doublings (quant->nominal_bits, estimate->quant_bits) : 1)
         + 0.3
               * doublings (tps_measurement_get_depth (measurement) + shallow_tokens,
                            estimate->depth_tokens + shallow_tokens)
         + 0.7 * doublings (MAX (1, measurement->concurrency), scenario->users)
         + 0.5 * doublings (MAX (1, measurement->gpu_count), MAX (1, tps_build_card_count (build)))
         + 0.3 * !is (measurement->backend, tps_backend_id (estimate->backend))
         + 1.0 * (tps_measurement_get_kind (measurement) == TPS_MEASUREMENT_OLD)
         + 4.0 * (runtime->fit_index != estimate->runtime->fit_index)
         + 0.5 * (runtime != estimate->runtime)
         + 4.0
               * ((measurement->speculation != NULL)
                  != (scenario->speculation.kind != TPS_SPECULATION_NONE))
         + 4.0 * ((measurement->offload != NULL) != (estimate->offload.kind != TPS_OFFLOAD_NONE));
}

typedef struct
{
  TpsMeasurement *measurement;
  double distance;
} Neighbour;

static int
compare_neighbours (gconstpointer first, gconstpointer second)
{
  const Neighbour *a = first;
  const Neighbour *b = second;

  return (a->distance > b->distance) - (a->distance < b->distance);
}

static gboolean
is_same_pair (gconstpointer first, gconstpointer second)
{
  const TpsMeasurement *a = first;
  const TpsMeasurement *b = second;

  return g_strcmp0 (a->gpu_id, b->gpu_id) == 0 && g_str_equal (a->model_id, b->model_id);
}

GPtrArray *
tps_measurements_nearest (TpsCatalog *catalog, TpsModel *model, const TpsBuild *build,
                          const TpsScenario *scenario, const TpsEstimate *estimate, guint limit)
{
  const GArray *all = tps_measurements_get ();
  g_autoptr (GArray) neighbours = g_array_new (FALSE, FALSE, sizeof (Neighbour));
  GPtrArray *nearest = g_ptr_array_new ();

  for (guint i = 0; i < all->len; i++)
    {
      Neighbour neighbour = { &g_array_index (all, TpsMeasurement, i), 0 };
      TpsModel *its_model = tps_catalog_find_model (catalog, neighbour.measurement->model_id);
      TpsBuild its_build;

      if (its_model == NULL || !is_worth_showing (neighbour.measurement)
          || !tps_measurement_get_build (neighbour.measurement, catalog, &its_build, NULL)
          || (its_build.n_parts == 0) != (build->n_parts == 0))
        continue;
      neighbour.distance =
          (build->n_parts > 0 ? card_distance (its_build.parts[0].card, build->parts[0].card) : 0)
          + model_distance (tps_model_get_spec (its_model), tps_model_get_spec (model))
          + settings_distance (neighbour.measurement, build, scenario, estimate);
      g_array_append_val (neighbours, neighbour);
    }
  g_array_sort (neighbours, compare_neighbours);
  for (guint i = 0; i < neighbours->len && nearest->len < limit; i++)
    {
      TpsMeasurement *measurement = g_array_index (neighbours, Neighbour, i).measurement;

      if (!g_ptr_array_find_with_equal_func (nearest, measurement, is_same_pair, NULL))
        g_ptr_array_add (nearest, measurement);
    }
  return nearest;
}
