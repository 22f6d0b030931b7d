/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-progress.h"

#include <glib/gi18n.h>
#include <math.h>

#define TICK_MS 100

typedef struct
{
  TpsShell *shell;
  const TpsJob *job;
  TpsJob watched_job; /* the same, delivered here */
  TpsWorker *worker;
  gconstpointer request;
  TpsGetProgress get_progress;
  char *title;
  AdwDialog *dialog;
  guint tick_source;
} Progress;

static void
progress_free (Progress *progress)
{
  g_signal_handlers_disconnect_by_data (progress->shell, progress);
  g_signal_handlers_disconnect_by_data (progress->worker, progress);
  tps_worker_stop (progress->worker);
  g_clear_handle_id (&progress->tick_source, g_source_remove);
  if (progress->dialog != NULL)
    g_signal_handlers_disconnect_by_data (progress->dialog, progress);
  g_clear_object (&progress->dialog);
  g_free (progress->title);
  g_free (progress);
}

static gboolean
move_bar (gpointer data)
{
  const Progress *progress = data;
  double share = progress->get_progress != NULL ? progress->get_progress (progress->request) : NAN;
  GtkProgressBar *bar =
      GTK_PROGRESS_BAR (adw_alert_dialog_get_extra_child (ADW_ALERT_DIALOG (progress->dialog)));

  if (isfinite (share))
    gtk_progress_bar_set_fraction (bar, share);
  else
    gtk_progress_bar_pulse (bar);
  return G_SOURCE_CONTINUE;
}

static void
show_dialog (Progress *progress)
{
  if (progress->dialog != NULL)
    return;
  progress->dialog = g_object_ref_sink (adw_alert_dialog_new (progress->title, NULL));
  adw_alert_dialog_set_extra_child (ADW_ALERT_DIALOG (progress->dialog), gtk_progress_bar_new ());
  adw_alert_dialog_add_response (ADW_ALERT_DIALOG (progress->dialog), "close", _ ("_Cancel"));
  g_signal_connect_swapped (progress->dialog, "response", G_CALLBACK (progress_free), progress);
  adw_dialog_present (progress->dialog, GTK_WIDGET (progress->shell));
  progress->tick_source = g_timeout_add (TICK_MS, move_bar, progress);
}

static void
deliver (gpointer data, gpointer result)
{
  Progress *progress = data;
  g_autoptr (AdwDialog) dialog = progress->dialog != NULL ? g_object_ref (progress->dialog) : NULL;
  const TpsJob *job = progress->job;
  TpsShell *shell = progress->shell;

  progress_free (progress);
  if (dialog != NULL)
    adw_dialog_force_close (dialog);
  job->deliver (shell, result);
}

void
tps_run_with_progress (gpointer widget, const char *title, const TpsJob *job, gpointer request,
                       TpsGetProgress get_progress)
{
  Progress *progress = g_new0 (Progress, 1);

  *progress =
      (Progress){ tps_shell_of (widget), job, *job, NULL, request, get_progress, g_strdup (title) };
  progress->watched_job.deliver = deliver;
  progress->worker = tps_worker_new (&progress->watched_job, progress);
  g_signal_connect_swapped (progress->worker, "notify::slow", G_CALLBACK (show_dialog), progress);
  g_signal_connect_swapped (progress->shell, "unmap", G_CALLBACK (progress_free), progress);
  tps_worker_submit (progress->worker, request);
}
