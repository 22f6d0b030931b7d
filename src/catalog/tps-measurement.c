/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-measurement.h"

#include "tps-database.h"
#include "tps-error.h"
#include "tps-scenario-text.h"
#include "tps-table.h"
#include "tps-text.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define LEAST_CONTEXT_TOKENS 256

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

  return table != NULL ? tps_table_read_records (table, path, error) : NULL;
}

static gboolean
is (const char *text, const char *expected)
{
  return text != NULL && g_ascii_strcasecmp (text, expected) == 0;
}

static gboolean
notes (const TpsMeasurement *measurement, const char *words)
{
  return measurement->note != NULL && strstr (measurement->note, words) != NULL;
}

const TpsRuntime *
tps_measurement_get_runtime (const TpsMeasurement *measurement)
{
  return is (measurement->engine, "vLLM") || is (measurement->engine, "SGLang")
                 || is (measurement->engine, "TensorRT-LLM") || is (measurement->engine, "server")
             ? tps_runtime_find ("server")
             : tps_runtime_find ("llama.cpp");
}

TpsMeasurementKind
tps_measurement_get_kind (const TpsMeasurement *measurement)
{
  if (is (measurement->outcome, "oom"))
    return TPS_MEASUREMENT_OUT_OF_MEMORY;
  if (notes (measurement, "suspect") || notes (measurement, "unfinished"))
    return TPS_MEASUREMENT_SUSPECT;
  if (measurement->offload != NULL)
    return TPS_MEASUREMENT_OFFLOAD;
  if (notes (measurement, "old build") || is (measurement->engine, "llamafile"))
    return TPS_MEASUREMENT_OLD;
  if (tps_measurement_get_runtime (measurement)->is_server)
    return TPS_MEASUREMENT_SERVER;
  if (!is (measurement->engine, "llama.cpp"))
    return TPS_MEASUREMENT_OTHER;
  if (measurement->concurrency > 1)
    return TPS_MEASUREMENT_BATCH;
  if (measurement->backend == NULL || measurement->nearest_quant == NULL
      || is (measurement->split, "tensor") || is (measurement->method, "end-to-end"))
    return TPS_MEASUREMENT_OTHER;
  return TPS_MEASUREMENT_SCORED;
}

int
tps_measurement_get_depth (const TpsMeasurement *measurement)
{
  return (int) (measurement->depth + measurement->gen_tokens / 2);
}

static gboolean
pose_settings (const TpsMeasurement *measurement, TpsScenario *scenario, GError **error)
{
  const char *const settings[][2] = {
    { "quant", measurement->nearest_quant }, { "backend", measurement->backend },
    { "split", measurement->split },         { "kv-type", measurement->kv_type },
    { "offload", measurement->offload },
  };

  *scenario = tps_scenario_default ();
  scenario->reserve_gib = 0;
  scenario->runtime = tps_measurement_get_runtime (measurement);
  scenario->users = (int) MAX (1, measurement->concurrency);
  scenario->flash_attention = measurement->flash_attention != 0;
  if (measurement->host_ram_gbs > 0)
    scenario->host.ram_gbs = measurement->host_ram_gbs;
  if (measurement->prompt_tokens >= 1)
    scenario->prompt_tokens = (int) measurement->prompt_tokens;
  if (measurement->gen_tokens >= 1)
    scenario->reply_tokens = (int) measurement->gen_tokens;
  for (guint i = 0; i < G_N_ELEMENTS (settings); i++)
    if (settings[i][1] != NULL
        && !tps_scenario_set (scenario, settings[i][0], settings[i][1], error))
      return FALSE;
  return TRUE;
}

gboolean
tps_measurement_pose (const TpsMeasurement *measurement, TpsCatalog *catalog, TpsTrial *trial,
                      GError **error)
{
  TpsCard *card = tps_catalog_find_card (catalog, measurement->gpu_id);
  TpsModel *model = tps_catalog_find_model (catalog, measurement->model_id);
  /* llama-bench times prompt and generation apart, both from the depth. Other tools read the
   * prompt into an empty context and go on from there. */
  gboolean apart = is (measurement->method, "llama-bench");
  double context =
      apart ? measurement->depth + MAX (measurement->prompt_tokens, measurement->gen_tokens)
            : MAX (measurement->depth, measurement->prompt_tokens) + measurement->gen_tokens;

  if (card == NULL || model == NULL)
    return tps_fail (error, TPS_ERROR_UNKNOWN_NAME, _ ("“%s” is not in the catalogue"),
                     card == NULL ? measurement->gpu_id : measurement->model_id);
  if (measurement->nearest_quant == NULL && isnan (measurement->file_gib))
    return tps_fail (error, TPS_ERROR_BAD_DATA, _ ("Neither nearest_quant nor file_gib is given"));
  if (!pose_settings (measurement, &trial->decode, error))
    return FALSE;

  trial->build = tps_build_of_card (card, (guint) MAX (1, measurement->gpu_count));
  trial->model = *tps_model_get_spec (model);
  if (measurement->nearest_quant == NULL)
    trial->model.file = (TpsWeightFile){ .tensor_bytes = measurement->file_gib * TPS_GIB };
  trial->decode.context_tokens = (int) MAX (context, LEAST_CONTEXT_TOKENS);
  trial->decode.depth_tokens = tps_measurement_get_depth (measurement);
  trial->prefill = trial->decode;
  trial->prefill.depth_tokens = apart ? (int) measurement->depth : 0;
  return TRUE;
}

double
tps_trial_rule_tps (const TpsTrial *trial)
{
  return trial->decode.quant != NULL
             ? tps_bandwidth_rule_tps (&trial->model, &trial->build, trial->decode.quant)
             : NAN;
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

      if (g_str_equal (measurement->gpu_id, tps_card_spec_get_listed_id (tps_card_get_spec (card)))
          && is_worth_showing (measurement))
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
  const double shallow_tokens = 4096;

  return (quant != NULL ? doublings (quant->nominal_bits, estimate->quant_bits) : 1)
         + 0.3
               * doublings (tps_measurement_get_depth (measurement) + shallow_tokens,
                            estimate->depth_tokens + shallow_tokens)
         + 0.7 * doublings (MAX (1, measurement->concurrency), scenario->users)
         + 0.5 * doublings (MAX (1, measurement->gpu_count), tps_build_card_count (build))
         + 0.3 * !is (measurement->backend, tps_backend_id (estimate->backend))
         + 1.0 * (tps_measurement_get_kind (measurement) == TPS_MEASUREMENT_OLD)
         + 4.0 * (tps_measurement_get_runtime (measurement) != scenario->runtime)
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

  return g_str_equal (a->gpu_id, b->gpu_id) && g_str_equal (a->model_id, b->model_id);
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
      TpsCard *its_card = tps_catalog_find_card (catalog, neighbour.measurement->gpu_id);
      TpsModel *its_model = tps_catalog_find_model (catalog, neighbour.measurement->model_id);

      if (its_card == NULL || its_model == NULL || !is_worth_showing (neighbour.measurement))
        continue;
      neighbour.distance =
          card_distance (tps_card_get_spec (its_card), build->parts[0].card)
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
