/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Nothing that was saved is lost, whatever befalls the file or its writers. */

#include "tps-prices.h"
#include "tps-shortlist.h"
#include "tps-test.h"

#include <glib/gstdio.h>
#include <signal.h>
#include <sqlite3.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define BATCH 300

static gboolean
put_batch (TpsStore *store, GError **error)
{
  g_autofree char *note = g_strnfill (200, 'n');
  g_autoptr (TpsTransaction) transaction = tps_store_begin (store, error);
  TpsOffer quote = { 0, "nvidia-l4", "L4", tps_money_of (TPS_MONEY_SCALE, "EUR"), .note = note };

  for (int i = 0; i < BATCH; i++)
    if (transaction == NULL || !tps_prices_put (store, &quote, error))
      return FALSE;
  return tps_transaction_commit (transaction, error);
}

/* As a program that has just started would. */
static guint
count_prices (void)
{
  g_autoptr (TpsStore) store = tps_store_new (NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (TpsPriceBook) book = tps_prices_load (store, &error);
  guint n_quotes;

  g_assert_no_error (error);
  tps_price_book_get_quotes (book, NULL, &n_quotes);
  return n_quotes;
}

/* Saves one batch, and returns the file's path. */
static char *
fill_store (void)
{
  g_autoptr (TpsStore) store = tps_store_new (NULL);

  g_assert_true (put_batch (store, NULL));
  return g_strdup (tps_store_get_path (store));
}

static GBytes *
read_file (const char *path)
{
  char *contents;
  gsize size;

  g_assert_true (g_file_get_contents (path, &contents, &size, NULL));
  return g_bytes_new_take (contents, size);
}

static void
assert_file_is (const char *path, GBytes *expected)
{
  g_autoptr (GBytes) found = read_file (path);

  g_assert_true (g_bytes_equal (found, expected));
}

static void
run_sql (const char *path, const char *sql)
{
  sqlite3 *database;

  g_assert_cmpint (sqlite3_open (path, &database), ==, SQLITE_OK);
  g_assert_cmpint (sqlite3_exec (database, sql, NULL, NULL, NULL), ==, SQLITE_OK);
  sqlite3_close (database);
}

static void
await_kill (pid_t child)
{
  int status;

  g_assert_cmpint (waitpid (child, &status, 0), ==, child);
  g_assert_true (WIFSIGNALED (status) && WTERMSIG (status) == SIGKILL);
}

static void
test_killed_with_the_file_half_written (void)
{
  g_autofree char *path = fill_store ();
  g_autoptr (GBytes) before = read_file (path);
  g_autoptr (GBytes) torn = NULL;
  pid_t child = fork ();

  if (child == 0)
    {
      TpsStore *store = tps_store_new (NULL);

      /* So small a cache sends changes to the file long before the commit. */
      tps_store_select (store, NULL, "PRAGMA cache_size = 1", "");
      tps_store_begin (store, NULL);
      tps_store_run (store, NULL, "DELETE FROM prices", "");
      put_batch (store, NULL);
      put_batch (store, NULL);
      kill (getpid (), SIGKILL);
    }
  await_kill (child);
  torn = read_file (path);
  g_assert_false (g_bytes_equal (torn, before));
  g_assert_cmpuint (count_prices (), ==, BATCH);
}

static void
test_killed_at_any_moment (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (5);
  guint n_confirmed = 0;

  for (int round = 0; round < 12; round++)
    {
      int ends[2];
      pid_t child;
      char mark;
      guint n_found;

      g_assert_no_errno (pipe (ends));
      child = fork ();
      if (child == 0)
        {
          TpsStore *store = tps_store_new (NULL);

          while (put_batch (store, NULL) && write (ends[1], "", 1) == 1)
            ;
          _exit (1);
        }
      close (ends[1]);
      g_assert_cmpint (read (ends[0], &mark, 1), ==, 1);
      g_usleep (g_rand_int_range (random, 0, 20000));
      kill (child, SIGKILL);
      await_kill (child);
      do
        n_confirmed += BATCH;
      while (read (ends[0], &mark, 1) == 1);
      close (ends[0]);

      /* The last commit may have ended before it could be confirmed. */
      n_found = count_prices ();
      g_assert_true (n_found == n_confirmed || n_found == n_confirmed + BATCH);
      n_confirmed = n_found;
    }
}

static void
test_full_disk (void)
{
  g_autofree char *path = fill_store ();
  g_autoptr (TpsStore) store = tps_store_new (NULL);
  g_autoptr (GError) error = NULL;

  /* SQLite fails past this limit just as it does on ENOSPC. */
  tps_rows_free (tps_store_select (store, NULL, "PRAGMA max_page_count = 1", ""));
  g_assert_false (put_batch (store, &error));
  g_assert_error (error, TPS_STORE_ERROR, TPS_STORE_ERROR_FULL);
  tps_assert_contains (error->message, path);
  g_assert_cmpuint (count_prices (), ==, BATCH);

  tps_rows_free (tps_store_select (store, NULL, "PRAGMA max_page_count = 100000", ""));
  g_assert_true (put_batch (store, NULL));
  g_assert_cmpuint (count_prices (), ==, 2 * (guint64) BATCH);
}

/* Here the system itself refuses, first the journal and then the file, part of the way through. */
static void
test_refused_write (void)
{
  g_autofree char *path = fill_store ();
  g_autoptr (GBytes) before = read_file (path);
  const rlim_t limits[] = { 0, 5000, g_bytes_get_size (before) + 10000 };

  for (guint i = 0; i < G_N_ELEMENTS (limits); i++)
    {
      pid_t child = fork ();
      int status;

      if (child == 0)
        {
          (void) signal (SIGXFSZ, SIG_IGN);
          setrlimit (RLIMIT_FSIZE, &(struct rlimit){ limits[i], limits[i] });
          _exit (put_batch (tps_store_new (NULL), NULL));
        }
      g_assert_cmpint (waitpid (child, &status, 0), ==, child);
      g_assert_cmpint (status, ==, 0);
      g_assert_cmpuint (count_prices (), ==, BATCH);
    }
}

#define N_WRITERS 3
#define N_WRITES 5

static gpointer
add_from_the_command_line (gpointer unused)
{
  for (int i = 0; i < N_WRITES; i++)
    {
      g_autoptr (TpsRun) run =
          tps_test_cli ("shortlist add Both --model llama-3.1-8b --card nvidia-l4");

      g_assert_cmpint (run->status, ==, 0);
    }
  return NULL;
}

/* They also race to create the file, and each addition reads the quantity that it raises. */
static void
test_writers_at_once (void)
{
  g_autoptr (TpsStore) store = tps_store_new (NULL);
  g_autoptr (GPtrArray) lists = NULL;
  GThread *writers[N_WRITERS];

  for (int i = 0; i < N_WRITERS; i++)
    writers[i] = g_thread_new (NULL, add_from_the_command_line, NULL);
  for (int i = 0; i < N_WRITES; i++)
    {
      g_usleep (20000);
      g_assert_true (put_batch (store, NULL));
    }
  for (int i = 0; i < N_WRITERS; i++)
    g_thread_join (writers[i]);

  lists = tps_shortlists_load (store, NULL);
  g_assert_cmpuint (lists->len, ==, 1);
  g_assert_cmpint (tps_shortlist_at (lists->pdata[0], 0)->quantity / N_WRITERS, ==, N_WRITES);
  g_assert_cmpuint (count_prices (), ==, N_WRITES * (guint64) BATCH);
}

static char *
find_set_aside (const char *path, GBytes *contents)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GDir) entries = g_dir_open (folder, 0, NULL);

  for (const char *name; (name = g_dir_read_name (entries)) != NULL;)
    {
      g_autofree char *entry = g_build_filename (folder, name, NULL);
      g_autoptr (GBytes) found = read_file (entry);

      if (g_bytes_equal (found, contents))
        return g_strdup (name);
    }
  return NULL;
}

static void
test_damaged (void)
{
  g_autofree char *path = fill_store ();
  g_autoptr (GBytes) sound = read_file (path);
  gsize size = g_bytes_get_size (sound);
  /* The header overwritten, a page in the middle overwritten, the end cut off, and all of it. */
  const gsize harms[][3] = {
    { 0, 100, size }, { size / 8192 * 4096, 4096, size }, { 0, 0, size / 2 }, { 0, 0, 0 }
  };

  for (guint i = 0; i < G_N_ELEMENTS (harms); i++)
    {
      char *contents = g_memdup2 (g_bytes_get_data (sound, NULL), size);
      g_autoptr (GBytes) damaged = g_bytes_new_take (contents, harms[i][2]);
      g_autoptr (TpsRun) first = NULL;
      g_autoptr (TpsRun) second = NULL;
      g_autofree char *aside = NULL;

      memset (contents + harms[i][0], 'x', harms[i][1]);
      g_assert_true (g_file_set_contents (path, contents, (gssize) harms[i][2], NULL));
      first = tps_test_cli ("price list");
      second = tps_test_cli ("price set nvidia-l4 2300 EUR");
      aside = find_set_aside (path, damaged);
      g_assert_cmpint (first->status, ==, 1);
      g_assert_nonnull (aside);
      tps_assert_contains (first->err, aside);
      g_assert_cmpint (second->status, ==, 0);
      g_assert_cmpuint (count_prices (), ==, 1);
    }
}

static void
test_newer (void)
{
  static const char *const commands[] = { "price set nvidia-l4 2300 EUR", "shortlist list",
                                          "shortlist add A --model llama-3.1-8b --card nvidia-l4" };
  g_autofree char *path = fill_store ();
  g_autoptr (TpsStore) open_already = tps_store_new (NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) newer = NULL;
  g_autoptr (TpsRun) estimate = NULL;

  g_assert_true (put_batch (open_already, NULL));
  run_sql (path, "PRAGMA user_version = 1000");
  newer = read_file (path);
  g_assert_false (put_batch (open_already, &error));
  g_assert_error (error, TPS_STORE_ERROR, TPS_STORE_ERROR_NEWER);
  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    {
      g_autoptr (TpsRun) run = tps_test_cli ("%s", commands[i]);

      g_assert_cmpint (run->status, ==, 1);
      tps_assert_contains (run->err, "newer version");
    }
  estimate = tps_test_cli ("estimate --model llama-3.1-8b --card nvidia-l4");
  g_assert_cmpint (estimate->status, ==, 0);
  tps_assert_contains (estimate->err, "newer version");
  assert_file_is (path, newer);
}

static void
test_impossible_tax_rate (void)
{
  g_autofree char *path = fill_store ();
  g_autoptr (TpsStore) store = tps_store_new (NULL);
  g_autoptr (TpsPriceBook) book = NULL;

  run_sql (path, "UPDATE prices SET tax = 'gross', tax_rate = 2147483647");
  book = tps_prices_load (store, NULL);
  g_assert_nonnull (book);
  g_assert_cmpint (tps_price_book_get_tax (book).rate, ==, 100 * TPS_TAX_PERCENT);
}

static void
test_card_has_left_the_catalogue (void)
{
  g_autoptr (TpsStore) store = tps_store_new (NULL);
  g_autoptr (TpsRun) list = NULL;
  g_autoptr (TpsRun) prices = NULL;
  g_autoptr (TpsRun) memo = NULL;

  json_node_unref (tps_test_cli_json ("price set nvidia-l40s 7000 EUR"));
  json_node_unref (
      tps_test_cli_json ("shortlist add Old --model llama-3.1-8b --card '2x nvidia-l40s'"));
  run_sql (tps_store_get_path (store), "UPDATE prices SET thing_id = 'gone';"
                                       "UPDATE shortlist_items SET build_id = '2x gone'");
  list = tps_test_cli ("shortlist show Old");
  prices = tps_test_cli ("price list gone");
  memo = tps_test_cli ("shortlist export Old --format pdf");
  tps_assert_contains (list->out, "2× L40S");
  tps_assert_contains (list->out, "€14,000");
  tps_assert_contains (list->out, "No longer in the catalogue");
  tps_assert_contains (prices->out, "L40S");
  g_assert_true (g_str_has_prefix (memo->out, "%PDF"));
}

static void
test_reading_creates_nothing (void)
{
  g_autoptr (TpsStore) store = tps_store_new (NULL);

  json_node_unref (tps_test_cli_json ("shortlist list"));
  g_assert_cmpuint (count_prices (), ==, 0);
  g_assert_false (tps_store_exists (store));
}

static void
install_fixture (TpsStore *store, const char *name)
{
  g_autofree char *folder = g_path_get_dirname (tps_store_get_path (store));
  g_autoptr (GBytes) saved = read_file (g_test_get_filename (G_TEST_DIST, "store", name, NULL));

  g_mkdir_with_parents (folder, 0700);
  g_assert_true (g_file_set_contents (tps_store_get_path (store), g_bytes_get_data (saved, NULL),
                                      (gssize) g_bytes_get_size (saved), NULL));
}

static void
assert_commands_print (const char *const (*expected)[2], guint n_expected)
{
  for (guint i = 0; i < n_expected; i++)
    {
      g_autoptr (TpsRun) run = tps_test_cli ("%s --format csv", expected[i][0]);

      tps_assert_contains (run->out, expected[i][1]);
    }
}

static char *
dup_columns (TpsStore *store)
{
  g_autoptr (TpsRows) rows = tps_store_select (
      store, NULL,
      "SELECT group_concat (name, ' ') FROM (SELECT t.name || '.' || c.name AS name"
      " FROM sqlite_schema t, pragma_table_info (t.name) c ORDER BY 1)",
      "");

  g_assert_true (tps_rows_next (rows));
  return g_strdup (tps_rows_text (rows, 0));
}

/* Each file has a row in every table of its format, all that the one before has, and never changes.
 */
static void
test_fixture (gconstpointer name)
{
  static const char *const expected[][2] = {
    { "list cards", "user.prototype,Prototype,Other" },
    { "list models", "user.ours,Ours" },
    { "price list",
      "nvidia-geforce-rtx-3090,GeForce RTX 3090,749.99,EUR,Müller & Söhne,2026-11-30,used" },
    { "rate list", "USD,EUR,0.92" },
    { "shortlist show Lab", "3,1500.00,4500.00,EUR" },
    { "shortlist show Lab", "One is a spare" },
    { "shortlist show Lab", "q8_0" },
    { "bench list", "tg128,105," },
    { "bench correction", "GeForce RTX 3090,false" },
    { "estimate --model user.ours --card this-machine", "GeForce RTX 3060 12 GB" },
  };
  g_autoptr (TpsStore) store = tps_store_new (NULL);
  g_autofree char *fresh = dup_columns (store);
  g_autofree char *migrated = NULL;
  guint n_prices;

  install_fixture (store, name);
  assert_commands_print (expected, G_N_ELEMENTS (expected));
  migrated = dup_columns (store);
  g_assert_cmpstr (migrated, ==, fresh);
  n_prices = count_prices ();
  g_assert_true (put_batch (store, NULL));
  g_assert_cmpuint (count_prices (), ==, n_prices + BATCH);
}

static void
test_what_format_2_adds (void)
{
  static const char *const expected[][2] = {
    { "price list", ",net,19,6450.00,2027-01-31,card,2,2026-77,2 weeks,NVIDIA L40S 48GB PCIe" },
    { "price list --all", ",8900.00,2027-01-31,host," },
    { "price list --all", ",149.00,2027-01-31,shipping," },
    { "rate list --market", "USD,ISK,120," },
  };
  g_autoptr (TpsStore) store = tps_store_new (NULL);
  g_autoptr (TpsPriceBook) book = NULL;
  g_autoptr (GPtrArray) lists = NULL;
  const TpsShortlist *office;
  guint n_offers, n_refreshed = 0;
  const TpsOffer *offers;

  install_fixture (store, "format-2.db");
  assert_commands_print (expected, G_N_ELEMENTS (expected));
  book = tps_prices_load (store, NULL);
  g_assert_cmpstr (tps_price_book_get_view (book).currency, ==, "EUR");
  g_assert_cmpint (tps_price_book_get_view (book).tax.rate / TPS_TAX_PERCENT, ==, 19);
  offers =
      tps_market_get_offers (tps_price_book_get_market (book), TPS_THING_RENTAL, NULL, &n_offers);
  for (guint i = 0; i < n_offers; i++)
    n_refreshed += g_str_equal (offers[i].supplier, "newcloud");
  g_assert_cmpuint (n_refreshed, ==, 1);

  lists = tps_shortlists_load (store, NULL);
  office = lists->pdata[1];
  g_assert_true (office->holds_alternatives);
  g_assert_cmpstr (office->requester, ==, "Research");
  g_assert_cmpstr (office->cost_centre, ==, "4711");
  g_assert_true (tps_shortlist_at (office, 0)->chosen);
  g_assert_cmpint (tps_shortlist_at (office, 0)->tax.basis, ==, TPS_TAX_GROSS);
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/store/killed/half-written", test_killed_with_the_file_half_written);
  g_test_add_func ("/store/killed/any-moment", test_killed_at_any_moment);
  g_test_add_func ("/store/full-disk", test_full_disk);
  g_test_add_func ("/store/refused-write", test_refused_write);
  g_test_add_func ("/store/writers-at-once", test_writers_at_once);
  g_test_add_func ("/store/damaged", test_damaged);
  g_test_add_func ("/store/newer", test_newer);
  g_test_add_func ("/store/impossible-tax-rate", test_impossible_tax_rate);
  g_test_add_func ("/store/card-has-left", test_card_has_left_the_catalogue);
  g_test_add_func ("/store/reading-creates-nothing", test_reading_creates_nothing);
  g_test_add_data_func ("/store/format-1", "format-1.db", test_fixture);
  g_test_add_data_func ("/store/format-2", "format-2.db", test_fixture);
  g_test_add_func ("/store/format-2-additions", test_what_format_2_adds);
  return g_test_run ();
}
