/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-estimate-dialog.h"
#include "tps-units.h"
#include "tps-window-test.h"

static char *
dup_dialog_text (void)
{
  return tps_test_dup_text (tps_test_find (TPS_TYPE_ESTIMATE_DIALOG, NULL));
}

static void
test_remedy_in_one_click (void)
{
  TpsResult cured =
      tps_test_estimate ("qwen3-30b-a3b-instruct-2507", "RTX 3090", "quant", "Q4_K_M", "context",
                         "64k", "reserve-gib", "1", "kv-type", "q8_0", NULL);
  g_autofree char *speed = tps_format_speed_with_unit (cured.estimate.decode_tps);
  g_autofree char *missing = NULL;
  g_autofree char *running = NULL;
  g_auto (GValue) copied = G_VALUE_INIT;
  TpsWindow *window = tps_test_start ();

  tps_test_set_scenario ("qwen3-30b-a3b-instruct-2507", "quant", "Q4_K_M", "context", "64k",
                         "reserve-gib", "1", NULL);
  tps_test_action ("win.explain", "nvidia-geforce-rtx-3090");
  missing = dup_dialog_text ();
  tps_assert_contains (missing, "GiB short");
  tps_assert_contains (missing, speed);
  tps_test_look ("estimate-missing");

  tps_test_click ("Store the cache as q8_0");
  tps_test_wait_until (tps_state_get_scenario (tps_test_get_state ())->kv_type == TPS_KV_Q8_0);
  tps_test_settle ();
  running = dup_dialog_text ();
  tps_assert_contains (running, speed);
  tps_assert_contains (running, "Nearest Measurements");
  tps_test_look ("estimate");

  tps_test_click ("Copy the Command");
  g_value_init (&copied, G_TYPE_STRING);
  g_assert_true (gdk_content_provider_get_value (
      gdk_clipboard_get_content (gtk_widget_get_clipboard (GTK_WIDGET (window))), &copied, NULL));
  tps_assert_contains (g_value_get_string (&copied), "llama-server ");
  tps_assert_contains (g_value_get_string (&copied), "q8_0");
  tps_test_stop ();
}

static void
test_tile_opens_its_estimate (void)
{
  g_autofree char *text = NULL;

  tps_test_start ();
  tps_test_set_scenario ("llama-3.1-8b", "method", "bandwidth", NULL);
  tps_test_click ("Smallest");
  text = dup_dialog_text ();
  tps_assert_contains (text, "Llama 3.1-8B");
  tps_assert_contains (text, "Low confidence");
  tps_test_stop ();
}

static void
test_unsupported (void)
{
  g_autofree char *text = NULL;

  tps_test_start ();
  tps_test_set_scenario ("llama-3.1-8b", "runtime", "server", "quant", "NVFP4", NULL);
  tps_test_action ("win.explain", "nvidia-tesla-v100-pcie-32gb");
  text = dup_dialog_text ();
  tps_assert_contains (text, "Why It Does Not Run");
  tps_test_look ("estimate-unsupported");
  tps_test_stop ();
}

int
main (int argc, char **argv)
{
  tps_window_test_init (&argc, &argv);
  g_test_add_func ("/estimate/remedy-in-one-click", test_remedy_in_one_click);
  g_test_add_func ("/estimate/tile", test_tile_opens_its_estimate);
  g_test_add_func ("/estimate/unsupported", test_unsupported);
  return g_test_run ();
}
