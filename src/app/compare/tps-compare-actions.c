/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-compare-actions.h"

#include "tps-own-settings.h"
#include "tps-undo.h"

#include <glib/gi18n.h>

static void
link_to_comparison (AdwToast *toast)
{
  tps_toast_set_link (toast, _ ("_Compare"), "win.view", "compare");
}

gboolean
tps_compare_add (gpointer widget, const char *build_id)
{
  TpsState *state = tps_state_of (widget);

  /* It may have had some when it was last compared. */
  if (!g_strv_contains (tps_state_get_compared (state), build_id))
    tps_own_settings_set_scenario (state, build_id, NULL);
  if (tps_state_set_is_compared (state, build_id, TRUE))
    return TRUE;
  link_to_comparison (
      tps_toast (widget, _ ("Up to %d builds can be compared at once"), TPS_MAX_COMPARED));
  return FALSE;
}

gboolean
tps_compare_replace (gpointer widget, const char *old_id, const TpsBuild *build,
                     const TpsScenario *scenario)
{
  TpsState *state = tps_state_of (widget);
  g_auto (GStrv) ids = g_strdupv ((char **) tps_state_get_compared (state));
  g_autofree char *baseline =
      g_settings_get_string (tps_state_get_settings (state), "compare-baseline");
  const char *new_id = tps_build_get_id (build);
  TpsScenario own = scenario != NULL ? *scenario : tps_own_settings_get_scenario (state, old_id);

  if (!g_str_equal (new_id, old_id) && g_strv_contains (tps_state_get_compared (state), new_id))
    {
      tps_toast (widget, _ ("%s is in the comparison"), tps_build_get_name (build));
      return FALSE;
    }
  for (char **id = ids; *id != NULL; id++)
    if (g_str_equal (*id, old_id))
      g_set_str (id, new_id);
  if (g_str_equal (baseline, old_id))
    g_settings_set_string (tps_state_get_settings (state), "compare-baseline", new_id);
  tps_state_set_compared (state, (const char *const *) ids);
  tps_own_settings_set_scenario (state, new_id, &own);
  return TRUE;
}

static void
restore_comparison (TpsShell *shell, gpointer before)
{
  TpsState *state = tps_state_of (shell);
  g_autoptr (GVariant) own_settings = NULL;
  g_autofree const char **ids = NULL;

  g_variant_get (before, "(^a&s@a{sa{ss}})", &ids, &own_settings);
  g_settings_set_value (tps_state_get_settings (state), TPS_OWN_SETTINGS_KEY, own_settings);
  tps_state_set_compared (state, ids);
}

void
tps_compare_remove (gpointer widget, const TpsBuild *build)
{
  TpsState *state = tps_state_of (widget);
  g_autoptr (GVariant) own_settings =
      g_settings_get_value (tps_state_get_settings (state), TPS_OWN_SETTINGS_KEY);
  g_autofree char *message = g_strdup_printf (_ ("“%s” removed"), tps_build_get_name (build));

  tps_offer_undo (widget, message, restore_comparison,
                  g_variant_ref_sink (g_variant_new ("(^as@a{sa{ss}})",
                                                     tps_state_get_compared (state), own_settings)),
                  (GDestroyNotify) g_variant_unref);
  tps_state_set_is_compared (state, tps_build_get_id (build), FALSE);
}

gboolean
tps_build_extend (gpointer widget, TpsBuild *build, TpsCard *card)
{
  if (tps_build_add (build, tps_card_get_spec (card), 1))
    return TRUE;
  tps_toast (widget, _ ("A build holds up to %d cards of up to %d kinds"), TPS_BUILD_MAX_CARDS,
             TPS_BUILD_MAX_PARTS);
  return FALSE;
}

static void
add (GSimpleAction *action, GVariant *id, gpointer shell)
{
  TpsBuild build;

  if (tps_build_from_id (tps_state_get_catalog (tps_state_of (shell)),
                         g_variant_get_string (id, NULL), &build)
      && tps_compare_add (shell, tps_build_get_id (&build)))
    link_to_comparison (
        tps_toast (shell, _ ("%s is in the comparison"), tps_build_get_name (&build)));
}

void
tps_compare_actions_install (TpsShell *shell)
{
  g_action_map_add_action_entries (G_ACTION_MAP (shell), &(GActionEntry){ "compare-add", add, "s" },
                                   1, shell);
}
