/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-plan-row.h"

#include "tps-plan-words.h"
#include "tps-power.h"
#include "tps-rows.h"
#include "tps-units.h"

#include <glib/gi18n.h>

struct _TpsPlanListRow
{
  GtkListBoxRow parent_instance;

  TpsState *state;
  GtkLabel *name_label;
  GtkLabel *figures_label;
  GtkLabel *notes_label;
  GtkLabel *warning_label;
  GtkLabel *price_label;
  GtkToggleButton *compare_button;

  const char *build_id;
};

G_DEFINE_FINAL_TYPE (TpsPlanListRow, tps_plan_list_row, GTK_TYPE_LIST_BOX_ROW)

static gboolean
is_compared (TpsPlanListRow *self)
{
  return g_strv_contains (tps_state_get_compared (self->state), self->build_id);
}

static void
show_compared (TpsPlanListRow *self)
{
  gtk_toggle_button_set_active (self->compare_button, is_compared (self));
}

static void
on_compare_clicked (TpsPlanListRow *self)
{
  if (is_compared (self))
    tps_state_set_is_compared (self->state, self->build_id, FALSE);
  else
    gtk_widget_activate_action (GTK_WIDGET (self), "win.compare-add", "s", self->build_id);
  show_compared (self);
}

static void
on_shortlist_clicked (TpsPlanListRow *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.shortlist-add", "s", self->build_id);
}

static void
tps_plan_list_row_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), TPS_TYPE_PLAN_LIST_ROW);

  G_OBJECT_CLASS (tps_plan_list_row_parent_class)->dispose (object);
}

static void
tps_plan_list_row_class_init (TpsPlanListRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tps_plan_list_row_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/TpsCalc/tps-plan-row.ui");
  gtk_widget_class_bind_template_child (widget_class, TpsPlanListRow, name_label);
  gtk_widget_class_bind_template_child (widget_class, TpsPlanListRow, figures_label);
  gtk_widget_class_bind_template_child (widget_class, TpsPlanListRow, notes_label);
  gtk_widget_class_bind_template_child (widget_class, TpsPlanListRow, warning_label);
  gtk_widget_class_bind_template_child (widget_class, TpsPlanListRow, price_label);
  gtk_widget_class_bind_template_child (widget_class, TpsPlanListRow, compare_button);

  gtk_widget_class_bind_template_callback (widget_class, on_compare_clicked);
  gtk_widget_class_bind_template_callback (widget_class, on_shortlist_clicked);
}

static void
tps_plan_list_row_init (TpsPlanListRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static char *
describe_figures (const TpsResult *result)
{
  const TpsEstimate *estimate = &result->estimate;
  g_autofree char *speed = tps_format_speed_with_unit (estimate->decode_tps);
  g_autofree char *range =
      tps_format_speed_range (estimate->decode_low_tps, estimate->decode_high_tps);
  g_autofree char *memory = tps_format_gib (tps_build_memory_gib (&result->build));
  g_autofree char *power = tps_format_watts (tps_build_power_w (&result->build));
  g_autofree char *build = g_strjoin (" · ", estimate->quant_name, memory, power, NULL);

  return speed != NULL ? g_strdup_printf ("%s (%s) · %s", speed, range, build)
                       : g_steal_pointer (&build);
}

GtkWidget *
tps_plan_list_row_new (TpsState *state, const TpsPlan *plan, const TpsPlanRow *row)
{
  TpsPlanListRow *self = g_object_new (TPS_TYPE_PLAN_LIST_ROW, NULL);
  const TpsResult *result = &row->result;
  g_autofree char *figures = describe_figures (result);
  g_autofree char *notes = tps_plan_dup_notes (row);
  g_autofree char *facts = tps_price_describe (&result->price);
  g_autofree char *all_notes = tps_join_parts (row->supplier, facts, notes);
  g_autofree char *why = tps_plan_dup_why (plan, row);
  g_autofree char *price = tps_price_format_amount (&result->price);

  self->state = state;
  self->build_id = tps_build_get_id (&result->build);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (self), "s", self->build_id);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self), "win.explain");
  gtk_label_set_text (self->name_label, tps_build_get_name (&result->build));
  gtk_label_set_text (self->figures_label, figures);
  gtk_label_set_text (self->price_label, price);
  tps_label_set_optional (self->notes_label, all_notes);
  g_object_set (self->warning_label, "label",
                why != NULL ? why : _ ("The low end of its range misses the speed"), "visible",
                why != NULL || tps_plan_low_end_misses (plan, row), NULL);
  show_compared (self);
  g_signal_connect_object (self->state, "compared-changed", G_CALLBACK (show_compared), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
