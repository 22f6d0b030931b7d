/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-shell.h"

#include <glib/gi18n.h>

G_DEFINE_INTERFACE (TpsShell, tps_shell, ADW_TYPE_APPLICATION_WINDOW)

static void
tps_shell_default_init (TpsShellInterface *iface)
{
}

TpsShell *
tps_shell_of (gpointer widget)
{
  return TPS_SHELL (gtk_widget_get_ancestor (widget, TPS_TYPE_SHELL));
}

void
tps_shell_add_menu_item (TpsShell *self, TpsMenuSection section, const char *label,
                         const char *action)
{
  g_menu_append (TPS_SHELL_GET_IFACE (self)->get_menu (self, section), label, action);
}

GtkWidget *
tps_shell_get_showing (TpsShell *self)
{
  return TPS_SHELL_GET_IFACE (self)->get_showing (self);
}

TpsState *
tps_state_of (gpointer widget)
{
  TpsShell *self = tps_shell_of (widget);

  g_return_val_if_fail (self != NULL, NULL);

  return TPS_SHELL_GET_IFACE (self)->get_state (self);
}

void
tps_show_view (gpointer widget, const char *name)
{
  g_action_group_activate_action (G_ACTION_GROUP (tps_shell_of (widget)), "view",
                                  g_variant_new_string (name));
}

void
tps_push_page (gpointer widget, const char *title, GtkWidget *content)
{
  TpsShell *self = tps_shell_of (widget);

  TPS_SHELL_GET_IFACE (self)->push_page (self, title, content);
}

AdwToast *
tps_toast (gpointer widget, const char *format, ...)
{
  TpsShell *self = tps_shell_of (widget);
  g_autofree char *title = NULL;
  AdwToast *toast;
  va_list arguments;

  va_start (arguments, format);
  title = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  toast = g_object_new (ADW_TYPE_TOAST, "use-markup", FALSE, "title", title, "priority",
                        ADW_TOAST_PRIORITY_HIGH, NULL);
  TPS_SHELL_GET_IFACE (self)->add_toast (self, toast);
  return toast;
}

void
tps_toast_set_link (AdwToast *toast, const char *label, const char *action, const char *target)
{
  /* The target first, since a toast that is showing tries its action at once. */
  if (target != NULL)
    adw_toast_set_action_target (toast, "s", target);
  adw_toast_set_action_name (toast, action);
  adw_toast_set_button_label (toast, label);
}

void
tps_alert (gpointer widget, const char *heading, const char *body)
{
  AdwDialog *alert = adw_alert_dialog_new (heading, body);

  adw_alert_dialog_add_response (ADW_ALERT_DIALOG (alert), "close", _ ("_Close"));
  adw_alert_dialog_set_default_response (ADW_ALERT_DIALOG (alert), "close");
  adw_dialog_present (alert, GTK_WIDGET (tps_shell_of (widget)));
}

void
tps_show_error (gpointer widget, const char *heading, const GError *error)
{
  if (!g_error_matches (error, GTK_DIALOG_ERROR, GTK_DIALOG_ERROR_DISMISSED)
      && !g_error_matches (error, GTK_DIALOG_ERROR, GTK_DIALOG_ERROR_CANCELLED)
      && !g_error_matches (error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    tps_alert (widget, heading, error->message);
}
