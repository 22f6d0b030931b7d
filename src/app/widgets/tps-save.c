/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-save.h"

#include "tps-file.h"
#include "tps-progress.h"

#include <glib/gi18n.h>

typedef struct
{
  TpsShell *shell; /* weak */
  TpsMakeContents make;
  gpointer data;
  GDestroyNotify free_data;
  GFile *file;
} Saving;

typedef struct
{
  char *name;
  GError *error;
} Saved;

static void
saving_free (gpointer data)
{
  Saving *saving = data;

  g_clear_weak_pointer (&saving->shell);
  saving->free_data (saving->data);
  g_clear_object (&saving->file);
  g_free (saving);
}

static void
saved_free (gpointer data)
{
  Saved *saved = data;

  g_free (saved->name);
  g_clear_error (&saved->error);
  g_free (saved);
}

static gpointer
write_file (gconstpointer request, GCancellable *cancellable)
{
  const Saving *saving = request;
  Saved *saved = g_new0 (Saved, 1);
  g_autoptr (GBytes) contents = saving->make (saving->data, &saved->error);
  g_autofree char *path = g_file_get_parse_name (saving->file);

  saved->name = g_path_get_basename (path);
  if (contents != NULL && !g_cancellable_is_cancelled (cancellable))
    tps_file_replace_gfile (saving->file, g_bytes_get_data (contents, NULL),
                            g_bytes_get_size (contents), &saved->error);
  return saved;
}

static void
report (gpointer shell, gpointer result)
{
  Saved *saved = result;

  if (saved->error == NULL)
    tps_toast (shell, _ ("Saved “%s”"), saved->name);
  else
    tps_show_error (shell, _ ("Could Not Save"), saved->error);
  saved_free (saved);
}

static void
on_file_chosen (GObject *dialog, GAsyncResult *result, gpointer data)
{
  static const TpsJob job = { write_file, report, saving_free, saved_free };
  Saving *saving = data;
  g_autoptr (GError) error = NULL;

  saving->file = gtk_file_dialog_save_finish (GTK_FILE_DIALOG (dialog), result, &error);
  if (saving->shell != NULL && saving->file != NULL)
    {
      tps_run_with_progress (saving->shell, _ ("Saving"), &job, saving, NULL);
      return;
    }
  if (saving->shell != NULL)
    tps_show_error (saving->shell, _ ("Could Not Save"), error);
  saving_free (saving);
}

void
tps_save (gpointer widget, const char *suggested_name, TpsMakeContents make, gpointer data,
          GDestroyNotify free_data)
{
  g_autoptr (GtkFileDialog) dialog = gtk_file_dialog_new ();
  g_autofree char *name = g_strdelimit (g_strdup (suggested_name), "/", '-');
  const char *extension = strrchr (name, '.');
  Saving *saving = g_memdup2 (&(Saving){ NULL, make, data, free_data }, sizeof (Saving));

  g_set_weak_pointer (&saving->shell, tps_shell_of (widget));
  if (extension != NULL)
    {
      g_autoptr (GtkFileFilter) filter = gtk_file_filter_new ();
      g_autoptr (GListStore) filters = g_list_store_new (GTK_TYPE_FILE_FILTER);
      g_autofree char *type = g_ascii_strup (extension + 1, -1);

      gtk_file_filter_set_name (filter, type);
      gtk_file_filter_add_suffix (filter, extension + 1);
      /* As a list, since some portals crash on a default filter that is in none. */
      g_list_store_append (filters, filter);
      gtk_file_dialog_set_filters (dialog, G_LIST_MODEL (filters));
    }
  gtk_file_dialog_set_title (dialog, _ ("Export"));
  gtk_file_dialog_set_initial_name (dialog, name);
  gtk_file_dialog_save (dialog, GTK_WINDOW (saving->shell), NULL, on_file_chosen, saving);
}

static GBytes *
take_as_they_are (gpointer bytes, GError **error)
{
  return g_bytes_ref (bytes);
}

void
tps_save_sheet (gpointer widget, const char *suggested_name, const TpsSheet *sheet)
{
  tps_save (widget, suggested_name, take_as_they_are,
            g_string_free_to_bytes (tps_sheet_write (sheet, TPS_SHEET_CSV)),
            (GDestroyNotify) g_bytes_unref);
}
