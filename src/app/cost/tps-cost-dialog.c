/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-cost-dialog.h"

#include "tps-chart-view.h"
#include "tps-cost-fields.h"
#include "tps-cost-sheet.h"
#include "tps-cost-words.h"
#include "tps-rows.h"
#include "tps-save.h"
#include "tps-shortlist-actions.h"
#include "tps-units.h"
#include "tps-worker.h"

#include <glib/gi18n.h>

struct _TpsCostDialog
{
  AdwDialog parent_instance;

  AdwWindowTitle *title;
  GtkLabel *headline_label;
  GtkLabel *verdict_label;
  AdwPreferencesGroup *load_group;
  GtkListBox *ways;
  TpsChartView *chart_view;
  AdwPreferencesGroup *assumptions_group;
  GtkLabel *cautions_label;

  TpsState *state;
  TpsCostRequest original;
  TpsCostRequest request;
  TpsCostFields *fields;
  TpsWorker *worker;
  TpsCost *cost; /* NULL until the first answer */
};

G_DEFINE_FINAL_TYPE (TpsCostDialog, tps_cost_dialog, ADW_TYPE_DIALOG)

typedef struct
{
  TpsSnapshot snapshot;
  GPtrArray *hosts;
  TpsCostRequest cost;
} Request;

static void
request_free (gpointer request)
{
  g_ptr_array_unref (((Request *) request)->hosts);
  tps_snapshot_free (request);
}

static gpointer
work_out (gconstpointer data, GCancellable *cancellable)
{
  const Request *request = data;

  return tps_cost_new (&request->cost, request->snapshot.cards, request->hosts,
                       request->snapshot.prices, cancellable);
}

static GtkWidget *
create_way_row (const TpsCost *cost, const TpsWay *way)
{
  g_autofree char *title = tps_way_dup_title (cost, way);
  g_autofree char *basis = tps_way_dup_basis (cost, way);
  g_autofree char *monthly = tps_format_cost (way->monthly_cost, cost->request.currency);
  AdwActionRow *row = tps_row_new (title, basis);

  tps_row_add_figure (row, monthly != NULL ? monthly : TPS_UNKNOWN_MARK);
  return GTK_WIDGET (row);
}

static void
show_cost (gpointer dialog, gpointer result)
{
  TpsCostDialog *self = dialog;
  TpsCost *cost = result;
  g_autofree char *headline = tps_cost_dup_headline (cost);
  g_autofree char *verdict = tps_cost_dup_verdict (cost);
  g_auto (GStrv) cautions = tps_cost_dup_cautions (cost);
  g_autofree char *paragraph = g_strjoinv (" ", cautions);
  g_autoptr (TpsChart) chart = tps_cost_chart_new (cost);

  g_clear_pointer (&self->cost, tps_cost_free);
  self->cost = cost;
  gtk_label_set_text (self->headline_label, headline);
  gtk_label_set_text (self->verdict_label, verdict);
  gtk_label_set_text (self->cautions_label, paragraph);
  gtk_list_box_remove_all (self->ways);
  for (guint i = 0; i < cost->ways->len; i++)
    gtk_list_box_append (self->ways, create_way_row (cost, tps_cost_way_at (cost, i)));
  tps_chart_view_set_chart (self->chart_view, chart);
  gtk_widget_set_visible (GTK_WIDGET (self->chart_view), !tps_chart_is_empty (chart));
  tps_cost_fields_show_chosen (self->fields, cost);
}

static void
refresh (gpointer dialog)
{
  TpsCostDialog *self = dialog;
  Request request = { tps_state_take_snapshot (self->state, FALSE),
                      g_ptr_array_ref (tps_catalog_get_hosts (tps_state_get_catalog (self->state))),
                      self->request };

  tps_worker_submit (self->worker, g_memdup2 (&request, sizeof request));
}

static void
reset (GtkWidget *dialog, const char *action, GVariant *parameter)
{
  TpsCostDialog *self = TPS_COST_DIALOG (dialog);

  tps_cost_fields_reset (self->fields, &self->original);
}

static void export(GtkWidget *dialog, const char *action, GVariant *parameter)
{
  const TpsCost *cost = TPS_COST_DIALOG (dialog)->cost;
  g_autoptr (TpsSheet) sheet = cost != NULL ? tps_cost_to_sheet (cost) : NULL;

  if (sheet != NULL)
    /* Translators: a file's name. */
    tps_save_sheet (dialog, _ ("costs.csv"), sheet);
}

/* As many builds as the load needs, with the settings that serve it. */
static void
add_to_shortlist (GtkWidget *dialog, const char *action, GVariant *parameter)
{
  TpsCostDialog *self = TPS_COST_DIALOG (dialog);

  if (self->cost != NULL)
    {
      TpsShortlistItem item = tps_cost_to_item (self->cost, tps_state_get_catalog (self->state));

      tps_add_to_shortlist (dialog, &item);
    }
}

static void
tps_cost_dialog_dispose (GObject *object)
{
  TpsCostDialog *self = TPS_COST_DIALOG (object);

  g_clear_pointer (&self->worker, tps_worker_stop);
  g_clear_pointer (&self->fields, tps_cost_fields_free);
  g_clear_pointer (&self->cost, tps_cost_free);
  gtk_widget_dispose_template (GTK_WIDGET (object), TPS_TYPE_COST_DIALOG);
  G_OBJECT_CLASS (tps_cost_dialog_parent_class)->dispose (object);
}

static void
tps_cost_dialog_class_init (TpsCostDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tps_cost_dialog_dispose;
  g_type_ensure (TPS_TYPE_CHART_VIEW);
  gtk_widget_class_install_action (widget_class, "cost.reset", NULL, reset);
  gtk_widget_class_install_action (widget_class, "cost.export", NULL, export);
  gtk_widget_class_install_action (widget_class, "cost.shortlist-add", NULL, add_to_shortlist);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/TpsCalc/tps-cost-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, TpsCostDialog, title);
  gtk_widget_class_bind_template_child (widget_class, TpsCostDialog, headline_label);
  gtk_widget_class_bind_template_child (widget_class, TpsCostDialog, verdict_label);
  gtk_widget_class_bind_template_child (widget_class, TpsCostDialog, load_group);
  gtk_widget_class_bind_template_child (widget_class, TpsCostDialog, ways);
  gtk_widget_class_bind_template_child (widget_class, TpsCostDialog, chart_view);
  gtk_widget_class_bind_template_child (widget_class, TpsCostDialog, assumptions_group);
  gtk_widget_class_bind_template_child (widget_class, TpsCostDialog, cautions_label);
}

static void
tps_cost_dialog_init (TpsCostDialog *self)
{
  static const TpsJob job = { work_out, show_cost, request_free, (GDestroyNotify) tps_cost_free };

  gtk_widget_init_template (GTK_WIDGET (self));
  self->worker = tps_worker_new (&job, self);
}

void
tps_present_cost_request (gpointer widget, const TpsCostRequest *request)
{
  TpsCostDialog *self = g_object_new (TPS_TYPE_COST_DIALOG, NULL);

  self->state = tps_state_of (widget);
  self->original = self->request = *request;
  self->fields = tps_cost_fields_new (&self->request, tps_state_get_settings (self->state),
                                      self->load_group, self->assumptions_group, refresh, self);
  adw_window_title_set_subtitle (self->title, tps_model_get_name (request->model));
  tps_state_follow (self->state, "data-changed", self, refresh);
  adw_dialog_present (ADW_DIALOG (self), widget);
}

void
tps_present_cost (gpointer widget, TpsModel *model, const TpsScenario *scenario,
                  const TpsBuild *build)
{
  TpsCostRequest request = tps_cost_request_new (model, scenario, build);

  tps_present_cost_request (widget, &request);
}

static void
present (GSimpleAction *action, GVariant *id, gpointer shell)
{
  TpsState *state = tps_state_of (shell);
  TpsBuild build;

  if (tps_build_from_id (tps_state_get_catalog (state), g_variant_get_string (id, NULL), &build))
    tps_present_cost (shell, tps_state_get_model (state), tps_state_get_scenario (state), &build);
}

void
tps_cost_dialog_install (TpsShell *shell)
{
  static const GActionEntry actions[] = { { "cost", present, "s" } };

  g_action_map_add_action_entries (G_ACTION_MAP (shell), actions, G_N_ELEMENTS (actions), shell);
}
