/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-write.h"

#include <glib/gi18n.h>

typedef struct
{
  TpsShell *shell;
  const TpsWrite *write;
  gpointer data;
  AdwDialog *dialog;
  TpsWriteFailed failed;
  GtkWidget *focus; /* in the dialog, before it had to wait */
} Writing;

static void
release_dialog (Writing *writing, const GError *error)
{
  adw_dialog_set_can_close (writing->dialog, TRUE);
  gtk_widget_set_sensitive (adw_dialog_get_child (writing->dialog), TRUE);
  if (error == NULL)
    adw_dialog_close (writing->dialog);
  else if (writing->focus != NULL)
    gtk_widget_grab_focus (writing->focus);
}

static void
report (Writing *writing, const GError *error)
{
  if (writing->dialog != NULL)
    release_dialog (writing, error);
  if (error == NULL && writing->write->done != NULL)
    writing->write->done (writing->shell, writing->data);
  else if (error != NULL && writing->failed != NULL)
    writing->failed (writing->dialog, error);
  else if (error != NULL)
    {
      /* A switch or a count goes back to what is stored. */
      if (writing->dialog == NULL)
        g_signal_emit_by_name (tps_state_of (writing->shell), "data-changed");
      tps_show_error (writing->shell, _ ("Could Not Save"), error);
    }
}

static void
on_written (gpointer data, const GError *error)
{
  g_autofree Writing *writing = data;

  if (gtk_widget_get_mapped (GTK_WIDGET (writing->shell)))
    report (writing, error);
  if (writing->write->free_data != NULL)
    writing->write->free_data (writing->data);
  g_clear_object (&writing->focus);
  g_clear_object (&writing->dialog);
  g_object_unref (writing->shell);
}

static void
start (Writing writing)
{
  g_object_ref (writing.shell);
  tps_writer_add (tps_state_get_writer (tps_state_of (writing.shell)), writing.write->apply,
                  writing.data, on_written, g_memdup2 (&writing, sizeof writing));
}

void
tps_write (gpointer widget, const TpsWrite *write, gpointer data)
{
  start ((Writing){ tps_shell_of (widget), write, data });
}

void
tps_write_from_dialog (gpointer dialog, const TpsWrite *write, gpointer data, TpsWriteFailed failed)
{
  Writing writing = { tps_shell_of (dialog), write, data, g_object_ref (dialog), failed };

  g_set_object (&writing.focus, adw_dialog_get_focus (dialog));
  adw_dialog_set_can_close (dialog, FALSE);
  gtk_widget_set_sensitive (adw_dialog_get_child (dialog), FALSE);
  start (writing);
}
