/* SPDX-License-Identifier: GPL-3.0-or-later */
/* The four ways in which llama-bench writes its rows. */
#include "tps-error.h"
#include "tps-llama-bench-private.h"
#include "tps-table.h"
#include "tps-text.h"

#include <glib/gi18n.h>
#include <json-glib/json-glib.h>
#include <string.h>

#define MAX_RECORD_BYTES 262144
#define MAX_COLUMNS 200
#define MAX_STRAY_NOTES 5

typedef struct
{
  TpsBenchFile *file;
  const char *name;
  const char *next; /* what is still to be read */
  guint line;       /* of `next` */
  TpsBenchRow row;
  TpsBenchLog log;
  GError *first_stray; /* why the first row that was left out is no result */
  guint n_strays;
} Reader;

static void
reader_clear (Reader *reader)
{
  g_clear_pointer (&reader->file, tps_bench_file_free);
  g_hash_table_unref (reader->row.values);
  g_string_free (reader->log.devices, TRUE);
  g_hash_table_unref (reader->log.options);
  g_clear_error (&reader->first_stray);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

static void
advance (Reader *reader, gsize n_bytes)
{
  for (; n_bytes > 0; n_bytes--, reader->next++)
    reader->line += reader->next[0] == '\n' || (reader->next[0] == '\r' && reader->next[1] != '\n');
}

static char *
peek_line (const Reader *reader)
{
  g_autofree char *line = g_strndup (reader->next, strcspn (reader->next, "\r\n"));

  /* A web page leaves its spaces in a paste, and a terminal its colours. */
  return tps_text_tidy (line);
}

static void
skip_line (Reader *reader)
{
  advance (reader, strcspn (reader->next, "\r\n"));
  advance (reader, strspn (reader->next, "\r\n"));
}

static gboolean
locate (const Reader *reader, guint line, GError **error)
{
  tps_error_locate (error, reader->name, line);
  return FALSE;
}

/* Leaves out a row that is no result. */
static gboolean
skip_stray (Reader *reader, guint line, const char *reason, GError **error)
{
  g_autoptr (GError) cause = g_error_new_literal (TPS_ERROR, TPS_ERROR_BAD_DATA, reason);

  g_hash_table_remove_all (reader->row.values);
  locate (reader, line, &cause);
  if (++reader->n_strays <= MAX_STRAY_NOTES)
    g_ptr_array_add (reader->file->notes, g_strdup_printf (_ ("Left out: %s"), cause->message));
  if (reader->first_stray == NULL)
    reader->first_stray = g_steal_pointer (&cause);
  if (reader->n_strays <= TPS_BENCH_MAX_RUNS)
    return TRUE;
  return tps_fail (error, TPS_ERROR_TOO_LARGE, _ ("There are more results than the limit of %d"),
                   TPS_BENCH_MAX_RUNS)
         || locate (reader, line, error);
}

static gboolean
is_blank (const Reader *reader, const char *key)
{
  return g_strcmp0 (g_hash_table_lookup (reader->row.values, key), "") == 0;
}

static gboolean
has_value (const Reader *reader, const char *key)
{
  return g_hash_table_contains (reader->row.values, key) && !is_blank (reader, key);
}

/* A spreadsheet's totals have figures and no model, whatever they are called. NULL for a result. */
static const char *
tell_stray (const Reader *reader, const char *first_cell)
{
  if (!has_value (reader, "avg_ts"))
    return _ ("This result has no speed (avg_ts or t/s)");
  if (first_cell != NULL
      && (tps_table_is_sum_label (first_cell)
          || (is_blank (reader, "model_type") && !has_value (reader, "model_filename"))
          || (is_blank (reader, "model_size") && is_blank (reader, "model_n_params"))))
    return _ ("This row is not the result of one run");
  if (!has_value (reader, "n_prompt") && !has_value (reader, "n_gen"))
    return _ ("This result names no test, such as pp512 or tg128");
  return NULL;
}

/* `first_cell` is NULL outside a table. */
static gboolean
finish_row (Reader *reader, guint line, const char *first_cell, GError **error)
{
  const char *stray = tell_stray (reader, first_cell);
  GHashTableIter iterator;
  gpointer key, value;
  gboolean added;

  if (!_tps_bench_row_check_length (&reader->row, error))
    return locate (reader, line, error);
  if (stray != NULL)
    return skip_stray (reader, line, stray, error);
  if (!g_hash_table_contains (reader->row.values, "gpu_info"))
    _tps_bench_row_set (&reader->row, "gpu_info", g_strdup (reader->log.devices->str));
  for (g_hash_table_iter_init (&iterator, reader->log.options);
       g_hash_table_iter_next (&iterator, &key, &value);)
    if (!g_hash_table_contains (reader->row.values, key))
      _tps_bench_row_set (&reader->row, key, g_strdup (value));
  added = _tps_bench_file_add (reader->file, &reader->row, error);
  g_hash_table_remove_all (reader->row.values);
  return added || locate (reader, line, error);
}

static void
read_log_line (Reader *reader)
{
  g_autofree char *line = peek_line (reader);

  _tps_bench_log_read_line (&reader->log, reader->file, line);
}

/* JSON and JSON lines */

/* The length of the object that starts here. */
static gboolean
measure_object (const char *text, gsize *length, GError **error)
{
  gboolean in_string = FALSE;
  int depth = 0;

  for (gsize i = 0; text[i] != '\0'; i++)
    {
      if (i >= MAX_RECORD_BYTES)
        return tps_fail (error, TPS_ERROR_TOO_LARGE,
                         _ ("This result is longer than the limit of %d bytes"), MAX_RECORD_BYTES);
      if (in_string && text[i] == '\\' && text[i + 1] != '\0')
        i++;
      else if (text[i] == '"')
        in_string = !in_string;
      else if (!in_string)
        depth += (text[i] == '{' || text[i] == '[') - (text[i] == '}' || text[i] == ']');
      if (depth > TPS_BENCH_MAX_NESTING)
        return tps_fail (error, TPS_ERROR_TOO_LARGE,
                         _ ("This result is nested deeper than the limit of %d"),
                         TPS_BENCH_MAX_NESTING);
      *length = i + 1;
      if (depth == 0)
        return TRUE;
    }
  return tps_fail (error, TPS_ERROR_BAD_DATA, _ ("The file ends in the middle of this result"));
}

static void
set_member (JsonObject *object, const char *key, JsonNode *node, gpointer row)
{
  if (JSON_NODE_HOLDS_VALUE (node))
    _tps_bench_row_set (row, key,
                        json_node_get_value_type (node) == G_TYPE_STRING
                            ? g_strstrip (g_utf8_make_valid (json_node_get_string (node), -1))
                            : json_to_string (node, FALSE));
}

static gboolean
read_object (Reader *reader, GError **error)
{
  g_autoptr (JsonParser) parser = json_parser_new ();
  guint line = reader->line;
  gsize length = 0;

  if (!measure_object (reader->next, &length, error))
    return locate (reader, line, error);
  if (!json_parser_load_from_data (parser, reader->next, (gssize) length, NULL)
      || json_parser_get_root (parser) == NULL
      || !JSON_NODE_HOLDS_OBJECT (json_parser_get_root (parser)))
    return tps_fail (error, TPS_ERROR_BAD_DATA, _ ("This result is not valid JSON"))
           || locate (reader, line, error);
  json_object_foreach_member (json_node_get_object (json_parser_get_root (parser)), set_member,
                              &reader->row);
  advance (reader, length);
  return finish_row (reader, line, NULL, error);
}

/* Object by object, since a run that was stopped leaves its array open. */
static gboolean
read_json (Reader *reader, GError **error)
{
  while (reader->next[0] != '\0')
    {
      advance (reader, strspn (reader->next, " \t\r\n[],"));
      if (reader->next[0] != '{')
        {
          read_log_line (reader);
          skip_line (reader);
        }
      else if (!read_object (reader, error))
        return FALSE;
    }
  return TRUE;
}

/* CSV */

static gboolean
read_csv (Reader *reader, GError **error)
{
  /* Empty lines in place of what came before keep the line numbers true. */
  g_autofree char *gap = g_strnfill (reader->line - 1, '\n');
  g_autofree char *text = g_strconcat (gap, reader->next, NULL);
  g_autoptr (TpsCsv) csv = tps_csv_parse (text, reader->name, 2 * TPS_BENCH_MAX_RUNS, error);
  const TpsCsvRow *header = NULL;

  if (csv == NULL)
    return FALSE;
  reader->row.decimal_comma = csv->separator != ',';
  for (const TpsCsvRow *row = csv->rows; row < csv->rows + csv->n_rows; row++)
    {
      if (tps_csv_find_column (row, "avg_ts") >= 0)
        header = row;
      else if (header != NULL)
        {
          gboolean is_log =
              row->n_cells < header->n_cells && strpbrk (row->cells[0], " :`") != NULL;

          if (is_log)
            continue;
          for (guint i = 0; i < MIN (header->n_cells, MAX_COLUMNS); i++)
            _tps_bench_row_set (&reader->row, header->cells[i],
                                g_strdup (tps_csv_cell (row, (int) i)));
          if (!finish_row (reader, row->line, tps_csv_cell (row, 0), error))
            return FALSE;
        }
    }
  return TRUE;
}

/* Markdown */

/* Without the bars at either end. */
static GStrv
split_cells (const char *line)
{
  g_autofree char *inner = g_strdup (line + (line[0] == '|'));
  gsize length = strlen (inner);
  GStrv cells;

  while (length > 0 && inner[length - 1] == '|')
    inner[--length] = '\0';
  cells = g_strsplit (inner, "|", MAX_COLUMNS);
  for (guint i = 0; cells[i] != NULL; i++)
    g_strstrip (cells[i]);
  return cells;
}

static gboolean
is_table_header (const char *line)
{
  g_auto (GStrv) cells = strchr (line, '|') != NULL ? split_cells (line) : NULL;

  return cells != NULL && g_strv_contains ((const char *const *) cells, "t/s")
         && g_strv_contains ((const char *const *) cells, "test");
}

static gboolean
read_table_row (Reader *reader, GStrv titles, const char *line, GError **error)
{
  g_auto (GStrv) cells = split_cells (line);
  int n_spare = (int) g_strv_length (cells) - (int) g_strv_length (titles);
  int n_skipped = 0;

  if (n_spare < 0 && !g_str_has_suffix (line, "|")
      && reader->next[strcspn (reader->next, "\r\n")] == '\0')
    return tps_fail (error, TPS_ERROR_BAD_DATA, _ ("This row is cut off"))
           || locate (reader, reader->line, error);
  if (n_spare < 0 || (n_spare > 0 && !g_strv_contains ((const char *const *) titles, "ot")))
    return skip_stray (reader, reader->line, _ ("This row does not have the columns of its table"),
                       error);
  for (int i = 0; titles[i] != NULL; i++)
    {
      _tps_bench_row_set_cell (&reader->row, titles[i], cells[i + n_skipped]);
      /* The pattern of -ot can hold bars. */
      if (g_str_equal (titles[i], "ot"))
        n_skipped = n_spare;
    }
  return finish_row (reader, reader->line, cells[0], error);
}

static gboolean
read_markdown (Reader *reader, GError **error)
{
  g_auto (GStrv) titles = NULL;

  reader->row.decimal_comma = TRUE;
  for (; reader->next[0] != '\0'; skip_line (reader))
    {
      g_autofree char *line = peek_line (reader);

      if (is_table_header (line))
        {
          g_strfreev (titles);
          titles = split_cells (line);
        }
      else if (line[0] != '|')
        {
          if (g_str_has_prefix (line, "build:"))
            g_clear_pointer (&titles, g_strfreev);
          read_log_line (reader);
        }
      else if (titles != NULL && line[strspn (line, "|-: ")] != '\0'
               && !read_table_row (reader, titles, line, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_any (Reader *reader, GError **error)
{
  for (; reader->next[0] != '\0'; skip_line (reader))
    {
      g_autofree char *line = peek_line (reader);

      if (line[strspn (line, "[ \t")] == '{')
        return read_json (reader, error);
      if (is_table_header (line))
        return read_markdown (reader, error);
      if (g_str_has_prefix (line, "CREATE TABLE"))
        break;
      if (strcasestr (line, "avg_ts") != NULL)
        return read_csv (reader, error);
      read_log_line (reader);
    }
  return TRUE;
}

static void
explain_emptiness (Reader *reader, const char *text, GError **error)
{
  gboolean is_batched = strstr (text, "S_TG t/s") != NULL || strstr (text, "\"speed_tg\"") != NULL;

  if (reader->first_stray != NULL && !is_batched)
    {
      g_propagate_error (error, g_steal_pointer (&reader->first_stray));
      return;
    }
  g_set_error_literal (
      error, TPS_ERROR, TPS_ERROR_BAD_DATA,
      is_batched
          ? _ (
              "This comes from llama-batched-bench or llama-sweep-bench, whose results cannot be read. Run llama-bench on the same model.")
          : _ (
              "There are no results of llama-bench in this file. Its formats json, jsonl, csv and md can be read."));
  tps_error_locate (error, reader->name, 0);
}

TpsBenchFile *
tps_bench_file_parse (const char *text, const char *name, GError **error)
{
  g_auto (Reader) reader = {
    .file = g_new (TpsBenchFile, 1),
    .name = name,
    .next = text,
    .line = 1,
    .row.values = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free),
    .log = { g_string_new (NULL), g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free) },
  };

  reader.file->runs = g_array_new (FALSE, FALSE, sizeof (TpsBenchRun));
  reader.file->texts = g_string_chunk_new (1024);
  reader.file->notes = g_ptr_array_new_with_free_func (g_free);
  reader.file->device_gib = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  if (!read_any (&reader, error))
    return NULL;
  if (reader.file->runs->len == 0)
    {
      explain_emptiness (&reader, text, error);
      return NULL;
    }
  if (reader.n_strays > MAX_STRAY_NOTES)
    g_ptr_array_add (
        reader.file->notes,
        g_strdup_printf (ngettext ("and %u more", "and %u more", reader.n_strays - MAX_STRAY_NOTES),
                         reader.n_strays - MAX_STRAY_NOTES));
  return g_steal_pointer (&reader.file);
}

TpsBenchFile *
tps_bench_file_read (const char *path, GError **error)
{
  g_autofree char *text = tps_text_read (path, TPS_BENCH_MAX_BYTES, error);

  return text != NULL ? tps_bench_file_parse (text, path, error) : NULL;
}

void
tps_bench_file_free (TpsBenchFile *file)
{
  g_array_unref (file->runs);
  g_string_chunk_free (file->texts);
  g_ptr_array_unref (file->notes);
  g_hash_table_unref (file->device_gib);
  g_free (file);
}
