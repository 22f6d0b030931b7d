/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-compare-tile.h"
#include "tps-estimate-dialog.h"
#include "tps-window-test.h"

#define RTX_3090 "GeForce RTX 3090"
#define TWO_5060_TI "2× GeForce RTX 5060 Ti 16 GB"
#define M4_PRO "Apple M4 Pro 20-core GPU 64 GB"
#define M4_MAX "Apple M4 Max 40-core GPU 128 GB"

static void
add (const char *name)
{
  g_autofree char *line = g_strconcat (name, "\n", NULL);

  tps_test_click ("Add a Card…");
  tps_test_type ("Search cards", line);
}

static void
act_on (const char *build_name, const char *action)
{
  g_assert_true (
      gtk_widget_activate_action (tps_test_find (TPS_TYPE_COMPARE_TILE, build_name), action, NULL));
  tps_test_settle ();
}

static void
assert_tile_lacks (const char *build_name, const char *part)
{
  g_autofree char *text = tps_test_dup_text (tps_test_find (TPS_TYPE_COMPARE_TILE, build_name));

  g_assert_null (strstr (text, part));
}

static void
start_with_three_candidates (void)
{
  tps_test_start ();
  tps_test_set_scenario ("qwen3-30b-a3b-instruct-2507", "min-quant", "Q4_K_M", "context", "64k",
                         NULL);
  tps_test_click ("Compare");
  add ("rtx 3090");
  add ("5060 ti 16gb");
  act_on ("GeForce RTX 5060 Ti 16 GB", "build.more");
  add ("strix halo 128gb");
}

/* Which is faster, what makes the 3090 fit, and the command. */
static void
test_three_candidates (void)
{
  start_with_three_candidates ();
  tps_test_assert_shows (TPS_TYPE_COMPARE_TILE, RTX_3090, "short");
  tps_test_assert_shows (GTK_TYPE_LABEL, "reasons_label", RTX_3090 " does not run");
  tps_test_assert_shows (GTK_TYPE_LIST_BOX, "remedies", "q8_0");
  tps_test_look ("candidates-missing");

  tps_test_click ("Apply");
  tps_test_assert_shows (GTK_TYPE_LABEL, "headline_label", RTX_3090 " is ");
  tps_test_assert_shows (GTK_TYPE_LABEL, "headline_label", "fastest");
  tps_test_assert_shows (GTK_TYPE_LABEL, "reasons_label", "times as fast as " TWO_5060_TI);
  tps_test_assert_shows (TPS_TYPE_COMPARE_TILE, RTX_3090, "llama-server");
  tps_test_assert_shows (TPS_TYPE_COMPARE_TILE, RTX_3090, "--cache-type-k q8_0");
  assert_tile_lacks (TWO_5060_TI, "q8_0");
  g_assert_cmpint (tps_state_get_scenario (tps_test_get_state ())->kv_type, ==, TPS_KV_F16);
  tps_test_look ("candidates");
  tps_test_stop ();
}

static void
test_own_settings_follow_their_build (void)
{
  start_with_three_candidates ();
  tps_test_click ("Other Ways");
  tps_test_click ("Apply");
  tps_test_assert_shows (TPS_TYPE_ESTIMATE_DIALOG, NULL, "--cache-type-k q8_0");
  tps_test_close_dialog ();
  assert_tile_lacks (TWO_5060_TI, "q8_0");

  act_on (RTX_3090, "build.more");
  tps_test_restart ();
  tps_test_assert_shows (TPS_TYPE_COMPARE_TILE, "2× " RTX_3090, "Cache Type: q8_0");
  act_on ("2× " RTX_3090, "build.remove");
  g_assert_null (tps_test_try_find (TPS_TYPE_COMPARE_TILE, "2× " RTX_3090));
  tps_test_click ("Undo");
  tps_test_assert_shows (TPS_TYPE_COMPARE_TILE, NULL, "Cache Type: q8_0");

  act_on ("2× " RTX_3090, "build.settings");
  tps_test_look ("own-settings");
  tps_test_choose ("Cache Type", "As in the Sidebar");
  tps_test_click ("Apply");
  assert_tile_lacks ("2× " RTX_3090, "q8_0");
  tps_test_stop ();
}

/* Which Mac runs gpt-oss-120b, or a 27B model, under MLX or LM Studio? */
static void
test_macs (void)
{
  tps_test_start ();
  tps_test_set_scenario ("gpt-oss-120b", "runtime", "mlx", "min-quant", "Q4_K_M", NULL);
  tps_test_click ("Compare");
  add ("m4 pro 20-core 64gb");
  add ("m4 max 128gb");
  tps_test_assert_shows (GTK_TYPE_LABEL, "headline_label", "Only " M4_MAX " runs");
  tps_test_assert_shows (TPS_TYPE_COMPARE_TILE, M4_PRO, "short");
  tps_test_assert_shows (TPS_TYPE_COMPARE_TILE, M4_MAX, "mlx_lm");
  tps_test_look ("macs-large");

  tps_test_action ("win.set-model", "qwen3.5-27b");
  tps_test_assert_shows (GTK_TYPE_LABEL, "headline_label", M4_MAX " is faster");
  act_on (M4_PRO, "build.settings");
  tps_test_choose ("Runtime", "LM Studio");
  tps_test_click ("Apply");
  tps_test_assert_shows (TPS_TYPE_COMPARE_TILE, M4_PRO, "lms ");
  tps_test_assert_shows (TPS_TYPE_COMPARE_TILE, M4_MAX, "mlx_lm");
  tps_test_look ("macs");
  tps_test_stop ();
}

static void
test_computer_without_cards (void)
{
  TpsBuild build;

  tps_test_start ();
  g_assert_true (tps_build_parse (tps_state_get_catalog (tps_test_get_state ()),
                                  "none @ am5-desktop", &build, NULL));
  tps_test_action ("win.compare-add", tps_build_get_id (&build));
  tps_test_action ("win.compare-add", "nvidia-geforce-rtx-3090");
  tps_test_action ("win.view", "compare");
  tps_test_assert_shows (TPS_TYPE_COMPARE_TILE, tps_build_get_name (&build), "llama-server");
  tps_test_assert_shows (GTK_TYPE_LABEL, "headline_label", RTX_3090 " is faster");
  act_on (tps_build_get_name (&build), "build.explain");
  tps_test_assert_shows (TPS_TYPE_ESTIMATE_DIALOG, NULL, "Comfortable");
  tps_test_stop ();
}

static void
test_answers_while_a_write_waits (void)
{
  g_autoptr (TpsStore) other_program = tps_store_new (NULL);
  g_autoptr (TpsTransaction) lock = NULL;

  start_with_three_candidates ();
  lock = tps_store_begin (other_program, NULL);
  tps_test_ignore_workers (TRUE);
  act_on (TWO_5060_TI, "build.shortlist-add");
  tps_test_click ("Apply");
  tps_test_wait_until (tps_test_try_find (GTK_TYPE_LABEL, "Cache Type: q8_0") != NULL);
  g_assert_true (tps_writer_is_busy (tps_state_get_writer (tps_test_get_state ())));

  g_assert_true (tps_transaction_commit (lock, NULL));
  tps_test_ignore_workers (FALSE);
  tps_test_settle ();
  tps_test_assert_shows (TPS_TYPE_WINDOW, NULL, TWO_5060_TI " added to");
  tps_test_stop ();
}

int
main (int argc, char **argv)
{
  tps_window_test_init (&argc, &argv);
  g_test_add_func ("/compare/three-candidates", test_three_candidates);
  g_test_add_func ("/compare/own-settings", test_own_settings_follow_their_build);
  g_test_add_func ("/compare/macs", test_macs);
  g_test_add_func ("/compare/without-cards", test_computer_without_cards);
  g_test_add_func ("/compare/answers-while-a-write-waits", test_answers_while_a_write_waits);
  return g_test_run ();
}
