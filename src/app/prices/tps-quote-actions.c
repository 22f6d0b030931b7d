/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-quote-actions.h"

#include "tps-file.h"
#include "tps-open.h"
#include "tps-quote-dialog.h"
#include "tps-quote-list.h"

#include <glib/gi18n.h>

void
tps_open_quotes (TpsShell *shell, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = tps_file_read (path, TPS_QUOTES_MAX_BYTES, &error);

  if (bytes != NULL)
    tps_quote_dialog_present (shell, bytes, path);
  else
    tps_show_error (shell, _ ("Could Not Import"), error);
}

static void
choose_file (GSimpleAction *action, GVariant *parameter, gpointer shell)
{
  /* With those that cannot be read, so that their owners are told what to do. */
  tps_open_file (shell, _ ("Import Quotes"), "csv tsv txt xlsx xls ods pdf", tps_open_quotes);
}

static void
on_pasted (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (TpsShell) shell = data;
  g_autofree char *text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  g_autoptr (GBytes) bytes = NULL;
  g_autoptr (GDateTime) now = NULL;
  g_autofree char *time = NULL;
  g_autofree char *name = NULL;

  if (!gtk_widget_get_mapped (GTK_WIDGET (shell)))
    return;
  if (text == NULL || text[0] == '\0')
    {
      tps_toast (shell, "%s", _ ("Copy some cells in a spreadsheet first"));
      return;
    }
  bytes = g_bytes_new (text, strlen (text));
  /* A list without a supplier replaces the last of its name, so each paste needs its own. */
  now = g_date_time_new_now_local ();
  time = g_date_time_format (now, "%F %T");
  /* Translators: in place of a file's name; %s is a date and a time. */
  name = g_strdup_printf (_ ("Pasted at %s"), time);
  tps_quote_dialog_present (shell, bytes, name);
}

static void
paste (GSimpleAction *action, GVariant *parameter, gpointer shell)
{
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (shell), NULL, on_pasted,
                                 g_object_ref (shell));
}

void
tps_quote_actions_install (TpsShell *shell)
{
  static const GActionEntry actions[] = { { "import-quotes", choose_file },
                                          { "paste-quotes", paste } };

  g_action_map_add_action_entries (G_ACTION_MAP (shell), actions, G_N_ELEMENTS (actions), shell);
  tps_shell_add_menu_item (shell, TPS_MENU_ADD_DATA, _ ("_Quotes from a File…"),
                           "win.import-quotes");
  tps_shell_add_menu_item (shell, TPS_MENU_ADD_DATA, _ ("Quotes from _Pasted Cells…"),
                           "win.paste-quotes");
}
