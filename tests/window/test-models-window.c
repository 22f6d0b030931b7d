/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-launch.h"
#include "tps-model-columns.h"
#include "tps-model-rank.h"
#include "tps-page-view.h"
#include "tps-result-table.h"
#include "tps-units.h"
#include "tps-window-test.h"

#define RTX_3060 "nvidia-geforce-rtx-3060-12gb"

static GPtrArray *
get_rows (void)
{
  return tps_result_table_get_rows (tps_test_find (TPS_TYPE_RESULT_TABLE, NULL));
}

static const TpsResult *
get_row (guint position)
{
  g_assert_cmpuint (position, <, get_rows ()->len);
  return get_rows ()->pdata[position];
}

static void
open_row (guint position)
{
  g_signal_emit_by_name (tps_test_find (GTK_TYPE_COLUMN_VIEW, NULL), "activate", position);
  tps_test_settle ();
}

static void
open_menu (const char *button)
{
  gtk_menu_button_popup (tps_test_find (GTK_TYPE_MENU_BUTTON, button));
  tps_test_settle ();
}

static void
assert_showing (const char *text)
{
  g_autofree char *screen = tps_test_dup_text (tps_window_get_showing (tps_test_get_window ()));

  tps_assert_contains (screen, text);
}

static void
assert_page_is (const char *title)
{
  AdwNavigationView *view = tps_test_find (ADW_TYPE_NAVIGATION_VIEW, NULL);

  g_assert_cmpstr (adw_navigation_page_get_title (adw_navigation_view_get_visible_page (view)), ==,
                   title);
}

static void
go_back (void)
{
  g_assert_true (adw_navigation_view_pop (tps_test_find (ADW_TYPE_NAVIGATION_VIEW, NULL)));
  tps_test_settle ();
}

static void
assert_export_equals (const char *command)
{
  g_autofree char *path = tps_test_scratch_path ("models.csv");
  g_autoptr (TpsRun) run = tps_test_cli ("%s --format csv", command);
  g_autofree char *exported = NULL;

  tps_test_action ("win.export", NULL);
  tps_test_answer_file_dialog (path);
  g_assert_true (g_file_get_contents (path, &exported, NULL, NULL));
  g_assert_cmpstr (exported, ==, run->out);
  g_assert_cmpint (remove (path), ==, 0);
}

static GtkAdjustment *
get_page_scroll (void)
{
  GtkWidget *stack = adw_bin_get_child (ADW_BIN (tps_test_find (TPS_TYPE_PAGE_VIEW, NULL)));

  return gtk_scrolled_window_get_vadjustment (
      GTK_SCROLLED_WINDOW (gtk_stack_get_visible_child (GTK_STACK (stack))));
}

/* A picture of each screenful. */
static void
look_at_page (const char *name)
{
  GtkAdjustment *scroll = get_page_scroll ();
  double top = 0;

  for (guint i = 1; top < gtk_adjustment_get_upper (scroll); i++)
    {
      g_autofree char *part = g_strdup_printf ("%s-%u", name, i);

      gtk_adjustment_set_value (scroll, top);
      tps_test_look (part);
      top += gtk_adjustment_get_page_size (scroll);
    }
  gtk_adjustment_set_value (scroll, 0);
}

static void
take_text (GObject *clipboard, GAsyncResult *result, gpointer text)
{
  *(char **) text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
}

/* An RTX 3060 12 GB: which current models run, at what quality and context, with which command,
 * and what would an upgrade add? */
static void
test_owners_job (void)
{
  TpsWindow *window = tps_test_start ();
  g_autofree char *longest = NULL;
  g_autofree char *command = NULL;
  g_autofree char *copied = NULL;
  g_autofree char *factor = NULL;
  TpsResult first;

  tps_test_action ("win.view", "models");
  g_assert_cmpuint (get_rows ()->len, ==,
                    g_list_model_get_n_items (tps_catalog_get_models (tps_test_catalog ())));
  tps_test_look ("models-catalogue");

  tps_test_click ("Choose Your Card");
  tps_test_type ("Search cards", "rtx 3060 12 gb\n");
  tps_test_look ("models-card");
  first = tps_test_estimate (tps_model_get_id (get_row (0)->model), RTX_3060, NULL);
  g_assert_true (tps_estimate_runs (&first.estimate));
  g_assert_cmpfloat (tps_model_get_year (first.model), >, 2025.5);
  longest = tps_format_token_limit (first.estimate.max_context_tokens);
  assert_showing (first.estimate.quant_name);
  assert_showing (longest);
  assert_export_equals ("models --card " RTX_3060 " --show-unfit");

  open_row (0);
  assert_page_is (tps_model_get_name (first.model));
  assert_showing ("On Your GeForce RTX 3060 12 GB");
  command = tps_launch_command (&first);
  assert_showing (command);
  look_at_page ("model-page");
  tps_test_click ("Copy Command");
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (GTK_WIDGET (window)), NULL, take_text,
                                 &copied);
  tps_test_wait_until (copied != NULL);
  g_assert_cmpstr (copied, ==, command);
  go_back ();

  tps_test_click ("What Would an Upgrade Add?");
  tps_test_type ("Search cards", "geforce rtx 3090\n");
  tps_test_look ("models-upgrade");
  assert_showing ("Models Gained");
  g_assert_cmpint (tps_result_get_change (get_row (0)), ==, TPS_CHANGE_GAINED);
  first = tps_test_estimate (tps_model_get_id (get_row (0)->model), RTX_3060, NULL);
  g_assert_cmpint (first.estimate.fit, ==, TPS_FIT_NO);
  assert_export_equals ("models --card " RTX_3060 " --upgrade rtx3090 --show-unfit");

  tps_test_restart ();
  tps_test_settle ();
  assert_showing ("GeForce RTX 3060 12 GB");
  assert_showing ("First Choice After the Upgrade");
  assert_showing ("GeForce RTX 3090");
  tps_test_type ("Search models", "qwen3 14b");
  first = *get_row (0);
  factor = tps_format_factor (first.estimate.decode_tps / first.before.decode_tps);
  assert_showing (factor);
  assert_showing ("Better copy");
  tps_test_look ("models-upgrade-kept");
  tps_test_stop ();
}

static void
test_filters (void)
{
  tps_test_start ();
  tps_test_action ("win.show-card", RTX_3060);
  open_menu ("More Actions");
  tps_test_click ("This Is My Card");
  open_menu ("Filters");
  tps_test_choose ("Task", "Coding");
  tps_test_choose ("Largest Size", "10B");
  tps_test_choose ("Published Since", "2024");
  tps_test_choose ("Organisation", "Alibaba");
  tps_test_click ("Only Models That Run");
  gtk_popover_popdown (tps_test_find (GTK_TYPE_POPOVER, NULL));
  tps_test_restart ();
  tps_test_settle ();
  tps_test_type ("Search models", "coder");
  g_assert_cmpuint (get_rows ()->len, >, 1);
  assert_export_equals (
      "models --card " RTX_3060
      " --task code --max-size 10 --since 2024 --organisation alibaba --search coder");

  tps_test_type ("Search models", "no such model");
  assert_showing ("No Models Match");
  tps_test_click ("Clear Search and Filters");
  g_assert_cmpuint (get_rows ()->len, >, 1000);
  tps_test_stop ();
}

static void
test_computer_without_a_card (void)
{
  TpsBuild own = { .cpu_only = TRUE, .host = { 96, 50 } };

  tps_test_start ();
  tps_state_set_own_build (tps_test_get_state (), &own);
  tps_test_action ("win.view", "models");
  g_assert_cmpfloat (get_row (0)->estimate.decode_tps, >=, TPS_READING_SPEED_TPS);
  tps_test_look ("models-no-card");
  open_row (0);
  assert_showing ("On Your Computer");
  go_back ();

  tps_test_action ("win.show-card", RTX_3060);
  open_menu ("More Actions");
  tps_test_click ("This Is My Card");
  g_assert_cmpuint (get_row (0)->build.n_parts, ==, 1);
  g_assert_cmpfloat (get_row (0)->build.host.ram_gib, ==, 96);
  tps_test_stop ();
}

static void
test_picker_knows_tasks (void)
{
  tps_test_start ();
  tps_test_action ("win.choose-model", NULL);
  tps_test_type ("Search models", "coding\n");
  g_assert_cmpfloat (
      tps_model_get_quality (tps_state_get_model (tps_test_get_state ()), TPS_AREA_CODING).mean, >,
      75);
  tps_test_stop ();
}

static void
test_pages_link_to_each_other (void)
{
  const char *card_name;

  tps_test_start ();
  card_name = tps_build_get_name (&get_row (0)->build);
  open_row (0);
  assert_page_is (card_name);
  go_back ();

  tps_test_action ("win.show-card", RTX_3060);
  assert_showing ("With Qwen3.5-9B");
  look_at_page ("card-page");
  tps_test_click ("Every Model That It Runs");
  tps_test_type ("Search models", "internlm xcomposer");
  g_assert_true (tps_estimate_runs (&get_row (0)->estimate));
  go_back ();

  tps_test_action ("win.show-model", "deepseek-r1-distill-qwen-14b");
  tps_test_click ("Fastest Card");
  assert_showing ("With DeepSeek-R1-Distill-Qwen-14B");
  go_back ();
  tps_test_click ("What It Does");
  tps_test_click ("Base model");
  assert_page_is ("Qwen2.5-14B");
  go_back ();
  assert_page_is ("DeepSeek-R1-Distill-Qwen-14B");
  go_back ();
  assert_page_is ("GeForce RTX 3060 12 GB");
  tps_test_stop ();
}

static void
test_page_follows_the_scenario (void)
{
  tps_test_start ();
  tps_test_set_scenario ("llama-3.1-8b", NULL);
  tps_test_action ("win.show-model", "llama-3.1-8b");
  assert_showing ("a context of 8k tokens");
  tps_test_click ("How much memory does it need?");
  tps_test_set_scenario ("llama-3.1-8b", "context", "64k", NULL);
  assert_showing ("a context of 64k tokens");
  g_assert_true (adw_expander_row_get_expanded (
      tps_test_find (ADW_TYPE_EXPANDER_ROW, "How much memory does it need?")));

  tps_test_action ("win.set-model", "gpt-2-124m");
  assert_showing ("a context of 1k tokens");

  tps_test_action ("win.set-model", "gpt-4-mar-2023");
  assert_showing ("cannot be run on your own hardware");
  g_assert_true (adw_expander_row_get_expanded (tps_test_find (ADW_TYPE_EXPANDER_ROW, "Origin")));
  tps_test_look ("closed-page");
  tps_test_stop ();
}

static void
test_users_entry (void)
{
  TpsCardRecord record;
  TpsCatalog *catalog;

  tps_test_start ();
  catalog = tps_state_get_catalog (tps_test_get_state ());
  record = *tps_card_get_record (tps_catalog_find_card (catalog, RTX_3060));
  record.spec.id = "mine";
  record.name = "R&D <b>card";
  tps_catalog_put_card (catalog, &record, TPS_ORIGIN_USER);
  tps_test_action ("win.show-card", "mine");
  assert_showing ("R&D <b>card");
  assert_showing ("Yours");
  tps_catalog_remove_card (catalog, "mine");
  tps_test_settle ();
  assert_showing ("No Longer in the Catalogue");
  tps_test_stop ();
}

static void
test_record_stays_text (void)
{
  TpsModelRecord record;
  TpsCatalog *catalog;

  tps_test_start ();
  catalog = tps_state_get_catalog (tps_test_get_state ());
  record = *tps_model_get_record (tps_catalog_find_model (catalog, "gpt-4-mar-2023"));
  record.spec.id = "mine";
  record.name = record.organisation = record.task = record.base_model = record.link = "<i>AT&T";
  record.authors = "Enough <b>names & more names to be shown under the title of their row";
  tps_catalog_put_model (catalog, &record, NULL, TPS_ORIGIN_USER);
  tps_test_action ("win.show-model", "mine");
  assert_page_is (record.name);
  assert_showing (record.authors);
  tps_test_click ("Who made it?");
  assert_showing ("It comes from <i>AT&T");
  tps_test_stop ();
}

int
main (int argc, char **argv)
{
  tps_window_test_init (&argc, &argv);
  g_test_add_func ("/models-window/owners-job", test_owners_job);
  g_test_add_func ("/models-window/filters", test_filters);
  g_test_add_func ("/models-window/no-card", test_computer_without_a_card);
  g_test_add_func ("/models-window/picker", test_picker_knows_tasks);
  g_test_add_func ("/models-window/links", test_pages_link_to_each_other);
  g_test_add_func ("/models-window/scenario", test_page_follows_the_scenario);
  g_test_add_func ("/models-window/users-entry", test_users_entry);
  g_test_add_func ("/models-window/record-stays-text", test_record_stays_text);
  return g_test_run ();
}
