/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-test-answers.h"

JsonNode *
tps_test_member (JsonNode *answer, const char *key)
{
  JsonObject *object = JSON_NODE_HOLDS_ARRAY (answer)
                           ? json_array_get_object_element (json_node_get_array (answer), 0)
                           : json_node_get_object (answer);

  g_assert_true (json_object_has_member (object, key));
  return json_object_get_member (object, key);
}

void
tps_test_cli_fails (int status, const char *cause, const char *format, ...)
{
  g_autofree char *arguments = NULL;
  g_autoptr (TpsRun) run = NULL;
  va_list values;

  va_start (values, format);
  arguments = g_strdup_vprintf (format, values);
  va_end (values);
  run = tps_test_cli ("%s", arguments);
  tps_assert_contains (run->err, cause);
  g_assert_cmpint (run->status, ==, status);
  g_assert_cmpstr (run->out, ==, "");
}

guint
tps_test_count_own (const char *kind)
{
  g_autoptr (TpsRun) run = tps_test_cli ("list %s --format csv", kind);
  g_autoptr (TpsCsv) csv = tps_csv_parse (run->out, kind, G_MAXUINT, NULL);
  int origin = tps_csv_find_column (csv->rows, "origin");
  guint count = 0;

  g_assert_cmpstr (run->err, ==, "");
  g_assert_cmpint (origin, >=, 0);
  for (guint i = 1; i < csv->n_rows; i++)
    count += g_str_equal (tps_csv_cell (&csv->rows[i], origin), "user");
  return count;
}

void
tps_test_cli_ok (const char *format, ...)
{
  g_autofree char *line = NULL;
  g_autoptr (TpsRun) run = NULL;
  va_list arguments;

  va_start (arguments, format);
  line = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  run = tps_test_cli ("%s", line);
  g_assert_cmpint (run->status, ==, 0);
}

char *
tps_test_read_pdf (const char *path)
{
  g_autoptr (GRegex) spaces = g_regex_new ("[\\s\\x{a0}]+", 0, 0, NULL);
  g_autofree char *text = NULL;

  if (g_spawn_sync (NULL, (char *[]){ "pdftotext", "-raw", (char *) path, "-", NULL }, NULL,
                    G_SPAWN_SEARCH_PATH, NULL, NULL, &text, NULL, NULL, NULL))
    return g_regex_replace_literal (spaces, text, -1, 0, " ", 0, NULL);
  g_test_skip ("pdftotext is not installed");
  return NULL;
}
