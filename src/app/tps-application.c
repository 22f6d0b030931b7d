/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-application.h"

#include "tps-about.h"
#include "tps-config.h"
#include "tps-help.h"
#include "tps-import-actions.h"
#include "tps-shortcuts.h"
#include "tps-state.h"
#include "tps-ui-resource.h"
#include "tps-window.h"

#include <glib/gi18n.h>

struct _TpsApplication
{
  AdwApplication parent_instance;

  TpsState *state;
};

G_DEFINE_FINAL_TYPE (TpsApplication, tps_application, ADW_TYPE_APPLICATION)

static void
show_about (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tps_about_present (GTK_WIDGET (gtk_application_get_active_window (self)));
}

static void
show_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  tps_shortcuts_present (GTK_WIDGET (gtk_application_get_active_window (self)));
}

static void
show_help (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  GtkWindow *window = gtk_application_get_active_window (self);

  if (adw_application_window_get_visible_dialog (ADW_APPLICATION_WINDOW (window)) == NULL)
    tps_help_present (GTK_WIDGET (window));
}

static void
quit (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  g_application_quit (self);
}

static gpointer
read_catalog (gpointer prices)
{
  *(TpsPriceBook **) prices = tps_price_book_new_from_catalog ();
  return tps_catalog_new ();
}

static void
tps_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = { { "about", show_about },
                                          { "shortcuts", show_shortcuts },
                                          { "help", show_help },
                                          { "quit", quit } };
  TpsApplication *self = TPS_APPLICATION (application);
  g_autoptr (TpsPriceBook) prices = NULL;
  /* While GTK reads its style sheets. */
  GThread *reader = g_thread_new ("catalog", read_catalog, &prices);
  g_autoptr (TpsCatalog) catalog = NULL;

  G_APPLICATION_CLASS (tps_application_parent_class)->startup (application);
  catalog = g_thread_join (reader);
  self->state = tps_state_new (catalog, prices);
  gtk_window_set_default_icon_name (TPS_APP_ID);
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  tps_shortcuts_install (GTK_APPLICATION (self));
}

static void
tps_application_activate (GApplication *application)
{
  GtkWindow *window = gtk_application_get_active_window (GTK_APPLICATION (application));

  gtk_window_present (window != NULL
                          ? window
                          : GTK_WINDOW (tps_window_new (GTK_APPLICATION (application),
                                                        TPS_APPLICATION (application)->state)));
}

static void
tps_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  tps_application_activate (application);
  tps_import_files (TPS_SHELL (gtk_application_get_active_window (GTK_APPLICATION (application))),
                    files, n_files);
}

static int
tps_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  if (!g_variant_dict_contains (options, "version"))
    return -1;
  g_print ("tpscalc " TPS_VERSION "\n");
  return 0;
}

static void
tps_application_shutdown (GApplication *application)
{
  GtkWindow *window = gtk_application_get_active_window (GTK_APPLICATION (application));

  /* Quitting does not close the window, and closing is when it saves its size. */
  if (window != NULL)
    gtk_window_destroy (window);
  g_clear_object (&TPS_APPLICATION (application)->state);

  G_APPLICATION_CLASS (tps_application_parent_class)->shutdown (application);
}

static void
tps_application_class_init (TpsApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  application_class->handle_local_options = tps_application_handle_local_options;
  application_class->startup = tps_application_startup;
  application_class->activate = tps_application_activate;
  application_class->open = tps_application_open;
  application_class->shutdown = tps_application_shutdown;

  /* Naming it keeps the linker from leaving it out of the static library. */
  g_resources_register (tps_ui_get_resource ());
}

static void
tps_application_init (TpsApplication *self)
{
  g_application_add_main_option (G_APPLICATION (self), "version", 0, G_OPTION_FLAG_NONE,
                                 G_OPTION_ARG_NONE, _ ("Show the version"), NULL);
  g_application_set_option_context_parameter_string (G_APPLICATION (self), _ ("[FILE…]"));
}

TpsApplication *
tps_application_new (GApplicationFlags flags)
{
  return g_object_new (TPS_TYPE_APPLICATION, "application-id", TPS_APP_ID, "flags",
                       flags | G_APPLICATION_HANDLES_OPEN, NULL);
}
