/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-setting-row.h"

#include "tps-draft-model.h"
#include "tps-picker.h"
#include "tps-scenario-text.h"

#include <glib/gi18n.h>
#include <string.h>

#define KEY_DATA "tps-setting"
#define STATE_DATA "tps-row-state"
#define FIRST_OFFLOAD_LAYERS 20
#define MOST_CHOICES_WITHOUT_SEARCH 12

static TpsState *
get_state (gpointer row)
{
  return g_object_get_data (row, STATE_DATA);
}

static const TpsScenario *
get_scenario (gpointer row)
{
  return tps_state_get_scenario (get_state (row));
}

/* Whatever follows an equals sign belongs to the detail row. */
static guint
find_choice (const TpsScenarioKey *key, const TpsScenario *scenario)
{
  g_autofree char *value = g_strdelimit (tps_scenario_get (scenario, key->key), "=", '\0');
  guint index = 0;

  while (!g_str_equal (tps_scenario_key_get_choice (key, index, NULL), value))
    index++;
  return index;
}

char *
tps_setting_dup_label (const TpsScenarioKey *key, const TpsScenario *scenario)
{
  TpsModel *draft = tps_speculation_get_model (&scenario->speculation);
  const char *label;

  if (key->kind == TPS_SETTING_SPECULATION && draft != NULL)
    return g_strdup (tps_model_get_name (draft));
  if (tps_scenario_key_get_choice (key, 0, NULL) == NULL)
    return tps_scenario_get (scenario, key->key);
  tps_scenario_key_get_choice (key, find_choice (key, scenario), &label);
  return g_strdup (label);
}

static char *
read_row (const TpsScenarioKey *key, gpointer row)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  const char *typed;

  if (ADW_IS_SWITCH_ROW (row))
    return g_strdup (key->ids[adw_switch_row_get_active (row)]);
  if (ADW_IS_SPIN_ROW (row) && key->kind == TPS_SETTING_OFFLOAD)
    return g_strdup (tps_offload_id (
        (TpsOffload){ get_scenario (row)->offload.kind, (int) adw_spin_row_get_value (row) }));
  if (ADW_IS_SPIN_ROW (row))
    return g_strdup (g_ascii_formatd (number, sizeof number, "%g", adw_spin_row_get_value (row)));
  if (key->kind == TPS_SETTING_OFFLOAD)
    return g_strdup (
        tps_offload_id ((TpsOffload){ adw_combo_row_get_selected (row), FIRST_OFFLOAD_LAYERS }));
  if (ADW_IS_COMBO_ROW (row))
    return g_strdup (tps_scenario_key_get_choice (key, adw_combo_row_get_selected (row), NULL));
  typed = gtk_editable_get_text (row);
  return g_strdelimit (g_strdup (typed[0] != '\0' ? typed : "auto"),
                       key->kind == TPS_SETTING_AMOUNT ? "," : "", '.');
}

static void
use_draft (gpointer model, gpointer row)
{
  TpsScenario scenario = *get_scenario (row);

  tps_scenario_set_draft (&scenario, model);
  tps_state_set_scenario (get_state (row), &scenario);
}

static void
pick_draft (gpointer row)
{
  tps_pick_model (row, use_draft);
}

static void update_row (gpointer row);

static void
on_row_changed (GtkWidget *row)
{
  const TpsScenarioKey *key = g_object_get_data (G_OBJECT (row), KEY_DATA);
  g_autofree char *value = read_row (key, row);
  TpsScenario scenario = *get_scenario (row);

  if (tps_scenario_set (&scenario, key->key, value, NULL))
    tps_state_set_scenario (get_state (row), &scenario);
  else if (key->kind != TPS_SETTING_SPECULATION)
    gtk_widget_add_css_class (row, "error");
  else
    {
      /* The choice holds only once there is a model. */
      update_row (row);
      pick_draft (row);
    }
}

/* Leaves "2k" as it was typed. */
static void
show_text (const TpsScenarioKey *key, gpointer row, const char *value)
{
  g_autofree char *typed = read_row (key, row);
  g_autofree char *meant = NULL;
  TpsScenario scenario = *get_scenario (row);

  if (tps_scenario_set (&scenario, key->key, typed, NULL))
    meant = tps_scenario_get (&scenario, key->key);
  if (g_strcmp0 (meant, value) != 0)
    gtk_editable_set_text (row, g_str_equal (value, "auto") ? "" : value);
}

static void
show_layers (gpointer row, TpsOffload offload)
{
  adw_spin_row_set_value (row, offload.layers);
  adw_preferences_row_set_title (row, offload.kind == TPS_OFFLOAD_CPU_MOE
                                          ? _ ("Expert Layers in RAM")
                                          : _ ("Layers on the Card"));
  gtk_widget_set_visible (row, offload.kind > TPS_OFFLOAD_AUTO);
}

static void
update_row (gpointer row)
{
  const TpsScenarioKey *key = g_object_get_data (row, KEY_DATA);
  const TpsScenario *scenario = get_scenario (row);
  g_autofree char *value = tps_scenario_get (scenario, key->key);

  g_signal_handlers_block_by_func (row, on_row_changed, NULL);
  gtk_widget_remove_css_class (row, "error");
  if (ADW_IS_COMBO_ROW (row))
    adw_combo_row_set_selected (row, find_choice (key, scenario));
  else if (ADW_IS_SWITCH_ROW (row))
    adw_switch_row_set_active (row, find_choice (key, scenario) != 0);
  else if (key->kind == TPS_SETTING_OFFLOAD)
    show_layers (row, scenario->offload);
  else if (ADW_IS_SPIN_ROW (row))
    adw_spin_row_set_value (row, g_ascii_strtod (value, NULL));
  else
    show_text (key, row, value);
  g_signal_handlers_unblock_by_func (row, on_row_changed, NULL);
}

static void
update_draft_row (gpointer row)
{
  const TpsSpeculation *speculation = &get_scenario (row)->speculation;
  TpsModel *draft = tps_speculation_get_model (speculation);

  adw_action_row_set_subtitle (row,
                               draft != NULL ? tps_model_get_name (draft) : speculation->draft_id);
  gtk_widget_set_visible (row, speculation->kind == TPS_SPECULATION_DRAFT);
}

static GtkWidget *
create_combo_row (const TpsScenarioKey *key)
{
  g_autoptr (GtkStringList) labels = gtk_string_list_new (NULL);
  g_autoptr (GtkExpression) text =
      gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string");
  const char *label;
  guint n_choices = 0;

  while (tps_scenario_key_get_choice (key, n_choices, &label) != NULL)
    {
      gtk_string_list_append (labels, label);
      n_choices++;
    }
  return g_object_new (ADW_TYPE_COMBO_ROW, "model", labels, "expression", text, "enable-search",
                       n_choices > MOST_CHOICES_WITHOUT_SEARCH, NULL);
}

static GtkWidget *
create_spin_row (const TpsScenarioKey *key)
{
  GtkWidget *row = adw_spin_row_new_with_range (key->min, key->max, key->step);

  adw_spin_row_set_snap_to_ticks (ADW_SPIN_ROW (row), FALSE);
  gtk_editable_set_width_chars (GTK_EDITABLE (row), 4);
  return row;
}

/* Even while hidden, since a detail row shows itself. */
static void
follow (GtkWidget *row, TpsState *state, void (*update) (gpointer row))
{
  g_object_set_data (G_OBJECT (row), STATE_DATA, state);
  g_signal_connect_object (state, "changed", G_CALLBACK (update), row, G_CONNECT_SWAPPED);
  update (row);
}

static GtkWidget *
bind_row (GtkWidget *row, const char *signal, const TpsScenarioKey *key, TpsState *state)
{
  g_object_set (row, "title", _ (key->title), "tooltip-text",
                key->tooltip != NULL ? _ (key->tooltip) : NULL, NULL);
  g_object_set_data (G_OBJECT (row), KEY_DATA, (gpointer) key);
  g_signal_connect (row, signal, G_CALLBACK (on_row_changed), NULL);
  follow (row, state, update_row);
  return row;
}

GtkWidget *
tps_setting_row_new (const TpsScenarioKey *key, TpsState *state)
{
  GtkWidget *row;

  if (key->kind == TPS_SETTING_SWITCH)
    return bind_row (adw_switch_row_new (), "notify::active", key, state);
  if (tps_scenario_key_get_choice (key, 0, NULL) != NULL)
    return bind_row (create_combo_row (key), "notify::selected", key, state);
  if (key->step > 0)
    return bind_row (create_spin_row (key), "notify::value", key, state);
  row = bind_row (g_object_new (ADW_TYPE_ENTRY_ROW, "show-apply-button", TRUE, NULL), "apply", key,
                  state);
  if (key->has_auto)
    {
      /* Translators: the name of a setting that may be left empty */
      g_autofree char *title = g_strdup_printf (_ ("%s (Optional)"), _ (key->title));

      adw_preferences_row_set_title (ADW_PREFERENCES_ROW (row), title);
    }
  return row;
}

GtkWidget *
tps_setting_detail_row_new (const TpsScenarioKey *key, TpsState *state)
{
  GtkWidget *row;

  if (key->kind == TPS_SETTING_OFFLOAD)
    return bind_row (create_spin_row (key), "notify::value", key, state);
  if (key->kind != TPS_SETTING_SPECULATION)
    return NULL;
  row = g_object_new (ADW_TYPE_ACTION_ROW, "title", _ ("Draft Model"), "use-markup", FALSE,
                      "activatable", TRUE, NULL);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row),
                             g_object_new (GTK_TYPE_IMAGE, "icon-name", "pan-down-symbolic",
                                           "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION,
                                           NULL));
  g_signal_connect (row, "activated", G_CALLBACK (pick_draft), NULL);
  follow (row, state, update_draft_row);
  return row;
}
