/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-spreadsheet-private.h"

#define N_LETTERS 26
#define MAX_COLUMN_LETTERS 3
#define MAX_FORMAT_BYTES 255
#define ENTRY_BYTES 100 /* about what an entry of a table takes in memory */

typedef struct
{
  TpsUnpacked *book;
  GStringChunk *texts;
  GHashTable *targets; /* the paths of parts, by their relationship's id */
  const char *strings_path;
  const char *styles_path;
  GPtrArray *sheets; /* names and ids in turn */
  gboolean counts_from_1904;
  GPtrArray *strings;
  GHashTable *formats; /* by their number */
  GPtrArray *styles;   /* each one's format */
  gboolean is_in_cell_styles;

  GString *text;
  gboolean takes_text;
  gboolean is_in_phonetics;
  guint64 line;
  guint64 column;
  guint style;
  char type[sizeof "inlineStr"];
} Reader;

static char *
keep (Reader *reader, const char *text)
{
  return _tps_unpacked_spend (reader->book, strlen (text) + ENTRY_BYTES)
             ? g_string_chunk_insert (reader->texts, text)
             : "";
}

static void
start_in_relations (gpointer data, const char *element, const char **attributes)
{
  Reader *reader = data;
  const char *target = _tps_xml_get (attributes, "Target");
  const char *type = _tps_xml_get (attributes, "Type");
  g_autofree char *absolute = NULL;
  char *path;

  if (!g_str_equal (element, "Relationship"))
    return;
  absolute = g_canonicalize_filename (target, "/xl");
  path = keep (reader, absolute + 1);
  g_hash_table_insert (reader->targets, keep (reader, _tps_xml_get (attributes, "Id")), path);
  if (g_str_has_suffix (type, "/sharedStrings"))
    reader->strings_path = path;
  else if (g_str_has_suffix (type, "/styles"))
    reader->styles_path = path;
}

static void
start_in_workbook (gpointer data, const char *element, const char **attributes)
{
  Reader *reader = data;

  if (g_str_equal (element, "workbookPr"))
    reader->counts_from_1904 |= strspn (_tps_xml_get (attributes, "date1904"), "1t") > 0;
  if (!g_str_equal (element, "sheet")
      || g_str_has_suffix (_tps_xml_get (attributes, "state"), "idden"))
    return;
  g_ptr_array_add (reader->sheets, keep (reader, _tps_xml_get (attributes, "name")));
  g_ptr_array_add (reader->sheets, keep (reader, _tps_xml_get (attributes, "id")));
}

/* Of the formats that a file need not spell out. Those of money show the reader's own currency, and
 * so tell nothing of the writer's. */
static const char *
get_built_in_format (guint number)
{
  if (number == 9 || number == 10)
    return "0%";
  if ((number >= 14 && number <= 17) || number == 22 || (number >= 27 && number <= 31)
      || (number >= 57 && number <= 58))
    return "yyyy-mm-dd";
  return number == 2 || number == 4 || number == 7 || number == 8 || (number >= 39 && number <= 44)
             ? "0.00"
             : "";
}

static void
start_in_styles (gpointer data, const char *element, const char **attributes)
{
  Reader *reader = data;
  guint number = _tps_xml_get_count (attributes, "numFmtId", 0);
  const char *code = _tps_xml_get (attributes, "formatCode");
  const char *format = g_hash_table_lookup (reader->formats, GUINT_TO_POINTER (number));

  if (g_str_equal (element, "numFmt") && format == NULL && strlen (code) <= MAX_FORMAT_BYTES)
    g_hash_table_insert (reader->formats, GUINT_TO_POINTER (number), keep (reader, code));
  else if (g_str_equal (element, "cellXfs"))
    reader->is_in_cell_styles = TRUE;
  else if (g_str_equal (element, "xf") && reader->is_in_cell_styles
           && _tps_unpacked_spend (reader->book, ENTRY_BYTES))
    g_ptr_array_add (reader->styles,
                     (gpointer) (format != NULL ? format : get_built_in_format (number)));
}

static void
end_in_styles (gpointer data, const char *element)
{
  ((Reader *) data)->is_in_cell_styles &= !g_str_equal (element, "cellXfs");
}

/* "B7" is in column 1. */
static guint64
read_column (const char *reference, guint64 fallback)
{
  guint64 column = 0;

  for (int i = 0; i < MAX_COLUMN_LETTERS && g_ascii_isalpha (reference[i]); i++)
    column = column * N_LETTERS + g_ascii_toupper (reference[i]) - 'A' + 1;
  return column > 0 ? column - 1 : fallback;
}

static void
start_in_cells (gpointer data, const char *element, const char **attributes)
{
  Reader *reader = data;

  if (g_str_equal (element, "c"))
    {
      reader->column = read_column (_tps_xml_get (attributes, "r"), reader->column);
      reader->style = _tps_xml_get_count (attributes, "s", 0);
      g_strlcpy (reader->type, _tps_xml_get (attributes, "t"), sizeof reader->type);
      g_string_truncate (reader->text, 0);
    }
  else if (g_str_equal (element, "v") || g_str_equal (element, "t"))
    reader->takes_text = !reader->is_in_phonetics;
  else if (g_str_equal (element, "row"))
    {
      reader->line = _tps_xml_get_count (attributes, "r", reader->line + 1);
      reader->column = 0;
    }
  else if (g_str_equal (element, "si"))
    g_string_truncate (reader->text, 0);
  else if (g_str_equal (element, "rPh"))
    reader->is_in_phonetics = TRUE;
}

static void
take_text (gpointer data, const char *text, gsize length)
{
  Reader *reader = data;

  if (reader->takes_text && _tps_unpacked_spend (reader->book, length))
    g_string_append_len (reader->text, text, (gssize) length);
}

/* Excel writes a carriage return so. */
static const char *
get_text (Reader *reader)
{
  static const char escape[] = "_x000D_";
  char *to = reader->text->str;

  for (const char *from = to; *from != '\0';)
    if (*from == '_' && strncmp (from, escape, strlen (escape)) == 0)
      from += strlen (escape);
    else
      *to++ = *from++;
  return g_string_truncate (reader->text, to - reader->text->str)->str;
}

static void
end_cell (Reader *reader)
{
  const char *text = get_text (reader);
  g_autofree char *number = NULL;

  if (text[0] != '\0' && g_str_equal (reader->type, "s"))
    {
      guint64 index = g_ascii_strtoull (text, NULL, 10);

      if (index < reader->strings->len)
        text = reader->strings->pdata[index];
      else
        _tps_unpacked_fail_damaged (reader->book);
    }
  else if (text[0] != '\0' && g_str_equal (reader->type, "b"))
    text = g_str_equal (text, "0") ? "FALSE" : "TRUE";
  else if (reader->type[0] == '\0' || g_str_equal (reader->type, "n"))
    number = _tps_cell_by_format (
        text, reader->style < reader->styles->len ? reader->styles->pdata[reader->style] : "",
        reader->counts_from_1904);
  _tps_unpacked_put_cell (reader->book, reader->column++, 1, number != NULL ? number : text);
}

static void
end_in_cells (gpointer data, const char *element)
{
  Reader *reader = data;

  reader->takes_text = FALSE;
  if (g_str_equal (element, "c"))
    end_cell (reader);
  else if (g_str_equal (element, "row"))
    _tps_unpacked_end_row (reader->book, reader->line, 1);
  else if (g_str_equal (element, "si"))
    g_ptr_array_add (reader->strings, keep (reader, get_text (reader)));
  else if (g_str_equal (element, "rPh"))
    reader->is_in_phonetics = FALSE;
}

static void
read_parts (Reader *reader)
{
  static const TpsXmlHandlers relations = { start_in_relations };
  static const TpsXmlHandlers workbook = { start_in_workbook };
  static const TpsXmlHandlers styles = { start_in_styles, end_in_styles };
  static const TpsXmlHandlers cells = { start_in_cells, end_in_cells, take_text };
  TpsUnpacked *book = reader->book;

  _tps_unpacked_parse (book, "xl/_rels/workbook.xml.rels", &relations, reader);
  _tps_unpacked_parse (book, "xl/workbook.xml", &workbook, reader);
  if (_tps_unpacked_has (book, reader->styles_path))
    _tps_unpacked_parse (book, reader->styles_path, &styles, reader);
  if (_tps_unpacked_has (book, reader->strings_path))
    _tps_unpacked_parse (book, reader->strings_path, &cells, reader);
  for (guint i = 0; book->error == NULL && i < reader->sheets->len; i += 2)
    {
      const char *path = g_hash_table_lookup (reader->targets, reader->sheets->pdata[i + 1]);

      reader->line = 0;
      _tps_unpacked_parse (book, path != NULL ? path : "", &cells, reader);
      _tps_unpacked_end_sheet (book, reader->sheets->pdata[i]);
    }
}

void
_tps_xlsx_read (TpsUnpacked *book)
{
  g_autoptr (GStringChunk) texts = g_string_chunk_new (16384);
  g_autoptr (GHashTable) targets = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) formats = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) sheets = g_ptr_array_new ();
  g_autoptr (GPtrArray) strings = g_ptr_array_new ();
  g_autoptr (GPtrArray) styles = g_ptr_array_new ();
  g_autoptr (GString) text = g_string_new (NULL);

  read_parts (&(Reader){
      .book = book,
      .texts = texts,
      .targets = targets,
      .strings_path = "xl/sharedStrings.xml",
      .styles_path = "xl/styles.xml",
      .sheets = sheets,
      .strings = strings,
      .formats = formats,
      .styles = styles,
      .text = text,
  });
}
