/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-refresh-actions.h"

#include "tps-catalog-file.h"
#include "tps-open.h"
#include "tps-progress.h"
#include "tps-refresh-words.h"
#include "tps-row-page.h"
#include "tps-rows.h"

#include <glib/gi18n.h>

#define MOST_CHANGES_SHOWN 50
#define PROGRESS_STEPS 1000

typedef struct
{
  char *store_path;
  char *path;   /* of a folder of feeds or of a catalogue; NULL for neither */
  int progress; /* atomic */
} Request;

typedef struct
{
  TpsRefresh *refresh;
  GError *error;
} Result;

static Request *
request_new (TpsShell *shell, const char *path)
{
  TpsStore *store = tps_state_get_store (tps_state_of (shell));

  return g_memdup2 (&(Request){ g_strdup (tps_store_get_path (store)), g_strdup (path) },
                    sizeof (Request));
}

static void
request_free (gpointer data)
{
  Request *request = data;

  g_free (request->store_path);
  g_free (request->path);
  g_free (request);
}

static void
result_free (gpointer data)
{
  Result *result = data;

  g_clear_pointer (&result->refresh, tps_refresh_free);
  g_clear_error (&result->error);
  g_free (result);
}

static void
note_progress (const char *what, guint n_done, guint n_all, gpointer request)
{
  g_atomic_int_set (&((Request *) request)->progress, (int) (n_done * PROGRESS_STEPS / n_all));
}

static double
get_progress (gconstpointer request)
{
  return (double) g_atomic_int_get (&((const Request *) request)->progress) / PROGRESS_STEPS;
}

static gpointer
run_refresh (gconstpointer data, GCancellable *cancellable)
{
  Request *request = (Request *) data;
  g_autoptr (TpsStore) store = tps_store_new (request->store_path);
  Result *result = g_new0 (Result, 1);

  result->refresh =
      tps_refresh (store, request->path, note_progress, request, cancellable, &result->error);
  return result;
}

static void
open_link (GtkWidget *button, gpointer link)
{
  g_autoptr (GtkUriLauncher) launcher = gtk_uri_launcher_new (link);

  gtk_uri_launcher_launch (launcher, GTK_WINDOW (gtk_widget_get_root (button)), NULL, NULL, NULL);
}

static void
add_outcome_row (TpsRowPage *page, const TpsFeedOutcome *outcome)
{
  gboolean is_known = outcome->feed < TPS_N_FEEDS;
  g_autofree char *words = tps_feed_outcome_describe (outcome);
  g_autofree char *credit = tps_feed_dup_credit (outcome->feed);
  g_autofree char *details = g_strjoin ("\n", words, credit, NULL);
  AdwActionRow *row = tps_row_page_add (
      page,
      tps_row_new (is_known ? tps_feed_get_title (outcome->feed) : _ ("Unreadable File"), details));

  if (outcome->status == TPS_FEED_FAILED)
    {
      GtkWidget *icon = gtk_image_new_from_icon_name ("dialog-warning-symbolic");

      gtk_accessible_update_property (GTK_ACCESSIBLE (icon), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                      _ ("Could not be read"), -1);
      tps_widget_set_tone (icon, "warning");
      adw_action_row_add_prefix (row, icon);
    }
  if (is_known)
    tps_row_add_button (row, "adw-external-link-symbolic", _ ("Visit the Source"), open_link,
                        (gpointer) tps_feed_get_info (outcome->feed)->link, NULL);
}

static void
add_changes (TpsRowPage *page, const TpsRefresh *refresh)
{
  if (refresh->changes->len > 0)
    tps_row_page_add_group (page, _ ("What Changed"), _ ("In US dollars, before tax"));
  for (guint i = 0; i < MIN (refresh->changes->len, MOST_CHANGES_SHOWN); i++)
    {
      const TpsPriceChange *change = &g_array_index (refresh->changes, TpsPriceChange, i);
      g_autofree char *name = tps_price_change_dup_name (change, refresh->catalog);
      g_autofree char *amounts = tps_price_change_describe (change);

      tps_row_page_add (page, tps_row_new (name, amounts));
    }
  tps_row_page_add_rest (page, refresh->changes->len, MOST_CHANGES_SHOWN);
}

static void
present_refresh (TpsShell *shell, const TpsRefresh *refresh)
{
  TpsRowPage *page = g_object_new (TPS_TYPE_ROW_PAGE, NULL);
  g_autofree char *summary = tps_refresh_dup_summary (refresh);
  gboolean all_failed = tps_refresh_count_failures (refresh) == refresh->outcomes->len;

  tps_row_page_add_group (page, _ ("Sources"), summary);
  for (guint i = 0; i < refresh->outcomes->len; i++)
    add_outcome_row (page, tps_refresh_outcome_at (refresh, i));
  add_changes (page, refresh);
  tps_row_page_present (page, shell,
                        all_failed ? _ ("Prices Not Refreshed") : _ ("Prices Refreshed"));
}

static void
deliver_refresh (gpointer shell, gpointer data)
{
  Result *result = data;

  tps_store_refresh (tps_state_get_store (tps_state_of (shell)));
  if (result->refresh != NULL)
    present_refresh (shell, result->refresh);
  else
    tps_show_error (shell, _ ("Prices Not Refreshed"), result->error);
  result_free (result);
}

static void
refresh_from (TpsShell *shell, const char *folder)
{
  static const TpsJob job = { run_refresh, deliver_refresh, request_free, result_free };

  tps_run_with_progress (shell, _ ("Refreshing Prices"), &job, request_new (shell, folder),
                         get_progress);
}

static gpointer
run_catalogue_change (gconstpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  Result *result = g_new0 (Result, 1);
  TpsCatalogEdition edition;

  if (request->path != NULL)
    tps_catalog_file_import (request->path, FALSE, &edition, &result->error);
  else
    tps_catalog_file_remove (&edition, &result->error);
  return result;
}

static void
deliver_catalogue_change (gpointer shell, gpointer data)
{
  Result *result = data;

  if (result->error != NULL)
    tps_show_error (shell, _ ("Catalogue Not Changed"), result->error);
  else
    tps_alert (
        shell, _ ("Catalogue Changed"),
        _ ("Restart TpsCalc to use it. Your own cards, models and prices stay as they are."));
  result_free (result);
}

/* With NULL, back to the built-in one. */
static void
change_catalogue (TpsShell *shell, const char *path)
{
  static const TpsJob job = { run_catalogue_change, deliver_catalogue_change, request_free,
                              result_free };

  tps_run_with_progress (shell, _ ("Checking the Catalogue"), &job, request_new (shell, path),
                         NULL);
}

static void
on_refresh (GSimpleAction *action, GVariant *parameter, gpointer shell)
{
  refresh_from (shell, NULL);
}

static void
on_import_feeds (GSimpleAction *action, GVariant *parameter, gpointer shell)
{
  tps_open_folder (shell, _ ("Read Saved Price Feeds"), refresh_from);
}

static void
on_import_catalogue (GSimpleAction *action, GVariant *parameter, gpointer shell)
{
  tps_open_file (shell, _ ("Import a Catalogue"), "catalogue db", change_catalogue);
}

static void
on_remove_catalogue (GSimpleAction *action, GVariant *parameter, gpointer shell)
{
  change_catalogue (shell, NULL);
}

static void
tell_what_is_outdated (TpsShell *shell)
{
  g_autofree char *age =
      tps_price_book_describe_old_age (tps_state_get_prices (tps_state_of (shell)));

  g_signal_handlers_disconnect_by_func (shell, tell_what_is_outdated, NULL);
  if (tps_catalog_file_get_problem () != NULL)
    tps_toast_set_link (tps_toast (shell, "%s", _ ("Your imported catalogue cannot be used")),
                        _ ("_Details"), "win.prices", NULL);
  else if (age != NULL)
    tps_toast_set_link (tps_toast (shell, "%s", age), _ ("_Refresh"), "win.refresh-prices", NULL);
}

void
tps_refresh_actions_install (TpsShell *shell)
{
  static const GActionEntry actions[] = {
    { "refresh-prices", on_refresh },
    { "import-feeds", on_import_feeds },
    { "import-catalogue", on_import_catalogue },
    { "remove-catalogue", on_remove_catalogue },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (shell), actions, G_N_ELEMENTS (actions), shell);
  tps_shell_add_menu_item (shell, TPS_MENU_MAIN, _ ("_Refresh Prices"), "win.refresh-prices");
  g_signal_connect (shell, "map", G_CALLBACK (tell_what_is_outdated), NULL);
}
