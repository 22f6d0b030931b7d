/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-error.h"
#include "tps-file.h"
#include "tps-search.h"
#include "tps-test.h"
#include "tps-text.h"

#include <glib/gstdio.h>

static void
test_encodings (void)
{
  static const char *const forms[][2] = {
    { "UTF-8", "" },          { "UTF-8", "\ufeff" }, { "UTF-16LE", "\ufeff" },
    { "UTF-16BE", "\ufeff" }, { "UTF-16LE", "" },    { "WINDOWS-1252", "" },
  };
  g_autoptr (GBytes) binary = g_bytes_new_static ("PK\3\4\0\0\x08\0\0\0", 10);

  for (guint i = 0; i < G_N_ELEMENTS (forms); i++)
    {
      g_autofree char *marked = g_strconcat (forms[i][1], "Müller;9 €", NULL);
      gsize size;
      char *encoded = g_convert (marked, -1, forms[i][0], "UTF-8", NULL, &size, NULL);
      g_autoptr (GBytes) bytes = g_bytes_new_take (encoded, size);
      g_autofree char *decoded = tps_text_decode (bytes, NULL);

      g_assert_cmpstr (decoded, ==, "Müller;9 €");
    }
  g_assert_null (tps_text_decode (binary, NULL));
}

static void
test_legacy_encodings (void)
{
  static const char *const texts[][2] = {
    { "GBK", "产品名称,数量,单价\n华硕 RTX 4090 显卡,1,12999元\n" },
    { "BIG5", "品名,數量,單價\n華碩 RTX 4090 顯示卡,1,59900\n" },
    { "CP932", "商品名,数量,単価（税込）\nグラフィックボード RTX 4090,1,298000円\n" },
    { "UHC", "제품명,가격\nRTX 4090,2980000원\n" },
    /* uchardet takes these for other alphabets. */
    { "WINDOWS-1252", "Product;Price\nRTX 4090 Señor;9\n" },
    { "WINDOWS-1252", "Product;Price\nRTX 4090 Désignation;9€\n" },
    { "WINDOWS-1252", "Product;Price\nRTX 4090 Høj;£9\n" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      gsize size;
      char *encoded = g_convert (texts[i][1], -1, texts[i][0], "UTF-8", NULL, &size, NULL);
      g_autoptr (GBytes) bytes = g_bytes_new_take (encoded, size);
      g_autofree char *decoded = tps_text_decode (bytes, NULL);

      g_assert_cmpstr (decoded, ==, texts[i][1]);
    }
}

static gboolean
finds (const char *typed, const char *name)
{
  g_autoptr (TpsSearch) search = tps_search_new (typed);
  g_autofree char *words = tps_words (name);

  return tps_search_matches (search, words);
}

static void
test_search (void)
{
  g_assert_true (finds ("rtx40", "GeForce RTX 4090"));
  g_assert_true (finds ("8b llama", "Llama 3.1-8B"));
  g_assert_true (finds ("coder", "StarCoder"));
  g_assert_true (finds ("muller", "Müller"));
  g_assert_false (finds ("090", "GeForce RTX 4090"));
  g_assert_false (finds ("ti", "Radeon Instinct"));
  g_assert_false (finds ("8b", "Llama 18B"));
}

static void
test_replace_keeps_link_and_mode (void)
{
  g_autofree char *path = tps_test_write ("private.csv", "old");
  g_autofree char *link = tps_test_scratch_path ("link.csv");
  g_autofree char *contents = NULL;
  GStatBuf status;

  g_assert_no_errno (g_chmod (path, 0600));
  g_assert_no_errno (symlink (path, link));
  g_assert_true (tps_file_replace (link, "new", 3, NULL));
  contents = tps_text_read (path, 3, NULL);
  g_assert_cmpstr (contents, ==, "new");
  g_assert_no_errno (g_stat (path, &status));
  g_assert_cmpint (status.st_mode & 0777, ==, 0600);
}

static void
test_failed_write_names_the_file (void)
{
  g_autofree char *path = tps_test_scratch_path ("missing/out.csv");
  g_autofree char *expected = g_strconcat (path, ": ", g_strerror (ENOENT), NULL);
  g_autoptr (GError) error = NULL;

  g_assert_false (tps_file_replace (path, "new", 3, &error));
  g_assert_cmpstr (error->message, ==, expected);
}

static void
test_endless_file_is_refused (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (tps_file_read ("/dev/zero", 100000, &error));
  g_assert_error (error, TPS_ERROR, TPS_ERROR_TOO_LARGE);
  tps_assert_contains (error->message, "/dev/zero");
}

static void
test_tidy (void)
{
  g_autofree char *tidy = tps_text_tidy ("\033[1;32mGeForce\u00a0RTX\033[0m\r\n3090\t");

  g_assert_cmpstr (tidy, ==, "GeForce RTX 3090");
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/text/encodings", test_encodings);
  g_test_add_func ("/text/legacy-encodings", test_legacy_encodings);
  g_test_add_func ("/file/failed-write", test_failed_write_names_the_file);
  g_test_add_func ("/text/search", test_search);
  g_test_add_func ("/file/replace", test_replace_keeps_link_and_mode);
  g_test_add_func ("/file/endless", test_endless_file_is_refused);
  g_test_add_func ("/text/tidy", test_tidy);
  return g_test_run ();
}
