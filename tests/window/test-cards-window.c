/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-csv.h"
#include "tps-result-table.h"
#include "tps-units.h"
#include "tps-window-test.h"

static GPtrArray *
get_rows (void)
{
  return tps_result_table_get_rows (tps_test_find (TPS_TYPE_RESULT_TABLE, NULL));
}

/* What a click on a header does. */
static void
click_header (const char *title, GtkSortType direction)
{
  GtkColumnView *view = tps_test_find (GTK_TYPE_COLUMN_VIEW, NULL);

  for (guint i = 0; i < g_list_model_get_n_items (gtk_column_view_get_columns (view)); i++)
    {
      g_autoptr (GtkColumnViewColumn) column =
          g_list_model_get_item (gtk_column_view_get_columns (view), i);

      if (g_strcmp0 (gtk_column_view_column_get_title (column), title) == 0)
        gtk_column_view_sort_by_column (view, column, direction);
    }
  tps_test_settle ();
}

static void
assert_on_screen (const char *text)
{
  g_autofree char *screen = tps_test_dup_text (tps_test_get_window ());

  tps_assert_contains (screen, text);
}

/* Each row of the file is on screen, in this order, with its speed and quantisation. */
static void
assert_table_shows (const TpsCsv *csv)
{
  g_autofree char *screen = tps_test_dup_text (tps_test_find (GTK_TYPE_COLUMN_VIEW, NULL));
  const char *rest = screen;

  for (guint i = 1; i < csv->n_rows; i++)
    {
      const char *keys[] = { "card", "decode_tps", "quant" };

      for (guint k = 0; k < G_N_ELEMENTS (keys); k++)
        {
          const char *cell =
              tps_csv_cell (&csv->rows[i], tps_csv_find_column (&csv->rows[0], keys[k]));
          g_autofree char *shown =
              k == 1 ? tps_format_speed (g_ascii_strtod (cell, NULL)) : g_strdup (cell);
          g_autofree char *line = g_strconcat ("\n", shown, "\n", NULL);

          tps_assert_contains (rest, line);
          rest = strstr (rest, line) + 1;
        }
    }
}

static void
test_main_job (void)
{
  g_autofree char *path = tps_test_scratch_path ("cards.csv");
  g_autofree char *exported = NULL;
  g_autofree char *matches = NULL;
  g_autoptr (TpsCsv) csv = NULL;
  g_autoptr (TpsRun) run = NULL;
  GtkRange *slider;

  tps_test_start ();
  assert_on_screen ("Qwen3.5-9B");
  g_assert_cmpuint (get_rows ()->len, >, 300);
  tps_test_look ("cards");

  tps_test_click ("Choose a Model");
  tps_test_look ("picker");
  tps_test_type ("Search models", "llama 3.1 8b\n");
  slider = tps_test_find (GTK_TYPE_SCALE, NULL);
  for (guint i = 0; i < 4; i++)
    g_signal_emit_by_name (slider, "move-slider", GTK_SCROLL_STEP_FORWARD);
  tps_test_settle ();
  assert_on_screen ("32768");
  click_header ("Memory", GTK_SORT_ASCENDING);
  tps_test_type ("Search cards", "rtx 4070");

  tps_test_click ("Export as CSV");
  tps_test_answer_file_dialog (path);
  g_assert_true (g_file_get_contents (path, &exported, NULL, NULL));
  csv = tps_csv_parse (exported, path, G_MAXUINT, NULL);
  g_assert_cmpuint (csv->n_rows, >, 4);
  assert_table_shows (csv);
  matches = g_strdup_printf ("\n%u cards match\n", csv->n_rows - 1);
  assert_on_screen (matches);
  run = tps_test_cli (
      "cards --model llama-3.1-8b --context 32k --sort memory_gib --search 'rtx 4070' --format csv");
  g_assert_cmpstr (exported, ==, run->out);
  tps_test_stop ();
}

static void
test_failed_export_says_why (void)
{

  tps_test_start ();
  tps_test_action ("win.export", NULL);
  /* Not even root can make a file there. */
  tps_test_answer_file_dialog ("/proc/cards.csv");
  assert_on_screen ("Could Not Save");
  assert_on_screen ("/proc/cards.csv: No such file or directory");
  tps_test_stop ();
}

static void
test_remembered (void)
{
  TpsWindow *window = tps_test_start ();
  g_autofree char *before = NULL;
  g_autofree char *after = NULL;

  tps_test_resize (1100, 700);
  tps_test_action ("win.set-model", "qwen3-32b");
  tps_test_type ("Context in tokens", "20,000\n");
  tps_test_choose ("Minimum Quality", "Q5_K_M");
  tps_test_click ("Memory");
  tps_test_choose ("Cache Type", "q8_0");
  click_header ("Memory", GTK_SORT_ASCENDING);
  click_header ("Memory", GTK_SORT_DESCENDING);
  before = tps_test_dup_text (tps_window_get_showing (window));

  window = tps_test_restart ();
  tps_test_settle ();
  after = tps_test_dup_text (tps_window_get_showing (window));
  g_assert_cmpstr (after, ==, before);
  g_assert_cmpint (gdk_surface_get_width (gtk_native_get_surface (GTK_NATIVE (window))), ==, 1100);
  assert_on_screen ("20000");
  assert_on_screen ("Cache Type: q8_0");
  g_assert_cmpstr (tps_state_get_scenario (tps_test_get_state ())->min_quant->name, ==, "Q5_K_M");
  tps_test_stop ();
}

static void
test_empty_states (void)
{
  tps_test_start ();
  tps_test_set_scenario ("llama-3.3-70b", NULL);
  tps_test_type ("Search cards", "rtx 3060");
  assert_on_screen ("These Cards Cannot Run It");
  tps_test_look ("cards-empty");
  tps_test_click ("Show How Far They Fall Short");
  assert_on_screen ("GiB short");
  tps_test_look ("cards-unfit");

  tps_test_type ("Search cards", "xeon phi");
  tps_test_click ("Show Them");
  assert_on_screen ("Impractical");

  tps_test_type ("Search cards", "<b>no such card");
  assert_on_screen ("0 cards match");
  tps_test_click ("Clear Search and Filters");
  g_assert_cmpuint (get_rows ()->len, >, 20);
  tps_test_stop ();
}

static void
test_filters (void)
{
  tps_test_start ();
  tps_test_click ("Filters");
  tps_test_assert_accessible ();
  tps_test_choose ("Vendor", "AMD");
  tps_test_choose ("Kind", "Desktop");
  tps_test_choose ("Least Memory", "24 GiB");
  g_assert_cmpuint (get_rows ()->len, ==, 1);
  assert_on_screen ("Radeon RX 7900 XTX");
  assert_on_screen ("1 card matches");
  assert_on_screen ("Filters (3)");
  tps_test_restart ();
  assert_on_screen ("Filters (3)");
  assert_on_screen ("1 card matches");
  tps_test_click ("Filters (3)");
  tps_test_click ("Reset Filters");
  g_assert_cmpuint (get_rows ()->len, >, 300);
  tps_test_stop ();
}

static void
test_selection_survives (void)
{
  GtkSingleSelection *selection;
  TpsCard *card;

  tps_test_start ();
  selection =
      GTK_SINGLE_SELECTION (gtk_column_view_get_model (tps_test_find (GTK_TYPE_COLUMN_VIEW, NULL)));
  gtk_single_selection_set_selected (selection, 5);
  card = tps_result_get_card (get_rows ()->pdata[5]);
  click_header ("Card", GTK_SORT_ASCENDING);
  tps_test_set_scenario ("qwen3-32b", "context", "16k", NULL);
  g_assert_cmpuint (gtk_single_selection_get_selected (selection), !=, 5);
  g_assert_true (
      tps_result_get_card (get_rows ()->pdata[gtk_single_selection_get_selected (selection)])
      == card);
  tps_test_stop ();
}

static void
test_wrong_context (void)
{
  tps_test_start ();
  tps_test_type ("Context in tokens", "lots\n");
  assert_on_screen ("Enter a number");
  g_assert_cmpint (((TpsResult *) get_rows ()->pdata[0])->estimate.context_tokens, ==, 8192);
  tps_test_type ("Context in tokens", "1M\n");
  assert_on_screen ("Past this model’s limit of 256k");
  tps_test_stop ();
}

static void
test_context_gives_way_to_the_model (void)
{
  tps_test_start ();
  tps_test_type ("Context in tokens", "32k\n");
  tps_test_action ("win.set-model", "llama-65b");
  g_assert_cmpint (((TpsResult *) get_rows ()->pdata[0])->estimate.context_tokens, ==, 2048);
  tps_test_action ("win.set-model", "qwen3-8b");
  g_assert_cmpint (((TpsResult *) get_rows ()->pdata[0])->estimate.context_tokens, ==, 32768);
  tps_test_stop ();
}

static void
test_every_setting_has_a_row (void)
{
  const TpsScenario *scenario;

  tps_test_start ();
  scenario = tps_state_get_scenario (tps_test_get_state ());
  tps_test_click ("Offload");
  tps_test_click ("Software");
  tps_test_click ("Workload");
  tps_test_click ("Memory");
  tps_test_choose ("Quantisation", "Q4_K_M");
  tps_test_type ("Users at Once", "4\n");
  tps_test_type ("Depth (Optional)", "2k\n");
  tps_test_choose ("Backend", "Vulkan");
  tps_test_click ("Flash Attention");
  tps_test_choose ("Offload", "Experts");
  tps_test_type ("Expert Layers in RAM", "7\n");
  tps_test_choose ("Runtime", "LM Studio");
  tps_test_click ("Read Images");
  tps_test_click ("Speculative Decoding");
  tps_test_type ("Share Guessed Right (Optional)", "0,6\n");
  tps_test_choose ("Drafter", "Another Model");
  tps_test_type ("Search models", "qwen3.5 0.8b\n");
  tps_test_wait_until (scenario->speculation.draft != NULL);
  g_assert_cmpstr (scenario->speculation.draft->id, ==, "qwen3.5-0.8b");
  g_assert_cmpfloat (scenario->speculation.acceptance, ==, 0.6);
  g_assert_cmpstr (scenario->runtime->id, ==, "lm-studio");
  g_assert_true (scenario->images);
  g_assert_cmpstr (scenario->quant->name, ==, "Q4_K_M");
  g_assert_cmpint (scenario->users, ==, 4);
  g_assert_cmpint (scenario->depth_tokens, ==, 2048);
  g_assert_cmpint (scenario->backend, ==, TPS_BACKEND_VULKAN);
  g_assert_false (scenario->flash_attention);
  g_assert_cmpint (scenario->offload.kind, ==, TPS_OFFLOAD_CPU_MOE);
  g_assert_cmpint (scenario->offload.layers, ==, 7);
  tps_test_resize (1320, 1500);
  tps_test_look ("advanced");

  tps_test_click ("Reset");
  g_assert_cmpint (scenario->users, ==, 1);
  g_assert_null (scenario->quant);
  tps_test_click ("Undo");
  g_assert_cmpint (scenario->users, ==, 4);
  tps_test_stop ();
}

static void
test_dialogs (void)
{
  tps_test_start ();
  tps_test_action ("app.shortcuts", NULL);
  assert_on_screen ("Choose a model");
  tps_test_look ("shortcuts");
  adw_dialog_force_close (tps_test_find (ADW_TYPE_DIALOG, NULL));
  tps_test_action ("app.help", NULL);
  assert_on_screen ("Q4_K_M is what Ollama usually fetches");
  tps_test_look ("help");
  tps_test_click ("Which of these is better?");
  assert_on_screen ("Compare Builds");
  tps_test_action ("app.about", NULL);
  tps_test_click ("Legal");
  assert_on_screen ("Epoch AI, filtered and reshaped, under CC BY 4.0");
  tps_test_stop ();
}

int
main (int argc, char **argv)
{
  tps_window_test_init (&argc, &argv);
  g_test_add_func ("/cards/main-job", test_main_job);
  g_test_add_func ("/cards/remembered", test_remembered);
  g_test_add_func ("/cards/empty-states", test_empty_states);
  g_test_add_func ("/cards/filters", test_filters);
  g_test_add_func ("/cards/selection-survives", test_selection_survives);
  g_test_add_func ("/cards/wrong-context", test_wrong_context);
  g_test_add_func ("/cards/context-gives-way", test_context_gives_way_to_the_model);
  g_test_add_func ("/cards/every-setting", test_every_setting_has_a_row);
  g_test_add_func ("/cards/dialogs", test_dialogs);
  g_test_add_func ("/cards/failed-export", test_failed_export_says_why);
  return g_test_run ();
}
