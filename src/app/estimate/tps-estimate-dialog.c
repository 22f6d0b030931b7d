/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-estimate-dialog.h"

#include "tps-chart-view.h"
#include "tps-columns.h"
#include "tps-command-box.h"
#include "tps-compare-actions.h"
#include "tps-explanation.h"
#include "tps-glossary.h"
#include "tps-labels.h"
#include "tps-memory-chart.h"
#include "tps-page.h"
#include "tps-purchase.h"
#include "tps-rows.h"
#include "tps-shortlist-actions.h"
#include "tps-tile.h"
#include "tps-units.h"

#include <glib/gi18n.h>

#define N_MEASUREMENTS 3
#define REMEDY_KEY "tps-remedy"

struct _TpsEstimateDialog
{
  AdwDialog parent_instance;

  TpsState *state;

  AdwWindowTitle *window_title;
  TpsTile *speed_tile;
  TpsTile *fit_tile;
  GtkLabel *notes;
  GtkWidget *remedies_group;
  GtkListBox *remedies;
  AdwPreferencesGroup *memory_group;
  TpsChartView *memory_chart;
  GtkWidget *running_box;
  AdwPreferencesGroup *speed_group;
  GtkListBox *figures;
  AdwPreferencesGroup *measurements_group;
  GtkListBox *measurements;
  TpsCommandBox *command_box;
  GtkWidget *compare_button;

  TpsModel *model;
  TpsBuild build;
  gboolean is_compared;
  TpsScenario own_scenario; /* if it is */
};

G_DEFINE_FINAL_TYPE (TpsEstimateDialog, tps_estimate_dialog, ADW_TYPE_DIALOG)

static void update (gpointer dialog);

static const TpsScenario *
get_scenario (TpsEstimateDialog *self)
{
  return self->is_compared ? &self->own_scenario : tps_state_get_scenario (self->state);
}

/* Takes the text. */
static void
describe_group (AdwPreferencesGroup *group, char *text)
{
  g_autofree char *markup = g_markup_escape_text (text != NULL ? text : "", -1);

  adw_preferences_group_set_description (group, markup);
  g_free (text);
}

static AdwActionRow *
append_row (GtkListBox *list, const char *title, const char *subtitle)
{
  AdwActionRow *row = tps_row_new (title, subtitle);
  gtk_list_box_append (list, GTK_WIDGET (row));
  return row;
}

static void
show_tiles (TpsEstimateDialog *self, const TpsResult *result)
{
  const TpsEstimate *estimate = &result->estimate;
  g_autofree char *speed = tps_format_speed_with_unit (estimate->decode_tps);
  g_autofree char *certainty = tps_estimate_dup_range (estimate);
  g_autofree char *fit = tps_column_format (tps_column_find ("fit"), result);
  g_autofree char *context = tps_format_tokens (estimate->context_tokens);
  /* Translators: a quantisation and a number of tokens, such as "Q4_K_M at 8k context". */
  g_autofree char *setting =
      g_strdup_printf (_ ("%s at %s context"), estimate->quant_name, context);

  tps_tile_set (self->speed_tile, _ ("Speed"),
                speed != NULL                  ? speed
                : tps_estimate_runs (estimate) ? _ ("Writes no text")
                                               : _ ("Does not run"),
                certainty);
  tps_tile_set (self->fit_tile, _ ("Fit"), fit, setting);
}

static void
show_notes (TpsEstimateDialog *self, const TpsResult *result)
{
  g_auto (GStrv) caveats = tps_explain_caveats (&result->estimate);
  g_autofree char *notes = g_strjoinv ("\n", caveats);

  tps_label_set_optional (self->notes, notes);
}

static void
apply_remedy (TpsEstimateDialog *self, GObject *button)
{
  /* A copy, since updating destroys the button. */
  TpsRemedy remedy = *(TpsRemedy *) g_object_get_data (button, REMEDY_KEY);

  if (self->is_compared
      && !tps_compare_replace (self, tps_build_get_id (&self->build), &remedy.build,
                               &remedy.scenario))
    return;
  gtk_widget_child_focus (gtk_widget_get_ancestor (self->compare_button, ADW_TYPE_HEADER_BAR),
                          GTK_DIR_TAB_FORWARD);
  self->build = remedy.build;
  self->own_scenario = remedy.scenario;
  if (self->is_compared)
    update (self);
  else
    tps_state_set_scenario (self->state, &remedy.scenario);
}

static void
show_remedies (TpsEstimateDialog *self, const TpsScenario *scenario)
{
  g_autoptr (GArray) remedies =
      tps_find_remedies (tps_model_get_spec (self->model), &self->build, scenario);

  gtk_list_box_remove_all (self->remedies);
  if (remedies->len == 0)
    append_row (self->remedies, _ ("No single change is enough."), NULL);
  for (guint i = 0; i < remedies->len; i++)
    {
      const TpsRemedy *remedy = &g_array_index (remedies, TpsRemedy, i);
      g_autofree char *title = tps_remedy_dup_title (remedy);
      g_autofree char *outcome = tps_remedy_dup_outcome (remedy);
      AdwActionRow *row = append_row (self->remedies, title, outcome);
      GtkWidget *button =
          g_object_new (GTK_TYPE_BUTTON, "label", _ ("Apply"), "valign", GTK_ALIGN_CENTER, NULL);

      g_object_set_data_full (G_OBJECT (button), REMEDY_KEY, g_memdup2 (remedy, sizeof *remedy),
                              g_free);
      g_signal_connect_swapped (button, "clicked", G_CALLBACK (apply_remedy), self);
      adw_action_row_add_suffix (row, button);
      adw_action_row_set_activatable_widget (row, button);
    }
}

static void
show_figures (TpsEstimateDialog *self, const TpsResult *result, const TpsScenario *scenario)
{
  static const char *const keys[] = { "total_tps", "depth",       "prefill_tps", "first_token_s",
                                      "fill_s",    "max_context", "runtime",     "backend" };

  gtk_list_box_remove_all (self->figures);
  /* One user's speed is already the total. */
  for (guint i = scenario->users > 1 ? 0 : 1; i < G_N_ELEMENTS (keys); i++)
    {
      const TpsColumn *column = tps_column_find (keys[i]);
      g_autofree char *figure = tps_column_format (column, result);

      if (figure != NULL)
        {
          AdwActionRow *row = append_row (self->figures, tps_column_get_title (column), NULL);

          tps_row_add_figure (row, figure);
          gtk_widget_set_tooltip_text (GTK_WIDGET (row), tps_glossary_explain (column->key));
        }
    }
}

static void
show_measurements (TpsEstimateDialog *self, const TpsResult *result, const TpsScenario *scenario)
{
  TpsCatalog *catalog = tps_state_get_catalog (self->state);
  g_autoptr (GPtrArray) nearest = tps_measurements_nearest (
      catalog, self->model, &self->build, scenario, &result->estimate, N_MEASUREMENTS);

  gtk_list_box_remove_all (self->measurements);
  gtk_widget_set_visible (GTK_WIDGET (self->measurements), nearest->len > 0);
  for (guint i = 0; i < nearest->len; i++)
    {
      const TpsMeasurement *measurement = nearest->pdata[i];
      g_autofree char *title = tps_measurement_dup_title (measurement, catalog);
      g_autofree char *settings = tps_measurement_dup_settings (measurement);
      g_autofree char *subtitle = g_strjoin ("\n", settings, measurement->source, NULL);
      g_autofree char *speed = tps_format_speed_with_unit (measurement->decode_tps);
      AdwActionRow *row = append_row (self->measurements, title, subtitle);

      tps_row_add_figure (row, speed);
      if (measurement->url != NULL && tps_is_web_address (measurement->url))
        adw_action_row_add_suffix (row, g_object_new (GTK_TYPE_LINK_BUTTON, "uri", measurement->url,
                                                      "icon-name", "adw-external-link-symbolic",
                                                      "tooltip-text", _ ("Open the Source"),
                                                      "valign", GTK_ALIGN_CENTER, NULL));
    }
}

static void
update (gpointer dialog)
{
  TpsEstimateDialog *self = dialog;
  TpsState *state = self->state;
  const TpsScenario *scenario = get_scenario (self);
  TpsResult result =
      tps_result_of (self->model, &self->build, scenario, tps_state_get_prices (state));
  gboolean runs = tps_estimate_runs (&result.estimate);
  g_autoptr (TpsChart) memory = tps_memory_chart_new (&result, 1);

  adw_dialog_set_title (ADW_DIALOG (self), tps_build_get_name (&self->build));
  adw_window_title_set_subtitle (self->window_title, tps_model_get_name (self->model));
  show_tiles (self, &result);
  show_notes (self, &result);
  describe_group (self->memory_group, tps_explain_fit (&result, scenario));
  adw_preferences_group_set_title (self->memory_group, result.estimate.fit == TPS_FIT_UNSUPPORTED
                                                           ? _ ("Why It Does Not Run")
                                                           : _ ("Memory"));
  tps_chart_view_set_chart (self->memory_chart, memory);
  gtk_widget_set_visible (GTK_WIDGET (self->memory_chart),
                          result.estimate.fit != TPS_FIT_UNSUPPORTED);

  gtk_widget_set_visible (self->remedies_group, !runs);
  gtk_widget_set_visible (self->running_box, runs);
  if (!runs)
    {
      show_remedies (self, scenario);
      return;
    }
  describe_group (self->speed_group, tps_explain_limit (&result.estimate));
  show_figures (self, &result, scenario);
  describe_group (self->measurements_group, tps_explain_confidence (&result, scenario));
  show_measurements (self, &result, scenario);
  tps_command_box_set (self->command_box, &result);
}

/* Each closes first, so that its toast shows in the window. */
static void
add_to_comparison (TpsEstimateDialog *self)
{
  GtkWidget *shell = GTK_WIDGET (tps_shell_of (self));
  const char *build_id = tps_build_get_id (&self->build);

  adw_dialog_close (ADW_DIALOG (self));
  gtk_widget_activate_action (shell, "win.compare-add", "s", build_id);
}

static void
add_to_shortlist (TpsEstimateDialog *self)
{
  TpsShortlistItem item = tps_shortlist_item_of (tps_state_get_catalog (self->state), self->model,
                                                 &self->build, get_scenario (self));
  TpsShell *shell = tps_shell_of (self);

  adw_dialog_close (ADW_DIALOG (self));
  tps_add_to_shortlist (shell, &item);
}

static void
tps_estimate_dialog_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), TPS_TYPE_ESTIMATE_DIALOG);

  G_OBJECT_CLASS (tps_estimate_dialog_parent_class)->dispose (object);
}

static void
tps_estimate_dialog_class_init (TpsEstimateDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tps_estimate_dialog_dispose;

  g_type_ensure (TPS_TYPE_CHART_VIEW);
  g_type_ensure (TPS_TYPE_COMMAND_BOX);
  g_type_ensure (TPS_TYPE_TILE);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/TpsCalc/tps-estimate-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, TpsEstimateDialog, window_title);
  gtk_widget_class_bind_template_child (widget_class, TpsEstimateDialog, speed_tile);
  gtk_widget_class_bind_template_child (widget_class, TpsEstimateDialog, fit_tile);
  gtk_widget_class_bind_template_child (widget_class, TpsEstimateDialog, notes);
  gtk_widget_class_bind_template_child (widget_class, TpsEstimateDialog, remedies_group);
  gtk_widget_class_bind_template_child (widget_class, TpsEstimateDialog, remedies);
  gtk_widget_class_bind_template_child (widget_class, TpsEstimateDialog, memory_group);
  gtk_widget_class_bind_template_child (widget_class, TpsEstimateDialog, memory_chart);
  gtk_widget_class_bind_template_child (widget_class, TpsEstimateDialog, running_box);
  gtk_widget_class_bind_template_child (widget_class, TpsEstimateDialog, speed_group);
  gtk_widget_class_bind_template_child (widget_class, TpsEstimateDialog, figures);
  gtk_widget_class_bind_template_child (widget_class, TpsEstimateDialog, measurements_group);
  gtk_widget_class_bind_template_child (widget_class, TpsEstimateDialog, measurements);
  gtk_widget_class_bind_template_child (widget_class, TpsEstimateDialog, command_box);
  gtk_widget_class_bind_template_child (widget_class, TpsEstimateDialog, compare_button);
  gtk_widget_class_bind_template_callback (widget_class, add_to_comparison);
  gtk_widget_class_bind_template_callback (widget_class, add_to_shortlist);
}

static void
tps_estimate_dialog_init (TpsEstimateDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
present (TpsEstimateDialog *self, GtkWidget *parent, TpsModel *model, const TpsBuild *build)
{
  self->state = tps_state_of (parent);
  self->model = model;
  self->build = *build;
  /* Now, since the dialog takes its size before it is shown. */
  update (self);
  g_signal_connect_object (self->state, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  adw_dialog_present (ADW_DIALOG (self), parent);
}

void
tps_estimate_dialog_present (GtkWidget *parent, TpsModel *model, const TpsBuild *build)
{
  present (g_object_new (TPS_TYPE_ESTIMATE_DIALOG, NULL), parent, model, build);
}

void
tps_estimate_dialog_present_compared (GtkWidget *parent, const TpsBuild *build,
                                      const TpsScenario *scenario)
{
  TpsEstimateDialog *self = g_object_new (TPS_TYPE_ESTIMATE_DIALOG, NULL);

  self->is_compared = TRUE;
  self->own_scenario = *scenario;
  present (self, parent, tps_state_get_model (tps_state_of (parent)), build);
}

static void
explain (GSimpleAction *action, GVariant *build_id, gpointer shell)
{
  TpsState *state = tps_state_of (shell);
  TpsBuild build;

  if (tps_build_from_id (tps_state_get_catalog (state), g_variant_get_string (build_id, NULL),
                         &build))
    tps_estimate_dialog_present (shell, tps_state_get_model (state), &build);
}

void
tps_estimate_dialog_install (TpsShell *shell)
{
  g_action_map_add_action_entries (G_ACTION_MAP (shell), &(GActionEntry){ "explain", explain, "s" },
                                   1, shell);
}
