/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-call.h"
#include "tps-card-page.h"
#include "tps-match.h"
#include "tps-measurement.h"
#include "tps-model-columns.h"
#include "tps-model-filter.h"
#include "tps-model-page.h"
#include "tps-model-sweep.h"
#include "tps-scenario-text.h"
#include "tps-support.h"

#include <math.h>

static const TpsOption model_options[] = {
  { "card", "CARD", N_ ("Also say how it runs on this card or build, and with which command") },
  { "all-cards", NULL, N_ ("Also count cards that nobody can buy and run") },
  { NULL },
};

static const TpsOption card_options[] = {
  { "model", "MODEL", N_ ("Also say how it runs this model, and with which command") },
  { NULL },
};

static void
put_text (TpsSheet *sheet, const char *key, const char *text)
{
  tps_sheet_add_column (sheet, key, NULL);
  tps_sheet_put_text (sheet, text);
}

static void
put_number (TpsSheet *sheet, const char *key, double number)
{
  tps_sheet_add_column (sheet, key, NULL);
  tps_sheet_put_number (sheet, number);
}

static TpsSheet *
start_record (const TpsSchema *schema, gconstpointer record, TpsOrigin origin)
{
  TpsSheet *sheet = tps_sheet_new_record ();

  tps_schema_add_columns (schema, sheet);
  tps_schema_put_record (schema, record, sheet);
  put_text (sheet, "origin", origin == TPS_ORIGIN_USER ? "user" : "built-in");
  return sheet;
}

static const char *
card_id_of (const TpsResult *result)
{
  return result != NULL ? tps_build_get_id (&result->build) : NULL;
}

/* A closed model cannot be run, so no card runs it. */
static void
put_model_summary (TpsSheet *sheet, const TpsPageSource *source, TpsModel *model)
{
  g_autoptr (TpsSurvey) survey = tps_page_source_survey (source, model);
  TpsSummary none = { .n_cards = survey->summary.n_cards, .median_tps = NAN };
  const TpsSummary *summary = tps_model_is_closed (model) ? &none : &survey->summary;

  put_text (sheet, "model_id", tps_model_get_id (model));
  put_text (sheet, "method", tps_method_id (source->scenario.method));
  put_number (sheet, "context", tps_context_tokens (tps_model_get_spec (model), &source->scenario));
  put_number (sheet, "cards_total", summary->n_cards);
  put_number (sheet, "cards_running", summary->n_running);
  put_number (sheet, "median_tps", summary->median_tps);
  put_number (sheet, "above_reading_speed", summary->n_above_reading_speed);
  put_number (sheet, "nearest_miss_gib",
              summary->nearest_miss != NULL
                  ? tps_summary_measure_miss (summary, &source->scenario).estimate.shortfall_gib
                  : NAN);
  put_text (sheet, "nearest_miss_card_id", card_id_of (summary->nearest_miss));
  put_number (sheet, "quant_levels", summary->n_quants);
  put_text (sheet, "smallest_card_id", card_id_of (summary->smallest));
  put_text (sheet, "fastest_card_id", card_id_of (summary->fastest));
  tps_columns_add (sheet, tps_quality_keys);
  tps_columns_put (sheet, tps_quality_keys, &(TpsResult){ model }, TPS_SHEET_JSON);
}

static gboolean
show_model (TpsCall *call, GError **error)
{
  TpsCatalog *catalog = tps_call_get_catalog (call);
  g_autoptr (GPtrArray) cards = tps_catalog_dup_cards (catalog);
  g_autoptr (GPtrArray) models = tps_catalog_dup_models (catalog);
  TpsPageSource source = { cards, models, tps_call_get_prices (call), call->scenario,
                           .all_cards = tps_call_has (call, "all-cards") };
  TpsModel *model = tps_match_model (catalog, call->arguments[0], NULL, error);
  g_autoptr (TpsSheet) sheet = NULL;

  if (model == NULL
      || (tps_call_has (call, "card") && !tps_call_get_build (call, &source.own_build, error)))
    return FALSE;
  if (call->format == TPS_SHEET_TABLE)
    {
      g_autoptr (TpsPage) page = tps_model_page_new (&source, model);
      g_autoptr (GString) text = tps_page_write_text (page);

      return tps_call_print (call, text, error);
    }
  sheet =
      start_record (&tps_model_schema, tps_model_get_record (model), tps_model_get_origin (model));
  put_model_summary (sheet, &source, model);
  return tps_call_print_sheet (call, sheet, error);
}

static void
put_backends (TpsSheet *sheet, const char *key, TpsCard *card, const TpsRuntime *runtime)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (TpsBackend backend = TPS_BACKEND_CUDA; backend <= TPS_BACKEND_SYCL; backend++)
    if (tps_card_supports_backend (tps_card_get_spec (card), runtime, backend))
      g_string_append_printf (list, list->len > 0 ? ";%s" : "%s", tps_backend_id (backend));
  put_text (sheet, key, list->len > 0 ? list->str : NULL);
}

/* `running` is in the default order. */
static TpsSheet *
write_card_record (TpsCard *card, guint n_models, GPtrArray *running)
{
  TpsSheet *sheet =
      start_record (&tps_card_schema, tps_card_get_record (card), tps_card_get_origin (card));
  g_autoptr (GPtrArray) measurements = tps_measurements_of_card (card);
  const TpsResult *best = running->len > 0 ? running->pdata[0] : NULL;

  put_text (sheet, "card_id", tps_card_get_id (card));
  tps_sheet_write_last (sheet, "products");
  put_backends (sheet, "llama_cpp_backends", card, tps_runtime_find ("llama.cpp"));
  put_backends (sheet, "server_backends", card, tps_runtime_find ("server"));
  put_number (sheet, "measurements", measurements->len);
  put_number (sheet, "models_total", n_models);
  put_number (sheet, "models_running", running->len);
  put_text (sheet, "best_model_id", best != NULL ? tps_model_get_id (best->model) : NULL);
  return sheet;
}

static GString *
write_card_text (const TpsPageSource *source, TpsCard *card, GPtrArray *running)
{
  g_autoptr (TpsPage) page = tps_card_page_new (source, card, running);
  g_autoptr (TpsSheet) sheet =
      tps_results_to_sheet (running, tps_model_table_keys, TPS_SHEET_TABLE);
  g_autoptr (GString) table = tps_sheet_write (sheet, TPS_SHEET_TABLE);
  const TpsBlock *link = tps_block_find (&page->root, "all_models");
  GString *text = tps_page_write_text (page);

  if (link != NULL)
    g_string_append_printf (text, "\n%s\n\n%s", link->title, table->str);
  return text;
}

static gboolean
show_card (TpsCall *call, GError **error)
{
  TpsCatalog *catalog = tps_call_get_catalog (call);
  g_autoptr (GPtrArray) models = tps_catalog_dup_models (catalog);
  TpsPageSource source = { NULL, models, tps_call_get_prices (call), call->scenario };
  TpsCard *card = tps_match_card (catalog, call->arguments[0], NULL, error);
  g_autoptr (TpsModelSweep) sweep = NULL;
  g_autoptr (GArray) results = NULL;
  g_autoptr (GPtrArray) running = NULL;
  g_autoptr (TpsSheet) sheet = NULL;
  TpsBuild build;

  if (card == NULL)
    return FALSE;
  if (tps_call_has (call, "model"))
    {
      source.model = tps_call_get_model (call, error);
      source.scenario = call->scenario;
      if (source.model == NULL)
        return FALSE;
    }
  build = tps_build_of_card (card, 1);
  sweep = tps_model_sweep_new (models, &source.scenario, source.prices);
  results = tps_model_sweep_run (sweep, &build, NULL);
  running = tps_model_filter_apply (&(TpsModelFilter){ .only_running = TRUE }, results);
  tps_results_sort (running, &(TpsOrder){ tps_column_find ("rank"), TRUE });
  if (call->format == TPS_SHEET_TABLE)
    {
      g_autoptr (GString) text = write_card_text (&source, card, running);

      return tps_call_print (call, text, error);
    }
  sheet = write_card_record (card, results->len, running);
  return tps_call_print_sheet (call, sheet, error);
}

const TpsCommand tps_command_show_model = {
  .name = "show model",
  .arguments = "MODEL",
  .min_arguments = 1,
  .max_arguments = 1,
  .summary = N_ ("A model’s page: its record, and what it takes to run"),
  .examples = "show model \"llama 3.1 8b\"\n"
              "show model qwen3-32b --context 32k --card \"RTX 3090\"\n"
              "show model codegeex --format json",
  .options = model_options,
  .takes_scenario = TRUE,
  .run = show_model,
};

const TpsCommand tps_command_show_card = {
  .name = "show card",
  .arguments = "CARD",
  .min_arguments = 1,
  .max_arguments = 1,
  .summary = N_ ("A card’s page: its specification, measurements and models"),
  .examples = "show card \"RTX 3060 12GB\"\n"
              "show card rtx4090 --format json",
  .options = card_options,
  .takes_scenario = TRUE,
  .run = show_card,
};
