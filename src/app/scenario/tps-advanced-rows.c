/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-advanced-rows.h"

#include "tps-scenario-text.h"
#include "tps-setting-row.h"

#include <glib/gi18n.h>

#define KEYS_DATA "tps-settings"

static const char *const section_titles[] = {
  [TPS_SECTION_WORKLOAD] = N_ ("Workload"), [TPS_SECTION_MEMORY] = N_ ("Memory"),
  [TPS_SECTION_OFFLOAD] = N_ ("Offload"),   [TPS_SECTION_SPECULATION] = N_ ("Speculative Decoding"),
  [TPS_SECTION_SOFTWARE] = N_ ("Software"),
};

static int
compare_places (gconstpointer a, gconstpointer b)
{
  return ((const TpsScenarioKey *) a)->place - ((const TpsScenarioKey *) b)->place;
}

static GPtrArray *
list_keys (TpsSettingSection section)
{
  GPtrArray *keys = g_ptr_array_new ();
  const TpsScenarioKey *key;

  for (guint i = 0; (key = tps_scenario_key (i)) != NULL; i++)
    if (key->section == section)
      g_ptr_array_add (keys, (gpointer) key);
  g_ptr_array_sort_values (keys, compare_places);
  return keys;
}

/* Most runs never unfold these, so they are made only then. */
static void
on_first_unfolded (AdwExpanderRow *expander)
{
  GPtrArray *keys = g_object_get_data (G_OBJECT (expander), KEYS_DATA);

  g_signal_handlers_disconnect_by_func (expander, on_first_unfolded, NULL);
  for (guint i = 0; i < keys->len; i++)
    {
      GtkWidget *detail = tps_setting_detail_row_new (keys->pdata[i], tps_state_of (expander));

      adw_expander_row_add_row (expander,
                                tps_setting_row_new (keys->pdata[i], tps_state_of (expander)));
      if (detail != NULL)
        adw_expander_row_add_row (expander, detail);
    }
}

/* A folded section still says what in it has been changed. */
static void
update_summary (gpointer expander)
{
  GPtrArray *keys = g_object_get_data (expander, KEYS_DATA);
  const TpsScenario *scenario = tps_state_get_scenario (tps_state_of (expander));
  g_autoptr (GString) summary = g_string_new (NULL);

  for (guint i = 0; i < keys->len; i++)
    {
      const TpsScenarioKey *key = keys->pdata[i];
      g_autofree char *label = NULL;

      if (tps_scenario_is_default (scenario, key->key))
        continue;
      label = tps_setting_dup_label (key, scenario);
      if (summary->len > 0)
        g_string_append_c (summary, '\n');
      /* Translators: a setting's name and its value. */
      g_string_append_printf (summary, _ ("%s: %s"), _ (key->title), label);
    }
  adw_expander_row_set_subtitle (expander, summary->str);
}

void
tps_advanced_rows_add (AdwPreferencesGroup *group, TpsState *state)
{
  for (TpsSettingSection section = TPS_SECTION_WORKLOAD; section < G_N_ELEMENTS (section_titles);
       section++)
    {
      GtkWidget *expander = g_object_new (ADW_TYPE_EXPANDER_ROW, "title",
                                          _ (section_titles[section]), "use-markup", FALSE, NULL);

      g_object_set_data_full (G_OBJECT (expander), KEYS_DATA, list_keys (section),
                              (GDestroyNotify) g_ptr_array_unref);
      g_signal_connect (expander, "notify::expanded", G_CALLBACK (on_first_unfolded), NULL);
      tps_state_follow (state, "changed", expander, update_summary);
      adw_preferences_group_add (group, expander);
    }
}

gboolean
tps_advanced_rows_are_changed (const TpsScenario *scenario)
{
  const TpsScenarioKey *key;

  for (guint i = 0; (key = tps_scenario_key (i)) != NULL; i++)
    if (key->section != TPS_SECTION_OWN_ROW && !tps_scenario_is_default (scenario, key->key))
      return TRUE;
  return FALSE;
}

void
tps_advanced_rows_reset (TpsState *state)
{
  TpsScenario scenario = tps_scenario_default ();
  const TpsScenarioKey *key;

  for (guint i = 0; (key = tps_scenario_key (i)) != NULL; i++)
    if (key->section == TPS_SECTION_OWN_ROW)
      {
        g_autofree char *value = tps_scenario_get (tps_state_get_scenario (state), key->key);

        tps_scenario_set (&scenario, key->key, value, NULL);
      }
  tps_state_set_scenario (state, &scenario);
}
