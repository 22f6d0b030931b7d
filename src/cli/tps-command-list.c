/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-call.h"
#include "tps-labels.h"
#include "tps-model-columns.h"
#include "tps-quality-text.h"
#include "tps-units.h"

static const char *const origin_ids[] = {
  [TPS_ORIGIN_BUILT_IN] = "built-in", [TPS_ORIGIN_USER] = "user"
};

/* Takes the text. */
static void
put_figure (TpsSheet *sheet, char *text)
{
  tps_sheet_put_figure (sheet, text);
  g_free (text);
}

static void
add_titles (TpsSheet *sheet, const char *const *titles)
{
  for (; *titles != NULL; titles++)
    tps_sheet_add_column (sheet, *titles, *titles);
}

static void
put_card_for_people (TpsSheet *sheet, TpsCard *card)
{
  const TpsCardSpec *spec = tps_card_get_spec (card);
  g_autofree char *badges = tps_card_dup_badges (card);

  tps_sheet_put_text (sheet, tps_card_get_name (card));
  tps_sheet_put_text (sheet, spec->vendor_name);
  tps_sheet_put_text (sheet, tps_segment_label (spec->segment));
  put_figure (sheet, tps_format_gib (spec->memory_gib));
  put_figure (sheet, tps_format_gbs (spec->bandwidth_gbs));
  put_figure (sheet, tps_format_month (spec->released));
  tps_sheet_put_text (sheet, spec->id);
  tps_sheet_put_text (sheet, badges);
}

static gboolean
list_cards (TpsCall *call, GError **error)
{
  static const char *const standing_ids[] = { [TPS_STANDING_CURRENT] = "current",
                                              [TPS_STANDING_LEGACY] = "legacy",
                                              [TPS_STANDING_HIDDEN] = "hidden" };
  g_autoptr (GPtrArray) cards = tps_catalog_dup_cards (tps_call_get_catalog (call));
  g_autoptr (TpsSheet) sheet = tps_sheet_new ();

  if (call->format == TPS_SHEET_TABLE)
    {
      add_titles (sheet, (const char *const[]){ _ ("Card"), _ ("Vendor"), _ ("Segment"),
                                                _ ("Memory"), _ ("Bandwidth"), _ ("Released"),
                                                _ ("Card Id"), _ ("Notes"), NULL });
      for (guint i = 0; i < cards->len; i++)
        put_card_for_people (sheet, cards->pdata[i]);
      return tps_call_print_sheet (call, sheet, error);
    }

  tps_schema_add_columns (&tps_card_schema, sheet);
  tps_sheet_write_last (sheet, "products");
  add_titles (sheet, (const char *const[]){ "standing", "origin", NULL });
  for (guint i = 0; i < cards->len; i++)
    {
      tps_schema_put_record (&tps_card_schema, tps_card_get_record (cards->pdata[i]), sheet);
      tps_sheet_put_text (sheet, standing_ids[tps_card_get_standing (cards->pdata[i])]);
      tps_sheet_put_text (sheet, origin_ids[tps_card_get_origin (cards->pdata[i])]);
    }
  return tps_call_print_sheet (call, sheet, error);
}

static void
put_model_for_people (TpsSheet *sheet, TpsModel *model)
{
  const TpsModelRecord *record = tps_model_get_record (model);

  tps_sheet_put_text (sheet, record->name);
  put_figure (sheet, tps_format_points (tps_model_get_quality (model, TPS_AREA_GENERAL).mean));
  put_figure (sheet, tps_format_parameters (record->spec.parameters));
  put_figure (sheet, tps_format_month (record->spec.published));
  tps_sheet_put_text (sheet, record->weights_open == NULL         ? NULL
                             : tps_model_has_open_weights (model) ? C_ ("weights", "Open")
                                                                  : C_ ("weights", "Closed"));
  tps_sheet_put_text (sheet, record->spec.id);
}

static gboolean
list_models (TpsCall *call, GError **error)
{
  g_autoptr (GPtrArray) models = tps_catalog_dup_models (tps_call_get_catalog (call));
  g_autoptr (TpsSheet) sheet = tps_sheet_new ();

  g_ptr_array_sort_values (models, (GCompareFunc) tps_model_compare_by_appeal);
  if (call->format == TPS_SHEET_TABLE)
    {
      add_titles (sheet,
                  (const char *const[]){ _ ("Model"), _ ("Quality"), _ ("Parameters"),
                                         _ ("Published"), _ ("Weights"), _ ("Model Id"), NULL });
      for (guint i = 0; i < models->len; i++)
        put_model_for_people (sheet, models->pdata[i]);
      return tps_call_print_sheet (call, sheet, error);
    }

  tps_schema_add_columns (&tps_model_schema, sheet);
  tps_sheet_add_column (sheet, "origin", NULL);
  tps_columns_add (sheet, tps_quality_keys);
  for (guint i = 0; i < models->len; i++)
    {
      tps_schema_put_record (&tps_model_schema, tps_model_get_record (models->pdata[i]), sheet);
      tps_sheet_put_text (sheet, origin_ids[tps_model_get_origin (models->pdata[i])]);
      tps_columns_put (sheet, tps_quality_keys, &(TpsResult){ models->pdata[i] }, call->format);
    }
  return tps_call_print_sheet (call, sheet, error);
}

const TpsCommand tps_command_list_cards = {
  .name = "list cards",
  .summary = N_ ("The whole catalogue of cards"),
  .examples = "list cards --format csv --output cards.csv",
  .run = list_cards,
};

const TpsCommand tps_command_list_models = {
  .name = "list models",
  .summary = N_ ("The whole catalogue of models, likeliest choices first"),
  .examples = "list models --format json",
  .run = list_models,
};
