/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-compare-actions.h"

#include <glib/gi18n.h>

static void
link_to_comparison (AdwToast *toast)
{
  tps_toast_set_link (toast, _ ("_Compare"), "win.view", "compare");
}

gboolean
tps_compare_add (gpointer widget, const char *build_id)
{
  if (tps_state_set_is_compared (tps_state_of (widget), build_id, TRUE))
    return TRUE;
  link_to_comparison (
      tps_toast (widget, _ ("Up to %d builds can be compared at once"), TPS_MAX_COMPARED));
  return FALSE;
}

void
tps_compare_replace (gpointer widget, const char *old_id, const TpsBuild *build)
{
  TpsState *state = tps_state_of (widget);
  g_auto (GStrv) ids = g_strdupv ((char **) tps_state_get_compared (state));
  g_autofree char *baseline =
      g_settings_get_string (tps_state_get_settings (state), "compare-baseline");
  const char *new_id = tps_build_get_id (build);

  if (g_strv_contains (tps_state_get_compared (state), new_id))
    {
      tps_toast (widget, _ ("%s is in the comparison"), tps_build_get_name (build));
      return;
    }
  for (char **id = ids; *id != NULL; id++)
    if (g_str_equal (*id, old_id))
      g_set_str (id, new_id);
  if (g_str_equal (baseline, old_id))
    g_settings_set_string (tps_state_get_settings (state), "compare-baseline", new_id);
  tps_state_set_compared (state, (const char *const *) ids);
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
