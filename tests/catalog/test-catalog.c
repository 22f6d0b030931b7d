/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-labels.h"
#include "tps-summary.h"
#include "tps-test.h"

static TpsCard *
find_card (const char *id)
{
  TpsCard *card = tps_catalog_find_card (tps_test_catalog (), id);

  g_assert_nonnull (card);
  return card;
}

static void
test_marks_and_standings (void)
{
  g_autofree char *badges = tps_card_dup_badges (find_card ("nvidia-geforce-gtx-1050-mobile-4gb"));
  g_autofree char *unlisted_badges = tps_card_dup_badges (find_card ("nvidia-h20-141gb"));

  g_assert_cmpint (tps_card_get_standing (find_card ("nvidia-geforce-rtx-3090")), ==,
                   TPS_STANDING_CURRENT);
  g_assert_cmpint (tps_card_get_standing (find_card ("nvidia-tesla-p40")), ==, TPS_STANDING_LEGACY);
  g_assert_cmpint (tps_card_get_standing (find_card ("nvidia-geforce-gtx-670")), ==,
                   TPS_STANDING_HIDDEN);
  g_assert_cmpint (tps_card_get_standing (find_card ("nvidia-grid-a100a")), ==,
                   TPS_STANDING_HIDDEN);
  g_assert_true (tps_card_get_marks (find_card ("nvidia-geforce-rtx-4090-48gb-modified"))
                 & TPS_CARD_MARK_UNCONFIRMED);
  /* A database gave the first all that an estimate needs; none lists the second. */
  g_assert_cmpstr (badges, ==, "Legacy");
  g_assert_cmpstr (unlisted_badges, ==, "Unverified specs");
  g_assert_true (isnan (tps_card_get_record (find_card ("nvidia-a100x"))->launch_price_usd));
}

static void
test_smallest_card_is_a_listed_one (void)
{
  g_autoptr (GPtrArray) cards = tps_catalog_dup_cards (tps_test_catalog ());
  TpsScenario scenario = tps_scenario_default ();
  g_autoptr (GArray) results = NULL;
  TpsSummary listed, all;

  scenario.method = TPS_METHOD_BANDWIDTH;
  scenario.context_tokens = 4096;
  results = tps_sweep_cards (cards, 1, tps_catalog_find_model (tps_test_catalog (), "codefuse-13b"),
                             &scenario, NULL, NULL);
  listed = tps_summarise (results, FALSE);
  all = tps_summarise (results, TRUE);
  g_assert_cmpuint (all.n_cards, ==, cards->len);
  g_assert_cmpuint (listed.n_running, <, all.n_running);
  g_assert_cmpfloat (tps_build_memory_gib (&listed.smallest->build), ==, 8);
  g_assert_cmpint (tps_card_get_standing (tps_result_get_card (listed.smallest)), !=,
                   TPS_STANDING_HIDDEN);
}

static void
test_picker_order (void)
{
  static const char *const ids[] = { "qwen3.5-9b", "llama-3.1-8b", "gpt-2-124m",
                                     "multilingual-e5-large", "apollo-7b" };

  for (guint i = 1; i < G_N_ELEMENTS (ids); i++)
    g_assert_cmpint (
        tps_model_compare_by_appeal (tps_catalog_find_model (tps_test_catalog (), ids[i - 1]),
                                     tps_catalog_find_model (tps_test_catalog (), ids[i])),
        <, 0);
}

static void
count_change (guint *n_changes)
{
  (*n_changes)++;
}

static void
test_put_and_remove (void)
{
  TpsCatalog *catalog = tps_catalog_new ();
  GListModel *list = tps_catalog_get_cards (catalog);
  TpsCard *built_in = tps_catalog_find_card (catalog, "nvidia-l4");
  TpsCardRecord record = *tps_card_get_record (built_in);
  guint n_cards = g_list_model_get_n_items (list), n_changes = 0;

  g_signal_connect_swapped (catalog, "changed", G_CALLBACK (count_change), &n_changes);
  tps_catalog_begin_batch (catalog);
  record.spec.memory_gib = 48;
  tps_catalog_put_card (catalog, &record, TPS_ORIGIN_USER);
  record.spec.id = "mine";
  tps_catalog_put_card (catalog, &record, TPS_ORIGIN_USER);
  tps_catalog_end_batch (catalog);
  g_assert_cmpuint (n_changes, ==, 1);
  g_assert_cmpuint (g_list_model_get_n_items (list), ==, n_cards + 1);
  g_assert_cmpfloat (tps_card_get_spec (tps_catalog_find_card (catalog, "nvidia-l4"))->memory_gib,
                     ==, 48);

  tps_catalog_remove_card (catalog, "nvidia-l4");
  tps_catalog_remove_card (catalog, "mine");
  g_assert_true (tps_catalog_find_card (catalog, "nvidia-l4") == built_in);
  g_assert_cmpuint (g_list_model_get_n_items (list), ==, n_cards);
  g_assert_finalize_object (catalog);
}

static void
test_model_found_before_the_rest (void)
{
  g_autoptr (TpsCatalog) catalog = tps_catalog_new ();
  TpsModel *early = tps_catalog_find_model (catalog, "llama-3.1-8b");
  g_autoptr (GPtrArray) models = NULL;

  g_assert_null (tps_catalog_find_model (catalog, "' OR 1 --"));
  g_assert_cmpfloat (tps_model_get_spec (early)->shape->layers, ==, 32);
  models = tps_catalog_dup_models (catalog);
  g_assert_cmpuint (models->len, ==,
                    g_list_model_get_n_items (tps_catalog_get_models (tps_test_catalog ())));
  g_assert_true (g_ptr_array_find (models, early, NULL));
  g_assert_true (tps_catalog_find_model (catalog, "llama-3.1-8b") == early);
}

/* Compiles the real data with one text changed in one file, and returns the complaint. */
static char *
compile_with (const char *changed_name, const char *text, const char *replacement)
{
  const char *data = g_test_get_filename (G_TEST_DIST, "..", "data", NULL);
  g_autofree char *output = g_build_filename (g_get_home_dir (), "catalog.db", NULL);
  const char *argv[] = { g_getenv ("TPSCALC_COMPILE_CATALOG"), g_get_home_dir (), output, NULL };
  g_autofree char *source = g_build_filename (data, "catalog", NULL);
  g_autofree char *copy = g_build_filename (g_get_home_dir (), "catalog", NULL);
  g_autoptr (GDir) folder = g_dir_open (source, 0, NULL);
  char *complaint = NULL;
  int status;

  g_mkdir_with_parents (copy, 0700);
  for (const char *name; (name = g_dir_read_name (folder)) != NULL;)
    {
      g_autofree char *path = g_build_filename (source, name, NULL);
      g_autofree char *copy_path = g_build_filename (copy, name, NULL);
      g_autoptr (GString) table = NULL;
      char *contents;

      g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
      table = g_string_new_take (contents);
      if (g_str_equal (name, changed_name))
        g_assert_cmpuint (g_string_replace (table, text, replacement, 1), ==, 1);
      g_assert_true (g_file_set_contents (copy_path, table->str, -1, NULL));
    }
  g_assert_true (g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, NULL,
                               &complaint, &status, NULL));
  g_assert_cmpint (status, !=, 0);
  return complaint;
}

static void
test_build_refuses_bad_data (void)
{
  static const char *const faults[][4] = {
    { "cards.csv", "nvidia-l40s,", "nvidia-l4,", "UNIQUE" },
    { "cards.csv", ",GDDR6X,384,1008,", ",GDDR6X,384,1008000,", "bandwidth_gbs must be from" },
    { "cards.csv", ",2012-05-10,", ",2012-13-10,", "must be a date" },
    { "models.csv", ",llama-2-7b,", ",llama-9-7b,", "does not exist" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (faults); i++)
    {
      g_autofree char *complaint = compile_with (faults[i][0], faults[i][1], faults[i][2]);
      g_autofree char *place = g_strconcat (faults[i][0], ", line ", NULL);

      tps_assert_contains (complaint, place);
      tps_assert_contains (complaint, faults[i][3]);
    }
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/catalog/marks-and-standings", test_marks_and_standings);
  g_test_add_func ("/catalog/smallest-card", test_smallest_card_is_a_listed_one);
  g_test_add_func ("/catalog/picker-order", test_picker_order);
  g_test_add_func ("/catalog/put-and-remove", test_put_and_remove);
  g_test_add_func ("/catalog/found-before-the-rest", test_model_found_before_the_rest);
  g_test_add_func ("/catalog/bad-data", test_build_refuses_bad_data);
  return g_test_run ();
}
