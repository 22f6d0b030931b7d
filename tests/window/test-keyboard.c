/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The six jobs by keyboard alone, with real key presses from the display. */
#include "tps-command-box.h"
#include "tps-compare-tile.h"
#include "tps-estimate-dialog.h"
#include "tps-plan-row.h"
#include "tps-shortlist-row.h"
#include "tps-window-test.h"

#define MAX_TABS 90

static void
run_xdotool (const char *command, const char *argument)
{
  g_autofree char *line = g_strdup_printf ("xdotool %s %s", command, argument);
  int status;

  g_assert_true (g_spawn_command_line_sync (line, NULL, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
  gdk_display_sync (gdk_display_get_default ());
  tps_test_settle ();
}

static void
press (const char *keys)
{
  g_auto (GStrv) each = g_strsplit (keys, " ", -1);

  for (char **key = each; *key != NULL; key++)
    run_xdotool ("key", *key);
}

static void
enter (const char *text)
{
  g_autofree char *quoted = g_shell_quote (text);

  run_xdotool ("type --delay 1", quoted);
  press ("Return");
}

/* There is no window manager to do this. */
static void
focus_window (void)
{
  run_xdotool ("search --onlyvisible --name", "^TpsCalc$ windowfocus --sync");
}

static void
tab_to (GType type, const char *name)
{
  for (int n_tabs = 0;; n_tabs++)
    {
      GtkWidget *target = tps_test_find (type, name);
      GtkWidget *focus = gtk_root_get_focus (GTK_ROOT (tps_test_get_window ()));

      if (focus != NULL && (focus == target || gtk_widget_is_ancestor (focus, target)))
        return;
      if (n_tabs == MAX_TABS)
        g_error ("Tab never reaches “%s”", name);
      press ("Tab");
    }
}

/* Buttons show being pressed for a moment before they act. */
static void
wait_for (GType type, const char *name)
{
  g_test_message ("Waiting for %s", name != NULL ? name : g_type_name (type));
  tps_test_wait_until (tps_test_try_find (type, name) != NULL);
  tps_test_settle ();
}

static void
unfold (const char *title)
{
  tab_to (ADW_TYPE_EXPANDER_ROW, title);
  press ("Return");
}

static void
start (const char *model, const char *context)
{
  tps_test_start ();
  focus_window ();
  press ("ctrl+m");
  enter (model);
  press ("ctrl+l");
  enter (context);
}

static void
export_shortlist (const char *file_name)
{
  g_autofree char *path = tps_test_scratch_path (file_name);

  press ("alt+5");
  wait_for (TPS_TYPE_SHORTLIST_ROW, NULL);
  press ("ctrl+e Return");
  tps_test_answer_file_dialog (path);
  tps_test_wait_until (g_file_test (path, G_FILE_TEST_EXISTS));
}

static void
test_hobbyists_job (void)
{
  start ("qwen3-30b-a3b-instruct-2507", "64k");
  tab_to (ADW_TYPE_COMBO_ROW, "Minimum Quality");
  press ("Return Home Down Down Down Return");
  g_assert_cmpstr (tps_state_get_scenario (tps_test_get_state ())->min_quant->name, ==, "Q4_K_M");

  press ("alt+4 ctrl+f");
  enter ("rtx 3090");
  tab_to (GTK_TYPE_BUTTON, "Enter Your Own Price");
  press ("space");
  wait_for (GTK_TYPE_EDITABLE, "Price of One Card");
  enter ("750");
  press ("ctrl+f");
  enter ("5060 ti 16gb");
  tab_to (GTK_TYPE_BUTTON, "Apply");
  press ("space");
  wait_for (GTK_TYPE_LABEL, "Cache Type: q8_0");
  tps_test_assert_shows (TPS_TYPE_COMPARE_TILE, "GeForce RTX 3090", "$750");

  tab_to (GTK_TYPE_BUTTON, "Add to Shortlist");
  press ("space");
  wait_for (GTK_TYPE_BUTTON, "Show");
  export_shortlist ("hobby.pdf");

  focus_window ();
  tab_to (TPS_TYPE_SHORTLIST_ROW, NULL);
  gtk_widget_activate_action (tps_test_find (TPS_TYPE_SHORTLIST_ROW, NULL), "item.remove", NULL);
  wait_for (GTK_TYPE_BUTTON, "Find the Cheapest Build…");
  press ("ctrl+z");
  tps_test_find (TPS_TYPE_SHORTLIST_ROW, NULL);
  tps_test_stop ();
}

static void
test_companys_job (void)
{
  g_autofree char *quotes = tps_test_write ("offer.csv", "product;price\nNVIDIA L40S;7.450,00 €\n");

  start ("llama 3.3 70b", "8k");
  tab_to (ADW_TYPE_COMBO_ROW, "Runtime");
  press ("Return Down Down Down Down Return");
  unfold ("Workload");
  tab_to (GTK_TYPE_LIST_BOX_ROW, "Users at Once");
  press ("ctrl+a");
  enter ("20");

  g_assert_cmpint (tps_state_get_scenario (tps_test_get_state ())->users, ==, 20);
  g_assert_cmpstr (tps_state_get_scenario (tps_test_get_state ())->runtime->id, ==, "vllm");

  press ("ctrl+o");
  tps_test_answer_file_dialog (quotes);
  focus_window ();
  tab_to (GTK_TYPE_BUTTON, "import_button");
  press ("space");
  wait_for (GTK_TYPE_BUTTON, "Find the Cheapest");
  press ("ctrl+b");
  tab_to (ADW_TYPE_SWITCH_ROW, "Only My Prices");
  press ("space");
  tps_test_wait_until (
      adw_switch_row_get_active (tps_test_find (ADW_TYPE_SWITCH_ROW, "Only My Prices")));
  tps_test_settle ();
  tps_test_assert_shows (TPS_TYPE_PLAN_LIST_ROW, NULL, "L40S");
  tab_to (GTK_TYPE_BUTTON, "shortlist_button");
  press ("space");
  wait_for (GTK_TYPE_BUTTON, "Show");
  /* The first closes the toast. */
  press ("Escape Escape");
  export_shortlist ("purchase.pdf");
  tps_test_stop ();
}

static void
test_owners_job (void)
{
  start ("qwen3-8b", "8k");
  press ("alt+2");
  tab_to (ADW_TYPE_SPLIT_BUTTON, "own_button");
  press ("space");
  wait_for (GTK_TYPE_EDITABLE, "Search cards");
  enter ("rtx 3060 12gb");
  tab_to (GTK_TYPE_LIST_VIEW, NULL);
  press ("Return");
  tps_test_assert_shows (TPS_TYPE_WINDOW, NULL, "llama-server");
  press ("alt+Left");

  tab_to (ADW_TYPE_SPLIT_BUTTON, "upgrade_button");
  press ("space");
  wait_for (GTK_TYPE_EDITABLE, "Search cards");
  enter ("rtx 3090");
  tps_test_assert_shows (TPS_TYPE_WINDOW, NULL, "Models Gained");
  tps_test_stop ();
}

/* A budget and no idea; then buy, rent or call an API. */
static void
test_owners_advice (void)
{
  tps_test_start ();
  focus_window ();
  press ("alt+3");
  tab_to (ADW_TYPE_ACTION_ROW, "Your Computer");
  press ("Return");
  tab_to (GTK_TYPE_BUTTON, "Choose a Card");
  press ("space");
  wait_for (GTK_TYPE_EDITABLE, "Search cards");
  enter ("rtx 3060 12gb");
  tab_to (ADW_TYPE_COMBO_ROW, "Size");
  press ("Return Home Down Down Down Down Down Return");
  tab_to (GTK_TYPE_BUTTON, "Save");
  press ("space");
  wait_for (GTK_TYPE_LABEL, "Your computer as it is");
  tps_test_assert_shows (ADW_TYPE_ACTION_ROW, "Your Computer", "64");
  tab_to (GTK_TYPE_BUTTON, "Copy the Command");
  tps_test_stop ();
}

static void
test_budget_and_cost (void)
{
  tps_test_start ();
  focus_window ();
  press ("alt+3");
  tab_to (ADW_TYPE_COMBO_ROW, "Purpose");
  press ("Return Down Return");
  tab_to (GTK_TYPE_LIST_BOX_ROW, "Budget");
  press ("ctrl+a");
  enter ("2500");
  tab_to (GTK_TYPE_BUTTON, "Buy, Rent or API?");
  tps_test_assert_shows (TPS_TYPE_WINDOW, NULL, "Recommended");
  press ("space");
  wait_for (GTK_TYPE_LIST_BOX_ROW, "Million Tokens a Day");
  tab_to (GTK_TYPE_LIST_BOX_ROW, "Million Tokens a Day");
  press ("ctrl+a");
  enter ("50");
  tps_test_assert_shows (ADW_TYPE_DIALOG, NULL, "a month");
  tps_test_stop ();
}

static void
test_macs (void)
{
  start ("gpt-oss-120b", "8k");
  tab_to (ADW_TYPE_COMBO_ROW, "Runtime");
  press ("Return Down Down Down Return alt+4 ctrl+f");
  enter ("m4 max 128gb");
  press ("ctrl+f");
  enter ("m3 ultra 96gb");
  tps_test_assert_shows (TPS_TYPE_COMMAND_BOX, NULL, "mlx_lm");
  tps_test_assert_shows (GTK_TYPE_LABEL, "headline_label", "Apple M");
  tab_to (GTK_TYPE_BUTTON, "Copy the Command");
  press ("space");
  wait_for (GTK_TYPE_LABEL, "Command copied");
  tps_test_stop ();
}

static void
test_row_menu (void)
{
  start ("qwen3-8b", "8k");
  press ("ctrl+f");
  enter ("l40s");
  wait_for (ADW_TYPE_NAVIGATION_PAGE, "L40S");
  press ("alt+Left ctrl+f Down shift+F10 Return");
  wait_for (TPS_TYPE_ESTIMATE_DIALOG, "L40S");
  tps_test_stop ();
}

static void
test_choice_and_costs (void)
{
  start ("llama 3.3 70b", "8k");
  tps_test_action ("win.shortlist-add", "2x nvidia-geforce-rtx-3090");
  tps_test_action ("win.shortlist-add", "2x nvidia-l40s");
  tps_test_action ("win.view", "shortlist");
  tab_to (TPS_TYPE_SHORTLIST_ROW, "2× GeForce RTX 3090");
  press ("Down Tab space");
  tps_test_wait_until (g_str_has_suffix (
      gtk_label_get_text (tps_test_find (GTK_TYPE_LABEL, "headline_label")), "L40S"));

  /* The row's menu, and its third item. */
  press ("Tab space");
  wait_for (GTK_TYPE_POPOVER_MENU, NULL);
  press ("Down Down Return");
  wait_for (ADW_TYPE_SPIN_ROW, "Million Tokens a Day");
  tab_to (ADW_TYPE_SPIN_ROW, "Million Tokens a Day");
  press ("ctrl+a");
  enter ("50");
  tps_test_assert_shows (ADW_TYPE_DIALOG, NULL, "2× L40S");
  g_assert_cmpfloat (
      g_settings_get_double (tps_state_get_settings (tps_test_get_state ()), "cost-tokens-a-day"),
      ==, 50e6);
  tab_to (ADW_TYPE_SPIN_ROW, "Years of Use");
  press ("Escape");
  tps_test_stop ();
}

int
main (int argc, char **argv)
{
  g_autofree char *xdotool = g_find_program_in_path ("xdotool");

  if (xdotool == NULL)
    {
      g_print ("1..0 # SKIP xdotool is not installed\n");
      return EXIT_SUCCESS;
    }
  tps_window_test_init (&argc, &argv);
  g_test_add_func ("/keyboard/hobbyists-job", test_hobbyists_job);
  g_test_add_func ("/keyboard/companys-job", test_companys_job);
  g_test_add_func ("/keyboard/owners-job", test_owners_job);
  g_test_add_func ("/keyboard/owners-advice", test_owners_advice);
  g_test_add_func ("/keyboard/budget-and-cost", test_budget_and_cost);
  g_test_add_func ("/keyboard/macs", test_macs);
  g_test_add_func ("/keyboard/row-menu", test_row_menu);
  g_test_add_func ("/keyboard/choice-and-costs", test_choice_and_costs);
  return g_test_run ();
}
