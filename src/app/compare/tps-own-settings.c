/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-own-settings.h"

#include "tps-draft-model.h"
#include "tps-form.h"
#include "tps-glossary.h"
#include "tps-scenario-text.h"
#include "tps-text.h"

#include <glib/gi18n.h>

/* What people vary between builds. A remedy may set others, which the form then lists too. */
#define OFFERED_KEYS "runtime;quant;kv-type;split"
#define VALUES_KEY "tps-values"

static GVariant *
dup_pairs (TpsState *state, const char *build_id)
{
  g_autoptr (GVariant) all =
      g_settings_get_value (tps_state_get_settings (state), TPS_OWN_SETTINGS_KEY);
  GVariant *pairs = g_variant_lookup_value (all, build_id, NULL);

  return pairs != NULL ? pairs : g_variant_ref_sink (g_variant_new ("a{ss}", NULL));
}

/* Takes the floating pairs. Builds that have left the comparison are dropped. */
static void
save_pairs (TpsState *state, const char *build_id, GVariant *pairs)
{
  g_autoptr (GVariant) new_pairs = g_variant_ref_sink (pairs);
  GVariantBuilder all;

  g_variant_builder_init (&all, G_VARIANT_TYPE ("a{sa{ss}}"));
  for (const char *const *id = tps_state_get_compared (state); *id != NULL; id++)
    {
      g_autoptr (GVariant) kept =
          g_str_equal (*id, build_id) ? g_variant_ref (new_pairs) : dup_pairs (state, *id);

      if (g_variant_n_children (kept) > 0)
        g_variant_builder_add (&all, "{s@a{ss}}", *id, kept);
    }
  g_settings_set_value (tps_state_get_settings (state), TPS_OWN_SETTINGS_KEY,
                        g_variant_builder_end (&all));
  g_signal_emit_by_name (state, "compared-changed");
}

TpsScenario
tps_own_settings_get_scenario (TpsState *state, const char *build_id)
{
  g_autoptr (GVariant) pairs = dup_pairs (state, build_id);
  TpsScenario scenario = *tps_state_get_scenario (state);
  const char *key, *value;
  GVariantIter iter;

  g_variant_iter_init (&iter, pairs);
  while (g_variant_iter_next (&iter, "{&s&s}", &key, &value))
    tps_scenario_set (&scenario, key, value, NULL);
  tps_scenario_find_draft (&scenario, tps_state_get_catalog (state));
  return scenario;
}

void
tps_own_settings_set_scenario (TpsState *state, const char *build_id, const TpsScenario *scenario)
{
  const TpsScenarioKey *key;
  GVariantBuilder pairs;

  g_variant_builder_init (&pairs, G_VARIANT_TYPE ("a{ss}"));
  for (guint i = 0; scenario != NULL && (key = tps_scenario_key (i)) != NULL; i++)
    {
      g_autofree char *own = tps_scenario_get (scenario, key->key);
      g_autofree char *shared = tps_scenario_get (tps_state_get_scenario (state), key->key);

      if (!g_str_equal (own, shared))
        g_variant_builder_add (&pairs, "{ss}", key->key, own);
    }
  save_pairs (state, build_id, g_variant_builder_end (&pairs));
}

static const char *
label_value (const TpsScenarioKey *key, const char *value)
{
  const char *id, *label;

  for (guint i = 0; (id = tps_scenario_key_get_choice (key, i, &label)) != NULL; i++)
    if (g_str_equal (id, value))
      return label;
  return value;
}

char *
tps_own_settings_describe (TpsState *state, const char *build_id)
{
  g_autoptr (GVariant) pairs = dup_pairs (state, build_id);
  GString *lines = g_string_new (NULL);
  const TpsScenarioKey *key;
  const char *value;

  for (guint i = 0; (key = tps_scenario_key (i)) != NULL; i++)
    if (g_variant_lookup (pairs, key->key, "&s", &value))
      {
        if (lines->len > 0)
          g_string_append_c (lines, '\n');
        /* Translators: a setting's name and its value. */
        g_string_append_printf (lines, _ ("%s: %s"), _ (key->title), label_value (key, value));
      }
  return g_string_free (lines, lines->len == 0);
}

static gboolean
save_form (TpsForm *form, gpointer build_id, GError **error)
{
  const TpsScenarioKey *key;
  GVariantBuilder pairs;

  g_variant_builder_init (&pairs, G_VARIANT_TYPE ("a{ss}"));
  for (guint i = 0; (key = tps_scenario_key (i)) != NULL; i++)
    {
      gpointer row = tps_form_find (form, key->key);
      guint position = row != NULL ? adw_combo_row_get_selected (row) : 0;

      if (position > 0)
        g_variant_builder_add (
            &pairs, "{ss}", key->key,
            gtk_string_list_get_string (g_object_get_data (row, VALUES_KEY), position));
    }
  save_pairs (tps_state_of (form), build_id, g_variant_builder_end (&pairs));
  return TRUE;
}

/* `own_value` is NULL where the build follows the scenario. */
static void
add_setting (TpsForm *form, const TpsScenarioKey *key, const char *own_value)
{
  g_autoptr (GtkStringList) labels =
      gtk_string_list_new ((const char *[]){ _ ("As in the Sidebar"), NULL });
  GtkStringList *values = gtk_string_list_new ((const char *[]){ "", NULL });
  gpointer row = g_object_new (ADW_TYPE_COMBO_ROW, "title", _ (key->title), "tooltip-text",
                               tps_glossary_explain (key->key), NULL);
  const char *id, *label;

  if (own_value != NULL)
    {
      gtk_string_list_append (values, own_value);
      gtk_string_list_append (labels, label_value (key, own_value));
    }
  for (guint i = 0; (id = tps_scenario_key_get_choice (key, i, &label)) != NULL; i++)
    if (g_strcmp0 (id, own_value) != 0)
      {
        gtk_string_list_append (values, id);
        gtk_string_list_append (labels, label);
      }
  g_object_set (row, "model", labels, "selected", (guint) (own_value != NULL), NULL);
  g_object_set_data_full (row, VALUES_KEY, values, g_object_unref);
  tps_form_add (form, key->key, row);
}

void
tps_own_settings_present (gpointer parent, const TpsBuild *build)
{
  const char *build_id = tps_build_get_id (build);
  g_autoptr (GVariant) pairs = dup_pairs (tps_state_of (parent), build_id);
  TpsForm *form =
      tps_form_new (_ ("Own Settings"), _ ("_Apply"), save_form, g_strdup (build_id), g_free);
  const TpsScenarioKey *key;

  tps_row_page_add_group (tps_form_get_page (form), tps_build_get_name (build),
                          _ ("The other builds stay as they are."));
  for (guint i = 0; (key = tps_scenario_key (i)) != NULL; i++)
    {
      const char *own_value = NULL;

      if (g_variant_lookup (pairs, key->key, "&s", &own_value)
          || tps_text_list_has (OFFERED_KEYS, key->key))
        add_setting (form, key, own_value);
    }
  tps_form_present (form, parent);
}
