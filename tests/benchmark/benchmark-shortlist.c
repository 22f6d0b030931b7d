/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What opening a long shortlist costs beside a short one, from the click to the painted frame. */

#include "tps-benchmark.h"
#include "tps-purchase.h"
#include "tps-shortlist-actions.h"
#include "tps-shortlist-row.h"
#include "tps-window-test.h"
#include "tps-worker.h"

#include <time.h>

#define N_OPENINGS 7
#define SHORT_LIST 10
#define TARGET_RATIO 3
#define TARGET_MIB 30

/* No two items share a build or a scenario, so nothing can be worked out once for all. */
static void
store_list (const char *name, guint n_items, gboolean holds_alternatives)
{
  g_autoptr (TpsStore) store = tps_store_new (NULL);
  g_autoptr (GPtrArray) cards = tps_catalog_dup_cards (tps_test_catalog ());
  g_autoptr (TpsShortlist) list = tps_shortlist_new (0, name);
  TpsModel *model = tps_catalog_find_model (tps_test_catalog (), "qwen3-32b");

  list->holds_alternatives = holds_alternatives;
  for (guint i = 0; i < n_items; i++)
    {
      TpsBuild build = tps_build_of_card (cards->pdata[i * 7919 % cards->len], 1 + i % 4);
      TpsScenario scenario = tps_scenario_default ();
      TpsShortlistItem item;

      scenario.prompt_tokens += (int) i;
      item = tps_shortlist_item_of (tps_test_catalog (), model, &build, &scenario);
      item.target_tps = 15;
      tps_shortlist_append (list, &item);
    }
  g_assert_true (tps_shortlists_insert (store, list, NULL));
}

static void
on_painted (gboolean *is_done)
{
  *is_done = !tps_workers_are_busy ();
}

/* Returns the processor's time in all threads, and keeps the most memory that was resident. */
static double
open_list (const char *name, double *most_mib)
{
  GtkWidget *window;
  GdkFrameClock *frames;
  gboolean is_done = FALSE;
  double ms;
  gulong handler;

  tps_test_action ("win.view", "cards");
  tps_set_current_shortlist (tps_test_get_state (), name);
  window = GTK_WIDGET (tps_test_restart ());
  frames = gtk_widget_get_frame_clock (window);
  handler = g_signal_connect_swapped (frames, "after-paint", G_CALLBACK (on_painted), &is_done);
  ms = -1e3 * (double) clock () / CLOCKS_PER_SEC;
  gtk_widget_activate_action (window, "win.view", "s", "shortlist");
  while (!is_done)
    g_main_context_iteration (NULL, TRUE);
  ms += 1e3 * (double) clock () / CLOCKS_PER_SEC;
  *most_mib = fmax (*most_mib, tps_resident_mib ());
  g_signal_handler_disconnect (frames, handler);
  tps_test_find (TPS_TYPE_SHORTLIST_ROW, NULL);
  return ms;
}

/* A list is measured with no other in the store. */
static double
measure (guint n_items, gboolean holds_alternatives, double *most_mib)
{
  double ms[N_OPENINGS];

  tps_test_start ();
  store_list ("List", n_items, holds_alternatives);
  for (guint i = 0; i < N_OPENINGS; i++)
    ms[i] = open_list ("List", most_mib);
  g_assert_true (tps_store_run (tps_state_get_store (tps_test_get_state ()), NULL,
                                "DELETE FROM shortlists", ""));
  tps_test_stop ();
  return tps_typical (ms, N_OPENINGS);
}

int
main (int argc, char **argv)
{
  static const char *const titles[] = { "opening 1,000 to buy / 10",
                                        "opening 1,000 alternatives / 10" };
  double short_ms[2], short_mib = 0, long_mib = 0;

  tps_window_test_init (&argc, &argv);
  for (int alternatives = FALSE; alternatives <= TRUE; alternatives++)
    short_ms[alternatives] = measure (SHORT_LIST, alternatives, &short_mib);
  for (int alternatives = FALSE; alternatives <= TRUE; alternatives++)
    tps_report_ratio (titles[alternatives], "ms",
                      measure (TPS_SHORTLIST_MAX_ITEMS, alternatives, &long_mib),
                      short_ms[alternatives], TARGET_RATIO);
  tps_report_limit ("memory with 1,000 items open - with 10", "MiB", long_mib - short_mib,
                    TARGET_MIB);
  return EXIT_SUCCESS;
}
