/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-shortlist-actions.h"

#include "tps-import-shortlist.h"
#include "tps-open.h"
#include "tps-plan-dialog.h"
#include "tps-purchase.h"
#include "tps-shortlist-merge.h"
#include "tps-state.h"
#include "tps-text.h"

#include <glib/gi18n.h>

TpsShortlist *
tps_find_current_shortlist (GPtrArray *lists)
{
  g_autofree char *name =
      g_settings_get_string (tps_state_get_settings (tps_state_get_default ()), "shortlist");
  TpsShortlist *list = tps_shortlists_find (lists, name);

  return list == NULL && lists->len > 0 ? lists->pdata[0] : list;
}

void
tps_set_current_shortlist (const char *name)
{
  g_settings_set_string (tps_state_get_settings (tps_state_get_default ()), "shortlist", name);
}

static gboolean
add_build (TpsWindow *window, const TpsBuild *build, GError **error)
{
  TpsState *state = tps_state_get_default ();
  g_autoptr (GPtrArray) lists = tps_shortlists_load (tps_state_get_store (state), error);
  const TpsShortlist *list = lists != NULL ? tps_find_current_shortlist (lists) : NULL;
  /* Translators: the name of the first shortlist, until the user gives it another. */
  const char *name = list != NULL ? list->name : _ ("My Shortlist");
  TpsShortlistItem item =
      tps_shortlist_item_of (tps_state_get_catalog (state), tps_state_get_model (state), build,
                             tps_state_get_scenario (state));

  item.target_tps = tps_plan_dialog_get_target_tps (window);
  if (lists == NULL || !tps_shortlists_add_item (tps_state_get_store (state), name, &item, error))
    return FALSE;
  /* Translators: a build, and a shortlist's name. */
  tps_toast_set_link (tps_window_toast (window, _ ("%1$s added to “%2$s”"), item.build_name, name),
                      _ ("_Show"), "win.view", "shortlist");
  return TRUE;
}

static void
add (GSimpleAction *action, GVariant *id, gpointer window)
{
  g_autoptr (GError) error = NULL;
  TpsBuild build;

  if (tps_build_from_id (tps_state_get_catalog (tps_state_get_default ()),
                         g_variant_get_string (id, NULL), &build)
      && !add_build (window, &build, &error))
    tps_window_show_error (window, _ ("Could Not Save"), error);
}

void
tps_open_shortlist (TpsWindow *window, const char *path)
{
  TpsState *state = tps_state_get_default ();
  g_autoptr (GError) error = NULL;
  g_autofree char *text = tps_text_read (path, TPS_SHORTLIST_MAX_BYTES, &error);
  g_autoptr (TpsShortlist) list =
      text != NULL ? tps_shortlist_from_json (text, path, &error) : NULL;
  g_autofree char *name = NULL;

  if (list != NULL)
    {
      tps_shortlist_loosen_prices (list, tps_state_get_catalog (state),
                                   tps_state_get_prices (state));
      name = tps_shortlists_import (tps_state_get_store (state), list, &error);
    }
  if (name == NULL)
    {
      tps_window_show_error (window, _ ("Could Not Import"), error);
      return;
    }
  tps_set_current_shortlist (name);
  tps_window_show_view (window, "shortlist");
}

static void
choose_file (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  tps_open_file (window, _ ("Import a Shortlist"), "json", tps_open_shortlist);
}

void
tps_shortlist_actions_install (TpsWindow *window)
{
  static const GActionEntry actions[] = { { "shortlist-add", add, "s" },
                                          { "import-shortlist", choose_file } };

  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), window);
}
