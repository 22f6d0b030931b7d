/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-window-test.h"

/* GTK's path bar logs this when a folder is left before the bar has looked up its parents, which
 * a test is quick enough to do. */
#define PATH_BAR_CRITICAL "gtk_box_remove: assertion 'gtk_widget_get_parent (child) =="

static gboolean
is_fatal (const char *domain, GLogLevelFlags level, const char *message, gpointer unused)
{
  return !g_str_has_prefix (message, PATH_BAR_CRITICAL);
}

static void
log_critical (const char *domain, GLogLevelFlags level, const char *message, gpointer unused)
{
  if (is_fatal (domain, level, message, NULL))
    g_log_default_handler (domain, level, message, NULL);
}

/* Until the test case ends, since the lookup may outlast the dialog. */
static void
pardon_path_bar (void)
{
  static guint handler;

  if (handler == 0)
    handler =
        g_log_set_handler ("Gtk", G_LOG_LEVEL_CRITICAL | G_LOG_FLAG_FATAL, log_critical, NULL);
  g_test_log_set_fatal_handler (is_fatal, NULL);
}

/* Without a portal, GtkFileDialog shows one of these. */
G_GNUC_BEGIN_IGNORE_DEPRECATIONS

static GtkFileChooser *
find_file_chooser (void)
{
  g_autoptr (GList) toplevels = gtk_window_list_toplevels ();

  for (GList *toplevel = toplevels; toplevel != NULL; toplevel = toplevel->next)
    if (GTK_IS_FILE_CHOOSER_DIALOG (toplevel->data) && gtk_widget_get_mapped (toplevel->data))
      return toplevel->data;
  return NULL;
}

static gboolean
has_chosen (GtkFileChooser *chooser, GFile *file)
{
  g_autoptr (GFile) chosen = gtk_file_chooser_get_file (chooser);

  return chosen != NULL && g_file_equal (chosen, file);
}

void
tps_test_answer_file_dialog (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree char *name = g_file_get_basename (file);
  GtkFileChooser *chooser = NULL;

  pardon_path_bar ();
  tps_test_wait_until ((chooser = find_file_chooser ()) != NULL);
  switch (gtk_file_chooser_get_action (chooser))
    {
    case GTK_FILE_CHOOSER_ACTION_SAVE:
      gtk_file_chooser_set_current_folder (chooser, folder, NULL);
      gtk_file_chooser_set_current_name (chooser, name);
      break;
    case GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER:
      gtk_file_chooser_set_current_folder (chooser, file, NULL);
      break;
    default:
      gtk_file_chooser_set_file (chooser, file, NULL);
    }
  tps_test_wait_until (has_chosen (chooser, file));
  gtk_dialog_response (GTK_DIALOG (chooser), GTK_RESPONSE_ACCEPT);
  tps_test_wait_until (find_file_chooser () == NULL);
  tps_test_settle ();
}

G_GNUC_END_IGNORE_DEPRECATIONS

char *
tps_test_export (const char *menu_item, const char *file_name)
{
  char *path = tps_test_scratch_path (file_name);

  tps_test_action ("win.export", NULL);
  tps_test_click (menu_item);
  tps_test_answer_file_dialog (path);
  tps_test_wait_until (g_file_test (path, G_FILE_TEST_EXISTS));
  return path;
}
