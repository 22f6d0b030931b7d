/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-csv.h"

#include "tps-error.h"
#include "tps-search.h"
#include "tps-text.h"

#include <glib/gi18n.h>
#include <string.h>

#define SEPARATORS "\t;,|"
#define SNIFFED_ROWS 60

typedef struct
{
  const char *next;
  guint line;
  char separator;
} Reader;

static gboolean
skip_line_end (Reader *reader)
{
  if (*reader->next != '\r' && *reader->next != '\n')
    return FALSE;
  reader->next += reader->next[0] == '\r' && reader->next[1] == '\n' ? 2 : 1;
  reader->line++;
  return TRUE;
}

/* FALSE if the quote is never closed. */
static gboolean
read_quoted (Reader *reader, GString *cell)
{
  for (reader->next++; *reader->next != '\0';)
    {
      if (skip_line_end (reader))
        g_string_append_c (cell, '\n');
      else if (*reader->next == '"' && *++reader->next != '"')
        return TRUE;
      else
        g_string_append_c (cell, *reader->next++);
    }
  return FALSE;
}

static gboolean
read_cell (Reader *reader, GString *cell)
{
  const char stops[] = { reader->separator, '\r', '\n', '\0' };
  gsize length;

  g_string_truncate (cell, 0);
  reader->next += strspn (reader->next, " ");
  if (*reader->next == '"' && !read_quoted (reader, cell))
    return FALSE;
  length = strcspn (reader->next, stops);
  g_string_append_len (cell, reader->next, (gssize) length);
  reader->next += length;
  return TRUE;
}

static gboolean
skip_separator (Reader *reader)
{
  if (*reader->next != reader->separator)
    return FALSE;
  reader->next++;
  return TRUE;
}

/* How well a separator explains the text: the most rows that it cuts into equally many cells.
 * Decimal commas can do as well as the true separator on all rows but the header, so width only
 * breaks ties. */
static guint
score_separator (Reader reader, GString *cell)
{
  guint widths[SNIFFED_ROWS];
  guint best = 0;

  for (guint row = 0; row < SNIFFED_ROWS && *reader.next != '\0'; row++)
    {
      guint n_alike = 0;

      widths[row] = 1;
      while (read_cell (&reader, cell) && skip_separator (&reader))
        widths[row]++;
      while (skip_line_end (&reader))
        ;
      for (guint other = 0; other <= row; other++)
        n_alike += widths[other] == widths[row];
      if (widths[row] > 1)
        best =
            MAX (best, n_alike * TPS_CSV_MAX_COLUMNS + MIN (widths[row], TPS_CSV_MAX_COLUMNS - 1));
    }
  return best;
}

static void
choose_separator (Reader *reader, GString *cell)
{
  const char *hint = reader->next + (*reader->next == '"');
  guint best = 0;

  if (g_ascii_strncasecmp (hint, "sep=", 4) == 0 && hint[4] != '\0' && strchr (SEPARATORS, hint[4]))
    {
      reader->separator = hint[4];
      reader->next += strcspn (reader->next, "\r\n");
      skip_line_end (reader);
      return;
    }
  for (const char *candidate = SEPARATORS; *candidate != '\0'; candidate++)
    {
      guint score = score_separator ((Reader){ reader->next, 0, *candidate }, cell);

      if (score > best)
        {
          best = score;
          reader->separator = *candidate;
        }
    }
}

/* Spreadsheets pad with no-break spaces too. */
char *
tps_csv_keep_trimmed (GStringChunk *texts, const char *start, gsize length)
{
  const char *end = start + length;

  while (start < end && g_unichar_isspace (g_utf8_get_char (start)))
    start = g_utf8_next_char (start);
  while (start < end && g_unichar_isspace (g_utf8_get_char (g_utf8_prev_char (end))))
    end = g_utf8_prev_char (end);
  return g_string_chunk_insert_len (texts, start, end - start);
}

/* Leaves `cells` empty for a row with no text. */
static gboolean
read_row (Reader *reader, GString *cell, GStringChunk *texts, GPtrArray *cells, GError **error)
{
  gboolean has_text = FALSE;

  g_ptr_array_set_size (cells, 0);
  do
    {
      char *text;

      if (!read_cell (reader, cell))
        return tps_fail (error, TPS_ERROR_BAD_DATA, _ ("A quotation mark is never closed"));
      if (cells->len == TPS_CSV_MAX_COLUMNS)
        return tps_fail (error, TPS_ERROR_TOO_LARGE,
                         _ ("There are more columns than the limit of %d"), TPS_CSV_MAX_COLUMNS);
      text = tps_csv_keep_trimmed (texts, cell->str, cell->len);
      has_text |= text[0] != '\0';
      g_ptr_array_add (cells, text);
    }
  while (skip_separator (reader));
  skip_line_end (reader);
  if (!has_text)
    g_ptr_array_set_size (cells, 0);
  return TRUE;
}

TpsCsv *
tps_csv_parse (const char *text, const char *name, guint max_rows, GError **error)
{
  g_autoptr (TpsCsv) csv = g_new0 (TpsCsv, 1);
  g_autoptr (GString) cell = g_string_new (NULL);
  g_autoptr (GPtrArray) cells = g_ptr_array_new ();
  Reader reader = { text, 1, ',' };
  guint capacity = 0;

  choose_separator (&reader, cell);
  csv->separator = reader.separator;
  csv->texts = g_string_chunk_new (16384);
  while (*reader.next != '\0')
    {
      guint line = reader.line;

      if (!read_row (&reader, cell, csv->texts, cells, error))
        {
          tps_error_locate (error, name, line);
          return NULL;
        }
      if (cells->len == 0)
        continue;
      if (csv->n_rows == max_rows)
        {
          g_set_error (error, TPS_ERROR, TPS_ERROR_TOO_LARGE,
                       _ ("There are more rows than the limit of %u"), max_rows);
          tps_error_locate (error, name, line);
          return NULL;
        }
      if (csv->n_rows == capacity)
        {
          capacity = MAX (64, 2 * capacity);
          csv->rows = g_renew (TpsCsvRow, csv->rows, capacity);
        }
      csv->rows[csv->n_rows++] =
          (TpsCsvRow){ line, cells->len, g_memdup2 (cells->pdata, cells->len * sizeof (char *)) };
    }
  return g_steal_pointer (&csv);
}

TpsCsv *
tps_csv_read (const char *path, gsize max_bytes, guint max_rows, GError **error)
{
  g_autofree char *text = tps_text_read (path, max_bytes, error);

  return text != NULL ? tps_csv_parse (text, path, max_rows, error) : NULL;
}

void
tps_csv_free (TpsCsv *csv)
{
  for (guint i = 0; i < csv->n_rows; i++)
    g_free (csv->rows[i].cells);
  g_free (csv->rows);
  g_clear_pointer (&csv->texts, g_string_chunk_free);
  g_free (csv);
}

const char *
tps_csv_cell (const TpsCsvRow *row, int column)
{
  return column >= 0 && (guint) column < row->n_cells ? row->cells[column] : "";
}

int
tps_csv_find_column (const TpsCsvRow *header, const char *title)
{
  g_autofree char *wanted = tps_words (title);

  for (guint i = 0; i < header->n_cells; i++)
    {
      g_autofree char *words = tps_words (header->cells[i]);

      if (g_str_equal (words, wanted))
        return (int) i;
    }
  return -1;
}

static gboolean
looks_like_formula (const char *text)
{
  text += strspn (text, " \n");
  return *text != '\0' && strchr ("=+-@\t\r", *text) != NULL;
}

void
tps_csv_append_text (GString *csv, const char *text, char separator)
{
  /* A spreadsheet may split at any of these, whichever separator the file was written with. */
  gboolean quoted = strpbrk (text, "\"\r\n\t;,") != NULL || strchr (text, separator) != NULL;

  if (quoted)
    g_string_append_c (csv, '"');
  if (looks_like_formula (text))
    g_string_append_c (csv, '\'');
  for (const char *quote; (quote = strchr (text, '"')) != NULL; text = quote + 1)
    {
      g_string_append_len (csv, text, quote - text);
      g_string_append (csv, "\"\"");
    }
  g_string_append (csv, text);
  if (quoted)
    g_string_append_c (csv, '"');
}

const char *
tps_csv_unguard (const char *cell)
{
  return cell[0] == '\'' && looks_like_formula (cell + 1) ? cell + 1 : cell;
}
