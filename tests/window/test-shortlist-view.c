/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-cost-dialog.h"
#include "tps-shortlist-row.h"
#include "tps-test-answers.h"
#include "tps-window-test.h"

static void
act_on (const char *row, const char *action)
{
  g_assert_true (
      gtk_widget_activate_action (tps_test_find (TPS_TYPE_SHORTLIST_ROW, row), action, NULL));
  tps_test_settle ();
}

static void
assert_label (const char *id, const char *part)
{
  tps_assert_contains (gtk_label_get_text (tps_test_find (GTK_TYPE_LABEL, id)), part);
}

static void
test_choosing (void)
{
  tps_test_start ();
  tps_test_cli_ok ("price set 'RTX 3090' 750 USD --used");
  tps_test_cli_ok ("price set 'RTX 5090' 2999 USD --supplier Shop");
  tps_test_restart ();
  tps_test_set_scenario ("qwen3-32b", NULL);
  tps_test_action ("win.shortlist-add", "nvidia-geforce-rtx-5090");
  tps_test_action ("win.shortlist-add", "nvidia-geforce-rtx-3060-12gb");
  tps_test_action ("win.shortlist-add", "2x nvidia-geforce-rtx-3090");
  tps_test_action ("win.shortlist-add", "2x nvidia-geforce-rtx-3090");
  tps_test_action ("win.view", "shortlist");
  assert_label ("headline_label", "Buy 2× GeForce RTX 3090");
  assert_label ("total_label", "$1,500");
  tps_test_assert_shows (TPS_TYPE_SHORTLIST_ROW, "GeForce RTX 5090", "Costs $1,499 more");
  tps_test_look ("shortlist-options");

  gtk_check_button_set_active (tps_test_find (GTK_TYPE_CHECK_BUTTON, "Choose This One"), TRUE);
  tps_test_settle ();
  assert_label ("headline_label", "Buy GeForce RTX 5090");
  tps_test_assert_shows (TPS_TYPE_SHORTLIST_ROW, "2× GeForce RTX 3090", "Costs $1,499 less");

  act_on ("GeForce RTX 3060 12 GB", "item.remove");
  act_on ("GeForce RTX 5090", "item.edit");
  tps_test_look ("shortlist-item");
  tps_test_type ("Quantity", "2");
  tps_test_type ("Note", "For the <b>support</b> team\n");
  tps_test_assert_shows (TPS_TYPE_SHORTLIST_ROW, NULL, "For the <b>support</b> team");
  tps_test_click ("Buy All");
  assert_label ("total_label", "$7,498");
  assert_label ("remarks_label", "need a computer");

  act_on ("2× GeForce RTX 3090", "item.add-computer");
  tps_test_assert_shows (GTK_TYPE_LIST_BOX, "order_list", " GiB DDR");
  act_on ("GeForce RTX 5090", "item.cost");
  tps_test_assert_shows (TPS_TYPE_COST_DIALOG, NULL, "$2,999 up front");
  tps_test_close_dialog ();
  tps_test_stop ();
}

static void
test_long_list (void)
{
  tps_test_start ();
  for (int count = 1; count <= 13; count++)
    {
      g_autofree char *build = g_strdup_printf ("%dx nvidia-l4", count);

      tps_test_action ("win.shortlist-add", build);
    }
  tps_test_action ("win.view", "shortlist");
  g_assert_null (tps_test_try_find (TPS_TYPE_SHORTLIST_ROW, "13× L4"));
  tps_test_click ("Show More (1 Left)");
  tps_test_find (TPS_TYPE_SHORTLIST_ROW, "13× L4");
  tps_test_stop ();
}

int
main (int argc, char **argv)
{
  tps_window_test_init (&argc, &argv);
  g_test_add_func ("/shortlist-view/choosing", test_choosing);
  g_test_add_func ("/shortlist-view/long-list", test_long_list);
  return g_test_run ();
}
