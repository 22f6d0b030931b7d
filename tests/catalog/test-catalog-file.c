/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A catalogue that is compiled from changed data, and imported. */

#include "tps-tables.h"
#include "tps-test.h"

#define LATER "2999-01-01T00:00:00Z"

static GString *
read_file (const char *path)
{
  g_autofree char *contents = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (path, &contents, &size, NULL));
  return g_string_new_len (contents, (gssize) size);
}

static void
write_file (const char *path, const GString *contents)
{
  g_assert_true (g_file_set_contents_full (path, contents->str, (gssize) contents->len,
                                           G_FILE_SET_CONTENTS_NONE, 0666, NULL));
}

/* In which the L4 has another name. */
static char *
compile (const char *edition)
{
  char *path = tps_test_scratch_path (edition);
  const char *argv[] = { g_getenv ("TPSCALC_COMPILE_CATALOG"), g_get_home_dir (), path, NULL };
  int status;

  for (const TpsCatalogTable *table = tps_catalog_tables; table->schema != NULL; table++)
    {
      g_autofree char *name =
          g_strdelimit (g_strconcat (table->schema->name, ".csv", NULL), "_", '-');
      g_autofree char *source =
          g_test_build_filename (G_TEST_DIST, "..", "data", table->folder, name, NULL);
      g_autofree char *folder = tps_test_scratch_path (table->folder);
      g_autofree char *copy = g_build_filename (folder, name, NULL);
      g_autoptr (GString) contents = read_file (source);

      if (g_str_equal (name, "cards.csv"))
        g_assert_cmpuint (g_string_replace (contents, ",L4,", ",L4 Renamed,", 1), ==, 1);
      g_mkdir_with_parents (folder, 0700);
      write_file (copy, contents);
    }
  g_free (tps_test_write ("edition.txt", edition));
  g_assert_true (g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, NULL, NULL,
                               &status, NULL));
  g_assert_cmpint (status, ==, 0);
  return path;
}

static gboolean
is_in_use (void)
{
  g_autoptr (TpsRun) run = tps_test_cli ("estimate --model qwen3-8b --card nvidia-l4");

  g_assert_cmpint (run->status, ==, 0);
  return strstr (run->out, "L4 Renamed") != NULL;
}

static void
assert_refused (const char *path, const char *cause)
{
  g_autoptr (TpsRun) run = tps_test_cli ("import catalogue '%s'", path);

  g_assert_cmpint (run->status, ==, 1);
  tps_assert_contains (run->err, path);
  tps_assert_contains (run->err, cause);
}

static void
test_import_and_remove (void)
{
  g_autofree char *later = compile (LATER);
  g_autofree char *between = compile ("2998-01-01T00:00:00Z");
  g_autoptr (TpsRun) own = NULL;

  json_node_unref (tps_test_cli_json ("price set nvidia-l4 2000 EUR"));
  json_node_unref (
      tps_test_cli_json ("add card Prototype --set memory_gib=48 --set bandwidth_gbs=900"));
  json_node_unref (tps_test_cli_json ("import catalogue '%s'", later));
  g_assert_true (is_in_use ());
  own = tps_test_cli ("estimate --model qwen3-8b --card 'Prototype + nvidia-l4' --format csv");
  tps_assert_contains (own->out, "Prototype + L4 Renamed");
  assert_refused (between, "older");
  json_node_unref (tps_test_cli_json ("remove catalogue"));
  g_assert_false (is_in_use ());
}

static void
test_refusals (void)
{
  g_autofree char *older = compile ("2020-01-01T00:00:00Z");
  g_autofree char *path = compile (LATER);
  g_autofree char *kept =
      g_build_filename (g_get_user_data_dir (), "tpscalc", "catalogue.db", NULL);
  g_autoptr (GString) file = read_file (path);
  g_autoptr (TpsRun) after = NULL;

  assert_refused (older, "older");
  assert_refused (g_test_get_filename (G_TEST_DIST, "store", "format-1.db", NULL),
                  "not a TpsCalc catalogue");
  g_assert_false (is_in_use ());
  json_node_unref (tps_test_cli_json ("import catalogue '%s'", path));

  file->str[63]++; /* the last byte of SQLite's user_version */
  write_file (path, file);
  assert_refused (path, "format 2");
  file->str[63]--;
  file->str[file->len / 2] ^= 1;
  write_file (path, file);
  assert_refused (path, "damaged");
  write_file (path, g_string_truncate (file, file->len / 3));
  assert_refused (path, "damaged");
  g_assert_true (is_in_use ());

  write_file (kept, file);
  after = tps_test_cli ("list cards");
  g_assert_cmpint (after->status, ==, 0);
  tps_assert_contains (after->err, "built-in catalogue is used");
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/catalog-file/import-and-remove", test_import_and_remove);
  g_test_add_func ("/catalog-file/refusals", test_refusals);
  return g_test_run ();
}
