/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-benchmark.h"
#include "tps-plain-table.h"
#include "tps-window-test.h"
#include "tps-worker.h"

#define N_LAUNCHES 15
#define N_MOVES 41
#define N_WARMING_CHANGES 200
#define N_MODEL_CHANGES 1000
#define FLAT_MEMORY_RATIO 1.05
#define PAUSE_US 40000

static void
launch (const char *name, double *ms, double *mib)
{
  g_autofree char *program = g_test_build_filename (G_TEST_BUILT, "benchmark", name, NULL);
  g_autofree char *output = NULL;
  double start_ms = tps_now_ms ();
  char *rest;
  int status;

  g_assert_true (g_spawn_sync (NULL, (char *[]){ program, NULL }, NULL, G_SPAWN_DEFAULT, NULL, NULL,
                               &output, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
  *ms = g_ascii_strtod (output, &rest) - start_ms;
  *mib = g_ascii_strtod (rest, NULL);
}

static void
measure_launch (void)
{
  double ms[2][N_LAUNCHES], mib[2][N_LAUNCHES];

  for (guint i = 0; i < N_LAUNCHES; i++)
    {
      launch ("first-frame-app", &ms[0][i], &mib[0][i]);
      launch ("first-frame-empty", &ms[1][i], &mib[1][i]);
    }
  tps_report_ratio ("launch / empty window", "ms", tps_typical (ms[0], N_LAUNCHES),
                    tps_typical (ms[1], N_LAUNCHES), 1.35);
  tps_report_ratio ("resident memory / empty window", "MiB", tps_typical (mib[0], N_LAUNCHES),
                    tps_typical (mib[1], N_LAUNCHES), 1.2);
}

static void
on_painted (gboolean *is_done)
{
  *is_done = !tps_workers_are_busy ();
}

static void
wait_for_frame (gpointer window)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (window);
  gboolean is_done = FALSE;
  gulong handler =
      g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (on_painted), &is_done);

  while (!is_done)
    g_main_context_iteration (NULL, TRUE);
  g_signal_handler_disconnect (clock, handler);
}

/* Lets what the last step left for later run, so that each sample starts from rest. */
static void
rest (void)
{
  for (double until_ms = tps_now_ms () + PAUSE_US / 1e3; tps_now_ms () < until_ms;)
    if (!g_main_context_iteration (NULL, FALSE))
      g_usleep (1000);
}

static double
measure_plain_table (GtkWidget *like)
{
  GtkWindow *window =
      tps_plain_table_present (gtk_widget_get_width (like), gtk_widget_get_height (like));
  double ms[N_MOVES];

  wait_for_frame (window);
  for (guint i = 0; i < N_MOVES; i++)
    {
      rest ();
      ms[i] = -tps_now_ms ();
      tps_plain_table_update (window, i);
      wait_for_frame (window);
      ms[i] += tps_now_ms ();
    }
  gtk_window_destroy (window);
  return tps_typical (ms, N_MOVES);
}

static void
measure_slider (TpsWindow *window)
{
  GtkRange *slider = tps_test_find (GTK_TYPE_SCALE, NULL);
  double ms[N_MOVES];

  for (guint i = 0; i < N_MOVES; i++)
    {
      rest ();
      ms[i] = -tps_now_ms ();
      gtk_range_set_value (slider, 9 + i % 8);
      wait_for_frame (window);
      ms[i] += tps_now_ms ();
    }
  tps_report_ratio ("slider move / plain table", "ms", tps_typical (ms, N_MOVES),
                    measure_plain_table (GTK_WIDGET (window)), 0.3);
}

static void
change_model (TpsWindow *window, guint first, guint n_changes)
{
  TpsState *state = tps_test_get_state ();
  g_autoptr (GPtrArray) models = tps_catalog_dup_models (tps_state_get_catalog (state));

  for (guint i = first; i < first + n_changes; i++)
    {
      tps_state_set_model (state, models->pdata[i]);
      wait_for_frame (window);
    }
}

static void
measure_growth (TpsWindow *window)
{
  double before_mib;

  change_model (window, 0, N_WARMING_CHANGES);
  before_mib = tps_resident_mib ();
  change_model (window, N_WARMING_CHANGES, N_MODEL_CHANGES);
  tps_report_ratio ("memory after 1,000 models / before", "MiB", tps_resident_mib (), before_mib,
                    FLAT_MEMORY_RATIO);
}

int
main (int argc, char **argv)
{
  TpsWindow *window;

  tps_window_test_init (&argc, &argv);
  measure_launch ();
  window = tps_test_start ();
  measure_slider (window);
  measure_growth (window);
  tps_test_stop ();
  return EXIT_SUCCESS;
}
