/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-compare-view.h"

#include "tps-chart-view.h"
#include "tps-compare-actions.h"
#include "tps-compare-grid.h"
#include "tps-compare-job.h"
#include "tps-compare-tile.h"
#include "tps-comparison-verdict.h"
#include "tps-comparison-words.h"
#include "tps-estimate-dialog.h"
#include "tps-explanation.h"
#include "tps-form.h"
#include "tps-picker.h"
#include "tps-rows.h"
#include "tps-save.h"
#include "tps-support.h"
#include "tps-worker.h"

#include <glib/gi18n.h>

struct _TpsCompareView
{
  AdwBreakpointBin parent_instance;

  TpsState *state;
  GtkStack *stack;
  GtkSwitch *same_quant_switch;
  GtkFlowBox *tile_box;
  GtkLabel *headline_label;
  GtkLabel *reasons_label;
  GtkLabel *cautions_label;
  GtkListBox *remedies;
  TpsChartView *depth_chart;
  TpsChartView *memory_chart;
  TpsChartView *users_chart;
  TpsChartView *throughput_chart;
  TpsCompareGrid *grid;
  GtkLabel *tariff_label;
  GtkLabel *assumptions_label;

  TpsWorker *worker;
  TpsCompared *compared;
};

G_DEFINE_FINAL_TYPE (TpsCompareView, tps_compare_view, ADW_TYPE_BREAKPOINT_BIN)

static void
request_comparison (gpointer self)
{
  tps_worker_submit (TPS_COMPARE_VIEW (self)->worker,
                     tps_compare_request_new (TPS_COMPARE_VIEW (self)->state));
}

/* Tiles stay where they are, and so does the focus. */
static void
show_tiles (TpsCompareView *self, const TpsComparison *comparison)
{
  GtkFlowBoxChild *child;

  for (guint i = 0; i < comparison->n_builds; i++)
    {
      child = gtk_flow_box_get_child_at_index (self->tile_box, (int) i);
      if (child == NULL)
        {
          child = g_object_new (GTK_TYPE_FLOW_BOX_CHILD, "focusable", FALSE, "child",
                                g_object_new (TPS_TYPE_COMPARE_TILE, NULL), NULL);
          gtk_flow_box_append (self->tile_box, GTK_WIDGET (child));
        }
      tps_compare_tile_set (TPS_COMPARE_TILE (gtk_flow_box_child_get_child (child)), comparison, i);
    }
  while ((child = gtk_flow_box_get_child_at_index (self->tile_box, (int) comparison->n_builds))
         != NULL)
    gtk_flow_box_remove (self->tile_box, GTK_WIDGET (child));
  gtk_flow_box_set_max_children_per_line (self->tile_box, MAX (comparison->n_builds, 2));
}

static void
apply_remedy (GtkWidget *view, const char *action, GVariant *parameter)
{
  const TpsCompared *compared = TPS_COMPARE_VIEW (view)->compared;
  guint build = g_variant_get_uint32 (parameter);
  const TpsRemedy *remedy = &g_array_index (compared->remedies[build], TpsRemedy, 0);

  tps_compare_replace (view, tps_build_get_id (&compared->comparison.results[build].build),
                       &remedy->build, &remedy->scenario);
}

static void
show_other_ways (GtkWidget *button, gpointer position)
{
  TpsCompareView *self = TPS_COMPARE_VIEW (gtk_widget_get_ancestor (button, TPS_TYPE_COMPARE_VIEW));
  const TpsComparison *comparison = &self->compared->comparison;
  guint build = GPOINTER_TO_UINT (position);

  tps_estimate_dialog_present_compared (button, &comparison->results[build].build,
                                        &comparison->scenarios[build]);
}

static void
show_remedy (TpsCompareView *self, guint build, const TpsRemedy *remedy)
{
  const TpsBuild *missing = &self->compared->comparison.results[build].build;
  g_autofree char *change = tps_remedy_dup_title (remedy);
  g_autofree char *outcome = tps_remedy_dup_outcome (remedy);
  g_autofree char *subtitle = tps_join_parts (change, outcome);
  /* Translators: %s is a card or a build. */
  g_autofree char *title =
      g_strdup_printf (_ ("%s runs it after one change"), tps_build_get_name (missing));
  AdwActionRow *row = tps_row_new (title, subtitle);
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "label", _ ("Apply"), "valign", GTK_ALIGN_CENTER, NULL);

  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", build);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "compare.apply");
  adw_action_row_add_suffix (row, button);
  tps_row_add_button (row, "view-more-horizontal-symbolic", _ ("Other Ways"), show_other_ways,
                      GUINT_TO_POINTER (build), NULL);
  gtk_list_box_append (self->remedies, GTK_WIDGET (row));
}

static void
show_obstacle (TpsCompareView *self, guint build)
{
  const TpsResult *result = &self->compared->comparison.results[build];
  g_autofree char *reason = tps_explain_fit (result, &self->compared->comparison.scenarios[build]);
  /* Translators: %s is a card or a build. */
  g_autofree char *title =
      g_strdup_printf (_ ("No single change makes %s run it"), tps_build_get_name (&result->build));

  gtk_list_box_append (self->remedies, GTK_WIDGET (tps_row_new (title, reason)));
}

static void
show_words (TpsCompareView *self, const TpsComparison *comparison)
{
  g_autofree char *headline = tps_comparison_dup_headline (comparison);
  g_autofree char *reasons = tps_comparison_dup_reasons (comparison);
  g_auto (GStrv) cautions = tps_comparison_dup_cautions (comparison);
  g_autofree char *paragraph = g_strjoinv (" ", cautions);
  g_autofree char *assumptions = tps_comparison_dup_assumptions (comparison);
  g_autofree char *tariff = tps_money_format (comparison->tariff);

  gtk_label_set_text (self->headline_label, headline);
  tps_label_set_optional (self->reasons_label, comparison->n_builds > 1
                                                   ? reasons
                                                   : _ ("Add another build to compare it with."));
  tps_label_set_optional (self->cautions_label, paragraph);
  gtk_label_set_text (self->assumptions_label, assumptions);
  gtk_label_set_text (self->tariff_label, tariff);
}

static void
take_comparison (gpointer view, gpointer data)
{
  TpsCompareView *self = view;
  TpsCompared *compared = data;
  const TpsComparison *comparison = &compared->comparison;
  TpsChartView *charts[] = { [TPS_COMPARISON_CHART_DEPTH] = self->depth_chart,
                             [TPS_COMPARISON_CHART_MEMORY] = self->memory_chart,
                             [TPS_COMPARISON_CHART_USERS] = self->users_chart,
                             [TPS_COMPARISON_CHART_THROUGHPUT] = self->throughput_chart };

  g_clear_pointer (&self->compared, tps_compared_free);
  self->compared = compared;
  gtk_stack_set_visible_child_name (self->stack, comparison->n_builds > 0 ? "builds" : "empty");
  gtk_widget_action_set_enabled (view, "view.export", comparison->n_builds > 0);
  gtk_list_box_remove_all (self->remedies);
  show_tiles (self, comparison);
  if (comparison->n_builds == 0)
    return;

  for (guint i = 0; i < comparison->n_builds; i++)
    if (compared->remedies[i]->len > 0)
      show_remedy (self, i, &g_array_index (compared->remedies[i], TpsRemedy, 0));
    else if (!tps_estimate_runs (&comparison->results[i].estimate))
      show_obstacle (self, i);
  gtk_widget_set_visible (GTK_WIDGET (self->remedies),
                          gtk_list_box_get_row_at_index (self->remedies, 0) != NULL);
  for (guint i = 0; i < G_N_ELEMENTS (charts); i++)
    {
      tps_chart_view_set_chart (charts[i], compared->charts[i]);
      gtk_widget_set_visible (GTK_WIDGET (charts[i]), !tps_chart_is_empty (compared->charts[i]));
    }
  show_words (self, comparison);
  tps_compare_grid_set (self->grid, comparison);
}

/* A card that is there already comes back as the next count of it. */
static void
add_card (gpointer card, gpointer self)
{
  const char *const *compared = tps_state_get_compared (TPS_COMPARE_VIEW (self)->state);
  TpsBuild build = tps_build_of_card (card, 1);

  while (g_strv_contains (compared, tps_build_get_id (&build))
         && tps_card_can_be_multiplied (build.parts[0].card))
    build.parts[0].count++;
  tps_compare_add (self, tps_build_get_id (&build));
}

static void
pick_card (GtkWidget *view, const char *action, GVariant *parameter)
{
  tps_pick_card (view, add_card);
}

static gboolean
save_tariff (TpsForm *form, gpointer unused, GError **error)
{
  g_autofree char *amount = NULL;
  TpsMoney tariff;

  if (!tps_form_get_money (form, TRUE, &tariff, error))
    return FALSE;
  amount = tps_money_to_decimal (tariff);
  g_settings_set (tps_state_get_settings (tps_state_of (form)), "tariff", "(ss)", amount,
                  tariff.currency);
  return TRUE;
}

static void
edit_tariff (GtkWidget *view, const char *action, GVariant *parameter)
{
  TpsForm *form = tps_form_new (_ ("Electricity Tariff"), _ ("_Save"), save_tariff, NULL, NULL);

  tps_form_add_money (form, _ ("Price of a Kilowatt-Hour"),
                      TPS_COMPARE_VIEW (view)->compared->comparison.tariff, NULL);
  tps_form_present (form, view);
}

static void
export_comparison (GtkWidget *view, const char *action, GVariant *parameter)
{
  const TpsComparison *comparison = &TPS_COMPARE_VIEW (view)->compared->comparison;
  g_autoptr (TpsSheet) sheet = tps_comparison_to_sheet (comparison, TPS_SHEET_CSV);
  /* Translators: a file's name; %s is a model's name. */
  g_autofree char *name = g_strdup_printf (_ ("Comparison for %s.csv"),
                                           tps_model_get_name (comparison->results[0].model));

  tps_save_sheet (view, name, sheet);
}

static void
tps_compare_view_dispose (GObject *object)
{
  TpsCompareView *self = TPS_COMPARE_VIEW (object);

  g_clear_pointer (&self->worker, tps_worker_stop);
  g_clear_pointer (&self->compared, tps_compared_free);
  tps_breakpoint_bin_clear (self);
  gtk_widget_dispose_template (GTK_WIDGET (self), TPS_TYPE_COMPARE_VIEW);
  G_OBJECT_CLASS (tps_compare_view_parent_class)->dispose (object);
}

static void
tps_compare_view_class_init (TpsCompareViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tps_compare_view_dispose;
  gtk_widget_class_install_action (widget_class, "view.search", NULL, pick_card);
  gtk_widget_class_install_action (widget_class, "view.export", NULL, export_comparison);
  gtk_widget_class_install_action (widget_class, "compare.apply", "u", apply_remedy);
  gtk_widget_class_install_action (widget_class, "compare.tariff", NULL, edit_tariff);
  g_type_ensure (TPS_TYPE_CHART_VIEW);
  g_type_ensure (TPS_TYPE_COMPARE_GRID);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/TpsCalc/tps-compare-view.ui");
  gtk_widget_class_bind_template_child (widget_class, TpsCompareView, stack);
  gtk_widget_class_bind_template_child (widget_class, TpsCompareView, same_quant_switch);
  gtk_widget_class_bind_template_child (widget_class, TpsCompareView, tile_box);
  gtk_widget_class_bind_template_child (widget_class, TpsCompareView, headline_label);
  gtk_widget_class_bind_template_child (widget_class, TpsCompareView, reasons_label);
  gtk_widget_class_bind_template_child (widget_class, TpsCompareView, cautions_label);
  gtk_widget_class_bind_template_child (widget_class, TpsCompareView, remedies);
  gtk_widget_class_bind_template_child (widget_class, TpsCompareView, depth_chart);
  gtk_widget_class_bind_template_child (widget_class, TpsCompareView, memory_chart);
  gtk_widget_class_bind_template_child (widget_class, TpsCompareView, users_chart);
  gtk_widget_class_bind_template_child (widget_class, TpsCompareView, throughput_chart);
  gtk_widget_class_bind_template_child (widget_class, TpsCompareView, grid);
  gtk_widget_class_bind_template_child (widget_class, TpsCompareView, tariff_label);
  gtk_widget_class_bind_template_child (widget_class, TpsCompareView, assumptions_label);
}

static void
tps_compare_view_init (TpsCompareView *self)
{
  static const TpsJob job = { tps_compare_request_run, take_comparison, tps_snapshot_free,
                              tps_compared_free };

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "view.export", FALSE);
  self->worker = tps_worker_new (&job, self);
}

GtkWidget *
tps_compare_view_new (TpsState *state)
{
  static const char *const setting_signals[] = { "changed::compare-baseline",
                                                 "changed::compare-same-quant", "changed::tariff" };
  TpsCompareView *self = g_object_new (TPS_TYPE_COMPARE_VIEW, NULL);

  self->state = state;
  g_settings_bind (tps_state_get_settings (state), "compare-same-quant", self->same_quant_switch,
                   "active", G_SETTINGS_BIND_DEFAULT | G_SETTINGS_BIND_NO_SENSITIVITY);
  for (guint i = 0; i < G_N_ELEMENTS (setting_signals); i++)
    g_signal_connect_object (tps_state_get_settings (state), setting_signals[i],
                             G_CALLBACK (request_comparison), self, G_CONNECT_SWAPPED);
  tps_state_follow (state, "changed compared-changed", self, request_comparison);
  return GTK_WIDGET (self);
}
