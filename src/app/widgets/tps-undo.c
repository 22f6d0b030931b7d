/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-undo.h"

#include <glib/gi18n.h>

#define UNDO_SECONDS 15
#define TOAST_KEY "tps-undo-toast" /* on the shell: the newest that is still showing */

typedef struct
{
  TpsShell *shell; /* which outlives its toasts */
  TpsUndo undo;
  gpointer data;
  GDestroyNotify free_data;
} Offer;

static void
offer_free (gpointer data, GClosure *closure)
{
  Offer *offer = data;

  offer->free_data (offer->data);
  g_free (offer);
}

static void
accept_offer (Offer *offer)
{
  offer->undo (offer->shell, offer->data);
}

static void
forget_toast (GObject *shell, AdwToast *toast)
{
  if (g_object_get_data (shell, TOAST_KEY) == toast)
    g_object_set_data (shell, TOAST_KEY, NULL);
}

void
tps_offer_undo (gpointer widget, const char *message, TpsUndo undo, gpointer data,
                GDestroyNotify free_data)
{
  Offer offer = { tps_shell_of (widget), undo, data, free_data };
  AdwToast *toast = tps_toast (widget, "%s", message);

  adw_toast_set_button_label (toast, _ ("_Undo"));
  adw_toast_set_timeout (toast, UNDO_SECONDS);
  g_object_set_data (G_OBJECT (toast), TPS_TOAST_STAYS, toast);
  g_object_set_data_full (G_OBJECT (offer.shell), TOAST_KEY, g_object_ref (toast), g_object_unref);
  g_signal_connect_object (toast, "dismissed", G_CALLBACK (forget_toast), offer.shell,
                           G_CONNECT_SWAPPED);
  g_signal_connect_data (toast, "button-clicked", G_CALLBACK (accept_offer),
                         g_memdup2 (&offer, sizeof offer), offer_free, G_CONNECT_SWAPPED);
}

/* Shared by the two writes and the toast between them. */
typedef struct
{
  const TpsUndoable *kind;
  gpointer data;
  char *message;
} Change;

static void
change_clear (gpointer data)
{
  Change *change = data;

  change->kind->free_data (change->data);
  g_free (change->message);
}

static void
change_release (gpointer change)
{
  g_rc_box_release_full (change, change_clear);
}

static gboolean
apply_change (TpsStore *store, gpointer change, GError **error)
{
  return ((Change *) change)->kind->apply (store, ((Change *) change)->data, error);
}

static gboolean
reverse_change (TpsStore *store, gpointer change, GError **error)
{
  return ((Change *) change)->kind->undo (store, ((Change *) change)->data, error);
}

static void
on_reversed (TpsShell *shell, gpointer data)
{
  const Change *change = data;

  if (change->kind->undone != NULL)
    change->kind->undone (shell, change->data);
}

static void
undo_change (TpsShell *shell, gpointer change)
{
  static const TpsWrite reversal = { reverse_change, on_reversed, change_release };

  tps_write (shell, &reversal, g_rc_box_acquire (change));
}

static void
on_applied (TpsShell *shell, gpointer change)
{
  tps_offer_undo (shell, ((Change *) change)->message, undo_change, g_rc_box_acquire (change),
                  change_release);
}

void
tps_change_with_undo (gpointer widget, const TpsUndoable *change, gpointer data, char *message)
{
  static const TpsWrite write = { apply_change, on_applied, change_release };
  Change shared = { change, data, message };

  tps_write (widget, &write, g_rc_box_dup (sizeof (Change), &shared));
}

static gboolean
undo_last (GtkWidget *shell, GVariant *arguments, gpointer unused)
{
  g_autoptr (AdwToast) toast = g_object_steal_data (G_OBJECT (shell), TOAST_KEY);

  if (toast == NULL)
    return FALSE;
  adw_toast_dismiss (toast);
  g_signal_emit_by_name (toast, "button-clicked");
  return TRUE;
}

void
tps_undo_install (TpsShell *shell)
{
  GtkEventController *keys = gtk_shortcut_controller_new ();

  /* Not an accelerator, which would take the key from text fields. */
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_z, GDK_CONTROL_MASK),
                        gtk_callback_action_new (undo_last, NULL, NULL)));
  gtk_widget_add_controller (GTK_WIDGET (shell), keys);
}
