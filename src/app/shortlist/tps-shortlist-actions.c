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

typedef struct
{
  char *list_name;
  TpsShortlistItem item; /* its texts are the catalogue's */
} Addition;

static gboolean
store_addition (TpsStore *store, gpointer data, GError **error)
{
  Addition *addition = data;

  return tps_shortlists_add_item (store, addition->list_name, &addition->item, error);
}

static void
announce_addition (TpsShell *shell, gpointer data)
{
  const Addition *addition = data;

  /* Translators: a build, and a shortlist's name. */
  tps_toast_set_link (
      tps_toast (shell, _ ("%1$s added to “%2$s”"), addition->item.build_name, addition->list_name),
      _ ("_Show"), "win.view", "shortlist");
}

static void
addition_free (gpointer addition)
{
  g_free (((Addition *) addition)->list_name);
  g_free (addition);
}

static gboolean
add_build (TpsShell *shell, const TpsBuild *build, GError **error)
{
  static const TpsWrite write = { store_addition, announce_addition, addition_free };
  TpsState *state = tps_state_of (shell);
  g_autoptr (GPtrArray) lists = tps_shortlists_load (tps_state_get_store (state), error);
  const TpsShortlist *list;
  Addition *addition;

  if (lists == NULL)
    return FALSE;
  list = tps_find_current_shortlist (state, lists);
  addition = g_new0 (Addition, 1);
  /* Translators: the name of the first shortlist, until the user gives it another. */
  addition->list_name = g_strdup (list != NULL ? list->name : _ ("My Shortlist"));
  addition->item =
      tps_shortlist_item_of (tps_state_get_catalog (state), tps_state_get_model (state), build,
                             tps_state_get_scenario (state));
  addition->item.target_tps = tps_plan_dialog_get_target_tps (shell);
  tps_write (shell, &write, addition);
  return TRUE;
}

static void
add (GSimpleAction *action, GVariant *id, gpointer shell)
{
  g_autoptr (GError) error = NULL;
  TpsBuild build;

  if (tps_build_from_id (tps_state_get_catalog (tps_state_of (shell)),
                         g_variant_get_string (id, NULL), &build)
      && !add_build (shell, &build, &error))
    tps_show_error (shell, _ ("Could Not Save"), error);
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
