/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-shortlist-actions.h"

#include "tps-import-shortlist.h"
#include "tps-open.h"
#include "tps-plan-dialog.h"
#include "tps-purchase.h"
#include "tps-shortlist-merge.h"
#include "tps-text.h"
#include "tps-write.h"

#include <glib/gi18n.h>

TpsShortlist *
tps_find_current_shortlist (TpsState *state, GPtrArray *lists)
{
  g_autofree char *name = g_settings_get_string (tps_state_get_settings (state), "shortlist");
  TpsShortlist *list = tps_shortlists_find (lists, name);

  return list == NULL && lists->len > 0 ? lists->pdata[0] : list;
}

void
tps_set_current_shortlist (TpsState *state, const char *name)
{
  g_settings_set_string (tps_state_get_settings (state), "shortlist", name);
}

/* An addition travels as the list that it goes to, with this item alone. */
static gboolean
store_addition (TpsStore *store, gpointer list, GError **error)
{
  return tps_shortlists_add_item (store, list, tps_shortlist_at (list, 0), error);
}

static void
announce_addition (TpsShell *shell, gpointer list)
{
  /* Translators: a build, and a shortlist's name. */
  AdwToast *toast =
      tps_toast (shell, _ ("%1$s added to “%2$s”"), tps_shortlist_at (list, 0)->build_name,
                 ((TpsShortlist *) list)->name);

  tps_toast_set_link (toast, _ ("_Show"), "win.view", "shortlist");
}

void
tps_add_to_shortlist (gpointer widget, const TpsShortlistItem *item)
{
  static const TpsWrite write = { store_addition, announce_addition,
                                  (GDestroyNotify) tps_shortlist_free };
  TpsState *state = tps_state_of (widget);
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) lists = tps_shortlists_load (tps_state_get_store (state), &error);
  const TpsShortlist *current = lists != NULL ? tps_find_current_shortlist (state, lists) : NULL;
  TpsShortlist *addition;

  if (lists == NULL)
    {
      tps_show_error (widget, _ ("Could Not Save"), error);
      return;
    }
  /* Translators: the name of the first shortlist, until the user gives it another. */
  addition = tps_shortlist_new (0, current != NULL ? current->name : _ ("My Shortlist"));
  addition->holds_alternatives = TRUE;
  tps_shortlist_append (addition, item);
  tps_write (widget, &write, addition);
}

static void
add (GSimpleAction *action, GVariant *id, gpointer shell)
{
  TpsState *state = tps_state_of (shell);
  TpsShortlistItem item;
  TpsBuild build;

  if (!tps_build_from_id (tps_state_get_catalog (state), g_variant_get_string (id, NULL), &build))
    return;
  item = tps_shortlist_item_of (tps_state_get_catalog (state), tps_state_get_model (state), &build,
                                tps_state_get_scenario (state));
  item.target_tps = tps_plan_dialog_get_target_tps (shell);
  tps_add_to_shortlist (shell, &item);
}

gboolean
tps_store_shortlist_as_new (TpsStore *store, gpointer data, GError **error)
{
  TpsShortlist *list = data;
  g_autofree char *name = tps_shortlists_import (store, list, error);

  if (name != NULL)
    list->name = g_string_chunk_insert (list->texts, name);
  return name != NULL;
}

void
tps_show_shortlist (TpsShell *shell, gpointer list)
{
  tps_set_current_shortlist (tps_state_of (shell), ((TpsShortlist *) list)->name);
  tps_show_view (shell, "shortlist");
}

void
tps_open_shortlist (TpsShell *shell, const char *path)
{
  static const TpsWrite write = { tps_store_shortlist_as_new, tps_show_shortlist,
                                  (GDestroyNotify) tps_shortlist_free };
  TpsState *state = tps_state_of (shell);
  g_autoptr (GError) error = NULL;
  g_autofree char *text = tps_text_read (path, TPS_SHORTLIST_MAX_BYTES, &error);
  TpsShortlist *list = text != NULL ? tps_shortlist_from_json (text, path, &error) : NULL;

  if (list == NULL)
    {
      tps_show_error (shell, _ ("Could Not Import"), error);
      return;
    }
  tps_shortlist_loosen_prices (list, tps_state_get_catalog (state), tps_state_get_prices (state));
  tps_write (shell, &write, list);
}

static void
choose_file (GSimpleAction *action, GVariant *parameter, gpointer shell)
{
  tps_open_file (shell, _ ("Import a Shortlist"), "json", tps_open_shortlist);
}

void
tps_shortlist_actions_install (TpsShell *shell)
{
  static const GActionEntry actions[] = { { "shortlist-add", add, "s" },
                                          { "import-shortlist", choose_file } };

  g_action_map_add_action_entries (G_ACTION_MAP (shell), actions, G_N_ELEMENTS (actions), shell);
}
