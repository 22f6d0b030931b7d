/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Draws the pictures of docs/screenshots/ into the folder that its argument names. */
#include "tps-window-test.h"

#include <locale.h>

static void
shoot (const char *folder, const char *view, const char *file_name)
{
  g_autofree char *path = g_build_filename (folder, file_name, NULL);
  TpsWindow *window = tps_test_restart ();

  tps_show_view (window, view);
  tps_test_settle ();
  gtk_window_set_focus (GTK_WINDOW (window), NULL);
  tps_test_save_picture (path);
}

int
main (int argc, char **argv)
{
  static const char *const builds[] = { "nvidia-geforce-rtx-3090",
                                        "2x nvidia-geforce-rtx-5060-ti-16gb",
                                        "amd-ryzen-ai-max-plus-395-radeon-8060s-128gb", NULL };
  TpsBuild own;

  tps_window_test_init (&argc, &argv);
  g_assert_cmpint (argc, ==, 2);
  setlocale (LC_ALL, "en_US.UTF-8");
  tps_test_start ();
  shoot (argv[1], "cards", "cards.png");

  tps_test_click ("Advice");
  tps_test_choose ("Purpose", "Coding Agents");
  tps_test_type ("Budget", "2500");
  shoot (argv[1], "advice", "advice.png");

  g_assert_true (
      tps_build_parse (tps_state_get_catalog (tps_test_get_state ()), "RTX 3060 12GB", &own, NULL));
  tps_state_set_own_build (tps_test_get_state (), &own);
  shoot (argv[1], "models", "models.png");

  tps_test_set_scenario ("qwen3-30b-a3b-instruct-2507", "quant", "Q4_K_M", "context", "64k",
                         "reserve-gib", "1", NULL);
  tps_state_set_compared (tps_test_get_state (), builds);
  tps_test_action ("win.view", "compare");
  tps_test_click ("Apply");
  shoot (argv[1], "compare", "compare.png");

  tps_test_set_scenario ("qwen3-30b-a3b-instruct-2507", "kv-type", "q8_0", NULL);
  for (const char *const *build = builds; *build != NULL; build++)
    tps_test_action ("win.shortlist-add", *build);
  shoot (argv[1], "shortlist", "shortlist.png");
  tps_test_stop ();
  return EXIT_SUCCESS;
}
