/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-spreadsheet-private.h"

#define MAX_VALUE_BYTES 40

typedef struct
{
  TpsUnpacked *book;
  GHashTable *hidden_styles;
  char *style; /* the one being defined */
  char *sheet;
  guint n_skipped; /* elements that are open within a comment, a drawing or a hidden sheet */
  guint64 line;
  guint64 column;
  guint n_rows;
  guint n_columns;

  GString *shown;
  guint n_paragraphs; /* that are open */
  char value[MAX_VALUE_BYTES];
  char date[sizeof "YYYY-MM-DD"];
  char currency[sizeof "EUR"];
} Reader;

static gboolean
is_cell (const char *element)
{
  return g_str_equal (element, "table-cell") || g_str_equal (element, "covered-table-cell");
}

static gboolean
is_skipped (const Reader *reader, const char *element, const char **attributes)
{
  static const char *const others[] = { "annotation",      "frame",     "shapes", "custom-shape",
                                        "tracked-changes", "dde-links", NULL };

  /* The copy of a linked file's sheet is named by that file's address. */
  if (g_str_equal (element, "table"))
    return g_hash_table_contains (reader->hidden_styles, _tps_xml_get (attributes, "style-name"))
           || g_str_has_prefix (_tps_xml_get (attributes, "name"), "'file:");
  return g_strv_contains (others, element);
}

static void
start_cell (Reader *reader, const char **attributes)
{
  const char *type = _tps_xml_get (attributes, "value-type");
  const char *value = g_str_equal (type, "string") ? "" : _tps_xml_get (attributes, "value");

  reader->n_columns = _tps_xml_get_count (attributes, "number-columns-repeated", 1);
  g_strlcpy (reader->value, strlen (value) < MAX_VALUE_BYTES ? value : "", sizeof reader->value);
  g_strlcpy (reader->date, _tps_xml_get (attributes, "date-value"), sizeof reader->date);
  g_strlcpy (reader->currency, _tps_xml_get (attributes, "currency"), sizeof reader->currency);
  g_string_truncate (reader->shown, 0);
}

static void
start (gpointer data, const char *element, const char **attributes)
{
  Reader *reader = data;

  if (reader->n_skipped > 0 || is_skipped (reader, element, attributes))
    reader->n_skipped++;
  else if (is_cell (element))
    start_cell (reader, attributes);
  else if (g_str_equal (element, "p") || g_str_equal (element, "line-break"))
    {
      reader->n_paragraphs += g_str_equal (element, "p");
      g_string_append_c (reader->shown, '\n');
    }
  else if (g_str_equal (element, "s") || g_str_equal (element, "tab"))
    g_string_append_c (reader->shown, ' ');
  else if (g_str_equal (element, "table-row"))
    {
      reader->n_rows = _tps_xml_get_count (attributes, "number-rows-repeated", 1);
      reader->column = 0;
    }
  else if (g_str_equal (element, "table"))
    {
      g_set_str (&reader->sheet, _tps_xml_get (attributes, "name"));
      reader->line = 1;
    }
  else if (g_str_equal (element, "style"))
    g_set_str (&reader->style, _tps_xml_get (attributes, "name"));
  else if (g_str_equal (element, "table-properties") && reader->style != NULL
           && g_str_equal (_tps_xml_get (attributes, "display"), "false"))
    g_hash_table_add (reader->hidden_styles, g_steal_pointer (&reader->style));
}

static void
end_cell (Reader *reader)
{
  const char *text = reader->shown->str + (reader->shown->str[0] == '\n');
  g_autofree char *number = _tps_cell_by_example (reader->value, text, reader->currency);

  if (reader->date[0] != '\0' && g_str_is_ascii (reader->date))
    text = reader->date;
  _tps_unpacked_put_cell (reader->book, reader->column, reader->n_columns,
                          number != NULL ? number : text);
  reader->column += reader->n_columns;
}

static void
end (gpointer data, const char *element)
{
  Reader *reader = data;

  if (reader->n_skipped > 0)
    reader->n_skipped--;
  else if (is_cell (element))
    end_cell (reader);
  else if (g_str_equal (element, "p"))
    reader->n_paragraphs--;
  else if (g_str_equal (element, "table-row"))
    {
      _tps_unpacked_end_row (reader->book, reader->line, reader->n_rows);
      reader->line += reader->n_rows;
    }
  else if (g_str_equal (element, "table"))
    _tps_unpacked_end_sheet (reader->book, reader->sheet);
}

static void
take_text (gpointer data, const char *text, gsize length)
{
  Reader *reader = data;

  if (reader->n_skipped == 0 && reader->n_paragraphs > 0
      && _tps_unpacked_spend (reader->book, length))
    g_string_append_len (reader->shown, text, (gssize) length);
}

void
_tps_ods_read (TpsUnpacked *book)
{
  static const TpsXmlHandlers handlers = { start, end, take_text };
  g_autoptr (GHashTable) styles = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) shown = g_string_new (NULL);
  Reader reader = { .book = book, .hidden_styles = styles, .shown = shown };

  _tps_unpacked_parse (book, "content.xml", &handlers, &reader);
  g_free (reader.style);
  g_free (reader.sheet);
}
