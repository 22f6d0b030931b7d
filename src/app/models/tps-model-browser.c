/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-model-browser.h"

#include "tps-estimate-dialog.h"
#include "tps-model-columns.h"
#include "tps-model-filters.h"
#include "tps-model-sweep.h"
#include "tps-model-tables.h"
#include "tps-rows.h"
#include "tps-save.h"
#include "tps-units.h"
#include "tps-worker.h"

#include <glib/gi18n.h>

struct _TpsModelBrowser
{
  AdwBreakpointBin parent_instance;

  TpsState *state;
  GtkWidget *tile_box;
  TpsTile *first_tile;
  TpsTile *second_tile;
  TpsTile *third_tile;
  GtkEditable *search_entry;
  GtkDropDown *task_drop_down;
  GtkMenuButton *filter_button;
  TpsModelFilters *filters;
  GtkLabel *match_label;
  GtkWidget *spinner;
  GtkMenuButton *sort_button;
  GtkStack *stack;
  AdwBin *table_holder;

  char *build_id;
  char *upgrade_id;
  TpsWorker *worker;
  GArray *results;
  TpsModelListing listing;
  TpsResultTable *table; /* made for the listing, with the first results */
};

G_DEFINE_FINAL_TYPE (TpsModelBrowser, tps_model_browser, ADW_TYPE_BREAKPOINT_BIN)

typedef struct
{
  TpsSnapshot state;
  TpsBuild build; /* either may be unset */
  TpsBuild upgrade;
} Request;

static gpointer
run_request (gconstpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  g_autoptr (TpsModelSweep) sweep = NULL;

  if (!tps_build_is_set (&request->build))
    return tps_list_models (request->state.models);
  sweep =
      tps_model_sweep_new (request->state.models, &request->state.scenario, request->state.prices);
  if (!tps_build_is_set (&request->upgrade))
    return tps_model_sweep_run (sweep, &request->build, cancellable);
  return tps_model_sweep_upgrade (sweep, &request->build, &request->upgrade, cancellable);
}

static TpsBuild
find_build (TpsCatalog *catalog, const char *id)
{
  TpsBuild build;

  return id != NULL && tps_build_from_id (catalog, id, &build) ? build : (TpsBuild){ 0 };
}

static void
request_results (gpointer browser)
{
  TpsModelBrowser *self = browser;
  TpsState *state = self->state;
  TpsCatalog *catalog = tps_state_get_catalog (state);
  Request request = { tps_state_take_snapshot (state, TRUE), find_build (catalog, self->build_id),
                      find_build (catalog, self->upgrade_id) };

  tps_worker_submit (self->worker, g_memdup2 (&request, sizeof request));
}

static void
show_results (TpsModelBrowser *self)
{
  TpsModelFilter filter = tps_model_filters_get (self->filters);
  g_autoptr (GPtrArray) rows = NULL;
  g_autoptr (GPtrArray) counted = NULL;
  g_autofree char *n_rows = NULL;
  g_autofree char *matches = NULL;

  filter.search = gtk_editable_get_text (self->search_entry);
  rows = tps_model_filter_apply (&filter, self->results);
  n_rows = tps_format_count (rows->len);
  matches = g_strdup_printf (ngettext ("%s model", "%s models", rows->len), n_rows);
  gtk_label_set_label (self->match_label, matches);
  tps_result_table_set_rows (self->table, self->results, rows);
  gtk_stack_set_visible_child_name (self->stack, rows->len > 0 ? "table" : "empty");
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "view.export", rows->len > 0);

  gtk_widget_set_visible (self->tile_box, self->listing != TPS_MODEL_LISTING_CATALOGUE);
  if (self->listing == TPS_MODEL_LISTING_CATALOGUE)
    return;
  filter.only_running = FALSE;
  counted = tps_model_filter_apply (&filter, self->results);
  tps_model_tiles_show ((TpsTile *const[]){ self->first_tile, self->second_tile, self->third_tile },
                        self->listing, counted);
}

static void
on_row_activated (TpsModelBrowser *self, const TpsResult *result)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.show-model", "s",
                              tps_model_get_id (result->model));
}

static void
take_results (gpointer browser, gpointer results)
{
  TpsModelBrowser *self = browser;

  g_clear_pointer (&self->results, g_array_unref);
  self->results = results;
  if (self->table == NULL || self->listing != tps_model_listing_of (results))
    {
      self->listing = tps_model_listing_of (results);
      self->table = tps_model_table_new (self->listing);
      g_signal_connect_swapped (self->table, "activated", G_CALLBACK (on_row_activated), self);
      tps_result_table_attach_sort_menu (self->table, self->sort_button);
      tps_result_table_attach_search (self->table, GTK_SEARCH_ENTRY (self->search_entry));
      adw_bin_set_child (self->table_holder, GTK_WIDGET (self->table));
    }
  show_results (self);
}

static void
on_filters_changed (TpsModelBrowser *self)
{
  guint n_active = tps_model_filters_count_active (self->filters);
  g_autofree char *label =
      n_active > 0 ? g_strdup_printf (_ ("Filters (%u)"), n_active) : g_strdup (_ ("Filters"));

  gtk_menu_button_set_label (self->filter_button, label);
  if (self->results == NULL)
    return;
  show_results (self);
  tps_result_table_scroll_to_top (self->table);
}

static void
focus_search (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_widget_grab_focus (GTK_WIDGET (TPS_MODEL_BROWSER (widget)->search_entry));
}

static void
clear_filters (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TpsModelBrowser *self = TPS_MODEL_BROWSER (widget);

  gtk_editable_set_text (self->search_entry, "");
  tps_model_filters_reset (self->filters);
}

static void
explain (GtkWidget *widget, const char *action, GVariant *model_id)
{
  TpsCatalog *catalog = tps_state_get_catalog (TPS_MODEL_BROWSER (widget)->state);
  TpsModel *model = tps_catalog_find_model (catalog, g_variant_get_string (model_id, NULL));
  TpsBuild build = g_array_index (TPS_MODEL_BROWSER (widget)->results, TpsResult, 0).build;

  if (model != NULL && tps_build_is_set (&build))
    tps_estimate_dialog_present (widget, model, &build);
}

static void
export_table (GtkWidget *widget, const char *action, GVariant *parameter)
{
  TpsModelBrowser *self = TPS_MODEL_BROWSER (widget);
  g_autofree const char **keys = tps_model_list_keys (self->listing != TPS_MODEL_LISTING_CATALOGUE,
                                                      self->listing == TPS_MODEL_LISTING_UPGRADE);
  g_autoptr (TpsSheet) sheet =
      tps_results_to_sheet (tps_result_table_get_rows (self->table), keys, TPS_SHEET_CSV);

  tps_save_sheet (widget, self->listing == TPS_MODEL_LISTING_UPGRADE ? "upgrade.csv" : "models.csv",
                  sheet);
}

static void
tps_model_browser_dispose (GObject *object)
{
  TpsModelBrowser *self = TPS_MODEL_BROWSER (object);

  g_clear_pointer (&self->worker, tps_worker_stop);
  tps_breakpoint_bin_clear (ADW_BREAKPOINT_BIN (object));
  gtk_widget_dispose_template (GTK_WIDGET (self), TPS_TYPE_MODEL_BROWSER);
  g_clear_pointer (&self->results, g_array_unref);
  g_clear_pointer (&self->build_id, g_free);
  g_clear_pointer (&self->upgrade_id, g_free);

  G_OBJECT_CLASS (tps_model_browser_parent_class)->dispose (object);
}

static void
tps_model_browser_class_init (TpsModelBrowserClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tps_model_browser_dispose;

  gtk_widget_class_install_action (widget_class, "view.search", NULL, focus_search);
  gtk_widget_class_install_action (widget_class, "view.export", NULL, export_table);
  gtk_widget_class_install_action (widget_class, "view.clear", NULL, clear_filters);
  gtk_widget_class_install_action (widget_class, "view.explain", "s", explain);

  g_type_ensure (TPS_TYPE_TILE);
  g_type_ensure (TPS_TYPE_MODEL_FILTERS);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/TpsCalc/tps-model-browser.ui");
  gtk_widget_class_bind_template_child (widget_class, TpsModelBrowser, tile_box);
  gtk_widget_class_bind_template_child (widget_class, TpsModelBrowser, first_tile);
  gtk_widget_class_bind_template_child (widget_class, TpsModelBrowser, second_tile);
  gtk_widget_class_bind_template_child (widget_class, TpsModelBrowser, third_tile);
  gtk_widget_class_bind_template_child (widget_class, TpsModelBrowser, search_entry);
  gtk_widget_class_bind_template_child (widget_class, TpsModelBrowser, task_drop_down);
  gtk_widget_class_bind_template_child (widget_class, TpsModelBrowser, filter_button);
  gtk_widget_class_bind_template_child (widget_class, TpsModelBrowser, filters);
  gtk_widget_class_bind_template_child (widget_class, TpsModelBrowser, match_label);
  gtk_widget_class_bind_template_child (widget_class, TpsModelBrowser, spinner);
  gtk_widget_class_bind_template_child (widget_class, TpsModelBrowser, sort_button);
  gtk_widget_class_bind_template_child (widget_class, TpsModelBrowser, stack);
  gtk_widget_class_bind_template_child (widget_class, TpsModelBrowser, table_holder);
  gtk_widget_class_bind_template_callback (widget_class, on_filters_changed);
}

static void
tps_model_browser_init (TpsModelBrowser *self)
{
  static const TpsJob job = { run_request, take_results, tps_snapshot_free,
                              (GDestroyNotify) g_array_unref };

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "view.export", FALSE);
  tps_model_filters_mirror_task (self->filters, self->task_drop_down);
  self->worker = tps_worker_new (&job, self);
  g_object_bind_property (self->worker, "slow", self->spinner, "visible", G_BINDING_SYNC_CREATE);
}

void
tps_model_browser_set_state (TpsModelBrowser *self, TpsState *state)
{
  self->state = state;
  tps_model_filters_set_state (self->filters, state);
  tps_state_follow (state, "changed", self, request_results);
}

void
tps_model_browser_set_builds (TpsModelBrowser *self, const char *build_id, const char *upgrade_id)
{
  gboolean build_changed = g_set_str (&self->build_id, build_id);

  if (!g_set_str (&self->upgrade_id, upgrade_id) && !build_changed)
    return;
  request_results (self);
  if (self->table != NULL)
    tps_result_table_scroll_to_top (self->table);
}

void
tps_model_browser_remember_filters (TpsModelBrowser *self)
{
  tps_model_filters_remember (self->filters);
}

void
tps_model_browser_hide_unfit (TpsModelBrowser *self)
{
  tps_model_filters_hide_unfit (self->filters);
}
