/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-sidebar.h"

#include "tps-advanced-rows.h"
#include "tps-context-row.h"
#include "tps-glossary.h"
#include "tps-picker.h"
#include "tps-scenario-text.h"
#include "tps-setting-row.h"
#include "tps-undo.h"

#include <glib/gi18n.h>

struct _TpsSidebar
{
  AdwBin parent_instance;

  TpsState *state;
  AdwActionRow *model_row;
  GtkActionable *about_row;
  GtkLabel *notice;
  TpsContextRow *context_row;
  AdwComboRow *quality_row;
  AdwPreferencesGroup *main_group;
  AdwPreferencesGroup *advanced_group;
  GtkWidget *reset_button;

  GPtrArray *floors; /* the TpsQuant of each entry of quality_row */
};

G_DEFINE_FINAL_TYPE (TpsSidebar, tps_sidebar, ADW_TYPE_BIN)

static const char *
describe_quality (double nominal_bits)
{
  if (nominal_bits >= 8)
    return _ ("As good as the original");
  if (nominal_bits >= 5)
    return _ ("Very little loss");
  if (nominal_bits >= 4)
    return _ ("The usual choice");
  return nominal_bits >= 3 ? _ ("Some loss") : _ ("Heavy loss");
}

static void
on_quality_chosen (TpsSidebar *self)
{
  TpsScenario scenario = *tps_state_get_scenario (self->state);

  scenario.min_quant = self->floors->pdata[adw_combo_row_get_selected (self->quality_row)];
  tps_state_set_scenario (self->state, &scenario);
}

static void
update_quality (TpsSidebar *self, const TpsScenario *scenario)
{
  guint index = 0;

  while (index + 1 < self->floors->len
         && ((const TpsQuant *) self->floors->pdata[index])->nominal_bits
                > scenario->min_quant->nominal_bits)
    index++;
  g_signal_handlers_block_by_func (self->quality_row, on_quality_chosen, self);
  adw_combo_row_set_selected (self->quality_row, index);
  g_signal_handlers_unblock_by_func (self->quality_row, on_quality_chosen, self);
  adw_action_row_set_subtitle (ADW_ACTION_ROW (self->quality_row),
                               scenario->quant != NULL
                                   ? _ ("Fixed under Advanced")
                                   : describe_quality (scenario->min_quant->nominal_bits));
  gtk_widget_set_sensitive (GTK_WIDGET (self->quality_row), scenario->quant == NULL);
}

/* What makes every figure for this model and scenario doubtful. */
static void
update_notice (TpsSidebar *self, TpsModel *model, const TpsScenario *scenario)
{
  g_autoptr (GError) error = NULL;
  const char *notice = NULL;

  if (!tps_scenario_validate (scenario, &error))
    notice = error->message;
  else if (!tps_model_has_open_weights (model))
    notice = _ ("No open weights are on record, so these figures are hypothetical.");
  else if (tps_model_get_kind (model) == TPS_MODEL_KIND_ENCODER)
    notice = _ ("This model does not write text, so only the memory figures mean much.");
  else if (tps_model_get_spec (model)->shape == NULL && scenario->method == TPS_METHOD_CALIBRATED)
    notice =
        _ ("This model’s inner shape is not on record, so its figures are rougher than usual.");
  gtk_label_set_label (self->notice, notice);
  gtk_widget_set_visible (GTK_WIDGET (self->notice), notice != NULL);
}

static void
update (gpointer sidebar)
{
  TpsSidebar *self = sidebar;
  TpsModel *model = tps_state_get_model (self->state);
  const TpsScenario *scenario = tps_state_get_scenario (self->state);
  g_autofree char *subtitle = tps_model_dup_subtitle (model);

  adw_preferences_row_set_title (ADW_PREFERENCES_ROW (self->model_row), tps_model_get_name (model));
  adw_action_row_set_subtitle (self->model_row, subtitle);
  gtk_actionable_set_action_target (self->about_row, "s", tps_model_get_id (model));
  update_notice (self, model, scenario);
  update_quality (self, scenario);
  gtk_widget_set_visible (self->reset_button, tps_advanced_rows_are_changed (scenario));
}

static void
bind_floor (GtkListItemFactory *factory, GtkListItem *item)
{
  const char *name = gtk_string_object_get_string (gtk_list_item_get_item (item));
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *meaning = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "label",
                                     describe_quality (tps_quant_find (name)->nominal_bits), NULL);

  gtk_widget_set_css_classes (meaning, (const char *[]){ "caption", "dim-label", NULL });
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "label", name, NULL));
  gtk_box_append (GTK_BOX (box), meaning);
  gtk_list_item_set_child (item, box);
}

static void
list_floors (TpsSidebar *self)
{
  g_autoptr (GtkStringList) names = gtk_string_list_new (NULL);
  g_autoptr (GtkListItemFactory) explained = gtk_signal_list_item_factory_new ();
  guint n_quants;
  const TpsQuant *quants = tps_quants (&n_quants);

  self->floors = g_ptr_array_new ();
  for (guint i = 0; i < n_quants; i++)
    if (tps_quant_set_has (tps_scenario_default ().runtime->ladder_set, &quants[i]))
      {
        g_ptr_array_add (self->floors, (gpointer) &quants[i]);
        gtk_string_list_append (names, quants[i].name);
      }
  g_signal_connect (explained, "bind", G_CALLBACK (bind_floor), NULL);
  adw_combo_row_set_list_factory (self->quality_row, explained);
  adw_combo_row_set_model (self->quality_row, G_LIST_MODEL (names));
  g_signal_connect_object (self->quality_row, "notify::selected", G_CALLBACK (on_quality_chosen),
                           self, G_CONNECT_SWAPPED);
}

static void
restore_scenario (TpsShell *shell, gpointer scenario)
{
  tps_state_set_scenario (tps_state_of (shell), scenario);
}

static void
reset_advanced (TpsSidebar *self)
{
  tps_offer_undo (self, _ ("Advanced settings reset"), restore_scenario,
                  g_memdup2 (tps_state_get_scenario (self->state), sizeof (TpsScenario)), g_free);
  tps_advanced_rows_reset (self->state);
}

static void
tps_sidebar_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), TPS_TYPE_SIDEBAR);
  g_clear_pointer (&TPS_SIDEBAR (object)->floors, g_ptr_array_unref);

  G_OBJECT_CLASS (tps_sidebar_parent_class)->dispose (object);
}

static void
tps_sidebar_class_init (TpsSidebarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tps_sidebar_dispose;

  g_type_ensure (TPS_TYPE_CONTEXT_ROW);
  gtk_widget_class_set_template_from_resource (widget_class, "/org/example/TpsCalc/tps-sidebar.ui");
  gtk_widget_class_bind_template_child (widget_class, TpsSidebar, model_row);
  gtk_widget_class_bind_template_child (widget_class, TpsSidebar, about_row);
  gtk_widget_class_bind_template_child (widget_class, TpsSidebar, notice);
  gtk_widget_class_bind_template_child (widget_class, TpsSidebar, context_row);
  gtk_widget_class_bind_template_child (widget_class, TpsSidebar, quality_row);
  gtk_widget_class_bind_template_child (widget_class, TpsSidebar, main_group);
  gtk_widget_class_bind_template_child (widget_class, TpsSidebar, advanced_group);
  gtk_widget_class_bind_template_child (widget_class, TpsSidebar, reset_button);
  gtk_widget_class_bind_template_callback (widget_class, reset_advanced);
}

static void
tps_sidebar_init (TpsSidebar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  list_floors (self);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->context_row), tps_glossary_explain ("context"));
}

void
tps_sidebar_set_state (TpsSidebar *self, TpsState *state)
{
  self->state = state;
  tps_context_row_set_state (self->context_row, state);
  adw_preferences_group_add (self->main_group,
                             tps_setting_row_new (tps_scenario_key_find ("runtime"), state));
  tps_advanced_rows_add (self->advanced_group, state);
  tps_state_follow (state, "changed", self, update);
}

void
tps_sidebar_focus_context (TpsSidebar *self)
{
  tps_context_row_focus_field (self->context_row);
}
