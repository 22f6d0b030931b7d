/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-quote-row.h"
#include "tps-window-test.h"

static const char mixed_list[] = "Artikel;Menge;Preis\n"
                                 "ASUS TUF Gaming GeForce RTX 5090 32GB OC;1;2.899,00 €\n"
                                 "RTX 5080;1;12,00 €\n"
                                 "RTX 5070;1;11,00 €\n"
                                 "RTX 3090 x2;1;1.500,00 €\n"
                                 "RTX 4090;1;auf Anfrage\n"
                                 "GPU-Server für 4 GPUs, 256 GB RAM;1;8.900,00 €\n"
                                 "Versand;1;49,00 €\n";

static void
open_quotes (const char *path)
{
  tps_test_action ("win.import-quotes", NULL);
  tps_test_answer_file_dialog (path);
}

static void
press (const char *key)
{
  g_autofree char *line = g_strconcat ("xdotool key ", key, NULL);

  g_assert_true (g_spawn_command_line_sync (line, NULL, NULL, NULL, NULL));
  gdk_display_sync (gdk_display_get_default ());
  tps_test_settle ();
}

static GtkWidget *
get_focus (void)
{
  return gtk_root_get_focus (GTK_ROOT (tps_test_get_window ()));
}

static void
press_until_on (const char *key, GtkWidget *target)
{
  for (int n_presses = 0; get_focus () != target; n_presses++)
    {
      g_assert_cmpint (n_presses, <, 40);
      press (key);
    }
}

static void
assert_stored (const char *card, const char *part)
{
  g_autoptr (TpsRun) run = tps_test_cli ("price list '%s' --format csv", card);

  if (part != NULL)
    tps_assert_contains (run->out, part);
  else
    g_assert_null (strstr (run->out, "EUR"));
}

static void
test_answers (void)
{
  g_autofree char *path = tps_test_write ("mixed.csv", mixed_list);

  tps_test_start ();
  open_quotes (path);
  tps_test_assert_shows (ADW_TYPE_DIALOG, NULL, "3 prices are ready");
  tps_test_assert_shows (ADW_TYPE_BANNER, NULL, "Do these prices include tax?");
  tps_test_assert_shows (ADW_TYPE_DIALOG, NULL, "usually costs about");
  tps_test_look ("quote-questions");
  tps_test_click ("Accept All 2");
  tps_test_assert_shows (ADW_TYPE_DIALOG, NULL, "5 prices are ready");

  tps_test_choose ("Prices Are", "With tax (gross)");
  tps_test_assert_shows (ADW_TYPE_BANNER, NULL, "What is the tax rate?");
  tps_test_type ("Tax Rate in Percent", "19");
  tps_test_type ("Supplier", "Nordlicht");
  tps_test_assert_shows (ADW_TYPE_DIALOG, NULL, "5 prices are ready");
  tps_test_assert_shows (ADW_TYPE_DIALOG, NULL, "Takes 4 cards · 256 GiB");
  tps_test_click ("Import");
  assert_stored ("RTX 5080", "12.00,EUR,Nordlicht");
  assert_stored ("RTX 5090", "gross,19,2436.13");
  assert_stored ("RTX 3090", NULL);

  open_quotes (path);
  tps_test_type ("Supplier", "Nordlicht");
  tps_test_assert_shows (ADW_TYPE_DIALOG, NULL, "Replaces 3 earlier prices");
  tps_test_stop ();
}

static void
test_sheets (void)
{
  tps_test_start ();
  open_quotes (
      g_test_get_filename (G_TEST_DIST, "market", "quotes", "workbooks", "two-sheets.xlsx", NULL));
  tps_test_assert_shows (ADW_TYPE_DIALOG, NULL, "Which Sheet?");
  g_assert_false (gtk_widget_is_sensitive (tps_test_find (GTK_TYPE_BUTTON, "import_button")));
  tps_test_look ("quote-sheets");
  tps_test_click ("Gebraucht");
  tps_test_assert_shows (TPS_TYPE_QUOTE_ROW, NULL, "Second-Hand");
  tps_test_choose ("Sheet", "Angebot");
  tps_test_assert_shows (ADW_TYPE_DIALOG, NULL, "3 prices are ready");
  tps_test_look ("quote-workbook");
  tps_test_click ("Import");
  assert_stored ("L40S", "7450.00,EUR,Nordlicht GmbH,2026-12-04");
  tps_test_stop ();
}

static void
test_keyboard_when_narrow (void)
{
  g_autofree char *xdotool = g_find_program_in_path ("xdotool");
  g_autofree char *path = tps_test_write ("mixed.csv", mixed_list);

  if (xdotool == NULL)
    {
      g_test_skip ("There is no xdotool");
      return;
    }
  tps_test_start ();
  tps_test_resize (360, 720);
  open_quotes (path);
  tps_test_wait_until (tps_test_try_find (GTK_TYPE_BUTTON, "Accept") != NULL);
  /* There is no window manager to do this. */
  g_assert_true (g_spawn_command_line_sync (
      "xdotool search --onlyvisible --name ^TpsCalc$ windowfocus --sync", NULL, NULL, NULL, NULL));
  press_until_on ("Tab", tps_test_find (GTK_TYPE_BUTTON, "Accept"));
  press_until_on ("Down", gtk_widget_get_parent (gtk_widget_get_parent (
                              tps_test_find (GTK_TYPE_BUTTON, "Accept All 2"))));
  press ("Tab");
  g_assert_true (get_focus () == tps_test_find (GTK_TYPE_BUTTON, "Accept All 2"));
  press ("Return");
  tps_test_wait_until (tps_test_try_find (GTK_TYPE_LABEL, "5 prices are ready") != NULL);

  press ("alt+a");
  tps_test_wait_until (tps_test_try_find (GTK_TYPE_POPOVER, NULL) != NULL);
  press ("Down Return");
  tps_test_wait_until (tps_test_try_find (GTK_TYPE_LABEL, "What is the tax rate?") != NULL);
  tps_test_look ("quote-answers");
  press ("alt+i");
  tps_test_wait_until (tps_test_try_find (ADW_TYPE_DIALOG, NULL) == NULL);
  assert_stored ("RTX 5070", ",net,,11.00");
  tps_test_stop ();
}

int
main (int argc, char **argv)
{
  tps_window_test_init (&argc, &argv);
  g_test_add_func ("/quote-dialog/answers", test_answers);
  g_test_add_func ("/quote-dialog/sheets", test_sheets);
  g_test_add_func ("/quote-dialog/keyboard", test_keyboard_when_narrow);
  return g_test_run ();
}
