/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-open.h"

#include "tps-error.h"

#include <glib/gi18n.h>

typedef struct
{
  TpsShell *shell; /* weak */
  TpsOpened opened;
  GFile *(*finish) (GtkFileDialog *dialog, GAsyncResult *result, GError **error);
} Opening;

const char *
tps_require_local_path (TpsShell *shell, GFile *file)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *name = NULL;

  if (g_file_peek_path (file) != NULL)
    return g_file_peek_path (file);
  name = g_file_get_parse_name (file);
  error = g_error_new (TPS_ERROR, TPS_ERROR_FAILED,
                       _ ("“%s” is not on this computer. Download it first."), name);
  tps_show_error (shell, _ ("Could Not Import"), error);
  return NULL;
}

static void
on_chosen (GObject *dialog, GAsyncResult *result, gpointer data)
{
  g_autofree Opening *opening = data;
  g_autoptr (GError) error = NULL;
  g_autoptr (GFile) file = opening->finish (GTK_FILE_DIALOG (dialog), result, &error);
  TpsShell *shell = opening->shell;

  g_clear_weak_pointer (&opening->shell);
  if (shell != NULL && file == NULL)
    tps_show_error (shell, _ ("Could Not Import"), error);
  else if (shell != NULL && tps_require_local_path (shell, file) != NULL)
    opening->opened (shell, g_file_peek_path (file));
}

static Opening *
opening_new (Opening opening, TpsShell *shell)
{
  Opening *copy = g_memdup2 (&opening, sizeof opening);

  g_set_weak_pointer (&copy->shell, shell);
  return copy;
}

void
tps_open_file (TpsShell *shell, const char *title, const char *suffixes, TpsOpened opened)
{
  g_autoptr (GtkFileDialog) dialog = g_object_new (GTK_TYPE_FILE_DIALOG, "title", title, NULL);
  g_autoptr (GtkFileFilter) usual =
      g_object_new (GTK_TYPE_FILE_FILTER, "name", _ ("Supported Files"), NULL);
  g_autoptr (GtkFileFilter) all =
      g_object_new (GTK_TYPE_FILE_FILTER, "name", _ ("All Files"), NULL);
  g_autoptr (GListStore) filters = g_list_store_new (GTK_TYPE_FILE_FILTER);
  g_auto (GStrv) each = g_strsplit (suffixes, " ", -1);

  for (char **suffix = each; *suffix != NULL; suffix++)
    gtk_file_filter_add_suffix (usual, *suffix);
  gtk_file_filter_add_pattern (all, "*");
  g_list_store_splice (filters, 0, 0, (gpointer[]){ usual, all }, 2);
  gtk_file_dialog_set_filters (dialog, G_LIST_MODEL (filters));
  gtk_file_dialog_open (
      dialog, GTK_WINDOW (shell), NULL, on_chosen,
      opening_new ((Opening){ NULL, opened, gtk_file_dialog_open_finish }, shell));
}

void
tps_open_folder (TpsShell *shell, const char *title, TpsOpened opened)
{
  g_autoptr (GtkFileDialog) dialog = g_object_new (GTK_TYPE_FILE_DIALOG, "title", title, NULL);

  gtk_file_dialog_select_folder (
      dialog, GTK_WINDOW (shell), NULL, on_chosen,
      opening_new ((Opening){ NULL, opened, gtk_file_dialog_select_folder_finish }, shell));
}
