/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Every view at the narrowest width, under settings that stretch or mirror it. GTK warns, and so
 * fails the test, where something is given less room than it needs. */
#include "tps-features.h"
#include "tps-window-test.h"

#include <glib/gi18n.h>
#include <locale.h>

#define NARROWEST_WIDTH 360
#define SHORT_HEIGHT 600
#define LARGE_TEXT_DPI 120

static void
look_narrowly (const char *setting, const char *place)
{
  g_autofree char *name = g_strjoin ("-", setting, place, NULL);
  GtkWidget *showing = GTK_WIDGET (
      adw_application_window_get_visible_dialog (ADW_APPLICATION_WINDOW (tps_test_get_window ())));
  int least_width;

  tps_test_resize (NARROWEST_WIDTH, SHORT_HEIGHT);
  gtk_widget_measure (showing != NULL ? showing : tps_window_get_showing (tps_test_get_window ()),
                      GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL, NULL);
  g_assert_cmpint (least_width, <=, gtk_widget_get_width (GTK_WIDGET (tps_test_get_window ())));
  tps_test_resize (1024, SHORT_HEIGHT);
  tps_test_look (name);
}

static void
tour (const char *setting)
{
  static const char *const dialogs[] = { "win.plan", "win.prices", "win.add-card", "app.shortcuts",
                                         "app.help" };
  TpsBuild own;

  tps_test_start ();
  g_assert_true (
      tps_build_parse (tps_state_get_catalog (tps_test_get_state ()), "RTX 3060 12GB", &own, NULL));
  tps_state_set_own_build (tps_test_get_state (), &own);
  tps_test_action ("win.compare-add", "nvidia-geforce-rtx-3090");
  tps_test_action ("win.compare-add", "amd-ryzen-ai-max-plus-395-radeon-8060s-128gb");
  tps_test_action ("win.shortlist-add", "2x nvidia-geforce-rtx-3090");
  tps_test_restart ();

  for (const TpsView *view = tps_views; view->name != NULL; view++)
    {
      tps_test_action ("win.view", view->name);
      look_narrowly (setting, view->name);
    }
  tps_test_action ("win.show-card", "nvidia-geforce-rtx-3090");
  look_narrowly (setting, "card-page");
  tps_test_action ("win.show-model", "qwen3-8b");
  look_narrowly (setting, "model-page");
  for (guint i = 0; i < G_N_ELEMENTS (dialogs); i++)
    {
      tps_test_action (dialogs[i], NULL);
      look_narrowly (setting, dialogs[i]);
      tps_test_close_dialog ();
    }
  tps_test_stop ();
}

static void
test_large_text (void)
{
  g_object_set (gtk_settings_get_default (), "gtk-xft-dpi", LARGE_TEXT_DPI * 1024, NULL);
  tour ("large");
  gtk_settings_reset_property (gtk_settings_get_default (), "gtk-xft-dpi");
}

static void
test_right_to_left (void)
{
  gtk_widget_set_default_direction (GTK_TEXT_DIR_RTL);
  tour ("rtl");
  gtk_widget_set_default_direction (GTK_TEXT_DIR_LTR);
}

static void
test_language (gconstpointer locale)
{
  g_autofree char *translations = g_test_build_filename (G_TEST_BUILT, "..", "po", NULL);

  if (setlocale (LC_ALL, locale) == NULL)
    {
      g_test_skip ("The locale is not installed");
      return;
    }
  bindtextdomain (GETTEXT_PACKAGE, translations);
  textdomain (GETTEXT_PACKAGE);
  g_assert_cmpstr (_ ("Shortlist"), !=, "Shortlist");
  tour (locale);
  setlocale (LC_ALL, "");
}

int
main (int argc, char **argv)
{
  /* It can only be set at the start. Its thicker borders make it the tighter case. */
  g_setenv ("ADW_DEBUG_HIGH_CONTRAST", "1", TRUE);
  tps_window_test_init (&argc, &argv);
  g_test_add_func ("/adapting/large-text", test_large_text);
  g_test_add_func ("/adapting/right-to-left", test_right_to_left);
  g_test_add_data_func ("/adapting/german", "de_DE.UTF-8", test_language);
  g_test_add_data_func ("/adapting/chinese", "zh_CN.UTF-8", test_language);
  return g_test_run ();
}
