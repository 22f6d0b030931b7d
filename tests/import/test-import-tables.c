/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-import.h"
#include "tps-own-entries.h"
#include "tps-test-answers.h"

#include <glib/gstdio.h>
#include <sys/resource.h>

#define HEADER "name,memory_gib,bandwidth_gbs"
#define EPOCH_HEADER                                                                               \
  "Model,Domain,Organization,Publication date,Parameters,Abstract,Citations,Open model weights?,Last modified\n"

static TpsImport *
read_cards (const char *text, GError **error)
{
  g_autoptr (TpsImport) import = tps_import_new (tps_test_catalog ());

  return tps_import_cards (import, text, "cards.csv", error) ? g_steal_pointer (&import) : NULL;
}

static void
test_spellings (void)
{
  static const char *const texts[] = {
    HEADER ",released\nRadeon Sample,23.5,1008,2025-03-31\n",
    "Our cards\n\nGPU;VRAM;Bandwidth (GB/s);Release date\r\nRadeon Sample;23,5;1.008;31.03.2025\r\n;;;\r\n",
    "Card\tMemory\tMemory bandwidth\tLaunch date\nRadeon Sample\t24064 MB\t1.008 TB/s\t3/31/25\n",
    HEADER
    ",released\nRadeon Sample,23.5 GB,\"1,008 GB/s\",\"March 31, 2025\"\nPrices on request\n",
    HEADER
    ",released,tdp_w\nRadeon Sample,2.35E+01,1 008,45747,n/a\nRadeon Sample,23.5,1008,45747,\n",
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (TpsImport) import = read_cards (texts[i], &error);
      const TpsCardRecord *card;

      g_assert_no_error (error);
      g_assert_cmpuint (import->cards->len, ==, 1);
      card = &g_array_index (import->cards, TpsCardChange, 0).record;
      g_assert_cmpstr (card->spec.id, ==, "user.radeon-sample");
      g_assert_cmpstr (card->spec.vendor_name, ==, "AMD");
      g_assert_cmpfloat (card->spec.memory_gib, ==, 23.5);
      g_assert_cmpfloat (card->spec.bandwidth_gbs, ==, 1008);
      g_assert_cmpstr (card->spec.released, ==, "2025-03-31");
    }
}

static void
test_asks_for_memory_type (void)
{
  g_autoptr (TpsImport) import = read_cards (HEADER ",memory_type,segment\n"
                                                    "Silent,80,3350,,desktop\n"
                                                    "Stated,80,3350,HBM3,desktop\n"
                                                    "Evident,80,3350,,datacenter\n"
                                                    "Ordinary,32,1792,,desktop\n",
                                             NULL);

  g_assert_cmpuint (import->cards->len, ==, 4);
  g_assert_cmpuint (import->notes->len, ==, 1);
  tps_assert_contains (import->notes->pdata[0], "“Silent” has the bandwidth of HBM");
}

static void
test_refusals (void)
{
  static const char *const cases[][3] = {
    { "", "1", "no column named name" },
    { "name,memory_gib\nA,24\n", "1", "no column named bandwidth_gbs" },
    { HEADER "\n", "cards.csv", "no cards" },
    { HEADER "\nA,24,900\nB,lots,900\n", "3", "“lots”" },
    { HEADER "\nA,24,0\n", "2", "bandwidth_gbs must be from" },
    { HEADER "\nA,-24,900\n", "2", "memory_gib must be from" },
    { HEADER "\nA,24,\n", "2", "bandwidth_gbs is missing" },
    { HEADER "\nA,24,1,008\n", "2", "more cells" },
    { HEADER "\nA,24,900\nA,12,900\n", "3", "earlier row" },
    { HEADER ",released\nA,24,900,01/02/2024\n", "2", "2024-02-01 or 2024-01-02" },
    { "name;memory_gib;bandwidth_gbs\nA;24;8.000\n", "2", "decimals or thousands" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (read_cards (cases[i][0], &error));
      tps_assert_contains (error->message, "cards.csv");
      tps_assert_contains (error->message, cases[i][1]);
      tps_assert_contains (error->message, cases[i][2]);
    }
}

static void
test_limits (void)
{
  g_autoptr (GString) rows = g_string_new (HEADER "\n");
  g_autofree char *name = g_strnfill (TPS_IMPORT_MAX_NAME_CHARACTERS + 1, 'x');
  g_autofree char *long_name = g_strdup_printf (HEADER "\n%s,24,900\n", name);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < TPS_IMPORT_MAX_CSV_ROWS; i++)
    g_string_append_printf (rows, "Card %u,24,900\n", i);
  g_assert_null (read_cards (rows->str, &error));
  tps_assert_contains (error->message, "more rows than the limit");
  g_clear_error (&error);
  g_assert_null (read_cards (long_name, &error));
  tps_assert_contains (error->message, "longer than the limit");
}

static void
test_all_or_nothing (void)
{
  g_autofree char *bad = tps_test_write ("bad.csv", HEADER "\nOne,24,900\nTwo,24,fast\n");
  g_autofree char *good = tps_test_write ("good.csv", HEADER "\nOne,24,900\nTwo,48,900\n");
  g_autoptr (JsonNode) again = NULL;

  tps_test_cli_fails (1, "“fast”", "import cards %s", bad);
  json_node_unref (tps_test_cli_json ("import cards %s --dry-run", good));
  g_assert_cmpuint (tps_test_count_own ("cards"), ==, 0);

  json_node_unref (tps_test_cli_json ("import cards %s", good));
  again = tps_test_cli_json ("import cards %s", good);
  g_assert_cmpuint (json_array_get_length (json_node_get_array (again)), ==, 2);
  g_assert_cmpstr (tps_test_text (again, "change"), ==, "unchanged");
  g_assert_cmpuint (tps_test_count_own ("cards"), ==, 2);
}

static void
test_export_imports_back (void)
{
  g_autoptr (JsonNode) added =
      tps_test_cli_json ("add card '=Mod, \"48\"' --from 'rtx 4090' --set memory_gib=48");
  g_autoptr (TpsRun) before = tps_test_cli ("list cards --format csv");
  g_autofree char *path = tps_test_write ("export.csv", before->out);
  g_autoptr (TpsRun) over_itself = tps_test_cli ("import cards %s", path);
  g_autoptr (TpsRun) after = NULL;

  tps_assert_contains (over_itself->err, "Added: 0. Updated: 0.");
  json_node_unref (tps_test_cli_json ("remove card %s", tps_test_text (added, "card_id")));
  g_assert_cmpuint (tps_test_count_own ("cards"), ==, 0);

  json_node_unref (tps_test_cli_json ("import cards %s", path));
  after = tps_test_cli ("list cards --format csv");
  g_assert_true (g_str_equal (before->out, after->out));
}

static void
test_copy_and_correction (void)
{
  g_autofree char *path = tps_test_write ("fix.csv", HEADER "\nGeForce RTX 3090,24,500\n");
  TpsResult built_in = tps_test_estimate ("qwen3-8b", "rtx 3090", NULL);
  g_autoptr (JsonNode) added = tps_test_cli_json ("add card Twin --from 'rtx 3090'");
  g_autoptr (JsonNode) twin = tps_test_cli_json ("estimate --model qwen3-8b --card Twin");
  g_autoptr (JsonNode) change = tps_test_cli_json ("import cards %s", path);
  g_autoptr (JsonNode) corrected =
      tps_test_cli_json ("estimate --model qwen3-8b --card 'rtx 3090'");
  g_autoptr (JsonNode) removed = tps_test_cli_json ("remove card 'rtx 3090'");
  g_autoptr (JsonNode) restored = tps_test_cli_json ("estimate --model qwen3-8b --card 'rtx 3090'");

  g_assert_cmpstr (tps_test_text (added, "card_id"), ==, "user.twin");
  tps_assert_close (tps_test_number (twin, "decode_tps"), built_in.estimate.decode_tps, 0.15);
  g_assert_cmpstr (tps_test_text (change, "change"), ==, "updated");
  g_assert_cmpfloat (tps_test_number (corrected, "bandwidth_gbs"), ==, 500);
  g_assert_cmpstr (tps_test_text (removed, "card_id"), ==, "nvidia-geforce-rtx-3090");
  tps_assert_close (tps_test_number (restored, "decode_tps"), built_in.estimate.decode_tps, 1e-5);
  tps_test_cli_fails (2, "built in", "remove card 'rtx 3090'");
  tps_test_cli_fails (2, "memory_gib is missing", "add card Bare");
}

static void
load (TpsCatalog *catalog)
{
  g_autoptr (TpsStore) store = tps_store_new (NULL);
  g_autoptr (GError) error = NULL;

  tps_own_entries_apply (store, catalog, &error);
  g_assert_no_error (error);
}

static void
test_untidy_names (void)
{
  g_autofree char *models = tps_test_write ("models.csv", EPOCH_HEADER
                                            "\"Wrapped\n7B\",Language,Two,2026-10-05,7e9,,,Yes,\n");
  g_autofree char *cards =
      tps_test_write ("cards.csv", "name,memory_gib,bandwidth_gbs\n\033[1mBold Card,16,500\n");

  json_node_unref (tps_test_cli_json ("import epoch %s", models));
  json_node_unref (tps_test_cli_json ("import cards %s", cards));

  g_autoptr (TpsRun) models_again = tps_test_cli ("import epoch %s", models);
  g_autoptr (TpsRun) cards_again = tps_test_cli ("import cards %s", cards);

  tps_assert_contains (models_again->err, "Added: 0. Updated: 0. Unchanged: 1.");
  tps_assert_contains (cards_again->err, "Added: 0. Updated: 0. Unchanged: 1.");
  json_node_unref (tps_test_cli_json ("remove epoch"));
  json_node_unref (tps_test_cli_json ("remove card user.bold-card"));
}

static void
test_epoch (void)
{
  g_autofree char *path = tps_test_write (
      "all_ai_models.csv", EPOCH_HEADER
      "Sample 7B,\"Language,Vision\",\"One, Inc.,Two,Two\",2026-10-05,7000000000.0,\"Two\nlines\",,Yes,2026-10-06 10:00:00+00:00\n"
      "Qwen3-8B,Language,,,8200000000.0,,12345.0,Yes,2099-01-01 10:00:00+00:00\n"
      "Qwen3-14B,Language,,,14800000000.0,,12345.0,Yes,2001-01-01 10:00:00+00:00\n"
      "Painter,Image generation,Two,2026-01-05,1e9,,,,\n"
      "Secret,Language,Two,2026-01-05,,,,No,\n");
  g_autoptr (TpsRun) first = tps_test_cli ("import epoch %s", path);
  g_autoptr (TpsRun) second = tps_test_cli ("import epoch %s", path);
  g_autoptr (TpsCatalog) catalog = tps_catalog_new ();
  TpsModel *model;

  tps_assert_contains (first->err, "2 rows were left out");
  tps_assert_contains (first->err, "Added: 1. Updated: 1. Unchanged: 1.");
  tps_assert_contains (second->err, "Added: 0. Updated: 0. Unchanged: 3.");

  load (catalog);
  model = tps_catalog_find_model (catalog, "user.epoch.sample-7b");
  g_assert_cmpfloat (tps_model_get_spec (model)->parameters, ==, 7e9);
  g_assert_cmpstr (tps_model_get_record (model)->organisation, ==, "One, Inc.;Two");
  g_assert_true (tps_model_has_open_weights (model));
  model = tps_catalog_find_model (catalog, "qwen3-8b");
  g_assert_cmpfloat (tps_model_get_record (model)->citations, ==, 12345);
  g_assert_cmpstr (tps_model_get_record (model)->organisation, ==, "Alibaba");
  g_assert_cmpfloat (tps_model_get_spec (model)->shape->layers, ==, 36);

  json_node_unref (tps_test_cli_json ("remove epoch"));
  load (catalog);
  g_assert_null (tps_catalog_find_model (catalog, "user.epoch.sample-7b"));
  g_assert_cmpint (tps_model_get_origin (tps_catalog_find_model (catalog, "qwen3-8b")), ==,
                   TPS_ORIGIN_BUILT_IN);
}

/* Rows as format 1 holds them; every later version must read these very texts. */
static void
test_stored_entries (void)
{
  static const char *const rows[][3] = {
    { "card", "user.broken", "[cards]\nname=Broken\n" },
    { "card", "user.kept",
      "[cards]\nid=user.kept\nname=Kept\nvendor=AMD\nsegment=desktop\nmemory_gib=32\nbandwidth_gbs=640\ndies_per_board=1\nlater_field=1\n" },
    { "model", "user.kept", "[models]\nid=user.kept\nname=Kept\nparameters=14000000000\n" },
  };
  g_autoptr (TpsStore) store = tps_store_new (NULL);
  g_autoptr (TpsCatalog) catalog = tps_catalog_new ();
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    g_assert_true (tps_store_run (store, NULL, "INSERT INTO entries VALUES (?, ?, ?)", "sss",
                                  rows[i][0], rows[i][1], rows[i][2]));
  g_assert_false (tps_own_entries_apply (store, catalog, &error));
  tps_assert_contains (error->message, "user.broken");
  g_assert_cmpfloat (tps_card_get_spec (tps_catalog_find_card (catalog, "user.kept"))->memory_gib,
                     ==, 32);
  g_assert_cmpfloat (tps_model_get_spec (tps_catalog_find_model (catalog, "user.kept"))->parameters,
                     ==, 14e9);
}

static void
test_epoch_keeps_the_architecture (void)
{
  g_autofree char *path =
      tps_test_write ("models.csv", EPOCH_HEADER
                      "Qwen3-30B-A3B,Language,,,30500000000.0,,12345.0,Yes,2099-01-01\n");
  g_autoptr (JsonNode) imported = tps_test_cli_json ("import epoch %s", path);
  g_autoptr (JsonNode) estimate =
      tps_test_cli_json ("estimate --model qwen3-30b-a3b --card 'rtx 5090' --context 32k");

  g_assert_cmpstr (tps_test_text (imported, "change"), ==, "updated");
  tps_assert_close (tps_test_number (estimate, "kv_gib"), 3.0, 0.001);
}

/* As another program would make it that had read the catalogue before this one stores. */
static TpsImport *
edit_both (TpsCatalog *catalog, const char *card_key, const char *model_key, const char *text)
{
  TpsImport *import = tps_import_new (catalog);
  TpsCardRecord card =
      *tps_card_get_record (tps_catalog_find_card (catalog, "nvidia-geforce-rtx-3090"));
  TpsModelEntry model = tps_model_entry_of (tps_catalog_find_model (catalog, "user.ours"));

  g_assert_true (tps_card_record_set (&card, card_key, text, NULL));
  g_assert_true (tps_model_entry_set (&model, model_key, text, NULL));
  g_assert_true (tps_import_card_record (import, &card, NULL));
  g_assert_true (tps_import_model_entry (import, &model, NULL));
  return import;
}

static void
test_edits_at_once (void)
{
  g_autoptr (JsonNode) added = tps_test_cli_json ("add model Ours 14B");
  g_autoptr (TpsStore) store = tps_store_new (NULL);
  g_autoptr (TpsCatalog) catalog = tps_catalog_new ();
  g_autoptr (TpsImport) first = NULL;
  g_autoptr (TpsImport) second = NULL;
  const TpsModelRecord *model;
  const TpsCardRecord *card;

  load (catalog);
  first = edit_both (catalog, "tdp_w", "chips", "280");
  second = edit_both (catalog, "length_mm", "citations", "270");
  g_assert_true (tps_import_store (first, store, NULL));
  g_assert_true (tps_import_store (second, store, NULL));
  load (catalog);
  card = tps_card_get_record (tps_catalog_find_card (catalog, "nvidia-geforce-rtx-3090"));
  model = tps_model_get_record (tps_catalog_find_model (catalog, "user.ours"));
  g_assert_cmpfloat (card->tdp_w, ==, 280);
  g_assert_cmpfloat (card->length_mm, ==, 270);
  g_assert_cmpfloat (model->chips, ==, 280);
  g_assert_cmpfloat (model->citations, ==, 270);
}

static void
test_additions_at_once (void)
{
  g_autoptr (TpsStore) store = tps_store_new (NULL);
  g_autoptr (TpsImport) first = read_cards (HEADER "\nSample,24,900\n", NULL);
  g_autoptr (TpsImport) second = read_cards (HEADER "\nSample,48,900\n", NULL);
  g_autoptr (GError) error = NULL;

  g_assert_true (tps_import_store (first, store, NULL));
  g_assert_true (tps_import_store (first, store, NULL));
  g_assert_false (tps_import_store (second, store, &error));
  tps_assert_contains (error->message, "has just added “Sample”");
}

static void
test_huge_name (void)
{
  g_autoptr (GString) text = g_string_new (HEADER "\n");
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < 500000; i++)
    g_string_append (text, "é");
  g_assert_null (read_cards (g_string_append (text, ",24,900\n")->str, &error));
  tps_assert_contains (error->message, "line 2: name is longer than the limit");
}

static void
test_full_disk (void)
{
  g_autoptr (JsonNode) first = tps_test_cli_json ("add model Ours 14B");
  g_autoptr (TpsStore) store = tps_store_new (NULL);
  g_autoptr (GString) text = g_string_new (HEADER "\n");
  g_autofree char *path = NULL;
  g_autoptr (TpsRun) run = NULL;
  struct rlimit usual;
  GStatBuf status;

  for (guint i = 0; i < 200; i++)
    g_string_append_printf (text, "Sample %u,24,900\n", i);
  path = tps_test_write ("cards.csv", text->str);
  g_assert_cmpint (g_stat (tps_store_get_path (store), &status), ==, 0);
  getrlimit (RLIMIT_FSIZE, &usual);
  setrlimit (RLIMIT_FSIZE, &(struct rlimit){ status.st_size, usual.rlim_max });
  run = tps_test_cli ("import cards %s", path);
  setrlimit (RLIMIT_FSIZE, &usual);

  g_assert_cmpint (run->status, ==, 1);
  g_assert_cmpstr (run->out, ==, "");
  g_assert_cmpuint (tps_test_count_own ("cards"), ==, 0);
  g_assert_cmpuint (tps_test_count_own ("models"), ==, 1);
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/import/cards/spellings", test_spellings);
  g_test_add_func ("/import/cards/asks-for-memory-type", test_asks_for_memory_type);
  g_test_add_func ("/import/cards/refusals", test_refusals);
  g_test_add_func ("/import/cards/limits", test_limits);
  g_test_add_func ("/import/cards/all-or-nothing", test_all_or_nothing);
  g_test_add_func ("/import/cards/export-imports-back", test_export_imports_back);
  g_test_add_func ("/import/cards/copy-and-correction", test_copy_and_correction);
  g_test_add_func ("/import/epoch", test_epoch);
  g_test_add_func ("/import/epoch-keeps-the-architecture", test_epoch_keeps_the_architecture);
  g_test_add_func ("/import/edits-at-once", test_edits_at_once);
  g_test_add_func ("/import/additions-at-once", test_additions_at_once);
  g_test_add_func ("/import/untidy-names", test_untidy_names);
  g_test_add_func ("/import/stored-entries", test_stored_entries);
  g_test_add_func ("/import/full-disk", test_full_disk);
  g_test_add_func ("/import/cards/huge-name", test_huge_name);
  return g_test_run ();
}
