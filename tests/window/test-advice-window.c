/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-command-box.h"
#include "tps-compare-tile.h"
#include "tps-form.h"
#include "tps-row-page.h"
#include "tps-test-answers.h"
#include "tps-window-test.h"

static void
open_advice (void)
{
  tps_test_start ();
  tps_test_click ("Advice");
}

static void
pick (const char *button, const char *name)
{
  tps_test_click (button);
  gtk_editable_set_text (tps_test_find (GTK_TYPE_SEARCH_ENTRY, NULL), name);
  g_signal_emit_by_name (tps_test_find (GTK_TYPE_SEARCH_ENTRY, NULL), "activate");
  tps_test_settle ();
}

/* The page must lead with what the command line recommends. */
static JsonNode *
assert_agrees (const char *options)
{
  JsonNode *answer = tps_test_cli_json ("advise %s", options);
  g_autofree char *text = tps_test_dup_text (tps_test_find (TPS_TYPE_ROW_PAGE, NULL));
  g_autofree char *lead =
      g_strconcat ("Recommended\n", tps_test_text (answer, "model"), "\n", NULL);

  tps_assert_contains (text, lead);
  tps_test_assert_shows (TPS_TYPE_COMMAND_BOX, NULL, tps_test_text (answer, "command"));
  return answer;
}

static void
test_an_owners_computer (void)
{
  g_autoptr (JsonNode) answer = NULL;
  TpsBuild own;

  open_advice ();
  tps_test_choose ("Purpose", "Coding");
  tps_test_click ("Your Computer");
  pick ("Choose a Card", "3060 12");
  tps_test_choose ("Size", "64 GiB");
  tps_test_choose ("Kind", "DDR4-3200, two channels");
  tps_test_look ("your-computer");
  tps_test_click ("Save");

  answer =
      assert_agrees ("--task coding --have '3060 12GB' --ram-gib 64 --ram-gbs 51.2 --budget 0");
  tps_assert_contains (tps_test_text (answer, "command"), " -hf ");
  tps_test_assert_shows (TPS_TYPE_ROW_PAGE, NULL, "Your computer as it is");
  tps_test_assert_shows (TPS_TYPE_ROW_PAGE, NULL, "What More Money Would Buy");
  tps_test_assert_shows (TPS_TYPE_ROW_PAGE, NULL, " to your computer");
  tps_test_look ("advice-owner");

  tps_test_restart ();
  g_assert_true (tps_state_get_own_build (tps_test_get_state (), &own));
  g_assert_cmpstr (tps_build_get_id (&own), ==, "nvidia-geforce-rtx-3060-12gb @ 64GiB 51.2GB/s");
  tps_test_assert_shows (TPS_TYPE_ROW_PAGE, NULL, tps_test_text (answer, "model"));

  tps_test_click ("Your Computer");
  tps_test_click ("Forget This Computer");
  tps_test_assert_shows (TPS_TYPE_ROW_PAGE, NULL, "What to Buy");
  tps_test_click ("Undo");
  tps_test_assert_shows (TPS_TYPE_ROW_PAGE, NULL, "Your computer as it is");
  tps_test_stop ();
}

static void
test_a_budget_and_no_idea (void)
{
  g_autoptr (JsonNode) answer = NULL;
  g_autoptr (JsonNode) listed = NULL;

  open_advice ();
  tps_test_choose ("Purpose", "Coding Agents");
  tps_test_type ("Budget", "$2,500");
  answer = assert_agrees ("--task agents --budget 2500");
  tps_test_assert_shows (TPS_TYPE_ROW_PAGE, NULL, tps_test_text (answer, "card"));
  tps_test_assert_shows (TPS_TYPE_ROW_PAGE, NULL, "Market price");
  tps_test_look ("advice");

  tps_test_click ("Add to Shortlist");
  listed = tps_test_cli_json ("shortlist list");
  g_assert_cmpfloat (tps_test_number (listed, "total_price"), ==,
                     tps_test_number (answer, "total_price"));

  tps_test_click ("Add to Comparison");
  tps_test_assert_shows (TPS_TYPE_COMPARE_TILE, NULL, tps_test_text (answer, "quant"));
  tps_test_stop ();
}

static void
test_a_mac (void)
{
  g_autoptr (JsonNode) large = NULL;
  g_autoptr (JsonNode) small = NULL;

  open_advice ();
  tps_test_type ("Budget", "");
  tps_test_choose ("Maker", "Apple (Macs)");
  tps_test_choose ("Software", "MLX");
  pick ("Choose a Model", "gpt-oss-120b");
  large = assert_agrees ("--model gpt-oss-120b --vendor apple --runtime mlx");
  g_assert_cmpfloat (tps_test_number (large, "memory_gib"), >=, 96);
  tps_test_assert_shows (TPS_TYPE_ROW_PAGE, NULL, "Mac");
  tps_test_look ("advice-mac");

  tps_test_choose ("Software", "LM Studio");
  pick ("Choose a Model", "qwen3.6 27b");
  small = assert_agrees ("--model qwen3.6-27b --vendor apple --runtime lm-studio");
  g_assert_cmpfloat (tps_test_number (small, "total_price"), <,
                     tps_test_number (large, "total_price"));
  tps_test_stop ();
}

static void
test_needs_are_kept_for_each_task (void)
{
  g_autoptr (JsonNode) answer = NULL;

  open_advice ();
  adw_expander_row_set_expanded (tps_test_find (ADW_TYPE_EXPANDER_ROW, "What It Must Do"), TRUE);
  tps_test_settle ();
  tps_test_choose ("Context", "64k");
  tps_test_type ("Least Speed", "40\n");
  tps_test_choose ("Purpose", "Maths");
  tps_test_assert_shows (ADW_TYPE_EXPANDER_ROW, "What It Must Do", "32k context");
  tps_test_choose ("Purpose", "Chat");
  answer = assert_agrees ("--context 64k --min-speed 40 --budget 2000");
  tps_test_look ("advice-needs");
  tps_test_click ("Back to the Usual Needs");
  tps_test_assert_shows (ADW_TYPE_EXPANDER_ROW, "What It Must Do", "16k context");
  tps_test_stop ();
}

static void
test_says_what_is_in_the_way (void)
{
  g_autoptr (JsonNode) least = tps_test_cli_json ("advise --budget 100 --near-misses");

  open_advice ();
  tps_test_type ("Budget", "a lot");
  tps_test_assert_shows (ADW_TYPE_STATUS_PAGE, NULL, "“a lot” is not an amount");
  tps_test_type ("Budget", "100");
  tps_test_assert_shows (TPS_TYPE_ROW_PAGE, NULL, "The cheapest that does costs $");
  tps_test_look ("advice-too-little");
  tps_test_click (tps_test_text (least, "model"));
  tps_test_assert_shows (ADW_TYPE_DIALOG, NULL, "What to Buy");
  tps_test_look ("advice-another-way");
  tps_test_stop ();
}

int
main (int argc, char **argv)
{
  tps_window_test_init (&argc, &argv);
  g_test_add_func ("/advice-window/an-owners-computer", test_an_owners_computer);
  g_test_add_func ("/advice-window/a-budget-and-no-idea", test_a_budget_and_no_idea);
  g_test_add_func ("/advice-window/a-mac", test_a_mac);
  g_test_add_func ("/advice-window/needs-are-kept-for-each-task",
                   test_needs_are_kept_for_each_task);
  g_test_add_func ("/advice-window/says-what-is-in-the-way", test_says_what_is_in_the_way);
  return g_test_run ();
}
