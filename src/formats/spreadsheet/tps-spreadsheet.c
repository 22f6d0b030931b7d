/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-error.h"
#include "tps-file.h"
#include "tps-spreadsheet-private.h"

#include <archive.h>
#include <archive_entry.h>
#include <expat.h>
#include <glib/gi18n.h>

#define ZIP_MAGIC "PK\3\4"
#define OLE_MAGIC "\xd0\xcf\x11\xe0"
#define OLE_ENCRYPTED_STREAM "E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e"
#define MAX_PARTS 10000
#define MAX_XML_DEPTH 200
#define MAX_TAG_BYTES (1 << 20)
#define CELL_BYTES 24 /* what even an empty cell counts for */
#define BLOCK_BYTES 65536

typedef struct archive Archive;

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Archive, archive_read_free)

static gboolean
starts_with (GBytes *bytes, const char *magic)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  return size >= strlen (magic) && memcmp (data, magic, strlen (magic)) == 0;
}

static gboolean
contains (GBytes *bytes, const char *needle, gsize n_bytes)
{
  return bytes != NULL && g_bytes_get_size (bytes) > 0
         && memmem (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), needle, n_bytes);
}

static void
fail (TpsUnpacked *book, TpsError code, const char *message)
{
  if (book->error == NULL)
    book->error = g_error_new_literal (TPS_ERROR, code, message);
}

void
_tps_unpacked_fail_damaged (TpsUnpacked *book)
{
  fail (book, TPS_ERROR_BAD_DATA,
        _ ("The workbook is damaged or cut short. Get it again, or open it and save it as CSV."));
}

static void
fail_encrypted (TpsUnpacked *book)
{
  fail (book, TPS_ERROR_BAD_DATA,
        _ ("The workbook is encrypted. Open it with its password and save a copy without one."));
}

static void
fail_too_large (TpsUnpacked *book)
{
  g_autofree char *limit = g_format_size (TPS_SPREADSHEET_MAX_UNPACKED_BYTES);
  g_autofree char *message =
      g_strdup_printf (_ ("The workbook unpacks to more than the limit of %s"), limit);

  fail (book, TPS_ERROR_TOO_LARGE, message);
}

static void
unpack_part (TpsUnpacked *book, Archive *archive, const char *path, gsize size)
{
  /* With room for one byte more, which shows a part that is larger than it says. */
  g_autofree char *data = g_malloc (size + 1);
  gsize n_done = 0;
  gssize n_read = 0;

  while (n_done <= size
         && (n_read = archive_read_data (archive, data + n_done, size + 1 - n_done)) > 0)
    n_done += n_read;
  if (n_read < 0 || n_done != size)
    _tps_unpacked_fail_damaged (book);
  else
    g_hash_table_insert (book->parts, g_ascii_strdown (path, -1),
                         g_bytes_new_take (g_steal_pointer (&data), size));
}

/* Without `unpacks`, it only checks what the parts say of themselves. */
static void
visit_parts (TpsUnpacked *book, GBytes *bytes, gboolean unpacks)
{
  g_autoptr (Archive) archive = archive_read_new ();
  gint64 n_left = TPS_SPREADSHEET_MAX_UNPACKED_BYTES;
  struct archive_entry *entry;
  int status;

  archive_read_support_format_zip_seekable (archive);
  status =
      archive_read_open_memory (archive, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  for (guint n_parts = 0; book->error == NULL && status >= ARCHIVE_WARN && n_parts < MAX_PARTS;
       n_parts++)
    {
      const char *path;
      gint64 size;

      status = archive_read_next_header (archive, &entry);
      if (status == ARCHIVE_EOF)
        return;
      if (status < ARCHIVE_WARN)
        break;
      path = archive_entry_pathname (entry);
      size = archive_entry_size (entry);
      if (archive_entry_is_encrypted (entry))
        fail_encrypted (book);
      else if (size < 0 || (n_left -= size) < 0)
        fail_too_large (book);
      else if (unpacks && path != NULL && tps_file_has_extension (path, "xml;rels"))
        unpack_part (book, archive, path, size);
    }
  _tps_unpacked_fail_damaged (book);
}

typedef struct
{
  TpsUnpacked *book;
  XML_Parser parser;
  const TpsXmlHandlers *handlers;
  gpointer data;
  guint depth;
  gsize n_bytes_in_tag; /* since Expat last reported anything, as it buffers a tag whole */
} Parse;

static const char *
drop_prefix (const char *name)
{
  const char *colon = strchr (name, ':');

  return colon != NULL ? colon + 1 : name;
}

static gboolean
goes_on (Parse *parse)
{
  parse->n_bytes_in_tag = 0;
  if (parse->book->error != NULL)
    XML_StopParser (parse->parser, XML_FALSE);
  return parse->book->error == NULL;
}

static void
on_start (void *data, const char *name, const char **attributes)
{
  Parse *parse = data;

  if (++parse->depth > MAX_XML_DEPTH)
    _tps_unpacked_fail_damaged (parse->book);
  if (goes_on (parse))
    parse->handlers->start (parse->data, drop_prefix (name), attributes);
}

static void
on_end (void *data, const char *name)
{
  Parse *parse = data;

  parse->depth--;
  if (goes_on (parse) && parse->handlers->end != NULL)
    parse->handlers->end (parse->data, drop_prefix (name));
}

static void
on_text (void *data, const char *text, int length)
{
  Parse *parse = data;

  if (goes_on (parse) && parse->handlers->text != NULL)
    parse->handlers->text (parse->data, text, length);
}

/* No workbook has one, and its entities could swell past any limit. */
static void
on_document_type (void *data, const char *name, const char *system_id, const char *public_id,
                  int has_subset)
{
  _tps_unpacked_fail_damaged (((Parse *) data)->book);
  goes_on (data);
}

static GBytes *
find_part (const TpsUnpacked *book, const char *path)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);

  return g_hash_table_lookup (book->parts, lower);
}

gboolean
_tps_unpacked_has (const TpsUnpacked *book, const char *path)
{
  return find_part (book, path) != NULL;
}

void
_tps_unpacked_parse (TpsUnpacked *book, const char *path, const TpsXmlHandlers *handlers,
                     gpointer data)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);
  g_autoptr (GBytes) part = find_part (book, path);
  Parse parse = { book, XML_ParserCreate (NULL), handlers, data };
  gsize size = 0;
  const char *xml = part != NULL ? g_bytes_get_data (part, &size) : NULL;

  /* Each is read once, however many sheets name it. */
  if (part != NULL)
    g_bytes_ref (part);
  g_hash_table_remove (book->parts, lower);
  if (size == 0)
    _tps_unpacked_fail_damaged (book);
  XML_SetUserData (parse.parser, &parse);
  XML_SetElementHandler (parse.parser, on_start, on_end);
  XML_SetCharacterDataHandler (parse.parser, on_text);
  XML_SetStartDoctypeDeclHandler (parse.parser, on_document_type);
  for (gsize done = 0; book->error == NULL && done < size; done += BLOCK_BYTES)
    {
      gsize length = MIN (size - done, BLOCK_BYTES);

      parse.n_bytes_in_tag += length;
      if (parse.n_bytes_in_tag > MAX_TAG_BYTES
          || XML_Parse (parse.parser, xml + done, (int) length, done + length == size)
                 != XML_STATUS_OK)
        _tps_unpacked_fail_damaged (book);
    }
  XML_ParserFree (parse.parser);
}

const char *
_tps_xml_get (const char **attributes, const char *name)
{
  for (; *attributes != NULL; attributes += 2)
    if (g_str_equal (drop_prefix (*attributes), name))
      return attributes[1];
  return "";
}

guint32
_tps_xml_get_count (const char **attributes, const char *name, guint32 fallback)
{
  const char *text = _tps_xml_get (attributes, name);
  guint64 count = g_ascii_strtoull (text, NULL, 10);

  return g_ascii_isdigit (text[0]) ? MIN (count, G_MAXINT32) : fallback;
}

gboolean
_tps_unpacked_spend (TpsUnpacked *book, guint64 n_bytes)
{
  if (n_bytes > TPS_SPREADSHEET_MAX_UNPACKED_BYTES - book->n_bytes)
    fail_too_large (book);
  else
    book->n_bytes += n_bytes;
  return book->error == NULL;
}

void
_tps_unpacked_put_cell (TpsUnpacked *book, guint64 column, guint64 n_times, const char *text)
{
  gsize length = strlen (text);
  char *kept;

  if (!_tps_unpacked_spend (book, length + CELL_BYTES) || length == 0)
    return;
  kept = tps_csv_keep_trimmed (book->texts, text, length);
  if (kept[0] == '\0' || n_times == 0)
    return;
  if (column + n_times > TPS_CSV_MAX_COLUMNS)
    {
      g_set_error (&book->error, TPS_ERROR, TPS_ERROR_TOO_LARGE,
                   _ ("There are more columns than the limit of %d"), TPS_CSV_MAX_COLUMNS);
      return;
    }
  while (book->cells->len < column + n_times)
    g_ptr_array_add (book->cells, "");
  for (guint i = 0; i < n_times; i++)
    book->cells->pdata[column + i] = kept;
}

void
_tps_unpacked_end_row (TpsUnpacked *book, guint64 line, guint64 n_times)
{
  gsize size = book->cells->len * sizeof (char *), n_bytes = size;

  for (guint i = 0; n_times > 1 && i < book->cells->len; i++)
    n_bytes += strlen (book->cells->pdata[i]);
  if (size > 0 && book->error == NULL && book->rows->len + n_times > book->max_rows)
    g_set_error (&book->error, TPS_ERROR, TPS_ERROR_TOO_LARGE,
                 _ ("There are more rows than the limit of %u"), book->max_rows);
  for (guint i = 0; size > 0 && i < n_times && _tps_unpacked_spend (book, n_bytes); i++)
    {
      TpsCsvRow row = { MIN (line + i, G_MAXUINT), book->cells->len,
                        g_memdup2 (book->cells->pdata, size) };

      g_array_append_val (book->rows, row);
    }
  g_ptr_array_set_size (book->cells, 0);
}

void
_tps_unpacked_end_sheet (TpsUnpacked *book, const char *name)
{
  TpsCsv *cells;

  if (book->rows->len == 0)
    return;
  cells = g_new0 (TpsCsv, 1);
  cells->n_rows = book->rows->len;
  cells->rows = g_array_steal (book->rows, NULL);
  cells->texts = book->texts;
  book->texts = g_string_chunk_new (BLOCK_BYTES);
  g_ptr_array_set_size (book->cells, 0);
  g_ptr_array_add (book->sheets, tps_worksheet_new (name, cells));
  if (book->sheets->len > TPS_SPREADSHEET_MAX_SHEETS && book->error == NULL)
    g_set_error (&book->error, TPS_ERROR, TPS_ERROR_TOO_LARGE,
                 _ ("There are more sheets than the limit of %d"), TPS_SPREADSHEET_MAX_SHEETS);
}

TpsWorksheet *
tps_worksheet_new (const char *name, TpsCsv *cells)
{
  TpsWorksheet sheet = { g_strdup (name), cells };

  return g_memdup2 (&sheet, sizeof sheet);
}

void
tps_worksheet_free (gpointer data)
{
  TpsWorksheet *sheet = data;

  g_free (sheet->name);
  tps_csv_free (sheet->cells);
  g_free (sheet);
}

gboolean
tps_spreadsheet_is_one (GBytes *bytes)
{
  return starts_with (bytes, ZIP_MAGIC) || starts_with (bytes, OLE_MAGIC);
}

static void
read_zip (TpsUnpacked *book, GBytes *bytes)
{
  visit_parts (book, bytes, FALSE);
  visit_parts (book, bytes, TRUE);
  if (book->error != NULL)
    return;
  if (contains (find_part (book, "META-INF/manifest.xml"), "encryption-data",
                strlen ("encryption-data")))
    fail_encrypted (book);
  else if (_tps_unpacked_has (book, "xl/workbook.xml"))
    _tps_xlsx_read (book);
  else if (_tps_unpacked_has (book, "content.xml"))
    _tps_ods_read (book);
  else
    fail (book, TPS_ERROR_BAD_DATA,
          _ ("This is no .xlsx or .ods workbook. Open it and save it as CSV, .xlsx or .ods."));
}

GPtrArray *
tps_spreadsheet_read (GBytes *bytes, guint max_rows, GError **error)
{
  g_autoptr (GHashTable) parts =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
  g_autoptr (GPtrArray) sheets = g_ptr_array_new_with_free_func (tps_worksheet_free);
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (TpsCsvRow));
  g_autoptr (GPtrArray) cells = g_ptr_array_new ();
  TpsUnpacked book = { parts, sheets, max_rows, 0, rows, g_string_chunk_new (BLOCK_BYTES), cells };

  if (starts_with (bytes, ZIP_MAGIC))
    read_zip (&book, bytes);
  else if (contains (bytes, OLE_ENCRYPTED_STREAM, sizeof OLE_ENCRYPTED_STREAM))
    fail_encrypted (&book);
  else
    fail (&book, TPS_ERROR_BAD_DATA,
          _ ("This is Excel’s old format. Open it and save it as CSV, .xlsx or .ods."));
  /* What an error left half read goes with the rest. */
  _tps_unpacked_end_sheet (&book, "");
  g_string_chunk_free (book.texts);
  if (book.error == NULL)
    return g_steal_pointer (&sheets);
  g_propagate_error (error, book.error);
  return NULL;
}
