/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-chart-view.h"
#include "tps-cost-dialog.h"
#include "tps-window-test.h"

static double
value_of (const char *title)
{
  return adw_spin_row_get_value (tps_test_find (ADW_TYPE_SPIN_ROW, title));
}

static void
scroll_to (const char *name, double pixels)
{
  GtkWidget *row = tps_test_find (ADW_TYPE_SPIN_ROW, NULL);

  gtk_adjustment_set_value (gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (
                                gtk_widget_get_ancestor (row, GTK_TYPE_SCROLLED_WINDOW))),
                            pixels);
  tps_test_look (name);
}

static void
test_assumptions (void)
{
  g_autofree char *chart = NULL;
  double price;

  tps_test_start ();
  tps_test_set_scenario ("llama-3.3-70b", NULL);
  tps_test_action ("win.cost", "2x nvidia-l40s");
  tps_test_type ("Million Tokens a Day", "50\n");
  tps_test_assert_shows (TPS_TYPE_COST_DIALOG, NULL, "An API is cheapest");
  tps_test_assert_shows (TPS_TYPE_COST_DIALOG, NULL, "(spot)");
  chart = tps_chart_describe (tps_chart_view_get_chart (tps_test_find (TPS_TYPE_CHART_VIEW, NULL)));
  tps_assert_contains (chart, "2× L40S");
  tps_assert_contains (chart, "API of");
  tps_test_look ("cost");
  scroll_to ("cost-chart", 700);
  scroll_to ("cost-assumptions", 5000);

  price = value_of ("Price of One Build");
  g_assert_cmpfloat (price, >, 5000);
  tps_test_type ("Price of One Build", "100\n");
  tps_test_type ("Price of a Kilowatt-Hour", "0\n");
  tps_test_assert_shows (TPS_TYPE_COST_DIALOG, NULL, "Buying is cheapest");
  tps_test_click ("Reset");
  tps_test_assert_shows (TPS_TYPE_COST_DIALOG, NULL, "An API is cheapest");
  g_assert_cmpfloat (value_of ("Price of One Build"), ==, price);
  tps_test_close_dialog ();

  tps_test_restart ();
  tps_test_action ("win.cost", "nvidia-geforce-rtx-3060-12gb");
  g_assert_cmpfloat (value_of ("Million Tokens a Day"), ==, 50);
  tps_test_assert_shows (TPS_TYPE_COST_DIALOG, NULL, "does not run the model");
  tps_test_close_dialog ();
  tps_test_stop ();
}

int
main (int argc, char **argv)
{
  tps_window_test_init (&argc, &argv);
  g_test_add_func ("/cost-dialog/assumptions", test_assumptions);
  return g_test_run ();
}
