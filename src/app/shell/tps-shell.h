/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-state.h"

#include <adwaita.h>

/* All that views and dialogs know of the window around them. Their library cannot see the window's
 * own header. */
#define TPS_TYPE_SHELL (tps_shell_get_type ())
G_DECLARE_INTERFACE (TpsShell, tps_shell, TPS, SHELL, AdwApplicationWindow)

typedef enum
{
  TPS_MENU_ADD_MODELS, /* sections of the header's Add menu */
  TPS_MENU_ADD_CARDS,
  TPS_MENU_ADD_DATA,
  TPS_MENU_MAIN, /* the first section of the main menu */
} TpsMenuSection;

struct _TpsShellInterface
{
  GTypeInterface parent_interface;

  TpsState *(*get_state) (TpsShell *self);
  GMenu *(*get_menu) (TpsShell *self, TpsMenuSection section);
  GtkWidget *(*get_showing) (TpsShell *self);
  void (*push_page) (TpsShell *self, const char *title, GtkWidget *content);
  void (*add_toast) (TpsShell *self, AdwToast *toast);
};

/* NULL for a widget that is not in a window, yet or any more. */
TpsShell *tps_shell_of (gpointer widget);

void tps_shell_add_menu_item (TpsShell *self, TpsMenuSection section, const char *label,
                              const char *action);

/* The view that is showing, or the content of the top page. */
GtkWidget *tps_shell_get_showing (TpsShell *self);

/* In all that follows, `widget` is the shell or any widget in it. */

/* For actions and callbacks. A view or a dialog keeps the state that it was made with. */
TpsState *tps_state_of (gpointer widget);

/* Leaves any pages, and shows the view with this name. */
void tps_show_view (gpointer widget, const char *name);

/* Puts `content` under a header bar with a back button, as the top page. */
void tps_push_page (gpointer widget, const char *title, GtkWidget *content);

/* A toast of plain text. The result is borrowed, for adding a button. It shows in an open dialog
 * that has the style class "takes-toasts" and an AdwToastOverlay as its child, and replaces the
 * last toast unless that has the object data TPS_TOAST_STAYS. */
#define TPS_TOAST_STAYS "tps-stays"
AdwToast *tps_toast (gpointer widget, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Gives a toast a button that activates an action, with a string unless `target` is NULL. */
void tps_toast_set_link (AdwToast *toast, const char *label, const char *action,
                         const char *target);

void tps_alert (gpointer widget, const char *heading, const char *body);
/* An alert with the error's message. Does nothing if the user cancelled. */
void tps_show_error (gpointer widget, const char *heading, const GError *error);
