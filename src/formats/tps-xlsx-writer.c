/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-xlsx-writer.h"

#include "tps-error.h"

#include <archive.h>
#include <archive_entry.h>
#include <glib/gi18n.h>
#include <math.h>

/* Excel's limit is 32,767 UTF-16 units, of which a character may take two. */
#define MAX_CELL_CHARACTERS 16000
#define MAX_SHEET_NAME_CHARACTERS 31

#define XML "<?xml version='1.0' encoding='UTF-8' standalone='yes'?>\n"
#define SCHEMAS "http://schemas.openxmlformats.org/"
#define MAIN "xmlns='" SCHEMAS "spreadsheetml/2006/main'"
#define RELATION SCHEMAS "officeDocument/2006/relationships"
#define RELATIONS XML "<Relationships xmlns='" SCHEMAS "package/2006/relationships'>"
#define CONTENT "application/vnd.openxmlformats-officedocument.spreadsheetml."

#define STYLE(number_format, font, wraps)                                                          \
  "<xf numFmtId='" #number_format "' fontId='" #font "' fillId='0' borderId='0' xfId='0'"          \
  " applyNumberFormat='1' applyFont='1' applyAlignment='1'>"                                       \
  "<alignment vertical='top' wrapText='" #wraps "'/></xf>"

/* The cell formats are in the order of TpsCellStyle. */
static const char styles[] = XML
    "<styleSheet " MAIN "><fonts><font><sz val='11'/><name val='Calibri'/></font>"
    "<font><b/><sz val='11'/><name val='Calibri'/></font></fonts>"
    "<fills><fill><patternFill patternType='none'/></fill>"
    "<fill><patternFill patternType='gray125'/></fill></fills><borders><border/></borders>"
    "<cellStyleXfs><xf/></cellStyleXfs><cellXfs>" STYLE (0, 0, 1) STYLE (0, 1, 1) STYLE (4, 0, 0)
        STYLE (4, 1, 0) STYLE (10, 0, 0) STYLE (0, 0, 0) "</cellXfs></styleSheet>";

struct _TpsXlsxWriter
{
  GPtrArray *names;
  GPtrArray *sheets; /* of GString, each with its last row still open */
  GString *sheet;
  guint row;
  guint column;
};

static void
free_string (gpointer string)
{
  g_string_free (string, TRUE);
}

TpsXlsxWriter *
tps_xlsx_writer_new (void)
{
  TpsXlsxWriter *xlsx = g_new0 (TpsXlsxWriter, 1);

  xlsx->names = g_ptr_array_new_with_free_func (g_free);
  xlsx->sheets = g_ptr_array_new_with_free_func (free_string);
  return xlsx;
}

void
tps_xlsx_writer_free (TpsXlsxWriter *xlsx)
{
  g_ptr_array_unref (xlsx->names);
  g_ptr_array_unref (xlsx->sheets);
  g_free (xlsx);
}

/* XML cannot hold control characters, and a spreadsheet takes "_x0041_" for an escaped "A". */
static char *
escape (const char *text, guint max_characters)
{
  g_autoptr (GString) kept = g_string_new (NULL);

  for (; *text != '\0' && max_characters-- > 0; text = g_utf8_next_char (text))
    {
      gunichar character = g_utf8_get_char (text);

      if (g_str_has_prefix (text, "_x") && strspn (text + 2, "0123456789abcdefABCDEF") == 4
          && text[6] == '_')
        g_string_append (kept, "_x005F_");
      else if ((character < ' ' && character != '\n') || (character | 1) == 0xffff)
        g_string_append_c (kept, ' ');
      else
        g_string_append_unichar (kept, character);
    }
  return g_markup_escape_text (kept->str, -1);
}

void
tps_xlsx_writer_add_sheet (TpsXlsxWriter *xlsx, const char *name, const guint *widths,
                           guint n_columns)
{
  xlsx->sheet =
      g_string_new (XML "<worksheet " MAIN "><sheetPr><pageSetUpPr fitToPage='1'/></sheetPr>"
                        "<sheetViews><sheetView workbookViewId='0'>"
                        "<pane ySplit='1' topLeftCell='A2' activePane='bottomLeft' state='frozen'/>"
                        "</sheetView></sheetViews><cols>");
  for (guint i = 1; i <= n_columns; i++)
    g_string_append_printf (xlsx->sheet, "<col min='%u' max='%u' width='%u' customWidth='1'/>", i,
                            i, widths[i - 1]);
  g_string_append (xlsx->sheet, "</cols><sheetData><row r='1'>");
  g_ptr_array_add (xlsx->sheets, xlsx->sheet);
  g_ptr_array_add (xlsx->names, escape (name, MAX_SHEET_NAME_CHARACTERS));
  xlsx->row = 1;
  xlsx->column = 0;
}

static void
begin_cell (TpsXlsxWriter *xlsx, TpsCellStyle style)
{
  g_string_append_printf (xlsx->sheet, "<c r='%c%u' s='%d'", 'A' + xlsx->column, xlsx->row, style);
}

void
tps_xlsx_writer_put_text (TpsXlsxWriter *xlsx, TpsCellStyle style, const char *text)
{
  if (text != NULL)
    {
      g_autofree char *escaped = escape (text, MAX_CELL_CHARACTERS);

      begin_cell (xlsx, style);
      g_string_append_printf (
          xlsx->sheet, " t='inlineStr'><is><t xml:space='preserve'>%s</t></is></c>", escaped);
    }
  xlsx->column++;
}

static void
put_value (TpsXlsxWriter *xlsx, TpsCellStyle style, double value, const char *formula)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];

  if (isfinite (value))
    {
      g_autofree char *element =
          formula != NULL ? g_markup_printf_escaped ("<f>%s</f>", formula) : g_strdup ("");

      begin_cell (xlsx, style);
      g_string_append_printf (xlsx->sheet, ">%s<v>%s</v></c>", element,
                              g_ascii_formatd (digits, sizeof digits, "%.15g", value));
    }
  xlsx->column++;
}

void
tps_xlsx_writer_put_number (TpsXlsxWriter *xlsx, TpsCellStyle style, double number)
{
  put_value (xlsx, style, number, NULL);
}

void
tps_xlsx_writer_put_formula (TpsXlsxWriter *xlsx, TpsCellStyle style, double value,
                             const char *format, ...)
{
  g_autofree char *formula = NULL;
  va_list arguments;

  va_start (arguments, format);
  formula = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  put_value (xlsx, style, value, formula);
}

void
tps_xlsx_writer_end_row (TpsXlsxWriter *xlsx)
{
  g_string_append_printf (xlsx->sheet, "</row><row r='%u'>", ++xlsx->row);
  xlsx->column = 0;
}

guint
tps_xlsx_writer_get_row (const TpsXlsxWriter *xlsx)
{
  return xlsx->row;
}

static la_ssize_t
collect (struct archive *zip, void *bytes, const void *data, size_t size)
{
  g_byte_array_append (bytes, data, size);
  return (la_ssize_t) size;
}

static gboolean
pack (struct archive *zip, const char *path, const char *start, const char *end)
{
  g_autofree char *text = g_strconcat (start, end, NULL);
  struct archive_entry *entry = archive_entry_new ();
  gboolean is_packed;

  /* Every apostrophe left is around an attribute, where simple readers know only quotation marks.
   */
  g_strdelimit (text, "'", '"');
  archive_entry_set_pathname (entry, path);
  archive_entry_set_mode (entry, AE_IFREG | 0644);
  archive_entry_set_size (entry, (la_int64_t) strlen (text));
  is_packed = archive_write_header (zip, entry) == ARCHIVE_OK
              && archive_write_data (zip, text, strlen (text)) >= 0;
  archive_entry_free (entry);
  return is_packed;
}

static gboolean
pack_parts (const TpsXlsxWriter *xlsx, struct archive *zip)
{
  g_autoptr (GString) types = g_string_new (
      XML "<Types xmlns='" SCHEMAS "package/2006/content-types'><Default Extension='rels'"
          " ContentType='application/vnd.openxmlformats-package.relationships+xml'/>"
          "<Default Extension='xml' ContentType='application/xml'/>"
          "<Override PartName='/xl/workbook.xml' ContentType='" CONTENT "sheet.main+xml'/>"
          "<Override PartName='/xl/styles.xml' ContentType='" CONTENT "styles+xml'/>");
  g_autoptr (GString) book = g_string_new (XML "<workbook " MAIN " xmlns:r='" RELATION
                                               "'><bookViews><workbookView/></bookViews><sheets>");
  g_autoptr (GString) relations = g_string_new (
      RELATIONS "<Relationship Id='styles' Type='" RELATION "/styles' Target='styles.xml'/>");
  gboolean is_packed;

  for (guint i = 1; i <= xlsx->sheets->len; i++)
    {
      g_string_append_printf (
          types,
          "<Override PartName='/xl/worksheets/sheet%u.xml' ContentType='" CONTENT
          "worksheet+xml'/>",
          i);
      g_string_append_printf (book, "<sheet name='%s' sheetId='%u' r:id='rId%u'/>",
                              (char *) xlsx->names->pdata[i - 1], i, i);
      g_string_append_printf (relations,
                              "<Relationship Id='rId%u' Type='" RELATION "/worksheet'"
                              " Target='worksheets/sheet%u.xml'/>",
                              i, i);
    }
  is_packed = pack (zip, "[Content_Types].xml", types->str, "</Types>")
              && pack (zip, "_rels/.rels",
                       RELATIONS "<Relationship Id='book' Type='" RELATION
                                 "/officeDocument' Target='xl/workbook.xml'/>",
                       "</Relationships>")
              && pack (zip, "xl/workbook.xml", book->str,
                       "</sheets><calcPr fullCalcOnLoad='1'/></workbook>")
              && pack (zip, "xl/_rels/workbook.xml.rels", relations->str, "</Relationships>")
              && pack (zip, "xl/styles.xml", styles, "");
  for (guint i = 0; is_packed && i < xlsx->sheets->len; i++)
    {
      g_autofree char *path = g_strdup_printf ("xl/worksheets/sheet%u.xml", i + 1);

      is_packed = pack (zip, path, ((GString *) xlsx->sheets->pdata[i])->str,
                        "</row></sheetData><pageSetup orientation='landscape' fitToHeight='0'/>"
                        "</worksheet>");
    }
  return is_packed;
}

GBytes *
tps_xlsx_writer_finish (TpsXlsxWriter *xlsx, GError **error)
{
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  struct archive *zip = archive_write_new ();
  gboolean is_packed;

  archive_write_set_format_zip (zip);
  /* A zip file is read from its end, so nothing may pad it. */
  archive_write_set_bytes_in_last_block (zip, 1);
  is_packed = archive_write_open (zip, bytes, NULL, collect, NULL) == ARCHIVE_OK
              && pack_parts (xlsx, zip) && archive_write_close (zip) == ARCHIVE_OK;
  if (!is_packed)
    g_set_error (error, TPS_ERROR, TPS_ERROR_FAILED, _ ("The workbook could not be made: %s"),
                 archive_error_string (zip));
  archive_write_free (zip);
  return is_packed ? g_byte_array_free_to_bytes (g_steal_pointer (&bytes)) : NULL;
}
