/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-plan-dialog.h"
#include "tps-plan-row.h"
#include "tps-window-test.h"

static void
open_planner (void)
{
  tps_test_start ();
  tps_test_set_scenario ("qwen3-32b", "context", "32k", NULL);
  tps_test_action ("win.plan", NULL);
  tps_test_type ("Speed for Each User", "25\n");
  tps_test_type ("Budget (Optional)", "$4,000.00");
}

static void
test_agrees_with_the_command (void)
{
  g_autoptr (JsonNode) answer =
      tps_test_cli_json ("plan --model qwen3-32b --context 32k --min-speed 25 --budget 4000");
  JsonArray *builds = json_node_get_array (answer);
  g_autofree char *outcome =
      g_strdup_printf ("%u Builds Meet the Target", json_array_get_length (builds));
  g_autofree char *path = tps_test_scratch_path ("builds.csv");
  g_autofree char *csv = NULL;
  GtkWidget *row;

  open_planner ();
  tps_test_assert_shows (TPS_TYPE_PLAN_DIALOG, NULL, outcome);
  tps_test_assert_shows (TPS_TYPE_PLAN_DIALOG, NULL, "left out because they have no current price");
  tps_test_assert_shows (TPS_TYPE_PLAN_DIALOG, NULL, "over the budget");
  tps_test_look ("plan");

  tps_test_click ("Show More");
  tps_test_assert_shows (TPS_TYPE_PLAN_DIALOG, NULL, "The low end of its range misses the speed");
  tps_test_click ("Add to Shortlist");
  row = tps_test_find (TPS_TYPE_PLAN_LIST_ROW, NULL);
  for (guint i = 0; i < MIN (json_array_get_length (builds), 30);
       i++, row = gtk_widget_get_next_sibling (row))
    {
      g_autofree char *text = tps_test_dup_text (row);

      tps_assert_contains (
          text, json_object_get_string_member (json_array_get_object_element (builds, i), "card"));
    }

  tps_test_click ("Export as CSV");
  tps_test_answer_file_dialog (path);
  tps_test_wait_until (g_file_test (path, G_FILE_TEST_EXISTS));
  g_assert_true (g_file_get_contents (path, &csv, NULL, NULL));
  tps_assert_contains (csv, ",budget,");
  tps_test_stop ();
}

static void
test_adds_to_the_comparison (void)
{
  open_planner ();
  g_assert_cmpfloat (tps_plan_dialog_get_target_tps (TPS_SHELL (tps_test_get_window ())), ==, 25);
  tps_test_click ("Add to Comparison");
  g_assert_cmpstr (tps_state_get_compared (tps_test_get_state ())[0], ==,
                   g_variant_get_string (gtk_actionable_get_action_target_value (
                                             tps_test_find (TPS_TYPE_PLAN_LIST_ROW, NULL)),
                                         NULL));
  tps_test_assert_shows (TPS_TYPE_PLAN_DIALOG, NULL, "is in the comparison");
  tps_test_click ("Add to Comparison");
  g_assert_null (tps_state_get_compared (tps_test_get_state ())[0]);

  tps_test_click ("Compare");
  tps_test_wait_until (tps_test_try_find (TPS_TYPE_PLAN_DIALOG, NULL) == NULL);
  g_assert_true (isnan (tps_plan_dialog_get_target_tps (TPS_SHELL (tps_test_get_window ()))));
  tps_test_stop ();
}

static void
test_says_what_is_in_the_way (void)
{
  open_planner ();
  tps_test_type ("Budget (Optional)", "a lot");
  tps_test_assert_shows (TPS_TYPE_PLAN_DIALOG, NULL, "“a lot” is not a number");
  g_assert_null (tps_test_try_find (TPS_TYPE_PLAN_LIST_ROW, NULL));
  tps_test_type ("Budget (Optional)", "2500 €");
  tps_test_assert_shows (TPS_TYPE_PLAN_DIALOG, NULL, "chosen currency, USD");
  tps_test_type ("Budget (Optional)", "300");
  tps_test_assert_shows (TPS_TYPE_PLAN_DIALOG, NULL, "No Priced Build Meets the Target");
  tps_test_assert_shows (TPS_TYPE_PLAN_DIALOG, NULL, "Near Misses");
  tps_test_look ("plan-none");
  adw_switch_row_set_active (tps_test_find (ADW_TYPE_SWITCH_ROW, "Only My Prices"), TRUE);
  tps_test_settle ();
  tps_test_assert_shows (TPS_TYPE_PLAN_DIALOG, NULL, "No Prices to Go By");

  tps_test_restart ();
  tps_test_action ("win.plan", NULL);
  g_assert_cmpstr (gtk_editable_get_text (tps_test_find (ADW_TYPE_ENTRY_ROW, "Budget (Optional)")),
                   ==, "300");
  tps_test_stop ();
}

int
main (int argc, char **argv)
{
  tps_window_test_init (&argc, &argv);
  g_test_add_func ("/planner/agrees-with-the-command", test_agrees_with_the_command);
  g_test_add_func ("/planner/adds-to-the-comparison", test_adds_to_the_comparison);
  g_test_add_func ("/planner/says-what-is-in-the-way", test_says_what_is_in_the_way);
  return g_test_run ();
}
