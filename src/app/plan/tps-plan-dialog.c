/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-plan-dialog.h"

#include "tps-plan-form.h"
#include "tps-plan-row.h"
#include "tps-plan-words.h"
#include "tps-rows.h"
#include "tps-save.h"
#include "tps-scenario-words.h"
#include "tps-units.h"
#include "tps-worker.h"

#include <glib/gi18n.h>
#include <math.h>

/* Few at first, so that the near misses below them are seen. */
#define FIRST_ROWS 5
#define MORE_ROWS 25

struct _TpsPlanDialog
{
  AdwDialog parent_instance;

  TpsState *state;
  AdwWindowTitle *window_title;
  TpsPlanForm *form;
  GtkLabel *outcome_label;
  GtkLabel *advice_label;
  GtkWidget *results_box;
  GtkListBox *matches_list;
  GtkWidget *more_button;
  GtkWidget *misses_group;
  GtkListBox *misses_list;
  GtkLabel *remarks_label;

  TpsWorker *worker;
  TpsPlan *plan;
  guint n_shown;
  gboolean is_showing_plan; /* for the target in the form */
};

G_DEFINE_FINAL_TYPE (TpsPlanDialog, tps_plan_dialog, ADW_TYPE_DIALOG)

typedef struct
{
  TpsSnapshot state;
  TpsPlanTarget target;
} Request;

static gpointer
search (gconstpointer data, GCancellable *cancellable)
{
  const Request *request = data;

  return tps_plan_new (request->state.cards, request->state.model, &request->state.scenario,
                       request->state.prices, &request->target, cancellable);
}

static void
show_outcome (TpsPlanDialog *self, const char *outcome, const char *advice)
{
  gtk_label_set_text (self->outcome_label, outcome);
  tps_label_set_optional (self->advice_label, advice);
}

static void
request_plan (gpointer dialog)
{
  TpsPlanDialog *self = dialog;
  TpsState *state = self->state;
  TpsModel *model = tps_state_get_model (state);
  Request request;
  g_autofree char *settings = tps_scenario_describe (model, tps_state_get_scenario (state));
  g_autofree char *subtitle = g_strjoin (" · ", tps_model_get_name (model), settings, NULL);
  g_autoptr (GError) error = NULL;
  gboolean is_valid = tps_plan_form_read (self->form, &request.target, &error);

  adw_window_title_set_subtitle (self->window_title, subtitle);
  gtk_widget_set_visible (self->results_box, is_valid);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "plan.export", FALSE);
  if (!is_valid)
    {
      show_outcome (self, _ ("Check the Target"), error->message);
      return;
    }
  request.state = tps_state_take_snapshot (state, FALSE);
  tps_worker_submit (self->worker, g_memdup2 (&request, sizeof request));
}

static void
append_rows (TpsPlanDialog *self, GtkListBox *list, GArray *rows, guint first, guint count)
{
  for (guint i = first; i < MIN (first + count, rows->len); i++)
    gtk_list_box_append (list, tps_plan_list_row_new (self->state, self->plan,
                                                      &g_array_index (rows, TpsPlanRow, i)));
}

static void
show_matches (TpsPlanDialog *self, guint count)
{
  append_rows (self, self->matches_list, self->plan->matches, self->n_shown, count);
  self->n_shown += count;
  gtk_widget_set_visible (self->more_button, self->n_shown < self->plan->matches->len);
}

static void
show_more (TpsPlanDialog *self)
{
  int first_new = (int) self->n_shown;

  show_matches (self, MORE_ROWS);
  gtk_widget_grab_focus (
      GTK_WIDGET (gtk_list_box_get_row_at_index (self->matches_list, first_new)));
}

static void
describe_plan (TpsPlanDialog *self)
{
  const TpsPlan *plan = self->plan;
  g_autofree char *count = tps_format_count (plan->matches->len);
  g_autofree char *found = g_strdup_printf (
      ngettext ("%s Build Meets the Target", "%s Builds Meet the Target", plan->matches->len),
      count);
  g_auto (GStrv) remarks = tps_plan_dup_remarks (plan);
  g_autofree char *paragraph = g_strjoinv (" ", remarks);

  gtk_label_set_text (self->remarks_label, paragraph);
  if (plan->matches->len > 0)
    show_outcome (self, found, NULL);
  else if (plan->obstructed.model != NULL && plan->near_misses->len == 0)
    show_outcome (self, _ ("The Settings Conflict"),
                  _ ("Change them, or reset them, under Advanced in the sidebar"));
  else if (plan->n_priced == 0)
    show_outcome (self, _ ("No Prices to Go By"),
                  _ ("Enter prices, import quotes, or allow the market’s prices"));
  else
    show_outcome (self, _ ("No Priced Build Meets the Target"),
                  _ ("Loosen a limit, or try a shorter context or a lower minimum quality"));
}

static gboolean
have_same_builds (GArray *a, GArray *b)
{
  for (guint i = 0; a->len == b->len && i < a->len; i++)
    {
      const TpsResult *first = &g_array_index (a, TpsPlanRow, i).result;
      const TpsResult *second = &g_array_index (b, TpsPlanRow, i).result;

      if (tps_build_get_id (&first->build) != tps_build_get_id (&second->build)
          || !tps_money_equal (first->price.amount, second->price.amount)
          || first->estimate.needs_gib != second->estimate.needs_gib)
        return FALSE;
    }
  return a->len == b->len;
}

static void
on_target_changed (TpsPlanDialog *self)
{
  self->is_showing_plan = FALSE;
  request_plan (self);
}

static void
take_plan (gpointer dialog, gpointer plan)
{
  TpsPlanDialog *self = dialog;

  gboolean is_same = self->plan != NULL && self->is_showing_plan
                     && have_same_builds (self->plan->matches, ((TpsPlan *) plan)->matches)
                     && have_same_builds (self->plan->near_misses, ((TpsPlan *) plan)->near_misses);

  g_clear_pointer (&self->plan, tps_plan_free);
  self->plan = plan;
  /* A field has become unreadable since this was asked for. */
  if (!gtk_widget_get_visible (self->results_box))
    return;

  GArray *matches = self->plan->matches, *misses = self->plan->near_misses;

  /* Adding a build to a shortlist asks again, and must not move the rows or the focus. */
  if (!is_same)
    {
      self->n_shown = 0;
      gtk_list_box_remove_all (self->matches_list);
      gtk_list_box_remove_all (self->misses_list);
      show_matches (self, FIRST_ROWS);
      append_rows (self, self->misses_list, misses, 0, misses->len);
    }
  self->is_showing_plan = TRUE;
  gtk_widget_set_visible (GTK_WIDGET (self->matches_list), matches->len > 0);
  gtk_widget_set_visible (self->misses_group, misses->len > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "plan.export", matches->len + misses->len > 0);
  describe_plan (self);
}

static void
export_plan (GtkWidget *dialog, const char *action, GVariant *parameter)
{
  g_autoptr (TpsSheet) sheet =
      tps_plan_to_sheet (TPS_PLAN_DIALOG (dialog)->plan, TRUE, TPS_SHEET_CSV);
  /* Translators: a file's name; %s is a model's name. */
  g_autofree char *name =
      g_strdup_printf (_ ("Builds for %s.csv"),
                       tps_model_get_name (tps_state_get_model (TPS_PLAN_DIALOG (dialog)->state)));

  tps_save_sheet (dialog, name, sheet);
}

static void
tps_plan_dialog_dispose (GObject *object)
{
  TpsPlanDialog *self = TPS_PLAN_DIALOG (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), TPS_TYPE_PLAN_DIALOG);
  g_clear_pointer (&self->worker, tps_worker_stop);
  g_clear_pointer (&self->plan, tps_plan_free);

  G_OBJECT_CLASS (tps_plan_dialog_parent_class)->dispose (object);
}

static void
tps_plan_dialog_class_init (TpsPlanDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tps_plan_dialog_dispose;

  gtk_widget_class_install_action (widget_class, "plan.export", NULL, export_plan);

  g_type_ensure (TPS_TYPE_PLAN_FORM);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/TpsCalc/tps-plan-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, TpsPlanDialog, window_title);
  gtk_widget_class_bind_template_child (widget_class, TpsPlanDialog, form);
  gtk_widget_class_bind_template_child (widget_class, TpsPlanDialog, outcome_label);
  gtk_widget_class_bind_template_child (widget_class, TpsPlanDialog, advice_label);
  gtk_widget_class_bind_template_child (widget_class, TpsPlanDialog, results_box);
  gtk_widget_class_bind_template_child (widget_class, TpsPlanDialog, matches_list);
  gtk_widget_class_bind_template_child (widget_class, TpsPlanDialog, more_button);
  gtk_widget_class_bind_template_child (widget_class, TpsPlanDialog, misses_group);
  gtk_widget_class_bind_template_child (widget_class, TpsPlanDialog, misses_list);
  gtk_widget_class_bind_template_child (widget_class, TpsPlanDialog, remarks_label);
  gtk_widget_class_bind_template_callback (widget_class, on_target_changed);
  gtk_widget_class_bind_template_callback (widget_class, show_more);
}

static void
tps_plan_dialog_init (TpsPlanDialog *self)
{
  static const TpsJob job = { search, take_plan, tps_snapshot_free,
                              (GDestroyNotify) tps_plan_free };

  self->worker = tps_worker_new (&job, self);
  gtk_widget_init_template (GTK_WIDGET (self));
}

static TpsPlanDialog *
find_open_planner (TpsShell *shell)
{
  g_autoptr (GListModel) dialogs =
      adw_application_window_get_dialogs (ADW_APPLICATION_WINDOW (shell));

  for (guint i = 0; i < g_list_model_get_n_items (dialogs); i++)
    {
      g_autoptr (GObject) dialog = g_list_model_get_item (dialogs, i);

      if (TPS_IS_PLAN_DIALOG (dialog))
        return TPS_PLAN_DIALOG (dialog);
    }
  return NULL;
}

double
tps_plan_dialog_get_target_tps (TpsShell *shell)
{
  TpsPlanDialog *self = find_open_planner (shell);

  return self != NULL && self->plan != NULL && self->plan->target.min_speed_tps > 0
             ? self->plan->target.min_speed_tps
             : NAN;
}

static void
present (GSimpleAction *action, GVariant *parameter, gpointer shell)
{
  TpsPlanDialog *self;

  if (find_open_planner (shell) != NULL)
    return;
  self = g_object_new (TPS_TYPE_PLAN_DIALOG, NULL);
  self->state = tps_state_of (shell);
  tps_plan_form_set_state (self->form, self->state);
  tps_state_follow (self->state, "changed", self, request_plan);
  adw_dialog_present (ADW_DIALOG (self), shell);
}

void
tps_plan_dialog_install (TpsShell *shell)
{
  g_action_map_add_action_entries (G_ACTION_MAP (shell), &(GActionEntry){ "plan", present }, 1,
                                   shell);
  tps_shell_add_menu_item (shell, TPS_MENU_MAIN, _ ("_Find the Cheapest Build…"), "win.plan");
}
