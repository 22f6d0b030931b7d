/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-compare-tile.h"
#include "tps-form.h"
#include "tps-pick-row.h"
#include "tps-result-table.h"
#include "tps-test-answers.h"
#include "tps-test-gguf.h"
#include "tps-test-hub.h"
#include "tps-test-machine.h"
#include "tps-window-test.h"

static const char *
get_model_name (void)
{
  return tps_model_get_name (tps_state_get_model (tps_test_get_state ()));
}

static TpsCatalog *
get_catalog (void)
{
  return tps_state_get_catalog (tps_test_get_state ());
}

static char *
write_gguf (const char *name, const char *file_name)
{
  g_autoptr (TpsTestGguf) gguf = tps_test_gguf_new_llama (name, 24);

  return tps_test_gguf_write (gguf, file_name);
}

static void
wait_for (GType type)
{
  tps_test_wait_until (tps_test_try_find (type, NULL) != NULL);
  tps_test_settle ();
}

static void
test_entries_outlast_a_restart (void)
{
  g_autofree char *path = write_gguf ("Garden Llama", "garden.gguf");
  const TpsResult *row;

  tps_test_start ();
  tps_test_click ("Add Your Own");
  tps_test_click ("Model from a File…");
  tps_test_answer_file_dialog (path);
  tps_test_wait_until (strstr (get_model_name (), "Garden Llama") != NULL);

  tps_test_action ("win.add-card", NULL);
  tps_test_type ("Name", "Prototype <X> 40");
  tps_test_type ("Memory in GiB", "plenty");
  tps_test_click ("Save");
  tps_test_assert_shows (TPS_TYPE_FORM, NULL, "plenty");
  tps_test_look ("card-form");
  tps_test_type ("Memory in GiB", "40 GB");
  tps_test_type ("Bandwidth in GB/s", "1,2 TB/s\n");

  tps_test_restart ();
  tps_assert_contains (get_model_name (), "Garden Llama");
  tps_test_type ("Search cards", "prototype x");
  row = tps_result_table_get_rows (tps_test_find (TPS_TYPE_RESULT_TABLE, NULL))->pdata[0];
  tps_assert_contains (tps_model_get_name (row->model), "Garden Llama");
  g_assert_cmpfloat (tps_build_bandwidth_gbs (&row->build), ==, 1200);
  tps_test_assert_shows (TPS_TYPE_RESULT_TABLE, NULL, "Yours");
  tps_test_click ("Compare Prototype <X> 40");
  tps_test_action ("win.view", "compare");
  tps_test_assert_shows (TPS_TYPE_COMPARE_TILE, "Prototype <X> 40", "tokens/s");
  tps_test_assert_shows (TPS_TYPE_WINDOW, NULL, "Garden Llama");
  tps_test_stop ();
}

static void
test_copy_edit_remove (void)
{
  tps_test_start ();
  tps_test_action ("win.copy-card", "nvidia-geforce-rtx-4090");
  tps_test_click ("Save");
  tps_test_assert_shows (TPS_TYPE_FORM, NULL, "is taken");
  tps_test_type ("Name", "Modded 4090");
  tps_test_type ("Memory in GiB", "48\n");
  g_assert_cmpstr (
      tps_card_get_spec (tps_catalog_find_card (get_catalog (), "user.modded-4090"))->generation,
      ==, "Ada Lovelace");

  tps_test_action ("win.edit-card", "user.modded-4090");
  tps_test_type ("Power in Watts", "400\n");
  tps_test_action ("win.remove-card", "user.modded-4090");
  g_assert_null (tps_catalog_find_card (get_catalog (), "user.modded-4090"));
  tps_test_click ("Undo");
  g_assert_cmpfloat (
      tps_card_get_record (tps_catalog_find_card (get_catalog (), "user.modded-4090"))->tdp_w, ==,
      400);

  tps_test_action ("win.add-model", NULL);
  tps_test_type ("Name", "Ours");
  tps_test_look ("model-form");
  tps_test_type ("Parameters", "14B\n");
  g_assert_cmpstr (get_model_name (), ==, "Ours");
  tps_test_action ("win.edit-model", "user.ours");
  tps_test_type ("Name", "Ours Too\n");
  g_assert_cmpstr (get_model_name (), ==, "Ours Too");
  tps_test_action ("win.remove-model", "user.ours");
  g_assert_cmpstr (get_model_name (), ==, "Qwen3.5-9B");
  tps_test_click ("Undo");
  g_assert_cmpstr (get_model_name (), ==, "Ours Too");
  tps_test_stop ();
}

static void
test_form_remark (void)
{
  tps_test_start ();
  tps_test_action ("win.add-card", NULL);
  tps_test_type ("Name", "Fast <b> & Wide");
  tps_test_type ("Memory in GiB", "80");
  tps_test_type ("Bandwidth in GB/s", "3350\n");
  tps_test_wait_until (tps_test_try_find (TPS_TYPE_FORM, NULL) == NULL);
  tps_test_assert_shows (ADW_TYPE_ALERT_DIALOG, NULL, "“Fast <b> & Wide” has the bandwidth of HBM");
  tps_test_look ("form-remark");
  tps_test_close_dialog ();
  g_assert_cmpuint (tps_test_count_own ("cards"), ==, 1);
  tps_test_stop ();
}

static char *
make_folder (const char *name)
{
  char *path = tps_test_scratch_path (name);

  g_assert_no_errno (g_mkdir_with_parents (path, 0700));
  return path;
}

static void
test_drops (void)
{
  g_autofree char *folder = make_folder ("models");
  g_autofree char *first = write_gguf ("First", "models/first.gguf");
  g_autofree char *second = write_gguf ("Second", "models/second.gguf");
  g_autofree char *broken = tps_test_write ("models/broken.gguf", "not one");
  g_autofree char *cards =
      tps_test_write ("cards.csv", "name,memory,bandwidth\nBoard One,32,900\n");
  g_autofree char *quotes = tps_test_write (
      "offer.csv", "product,memory,bandwidth,price\nRTX 4090,24 GB,1000 GB/s,1800.00 USD\n");

  tps_test_start ();
  tps_test_drop (broken);
  wait_for (ADW_TYPE_ALERT_DIALOG);
  tps_test_assert_shows (ADW_TYPE_ALERT_DIALOG, NULL, "broken.gguf");
  tps_test_close_dialog ();
  g_assert_false (tps_store_exists (tps_state_get_store (tps_test_get_state ())));

  tps_test_drop (folder);
  tps_test_wait_until (tps_test_try_find (ADW_TYPE_ALERT_DIALOG, "Imported with Remarks") != NULL);
  tps_test_settle ();
  tps_test_assert_shows (ADW_TYPE_ALERT_DIALOG, NULL, "Left out");
  tps_test_close_dialog ();
  g_assert_cmpuint (tps_test_count_own ("models"), ==, 2);

  tps_test_drop (cards);
  tps_test_wait_until (tps_catalog_find_card (get_catalog (), "user.board-one") != NULL);
  tps_test_drop (quotes);
  tps_test_assert_shows (ADW_TYPE_DIALOG, NULL, "1 price is ready");
  tps_test_stop ();
}

static void
test_hub (void)
{
  g_autofree char *log = NULL;

  tps_test_start ();
  tps_test_action ("win.import-hub", NULL);
  tps_test_type ("repository", "no such name\n");
  tps_test_look ("hub-form");
  log = tps_test_hub_take_log ();
  g_assert_cmpstr (log, ==, "");
  tps_test_type ("repository", "open/tiny\n");
  tps_test_wait_until (g_str_equal (get_model_name (), "tiny"));

  tps_test_action ("win.import-hub", NULL);
  tps_test_ignore_workers (TRUE);
  tps_test_type ("repository", "silent/tiny\n");
  tps_test_wait_until (tps_test_try_find (GTK_TYPE_PROGRESS_BAR, NULL) != NULL);
  tps_test_look ("progress");
  tps_test_click ("Cancel");
  tps_test_ignore_workers (FALSE);
  tps_test_wait_until (tps_test_try_find (ADW_TYPE_DIALOG, NULL) == NULL);
  g_assert_cmpuint (tps_test_count_own ("models"), ==, 1);
  tps_test_stop ();
}

static void
test_this_machine (void)
{
  TpsBuild own;

  tps_test_start ();
  tps_test_machine_start (31);
  tps_test_click ("Models");
  tps_test_click ("Use This Machine…");
  tps_test_wait_until (tps_test_try_find (ADW_TYPE_ALERT_DIALOG, "No Graphics Card Found") != NULL);
  tps_test_close_dialog ();

  tps_test_machine_add_nvml ("NVIDIA GeForce RTX 3060,1,12288,256");
  tps_test_machine_add_amd ("0000:0e:00.0", "1002:164e", "Raphael", 0.5, 15, TRUE);
  tps_test_click ("Use This Machine…");
  wait_for (TPS_TYPE_FORM);
  tps_test_assert_shows (TPS_TYPE_FORM, NULL, "GeForce RTX 3060 12 GB");
  tps_test_look ("this-machine");
  tps_test_click ("Use");
  tps_test_restart ();
  g_assert_true (tps_state_get_own_build (tps_test_get_state (), &own));
  g_assert_cmpuint (tps_build_card_count (&own), ==, 1);
  g_assert_cmpfloat (own.parts[0].card->reported_usable_gib, ==, 11.75);

  tps_test_action ("win.edit-price", tps_build_get_id (&own));
  tps_test_type ("Price of One Card", "199\n");
  tps_test_action ("win.compare-add", tps_build_get_id (&own));
  tps_test_action ("win.view", "compare");
  tps_test_assert_shows (TPS_TYPE_COMPARE_TILE, NULL, "$199");
  tps_test_stop ();
}

static double
get_correction (void)
{
  return tps_card_get_spec (tps_catalog_find_card (get_catalog (), "nvidia-geforce-rtx-3090"))
      ->decode_correction;
}

static void
choose (const char *row_title, const char *search_field, const char *name)
{
  tps_test_click_in (tps_test_find (TPS_TYPE_PICK_ROW, row_title),
                     g_str_has_suffix (search_field, "cards") ? "Choose a Card" : "Choose a Model");
  tps_test_type (search_field, name);
}

static void
test_measurements (void)
{
  g_autofree char *path = tps_test_write (
      "runs.md",
      "| model | size | params | backend | ngl | fa | test | t/s |\n| --- | --: | --: | --- | --: | -: | --: | --: |\n"
      "| llama 8B Q4_K - Medium | 4.58 GiB | 8.03 B | CUDA | 99 | 1 | pp512 | 4400.00 ± 20.00 |\n"
      "| llama 8B Q4_K - Medium | 4.58 GiB | 8.03 B | CUDA | 99 | 1 | tg128 | 105.00 ± 0.25 |\n");

  tps_test_start ();
  tps_test_drop (path);
  tps_test_click ("Import");
  tps_test_assert_shows (TPS_TYPE_FORM, NULL, "Choose the card and the model");
  choose ("Card", "Search cards", "rtx 3090\n");
  choose ("llama 8B Q4_K - Medium", "Search models", "llama 3.1 8b\n");
  tps_test_assert_shows (TPS_TYPE_FORM, NULL, "105 tokens/s measured");
  tps_test_look ("bench-review");
  tps_test_click ("Import");
  g_assert_cmpfloat (get_correction (), >, 0.7);
  g_assert_cmpfloat (get_correction (), <, 1);

  tps_test_action ("win.measurements", NULL);
  tps_test_look ("measurements");
  tps_test_click ("GeForce RTX 3090");
  g_assert_cmpfloat (get_correction (), ==, 0);
  tps_test_click ("GeForce RTX 3090");
  tps_test_click ("Remove All");
  g_assert_cmpfloat (get_correction (), ==, 0);
  tps_test_click ("Undo");
  g_assert_cmpfloat (get_correction (), >, 0);
  tps_test_stop ();
}

static void
pick_model (const char *text)
{
  tps_test_action ("win.choose-model", NULL);
  tps_test_type ("Search models", text);
}

static void
test_names_set_the_format (void)
{
  const TpsScenario *scenario;

  tps_test_start ();
  pick_model ("gemma3:12b-it-q8_0\n");
  scenario = tps_state_get_scenario (tps_test_get_state ());
  g_assert_cmpstr (tps_model_get_id (tps_state_get_model (tps_test_get_state ())), ==,
                   "gemma-3-12b");
  g_assert_cmpstr (scenario->quant->name, ==, "Q8_0");

  pick_model ("Qwen/Qwen3-8B-AWQ\n");
  g_assert_cmpstr (scenario->quant->name, ==, "AWQ");
  g_assert_cmpstr (scenario->runtime->id, ==, "vllm");

  pick_model ("deepseek-r1:8b-q4_K_M");
  tps_test_look ("picker-tag");
  tps_test_assert_shows (ADW_TYPE_DIALOG, NULL, "Llama");
  tps_test_type ("Search models", "deepseek-r1:8b-q4_K_M\n");
  g_assert_cmpstr (scenario->quant->name, ==, "Q4_K_M");
  g_assert_cmpstr (scenario->runtime->id, ==, "llama.cpp");
  tps_test_stop ();
}

static void
test_installed_models (void)
{
  g_autofree char *folder = tps_test_scratch_path ("installed");

  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  g_free (write_gguf ("Garden Llama", "installed/garden.gguf"));
  g_free (write_gguf ("Meadow Llama", "installed/meadow.gguf"));
  tps_test_start ();
  tps_test_action ("win.import-installed", NULL);
  wait_for (ADW_TYPE_ALERT_DIALOG);
  tps_test_assert_shows (ADW_TYPE_ALERT_DIALOG, NULL, "No Models Found");
  tps_test_close_dialog ();

  g_setenv ("LLAMA_CACHE", folder, TRUE);
  tps_test_action ("win.import-installed", NULL);
  wait_for (TPS_TYPE_FORM);
  tps_test_look ("installed");
  tps_test_click ("Garden Llama Q8_0");
  tps_test_click ("Add");
  g_assert_cmpstr (get_model_name (), ==, "Meadow Llama Q8_0");
  g_assert_null (tps_catalog_find_model (get_catalog (), "user.garden-llama-q8-0"));
  g_unsetenv ("LLAMA_CACHE");
  tps_test_stop ();
}

static void
test_edit_beside_the_command_line (void)
{
  const TpsCardRecord *record;

  tps_test_start ();
  tps_test_action ("win.edit-card", "nvidia-geforce-rtx-3090");
  json_node_unref (tps_test_cli_json ("edit card 3090 --set length_mm=270"));
  tps_store_refresh (tps_state_get_store (tps_test_get_state ()));
  tps_test_type ("Power in Watts", "280\n");
  record = tps_card_get_record (tps_catalog_find_card (get_catalog (), "nvidia-geforce-rtx-3090"));
  g_assert_cmpfloat (record->tdp_w, ==, 280);
  g_assert_cmpfloat (record->length_mm, ==, 270);
  tps_test_stop ();
}

int
main (int argc, char **argv)
{
  g_setenv ("OLLAMA_MODELS", "/nonexistent", TRUE);
  g_setenv ("HF_HUB_CACHE", "/nonexistent", TRUE);
  g_unsetenv ("LLAMA_CACHE");
  tps_test_hub_start ();
  tps_window_test_init (&argc, &argv);
  g_test_add_func ("/import-window/entries-outlast-a-restart", test_entries_outlast_a_restart);
  g_test_add_func ("/import-window/copy-edit-remove", test_copy_edit_remove);
  g_test_add_func ("/import-window/form-remark", test_form_remark);
  g_test_add_func ("/import-window/drops", test_drops);
  g_test_add_func ("/import-window/hub", test_hub);
  g_test_add_func ("/import-window/this-machine", test_this_machine);
  g_test_add_func ("/import-window/measurements", test_measurements);
  g_test_add_func ("/import-window/names-set-the-format", test_names_set_the_format);
  g_test_add_func ("/import-window/installed-models", test_installed_models);
  g_test_add_func ("/import-window/edit-beside-the-command-line",
                   test_edit_beside_the_command_line);
  return g_test_run ();
}
