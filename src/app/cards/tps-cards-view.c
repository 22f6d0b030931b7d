/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-cards-view.h"

#include "tps-cards-filters.h"
#include "tps-explanation.h"
#include "tps-glossary.h"
#include "tps-result-table.h"
#include "tps-rows.h"
#include "tps-save.h"
#include "tps-summary.h"
#include "tps-tile.h"
#include "tps-units.h"
#include "tps-value-chart-page.h"
#include "tps-worker.h"

#include <glib/gi18n.h>

#define STALE_OPACITY 0.5

struct _TpsCardsView
{
  AdwBreakpointBin parent_instance;

  TpsState *state;
  TpsTile *count_tile;
  TpsTile *smallest_tile;
  TpsTile *cheapest_tile;
  TpsTile *fastest_tile;
  GtkEditable *search_entry;
  GtkLabel *match_label;
  GtkWidget *busy_box;
  GtkMenuButton *filter_button;
  GtkMenuButton *sort_button;
  GtkStack *stack;
  TpsResultTable *table;
  AdwStatusPage *empty_page;
  GtkButton *empty_button;
  GtkToggleButton *chart_button;

  TpsCardsChoice choice;
  TpsValueChartPage *chart_page; /* made when first needed */
  TpsWorker *worker;
  GArray *results;
};

G_DEFINE_FINAL_TYPE (TpsCardsView, tps_cards_view, ADW_TYPE_BREAKPOINT_BIN)

static char *
describe_loss (const TpsResult *result)
{
  return tps_estimate_runs (&result->estimate)
             ? g_strdup (tps_loss_label (tps_result_get_loss (result)))
             : NULL;
}

/* It is less than the card's memory, and it is what the fit is judged by. */
static char *
describe_usable (const TpsResult *result)
{
  g_autofree char *usable = tps_format_gib (result->estimate.usable_gib);

  /* Translators: under what a model needs; %s is the memory that it may use on a card. */
  return usable != NULL ? g_strdup_printf (_ ("of %s usable"), usable) : NULL;
}

static const TpsTableColumn columns[] = {
  { NULL, TPS_CELL_TICK },
  { "card", TPS_CELL_CARD, 17, .expands = TRUE },
  { "decode_tps", TPS_CELL_SPEED, 19 },
  { "quant", TPS_CELL_TEXT, 8, .hidden_below_sp = 690, .title = N_ ("Quant"),
    .get_subtitle = describe_loss },
  { "fit", TPS_CELL_FIT, 11 },
  { "needs_gib", TPS_CELL_FIGURE, 13, .hidden_below_sp = 910, .get_subtitle = describe_usable },
  { "memory_gib", TPS_CELL_FIGURE, 7, .hidden_below_sp = 780 },
  { "bandwidth_gbs", TPS_CELL_FIGURE, 9, .hidden_below_sp = 1020 },
  { "released", TPS_CELL_FIGURE, 8, .hidden_below_sp = 1120 },
  { "price", TPS_CELL_PRICE, 8, .hidden_below_sp = 600 },
};

typedef struct
{
  TpsSnapshot state;
  guint count;
} Request;

static gpointer
sweep (gconstpointer data, GCancellable *cancellable)
{
  const Request *request = data;

  return tps_sweep_cards (request->state.cards, request->count, request->state.model,
                          &request->state.scenario, request->state.prices, cancellable);
}

static void
request_sweep (gpointer view)
{
  TpsCardsView *self = view;
  Request request = { tps_state_take_snapshot (self->state, FALSE), self->choice.count };

  tps_worker_submit (self->worker, g_memdup2 (&request, sizeof request));
}

static const TpsResult *
get_first_result (TpsCardsView *self)
{
  return &g_array_index (self->results, TpsResult, 0);
}

static void
show_card_tile (TpsTile *tile, const char *caption, const TpsResult *result, char *value)
{
  tps_tile_set (tile, caption, result != NULL ? value : TPS_UNKNOWN_MARK,
                result != NULL ? tps_build_get_name (&result->build) : NULL);
  tps_tile_set_link (tile, result != NULL ? "win.explain" : NULL,
                     result != NULL ? tps_build_get_id (&result->build) : NULL);
  g_free (value);
}

static void
show_tiles (TpsCardsView *self, const TpsSummary *summary)
{
  const TpsResult *smallest = summary->smallest, *fastest = summary->fastest;
  const TpsResult *cheapest = summary->cheapest;
  g_autofree char *n_running = tps_format_count (summary->n_running);
  g_autofree char *n_cards = tps_format_count (summary->n_cards);
  /* Translators: how many cards run a model, out of all. */
  g_autofree char *share = g_strdup_printf (_ ("%s of %s"), n_running, n_cards);

  tps_tile_set (self->count_tile, _ ("Cards That Run It"), share,
                tps_model_get_name (get_first_result (self)->model));
  show_card_tile (self->smallest_tile, _ ("Smallest"), smallest,
                  smallest != NULL ? tps_format_gib (tps_build_memory_gib (&smallest->build))
                                   : NULL);
  show_card_tile (self->cheapest_tile, _ ("Cheapest Good Fit"), cheapest,
                  cheapest != NULL ? tps_price_format (&cheapest->price) : NULL);
  show_card_tile (self->fastest_tile, _ ("Fastest"), fastest,
                  fastest != NULL ? tps_format_speed_with_unit (fastest->estimate.decode_tps)
                                  : NULL);
}

static guint
count_passing (TpsCardsView *self, const TpsCardFilter *filter)
{
  g_autoptr (GPtrArray) rows = tps_card_filter_apply (filter, self->results);

  return rows->len;
}

static void
show_empty_page (TpsCardsView *self, const char *title, const char *description,
                 const char *button_label, const char *action)
{
  adw_status_page_set_title (self->empty_page, title);
  adw_status_page_set_description (self->empty_page, description);
  gtk_button_set_label (self->empty_button, button_label);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->empty_button), action);
}

/* As markup. */
static char *
dup_advice (TpsCardsView *self, const TpsSummary *summary)
{
  for (guint i = 0;
       summary->n_running == 0 && summary->nearest_miss == NULL && i < self->results->len; i++)
    {
      const TpsResult *result = &g_array_index (self->results, TpsResult, i);
      g_autofree char *reason = NULL;

      if (!tps_obstacle_is_a_setting (result->estimate.obstacle))
        continue;
      reason = tps_explain_fit (result, tps_state_get_scenario (self->state));
      return g_markup_escape_text (reason, -1);
    }
  return g_strdup (_ ("Try a shorter context, a lower minimum quality, or more than one card"));
}

/* Says what is in the way, and offers the one step that brings rows back. */
static void
explain_empty_table (TpsCardsView *self, TpsCardFilter filter, const TpsSummary *summary)
{
  g_autofree char *advice = dup_advice (self, summary);

  filter.show_unfit = TRUE;
  if (count_passing (self, &filter) > 0)
    {
      show_empty_page (self,
                       summary->n_running == 0 ? _ ("No Card Runs This Model")
                                               : _ ("These Cards Cannot Run It"),
                       advice, _ ("_Show How Far They Fall Short"), "view.show-unfit");
      return;
    }
  filter.all_cards = TRUE;
  if (count_passing (self, &filter) > 0)
    show_empty_page (self, _ ("Only Impractical Cards Match"),
                     _ ("Consoles, virtual slices, samples and retired generations are left out"),
                     _ ("_Show Them"), "view.show-all");
  else
    show_empty_page (self, _ ("No Cards Match"), _ ("Check the spelling, or loosen the filters"),
                     _ ("_Clear Search and Filters"), "view.clear");
}

static void
show_chart (TpsCardsView *self, GPtrArray *rows)
{
  if (self->chart_page == NULL)
    {
      self->chart_page = g_object_new (TPS_TYPE_VALUE_CHART_PAGE, NULL);
      gtk_stack_add_named (self->stack, GTK_WIDGET (self->chart_page), "chart");
    }
  tps_value_chart_page_set (self->chart_page, rows);
  gtk_stack_set_visible_child_name (self->stack, "chart");
}

static void
show_results (TpsCardsView *self)
{
  TpsCardFilter filter = self->choice.filter;
  g_autoptr (GPtrArray) rows = NULL;
  g_autofree char *n_rows = NULL;
  g_autofree char *matches = NULL;
  TpsSummary summary;

  if (self->results == NULL)
    return;
  filter.search = gtk_editable_get_text (self->search_entry);
  rows = tps_card_filter_apply (&filter, self->results);
  summary = tps_summarise (self->results, filter.all_cards);
  n_rows = tps_format_count (rows->len);
  matches = g_strdup_printf (ngettext ("%s card matches", "%s cards match", rows->len), n_rows);

  show_tiles (self, &summary);
  gtk_label_set_label (self->match_label, matches);
  tps_result_table_set_rows (self->table, self->results, rows);
  if (rows->len == 0)
    explain_empty_table (self, filter, &summary);
  if (rows->len > 0 && gtk_toggle_button_get_active (self->chart_button))
    show_chart (self, rows);
  else
    gtk_stack_set_visible_child_name (self->stack, rows->len > 0 ? "table" : "empty");
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "view.export", rows->len > 0);
}

static void
take_results (gpointer view, gpointer results)
{
  TpsCardsView *self = view;

  g_clear_pointer (&self->results, g_array_unref);
  self->results = results;
  show_results (self);
}

static void
on_search_changed (TpsCardsView *self)
{
  show_results (self);
  tps_result_table_scroll_to_top (self->table);
}

static void
load_filters (TpsCardsView *self)
{
  guint n_active;
  g_autofree char *label = NULL;

  self->choice = tps_cards_choice_load (tps_state_get_settings (self->state));
  n_active = tps_cards_choice_count_active (&self->choice);
  /* Translators: a button; the number is how many filters are in use. */
  label = n_active > 0 ? g_strdup_printf (_ ("Filters (%u)"), n_active) : g_strdup (_ ("Filters"));
  gtk_menu_button_set_label (self->filter_button, label);
}

static void
on_filters_changed (TpsCardsView *self)
{
  load_filters (self);
  request_sweep (self);
  tps_result_table_scroll_to_top (self->table);
}

static void
create_filters (GtkMenuButton *button, gpointer self)
{
  if (gtk_menu_button_get_popover (button) == NULL)
    gtk_menu_button_set_popover (button, tps_cards_filters_new (TPS_CARDS_VIEW (self)->state));
}

static void
on_row_activated (TpsCardsView *self, const TpsResult *result)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.show-card", "s",
                              tps_card_get_id (tps_result_get_card (result)));
}

static GMenuModel *
create_row_menu (const TpsResult *result)
{
  const char *build_id = tps_build_get_id (&result->build);
  const char *card_id = tps_card_get_id (tps_result_get_card (result));
  GMenu *menu = g_menu_new ();

  tps_menu_append_with_id (menu, _ ("_Explain This Estimate"), "win.explain", build_id);
  tps_menu_append_with_id (menu, _ ("About This _Card"), "win.show-card", card_id);
  tps_menu_append_with_id (menu, _ ("Add to C_omparison"), "win.compare-add", build_id);
  tps_menu_append_with_id (menu, _ ("Add to _Shortlist"), "win.shortlist-add", build_id);
  tps_menu_append_with_id (menu, _ ("Enter a _Price…"), "win.edit-price", card_id);
  return G_MENU_MODEL (menu);
}

static void
focus_search (GtkWidget *view, const char *action, GVariant *parameter)
{
  gtk_widget_grab_focus (GTK_WIDGET (TPS_CARDS_VIEW (view)->search_entry));
}

static void
export_table (GtkWidget *view, const char *action, GVariant *parameter)
{
  TpsCardsView *self = TPS_CARDS_VIEW (view);
  g_autoptr (TpsSheet) sheet = tps_results_to_sheet (tps_result_table_get_rows (self->table),
                                                     tps_estimate_keys, TPS_SHEET_CSV);
  /* Translators: a file's name; %s is a model's name. */
  g_autofree char *name =
      g_strdup_printf (_ ("Cards for %s.csv"), tps_model_get_name (get_first_result (self)->model));

  tps_save_sheet (view, name, sheet);
}

static void
widen_filters (GtkWidget *view, const char *action, GVariant *parameter)
{
  TpsCardsView *self = TPS_CARDS_VIEW (view);
  TpsCardsChoice choice = self->choice;

  choice.filter.show_unfit = TRUE;
  choice.filter.all_cards |= g_str_equal (action, "view.show-all");
  tps_cards_choice_save (&choice, tps_state_get_settings (self->state));
}

static void
clear_filters (GtkWidget *view, const char *action, GVariant *parameter)
{
  gtk_editable_set_text (TPS_CARDS_VIEW (view)->search_entry, "");
  g_settings_reset (tps_state_get_settings (TPS_CARDS_VIEW (view)->state), TPS_CARDS_FILTERS_KEY);
}

/* Making it insensitive would restyle every row, and so slow the answer further. */
static void
dim_while_slow (GObject *worker, GParamSpec *property, GtkWidget *stale)
{
  gboolean is_slow;

  g_object_get (worker, "slow", &is_slow, NULL);
  gtk_widget_set_opacity (stale, is_slow ? STALE_OPACITY : 1);
}

static void
tps_cards_view_dispose (GObject *object)
{
  TpsCardsView *self = TPS_CARDS_VIEW (object);

  g_clear_pointer (&self->worker, tps_worker_stop);
  g_clear_pointer (&self->results, g_array_unref);
  tps_breakpoint_bin_clear (self);
  gtk_widget_dispose_template (GTK_WIDGET (self), TPS_TYPE_CARDS_VIEW);

  G_OBJECT_CLASS (tps_cards_view_parent_class)->dispose (object);
}

static void
tps_cards_view_class_init (TpsCardsViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tps_cards_view_dispose;

  gtk_widget_class_install_action (widget_class, "view.search", NULL, focus_search);
  gtk_widget_class_install_action (widget_class, "view.export", NULL, export_table);
  gtk_widget_class_install_action (widget_class, "view.show-unfit", NULL, widen_filters);
  gtk_widget_class_install_action (widget_class, "view.show-all", NULL, widen_filters);
  gtk_widget_class_install_action (widget_class, "view.clear", NULL, clear_filters);

  g_type_ensure (TPS_TYPE_TILE);
  g_type_ensure (TPS_TYPE_RESULT_TABLE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/TpsCalc/tps-cards-view.ui");
  gtk_widget_class_bind_template_child (widget_class, TpsCardsView, count_tile);
  gtk_widget_class_bind_template_child (widget_class, TpsCardsView, smallest_tile);
  gtk_widget_class_bind_template_child (widget_class, TpsCardsView, cheapest_tile);
  gtk_widget_class_bind_template_child (widget_class, TpsCardsView, fastest_tile);
  gtk_widget_class_bind_template_child (widget_class, TpsCardsView, search_entry);
  gtk_widget_class_bind_template_child (widget_class, TpsCardsView, match_label);
  gtk_widget_class_bind_template_child (widget_class, TpsCardsView, busy_box);
  gtk_widget_class_bind_template_child (widget_class, TpsCardsView, filter_button);
  gtk_widget_class_bind_template_child (widget_class, TpsCardsView, sort_button);
  gtk_widget_class_bind_template_child (widget_class, TpsCardsView, stack);
  gtk_widget_class_bind_template_child (widget_class, TpsCardsView, table);
  gtk_widget_class_bind_template_child (widget_class, TpsCardsView, empty_page);
  gtk_widget_class_bind_template_child (widget_class, TpsCardsView, empty_button);
  gtk_widget_class_bind_template_child (widget_class, TpsCardsView, chart_button);
  gtk_widget_class_bind_template_callback (widget_class, show_results);
  gtk_widget_class_bind_template_callback (widget_class, on_search_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
}

static void
tps_cards_view_init (TpsCardsView *self)
{
  static const TpsJob job = { sweep, take_results, tps_snapshot_free,
                              (GDestroyNotify) g_array_unref };

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "view.export", FALSE);
  gtk_menu_button_set_create_popup_func (self->filter_button, create_filters, self, NULL);

  tps_result_table_set_columns (self->table, columns, G_N_ELEMENTS (columns), _ ("Cards"));
  tps_result_table_set_row_menu (self->table, create_row_menu);
  tps_result_table_attach_sort_menu (self->table, self->sort_button);
  tps_result_table_attach_search (self->table, GTK_SEARCH_ENTRY (self->search_entry));
  g_object_set (self->table, "order", "decode_tps", NULL);

  self->worker = tps_worker_new (&job, self);
  g_object_bind_property (self->worker, "slow", self->busy_box, "visible", G_BINDING_SYNC_CREATE);
  g_object_bind_property (self->worker, "slow", self->match_label, "visible",
                          G_BINDING_INVERT_BOOLEAN);
  g_signal_connect_object (self->worker, "notify::slow", G_CALLBACK (dim_while_slow), self->stack,
                           G_CONNECT_DEFAULT);
}

GtkWidget *
tps_cards_view_new (TpsState *state)
{
  TpsCardsView *self = g_object_new (TPS_TYPE_CARDS_VIEW, NULL);

  self->state = state;
  g_settings_bind (tps_state_get_settings (state), "cards-sort", self->table, "order",
                   G_SETTINGS_BIND_DEFAULT | G_SETTINGS_BIND_NO_SENSITIVITY);

  g_settings_bind (tps_state_get_settings (state), "cards-chart", self->chart_button, "active",
                   G_SETTINGS_BIND_DEFAULT | G_SETTINGS_BIND_NO_SENSITIVITY);
  g_signal_connect_object (tps_state_get_settings (state), "changed::" TPS_CARDS_FILTERS_KEY,
                           G_CALLBACK (on_filters_changed), self, G_CONNECT_SWAPPED);
  load_filters (self);
  tps_result_table_tick_compared (self->table, state);
  tps_state_follow (state, "changed", self, request_sweep);
  return GTK_WIDGET (self);
}
