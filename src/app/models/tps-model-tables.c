/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-model-tables.h"

#include "tps-model-columns.h"
#include "tps-model-rank.h"
#include "tps-model-sweep.h"
#include "tps-quality-text.h"
#include "tps-units.h"

#include <glib/gi18n.h>

/* Tiny models reach thousands, which would leave every useful model's bar empty. */
#define FULL_BAR_TPS 150

static char *
format_key (const char *key, const TpsResult *result)
{
  return tps_column_format (tps_column_find (key), result);
}

/* A limit comes first, since the figures beside a model assume that it reads the whole context. */
static char *
describe_model (const TpsResult *result)
{
  g_autofree char *badges = tps_model_dup_badges (result->model);
  g_autofree char *maker = format_key ("organisation", result);
  g_autofree char *limit = NULL;

  if (!(result->estimate.caveats & TPS_CAVEAT_PAST_CONTEXT_LIMIT))
    return badges != NULL ? g_strjoin (" · ", badges, maker, NULL) : g_steal_pointer (&maker);
  limit = tps_format_tokens (tps_model_get_spec (result->model)->shape->max_context);
  return g_strdup_printf (_ ("Reads only %s tokens"), limit);
}

static char *
describe_active (const TpsResult *result)
{
  g_autofree char *active = format_key ("active_parameters", result);

  /* Translators: how many of a model's parameters work on each token, such as "3B active". */
  return active != NULL ? g_strdup_printf (_ ("%s active"), active) : NULL;
}

static char *
describe_quality (const TpsResult *result)
{
  return tps_describe_quality_briefly (result->area, tps_result_get_quality (result).mean);
}

/* More memory is spent on a less compressed copy, which is why a row may gain little speed. */
static char *
describe_change (const TpsResult *result)
{
  if (tps_result_get_change (result) != TPS_CHANGE_KEPT
      || result->estimate.quant_bits == result->before.quant_bits)
    return NULL;
  return g_strdup (result->estimate.quant_bits > result->before.quant_bits ? _ ("Better copy")
                                                                           : _ ("Worse copy"));
}

static const TpsTableColumn catalogue_columns[] = {
  { "rank", TPS_CELL_NONE },
  { "model", TPS_CELL_TEXT, 20, .expands = TRUE, .get_subtitle = describe_model },
  { "quality", TPS_CELL_TEXT, 15, .get_subtitle = describe_quality },
  { "parameters", TPS_CELL_FIGURE, 10, .title = N_ ("Size"), .get_subtitle = describe_active },
  { "published", TPS_CELL_FIGURE, 9, .hidden_below_sp = 600 },
  { "organisation", TPS_CELL_NONE },
  { "task", TPS_CELL_NONE },
  { "weights_open", TPS_CELL_TEXT, 7, .hidden_below_sp = 700 },
  { "licence", TPS_CELL_TEXT, 18, .hidden_below_sp = 820 },
};

static const TpsTableColumn build_columns[] = {
  { "rank", TPS_CELL_NONE },
  { "model", TPS_CELL_TEXT, 17, .expands = TRUE, .get_subtitle = describe_model },
  { "quality", TPS_CELL_TEXT, 15, .get_subtitle = describe_quality },
  { "decode_tps", TPS_CELL_SPEED, 19, .longest_bar_tps = FULL_BAR_TPS },
  { "quant", TPS_CELL_TEXT, 8, .hidden_below_sp = 700, .title = N_ ("Quant") },
  { "fit", TPS_CELL_FIT, 11, .hidden_below_sp = 610 },
  { "needs_gib", TPS_CELL_FIGURE, 7, .hidden_below_sp = 1070 },
  { "max_context", TPS_CELL_FIGURE, 7, .hidden_below_sp = 790, .title = N_ ("Context") },
  { "parameters", TPS_CELL_FIGURE, 8, .hidden_below_sp = 880, .title = N_ ("Size"),
    .get_subtitle = describe_active },
  { "published", TPS_CELL_FIGURE, 9, .hidden_below_sp = 980 },
  { "organisation", TPS_CELL_NONE },
  { "licence", TPS_CELL_TEXT, 10, .hidden_below_sp = 1180 },
};

static const TpsTableColumn upgrade_columns[] = {
  { "rank", TPS_CELL_NONE },
  { "model", TPS_CELL_TEXT, 17, .expands = TRUE, .get_subtitle = describe_model },
  { "quality", TPS_CELL_TEXT, 15, .hidden_below_sp = 600, .get_subtitle = describe_quality },
  { "change", TPS_CELL_TEXT, 10, .get_subtitle = describe_change },
  { "before_tps", TPS_CELL_TEXT, 13, .hidden_below_sp = 820 },
  { "decode_tps", TPS_CELL_SPEED, 19, .title = N_ ("After"), .longest_bar_tps = FULL_BAR_TPS },
  { "quant", TPS_CELL_TEXT, 8, .hidden_below_sp = 690, .title = N_ ("Quant") },
  { "fit", TPS_CELL_FIT, 11, .hidden_below_sp = 940 },
  { "max_context", TPS_CELL_FIGURE, 7, .hidden_below_sp = 1030, .title = N_ ("Context") },
  { "parameters", TPS_CELL_FIGURE, 8, .hidden_below_sp = 1120, .title = N_ ("Size"),
    .get_subtitle = describe_active },
  { "published", TPS_CELL_FIGURE, 9, .hidden_below_sp = 1220 },
};

TpsModelListing
tps_model_listing_of (GArray *results)
{
  const TpsResult *first = &g_array_index (results, TpsResult, 0);

  if (!tps_build_is_set (&first->build))
    return TPS_MODEL_LISTING_CATALOGUE;
  return first->before.is_set ? TPS_MODEL_LISTING_UPGRADE : TPS_MODEL_LISTING_BUILD;
}

static GMenuModel *
create_row_menu (const TpsResult *result)
{
  const char *id = tps_model_get_id (result->model);
  GMenu *menu = g_menu_new ();

  if (tps_build_is_set (&result->build))
    tps_menu_append_with_id (menu, _ ("_Explain This Estimate"), "view.explain", id);
  tps_menu_append_with_id (menu, _ ("About This _Model"), "win.show-model", id);
  tps_menu_append_with_id (menu, _ ("_Use This Model"), "win.set-model", id);
  return G_MENU_MODEL (menu);
}

TpsResultTable *
tps_model_table_new (TpsModelListing listing)
{
  static const struct
  {
    const TpsTableColumn *columns;
    guint n_columns;
  } tables[] = {
    [TPS_MODEL_LISTING_CATALOGUE] = { catalogue_columns, G_N_ELEMENTS (catalogue_columns) },
    [TPS_MODEL_LISTING_BUILD] = { build_columns, G_N_ELEMENTS (build_columns) },
    [TPS_MODEL_LISTING_UPGRADE] = { upgrade_columns, G_N_ELEMENTS (upgrade_columns) },
  };
  TpsResultTable *table = g_object_new (TPS_TYPE_RESULT_TABLE, NULL);

  tps_result_table_set_columns (table, tables[listing].columns, tables[listing].n_columns,
                                _ ("Models"));
  tps_result_table_set_row_menu (table, create_row_menu);
  g_object_set (table, "order", "rank", NULL);
  return table;
}

/* Takes the value, which may be NULL. */
static void
show_tile (TpsTile *tile, const char *caption, char *value, const char *detail,
           const TpsResult *linked)
{
  tps_tile_set (tile, caption, value != NULL ? value : TPS_UNKNOWN_MARK, detail);
  tps_tile_set_link (tile, linked != NULL ? "win.show-model" : NULL,
                     linked != NULL ? tps_model_get_id (linked->model) : NULL);
  g_free (value);
}

static char *
dup_name (const TpsResult *result)
{
  return result != NULL ? g_strdup (tps_model_get_name (result->model)) : NULL;
}

static void
show_choice (TpsTile *tile, const char *caption, const TpsResult *choice, const char *if_none)
{
  g_autofree char *points = choice != NULL ? format_key ("quality", choice) : NULL;
  g_autofree char *speed =
      choice != NULL ? tps_format_speed_with_unit (choice->estimate.decode_tps) : NULL;
  /* Translators: such as "Quality 73 at 32 tokens/s". */
  g_autofree char *detail =
      points != NULL ? g_strdup_printf (_ ("Quality %s at %s"), points, speed) : NULL;

  show_tile (tile, caption, dup_name (choice), choice != NULL ? detail : if_none, choice);
}

static void
show_build_tiles (TpsTile *const tiles[3], GPtrArray *rows)
{
  TpsModelChoices choices = tps_choose_models (rows);
  g_autofree char *n_rows = tps_format_count (rows->len);
  g_autofree char *detail =
      g_strdup_printf (ngettext ("Of %s open model", "Of %s open models", rows->len), n_rows);

  show_choice (tiles[0], _ ("First Choice"), choices.best, _ ("No tested model is fast enough"));
  show_choice (tiles[1], _ ("A Faster Choice"), choices.faster, _ ("None is nearly as good"));
  show_tile (tiles[2], _ ("Models That It Runs"), tps_format_count (choices.n_running), detail,
             NULL);
}

static char *
describe_gain (const TpsUpgrade *upgrade)
{
  if (upgrade->best == NULL)
    return g_strdup (_ ("No tested model is fast enough"));
  if (upgrade->best == upgrade->best_before)
    return g_strdup (_ ("The same as now"));
  if (upgrade->best_before == NULL)
    return tps_label_quality (tps_result_get_quality (upgrade->best).mean);
  return g_strdup_printf (_ ("Quality %.0f, against %.0f now"),
                          tps_result_get_quality (upgrade->best).mean,
                          tps_result_get_quality_before (upgrade->best_before));
}

static void
show_upgrade_tiles (TpsTile *const tiles[3], GPtrArray *rows)
{
  TpsUpgrade upgrade = tps_upgrade_summarise (rows);
  g_autofree char *gain = describe_gain (&upgrade);

  show_tile (tiles[0], _ ("First Choice After the Upgrade"), dup_name (upgrade.best), gain,
             upgrade.best);
  show_tile (tiles[1], _ ("Usual Speed-Up"), tps_format_factor (upgrade.median_speed_up),
             _ ("For the very same file"), NULL);
  if (upgrade.n_lost > upgrade.n_gained)
    show_tile (tiles[2], _ ("Models Lost"), tps_format_count (upgrade.n_lost),
               _ ("They no longer run"), NULL);
  else
    show_tile (tiles[2], _ ("Models Gained"), tps_format_count (upgrade.n_gained),
               upgrade.n_gained > 0 ? _ ("Too large for what you have") : NULL, NULL);
}

void
tps_model_tiles_show (TpsTile *const tiles[3], TpsModelListing listing, GPtrArray *rows)
{
  (listing == TPS_MODEL_LISTING_UPGRADE ? show_upgrade_tiles : show_build_tiles) (tiles, rows);
}
