/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-sheet.h"

#include "tps-csv.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

/* Numbers keep six significant digits, and never fewer than three decimals. */
#define SIGNIFICANT_LIMIT 1e5
#define MIN_DECIMALS 3
#define COLUMN_GAP "  "

typedef enum
{
  CELL_TEXT,
  CELL_FIGURE,
  CELL_NUMBER,
  CELL_FLAG,
} CellKind;

typedef struct
{
  const char *text; /* NULL if unknown */
  CellKind kind;
} Cell;

typedef struct
{
  const char *key;
  const char *title;
  gboolean is_written_last;
} Column;

struct _TpsSheet
{
  GArray *columns;
  GArray *cells;
  GStringChunk *texts;
  gboolean is_record;
};

TpsSheet *
tps_sheet_new (void)
{
  TpsSheet *sheet = g_new0 (TpsSheet, 1);

  sheet->columns = g_array_new (FALSE, FALSE, sizeof (Column));
  sheet->cells = g_array_new (FALSE, FALSE, sizeof (Cell));
  sheet->texts = g_string_chunk_new (16384);
  return sheet;
}

TpsSheet *
tps_sheet_new_record (void)
{
  TpsSheet *sheet = tps_sheet_new ();

  sheet->is_record = TRUE;
  return sheet;
}

void
tps_sheet_free (TpsSheet *sheet)
{
  g_array_unref (sheet->columns);
  g_array_unref (sheet->cells);
  g_string_chunk_free (sheet->texts);
  g_free (sheet);
}

static const char *
keep (TpsSheet *sheet, const char *text)
{
  return text != NULL ? g_string_chunk_insert (sheet->texts, text) : NULL;
}

void
tps_sheet_add_column (TpsSheet *sheet, const char *key, const char *title)
{
  Column column = { keep (sheet, key), keep (sheet, title) };

  g_array_append_val (sheet->columns, column);
}

void
tps_sheet_add_columns (TpsSheet *sheet, const char *const (*columns)[2], guint n_columns)
{
  for (guint i = 0; i < n_columns; i++)
    tps_sheet_add_column (sheet, columns[i][0], columns[i][1]);
}

static void
put (TpsSheet *sheet, CellKind kind, const char *text)
{
  Cell cell = { keep (sheet, text), kind };

  g_array_append_val (sheet->cells, cell);
}

void
tps_sheet_put_text (TpsSheet *sheet, const char *text)
{
  put (sheet, CELL_TEXT, text);
}

void
tps_sheet_put_figure (TpsSheet *sheet, const char *text)
{
  put (sheet, CELL_FIGURE, text);
}

void
tps_sheet_put_decimal (TpsSheet *sheet, const char *digits)
{
  put (sheet, CELL_NUMBER, digits);
}

void
tps_sheet_put_flag (TpsSheet *sheet, gboolean flag)
{
  put (sheet, CELL_FLAG, flag ? "true" : "false");
}

static const char *
write_fixed (double number, char buffer[G_ASCII_DTOSTR_BUF_SIZE])
{
  double scaled = fabs (number) * 1e3, scale = 1e3;
  int n_decimals = MIN_DECIMALS;
  char format[sizeof "%.00f"];
  char *end;

  for (; scaled > 0 && scaled < SIGNIFICANT_LIMIT; n_decimals++)
    {
      scaled *= 10;
      scale *= 10;
    }
  g_snprintf (format, sizeof format, "%%.%df", n_decimals);
  /* Halves round away from zero, where printf would round them to even. */
  g_ascii_formatd (buffer, G_ASCII_DTOSTR_BUF_SIZE, format,
                   round (scaled) / (number < 0 ? -scale : scale));
  for (end = strchr (buffer, '\0'); end[-1] == '0';)
    end--;
  end[end[-1] == '.' ? -1 : 0] = '\0';
  return buffer;
}

void
tps_sheet_put_number (TpsSheet *sheet, double number)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  double size = fabs (number);

  if (!isfinite (number))
    put (sheet, CELL_NUMBER, NULL);
  else if (size >= 1e12 || (size > 0 && size < 1e-9))
    put (sheet, CELL_NUMBER, g_ascii_formatd (buffer, sizeof buffer, "%.15g", number));
  else
    put (sheet, CELL_NUMBER, write_fixed (number, buffer));
}

static guint
count_rows (const TpsSheet *sheet)
{
  return sheet->columns->len > 0 ? sheet->cells->len / sheet->columns->len : 0;
}

static const Column *
column_at (const TpsSheet *sheet, guint column)
{
  return &g_array_index (sheet->columns, Column, column);
}

static const Cell *
cell_at (const TpsSheet *sheet, guint row, guint column)
{
  return &g_array_index (sheet->cells, Cell, row * sheet->columns->len + column);
}

/* The number of columns if there is none. */
static guint
find_column (const TpsSheet *sheet, const char *key)
{
  guint i = 0;

  while (
      i < sheet->columns->len
      && (column_at (sheet, i)->is_written_last || g_strcmp0 (column_at (sheet, i)->key, key) != 0))
    i++;
  return i;
}

void
tps_sheet_write_last (TpsSheet *sheet, const char *key)
{
  guint column = find_column (sheet, key);

  g_return_if_fail (column < sheet->columns->len);
  g_array_index (sheet->columns, Column, column).is_written_last = TRUE;
}

/* The columns' positions, in the order in which programs get them. */
static guint *
order_columns (const TpsSheet *sheet, guint *n_columns)
{
  guint n_all = sheet->columns->len;
  guint *order = g_new0 (guint, n_all + 1);

  *n_columns = 0;
  for (guint i = 0; i < n_all; i++)
    if (!column_at (sheet, i)->is_written_last)
      order[(*n_columns)++] = i;
  for (guint i = 0; i < n_all; i++)
    if (column_at (sheet, i)->is_written_last
        && find_column (sheet, column_at (sheet, i)->key) == n_all)
      order[(*n_columns)++] = i;
  return order;
}

GString *
tps_sheet_write_csv (const TpsSheet *sheet, char separator, char decimal_mark)
{
  GString *csv = g_string_new (NULL);
  guint n_columns;
  g_autofree guint *order = order_columns (sheet, &n_columns);

  for (guint i = 0; i < n_columns; i++)
    {
      tps_csv_append_text (csv, column_at (sheet, order[i])->key, separator);
      g_string_append_c (csv, i + 1 < n_columns ? separator : '\n');
    }
  for (guint row = 0; row < count_rows (sheet); row++)
    for (guint i = 0; i < n_columns; i++)
      {
        const Cell *cell = cell_at (sheet, row, order[i]);

        if (cell->text != NULL && cell->kind == CELL_NUMBER)
          for (const char *digit = cell->text; *digit != '\0'; digit++)
            g_string_append_c (csv, *digit == '.' ? decimal_mark : *digit);
        else if (cell->text != NULL)
          tps_csv_append_text (csv, cell->text, separator);
        g_string_append_c (csv, i + 1 < n_columns ? separator : '\n');
      }
  return csv;
}

static void
append_json_string (GString *json, const char *text)
{
  g_string_append_c (json, '"');
  for (const char *c = text; *c != '\0'; c++)
    {
      if (*c == '"' || *c == '\\')
        g_string_append_c (json, '\\');
      if ((guchar) *c < ' ')
        g_string_append_printf (json, "\\u%04x", *c);
      else
        g_string_append_c (json, *c);
    }
  g_string_append_c (json, '"');
}

/* Not JsonGenerator, which would turn the exact 449.99 into 449.99000000000001. */
static GString *
write_json (const TpsSheet *sheet)
{
  GString *json = g_string_new (sheet->is_record ? "" : "[");
  guint n_columns;
  g_autofree guint *order = order_columns (sheet, &n_columns);

  for (guint row = 0; row < count_rows (sheet); row++)
    {
      g_string_append (json, sheet->is_record ? "{\n  " : row == 0 ? "\n  {" : ",\n  {");
      for (guint i = 0; i < n_columns; i++)
        {
          const Cell *cell = cell_at (sheet, row, order[i]);

          if (i > 0)
            g_string_append (json, sheet->is_record ? ",\n  " : ", ");
          append_json_string (json, column_at (sheet, order[i])->key);
          g_string_append (json, ": ");
          if (cell->text == NULL || cell->kind == CELL_NUMBER || cell->kind == CELL_FLAG)
            g_string_append (json, cell->text != NULL ? cell->text : "null");
          else
            append_json_string (json, cell->text);
        }
      g_string_append (json, sheet->is_record ? "\n}\n" : "}");
    }
  if (!sheet->is_record)
    g_string_append (json, count_rows (sheet) > 0 ? "\n]\n" : "]\n");
  return json;
}

static guint
terminal_width (const char *text)
{
  guint width = 0;

  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      width += g_unichar_iszerowidth (c) ? 0 : g_unichar_iswide (c) ? 2 : 1;
    }
  return width;
}

static const char *
shown_text (const Cell *cell)
{
  if (cell->kind == CELL_FLAG)
    return g_str_equal (cell->text, "true") ? _ ("Yes") : _ ("No");
  return cell->text != NULL ? cell->text : "–";
}

static void
append_padded (GString *table, const char *text, guint width, gboolean to_the_right)
{
  int padding = (int) width - (int) terminal_width (text);

  g_string_append_printf (table, "%*s", to_the_right ? padding : 0, "");
  /* A user's text must not move the terminal's cursor. */
  for (const char *c = text; *c != '\0'; c++)
    g_string_append_c (table, g_ascii_iscntrl (*c) ? ' ' : *c);
  g_string_append_printf (table, "%*s" COLUMN_GAP, to_the_right ? 0 : padding, "");
}

static void
end_line (GString *table)
{
  while (table->len > 0 && table->str[table->len - 1] == ' ')
    g_string_truncate (table, table->len - 1);
  g_string_append_c (table, '\n');
}

static GString *
write_record_lines (const TpsSheet *sheet)
{
  GString *lines = g_string_new (NULL);
  guint width = 0;

  for (guint i = 0; i < sheet->columns->len; i++)
    if (column_at (sheet, i)->title != NULL && cell_at (sheet, 0, i)->text != NULL)
      width = MAX (width, terminal_width (column_at (sheet, i)->title));
  for (guint i = 0; i < sheet->columns->len; i++)
    if (column_at (sheet, i)->title != NULL && cell_at (sheet, 0, i)->text != NULL)
      {
        const char *text = shown_text (cell_at (sheet, 0, i));

        append_padded (lines, column_at (sheet, i)->title, width, FALSE);
        append_padded (lines, text, terminal_width (text), FALSE);
        end_line (lines);
      }
  return lines;
}

static GString *
write_table (const TpsSheet *sheet)
{
  GString *table = g_string_new (NULL);
  guint n_columns = sheet->columns->len;
  g_autofree guint *widths = g_new0 (guint, n_columns);
  g_autofree gboolean *to_the_right = g_new0 (gboolean, n_columns);

  for (guint i = 0; i < n_columns; i++)
    {
      if (column_at (sheet, i)->title == NULL)
        continue;
      widths[i] = terminal_width (column_at (sheet, i)->title);
      for (guint row = 0; row < count_rows (sheet); row++)
        {
          const Cell *cell = cell_at (sheet, row, i);

          widths[i] = MAX (widths[i], terminal_width (shown_text (cell)));
          to_the_right[i] |= cell->kind == CELL_NUMBER || cell->kind == CELL_FIGURE;
        }
      append_padded (table, column_at (sheet, i)->title, widths[i], to_the_right[i]);
    }
  end_line (table);
  for (guint row = 0; row < count_rows (sheet); row++)
    {
      for (guint i = 0; i < n_columns; i++)
        if (column_at (sheet, i)->title != NULL)
          append_padded (table, shown_text (cell_at (sheet, row, i)), widths[i], to_the_right[i]);
      end_line (table);
    }
  return table;
}

GString *
tps_sheet_write (const TpsSheet *sheet, TpsSheetFormat format)
{
  if (format == TPS_SHEET_CSV)
    return tps_sheet_write_csv (sheet, ',', '.');
  if (format == TPS_SHEET_JSON)
    return write_json (sheet);
  return sheet->is_record ? write_record_lines (sheet) : write_table (sheet);
}
