/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-shortcuts.h"

#include <glib/gi18n.h>

#define DIALOG_WIDTH 460
#define DIALOG_HEIGHT 640

typedef struct
{
  const char *title;
  const char *accelerator; /* NULL starts a group */
  const char *action;      /* NULL where a widget handles the key */
} Shortcut;

static const Shortcut shortcuts[] = {
  { N_ ("Scenario") },
  { N_ ("Choose a model"), "<Control>m", "win.choose-model" },
  { N_ ("Set the context"), "<Control>l", "win.focus-context" },
  { N_ ("Show or hide the sidebar"), "F9", "win.toggle-sidebar" },

  { N_ ("Views") },
  { N_ ("Cards"), "<Alt>1", "win.view::cards" },
  { N_ ("Models"), "<Alt>2", "win.view::models" },
  { N_ ("Advice"), "<Alt>3", "win.view::advice" },
  { N_ ("Compare"), "<Alt>4", "win.view::compare" },
  { N_ ("Shortlist"), "<Alt>5", "win.view::shortlist" },
  { N_ ("Find the cheapest build"), "<Control>b", "win.plan" },
  { N_ ("Go back"), "<Alt>Left" },
  { N_ ("Search"), "<Control>f", "win.search" },
  { N_ ("Export"), "<Control>e", "win.export" },

  { N_ ("Tables") },
  { N_ ("Go from the search to the rows"), "Down" },
  { N_ ("Open the row"), "Return" },
  { N_ ("Show the row’s menu"), "<Shift>F10" },

  { N_ ("General") },
  { N_ ("Import a file"), "<Control>o", "win.import-file" },
  { N_ ("Undo"), "<Control>z" },
  { N_ ("Main menu"), "F10" },
  { N_ ("Help"), "F1", "app.help" },
  { N_ ("Keyboard shortcuts"), "<Control>question", "app.shortcuts" },
  { N_ ("Close the window"), "<Control>w", "window.close" },
  { N_ ("Quit"), "<Control>q", "app.quit" },
};

void
tps_shortcuts_install (GtkApplication *application)
{
  for (guint i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    if (shortcuts[i].action != NULL)
      gtk_application_set_accels_for_action (
          application, shortcuts[i].action,
          (const char *const[]){ shortcuts[i].accelerator, NULL });
}

static GtkWidget *
create_row (const Shortcut *shortcut)
{
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", _ (shortcut->title), NULL);
  GtkWidget *keys = gtk_shortcut_label_new (shortcut->accelerator);

  gtk_widget_set_valign (keys, GTK_ALIGN_CENTER);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), keys);
  return row;
}

void
tps_shortcuts_present (GtkWidget *parent)
{
  GtkWidget *page = adw_preferences_page_new ();
  GtkWidget *frame = g_object_new (ADW_TYPE_TOOLBAR_VIEW, "content", page, NULL);
  AdwPreferencesGroup *group = NULL;

  for (const Shortcut *shortcut = shortcuts; shortcut < shortcuts + G_N_ELEMENTS (shortcuts);
       shortcut++)
    if (shortcut->accelerator == NULL)
      {
        group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", _ (shortcut->title), NULL);
        adw_preferences_page_add (ADW_PREFERENCES_PAGE (page), group);
      }
    else
      adw_preferences_group_add (group, create_row (shortcut));
  adw_toolbar_view_add_top_bar (ADW_TOOLBAR_VIEW (frame), adw_header_bar_new ());
  adw_dialog_present (g_object_new (ADW_TYPE_DIALOG, "title", _ ("Keyboard Shortcuts"), "child",
                                    frame, "content-width", DIALOG_WIDTH, "content-height",
                                    DIALOG_HEIGHT, NULL),
                      parent);
}
