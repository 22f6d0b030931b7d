/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-error.h"
#include "tps-spreadsheet.h"
#include "tps-test.h"

#include <archive.h>
#include <archive_entry.h>

#define MAX_ROWS 100
#define ZIP_BYTES 1000000

/* From paths and contents in turn. */
static GBytes *
make_zip (const char *const *parts, const char *password)
{
  g_autofree char *buffer = g_malloc (ZIP_BYTES);
  struct archive *zip = archive_write_new ();
  gsize size;

  archive_write_set_format_zip (zip);
  archive_write_set_bytes_in_last_block (zip, 1);
  if (password != NULL)
    {
      archive_write_set_options (zip, "zip:encryption=zipcrypt");
      archive_write_set_passphrase (zip, password);
    }
  archive_write_open_memory (zip, buffer, ZIP_BYTES, &size);
  for (; *parts != NULL; parts += 2)
    {
      struct archive_entry *entry = archive_entry_new ();

      archive_entry_set_pathname (entry, parts[0]);
      archive_entry_set_filetype (entry, AE_IFREG);
      archive_entry_set_size (entry, (gint64) strlen (parts[1]));
      g_assert_cmpint (archive_write_header (zip, entry), ==, ARCHIVE_OK);
      archive_write_data (zip, parts[1], strlen (parts[1]));
      archive_entry_free (entry);
    }
  g_assert_cmpint (archive_write_free (zip), ==, ARCHIVE_OK);
  return g_bytes_new (buffer, size);
}

/* Its style 1 has the format. */
static GBytes *
make_xlsx (const char *rows, const char *format, const char *properties)
{
  g_autofree char *sheet =
      g_strconcat ("<worksheet><sheetData>", rows, "</sheetData></worksheet>", NULL);
  g_autofree char *styles = g_markup_printf_escaped (
      "<styleSheet><numFmts><numFmt numFmtId='164' formatCode='%s'/></numFmts><cellStyleXfs><xf numFmtId='14'/>"
      "</cellStyleXfs><cellXfs><xf numFmtId='0'/><xf numFmtId='164'/><xf numFmtId='14'/></cellXfs></styleSheet>",
      format);
  g_autofree char *workbook = g_strdup_printf (
      "<x:workbook><x:workbookPr %s/><x:sheets><x:sheet name='Secret' state='hidden' r:id='b'/>"
      "<x:sheet name='Prices' r:id='a'/></x:sheets></x:workbook>",
      properties);

  return make_zip (
      (const char *[]){
          "xl/workbook.xml", workbook, "xl/_rels/workbook.xml.rels",
          "<Relationships><Relationship Id='a' Target='/xl/worksheets/One.xml'/></Relationships>",
          "xl/styles.xml", styles, "xl/sharedStrings.xml",
          "<sst><si><r><t>RTX </t></r><r><t>4090_x000D_</t></r><rPh><t>reading</t></rPh></si></sst>",
          "xl/worksheets/one.xml", sheet, NULL },
      NULL);
}

static GBytes *
make_ods (const char *rows)
{
  g_autofree char *content = g_strconcat ("<document><table:table table:name='Prices'>", rows,
                                          "</table:table></document>", NULL);

  return make_zip ((const char *[]){ "content.xml", content, NULL }, NULL);
}

/* Takes the bytes. A row is "LINE:CELL|CELL;". */
static void
assert_cells (GBytes *workbook, const char *expected)
{
  g_autoptr (GBytes) bytes = workbook;
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) sheets = tps_spreadsheet_read (bytes, MAX_ROWS, &error);
  g_autoptr (GString) found = g_string_new (NULL);
  const TpsWorksheet *sheet;

  g_assert_no_error (error);
  g_assert_cmpuint (sheets->len, ==, 1);
  sheet = sheets->pdata[0];
  g_assert_cmpstr (sheet->name, ==, "Prices");
  for (const TpsCsvRow *row = sheet->cells->rows; row < sheet->cells->rows + sheet->cells->n_rows;
       row++)
    {
      g_string_append_printf (found, "%u:", row->line);
      for (guint i = 0; i < row->n_cells; i++)
        g_string_append_printf (found, "%s%c", row->cells[i], i + 1 < row->n_cells ? '|' : ';');
    }
  g_assert_cmpstr (found->str, ==, expected);
}

static void
assert_refused (GBytes *workbook, TpsError code, const char *reason)
{
  g_autoptr (GBytes) bytes = workbook;
  g_autoptr (GError) error = NULL;

  g_assert_null (tps_spreadsheet_read (bytes, MAX_ROWS, &error));
  g_assert_error (error, TPS_ERROR, (int) code);
  tps_assert_contains (error->message, reason);
}

static void
test_xlsx_cells (void)
{
  assert_cells (
      make_xlsx (
          "<row r='3'><c r='B3' t='s'><v>0</v></c><c t='str'><f>A1</f><v> x </v></c>"
          "<c r='E3' t='b'><v>1</v></c><c t='e'><v>#N/A</v></c></row><row/><row><c s='2'><v>45720</v></c></row>",
          "", ""),
      "3:|RTX 4090|x||TRUE|#N/A;5:2025-03-04;");
  assert_cells (make_xlsx ("<row><c s='2'><v>44258</v></c></row>", "", "date1904='1'"),
                "1:2025-03-04;");
}

static void
test_xlsx_formats (void)
{
  static const char *const cases[][3] = {
    { "1.234", "General", "1.2340" },
    { "449.98999999999995", "General", "449.99" },
    { "7.85E3", "", "7850" },
    { "7394.1176", "#,##0.00\\ [$€-407];[Red]-#,##0.00", "7394.12 €" },
    { "1.005", "0.00", "1.01" },
    { "1299.99", "\"CHF \"#,##0", "CHF 1299.99" },
    { "4500", "[$$-C09]#,##0.00", "AUD 4500.00" },
    { "1599", "_(\"$\"* #,##0.00_)", "$1599.00" },
    { "2.49", "0.00\" per hour\"", "2.49 per hour" },
    { "0.081", "0.0%", "8.1%" },
    { "45720.4", "[$-407]dd/mm/yy hh:mm", "2025-03-04" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *row = g_strdup_printf ("<row><c s='1'><v>%s</v></c></row>", cases[i][0]);
      g_autofree char *expected = g_strdup_printf ("1:%s;", cases[i][2]);

      assert_cells (make_xlsx (row, cases[i][1], ""), expected);
    }
}

static void
test_ods_cells (void)
{
  assert_cells (
      make_ods (
          "<table-row number-rows-repeated='4'><table-cell number-columns-repeated='16384'/></table-row>"
          "<table-row number-rows-repeated='2'><table-cell><p>RTX<s/><span>4090</span></p></table-cell>"
          "<table-cell value='2' number-columns-repeated='2'><p>2</p></table-cell></table-row>"
          "<table-row><table-cell value='1299' currency='EUR'><p>1.299,– €</p></table-cell>"
          "<table-cell value='4500' currency='CAD'><p>$4,500.00</p></table-cell>"
          "<table-cell value='1.234'><p>1,234</p></table-cell>"
          "<table-cell date-value='2025-03-04T10:00:00'><p>03/04/25</p></table-cell></table-row>"
          "<table-row number-rows-repeated='1048000'><table-cell/></table-row>"),
      "5:RTX 4090|2|2;6:RTX 4090|2|2;7:1299 €|CAD 4500.00|1.2340|2025-03-04;");
}

static void
test_damage (void)
{
  static const char locked[] = "\xd0\xcf\x11\xe0"
                               "E\0n\0c\0r\0y\0p\0t\0e\0d\0P\0a\0c\0k\0a\0g\0e\0";
  g_autoptr (GBytes) whole = make_xlsx ("<row><c><v>1</v></c></row>", "", "");

  for (gsize size = strlen ("PK\3\4"); size < g_bytes_get_size (whole); size += 37)
    assert_refused (g_bytes_new_from_bytes (whole, 0, size), TPS_ERROR_BAD_DATA, "cut short");
  assert_refused (make_xlsx ("<row><c>", "", ""), TPS_ERROR_BAD_DATA, "damaged");
  assert_refused (make_xlsx ("<row><c t='s'><v>7</v></c></row>", "", ""), TPS_ERROR_BAD_DATA,
                  "damaged");
  assert_refused (
      make_zip ((const char *[]){ "content.xml", "<!DOCTYPE a [<!ENTITY b 'c'>]><a/>", NULL },
                NULL),
      TPS_ERROR_BAD_DATA, "damaged");
  assert_refused (make_zip ((const char *[]){ "content.xml", "<a/>", NULL }, "example"),
                  TPS_ERROR_BAD_DATA, "encrypted");
  assert_refused (make_zip ((const char *[]){ "word/document.xml", "<a/>", NULL }, NULL),
                  TPS_ERROR_BAD_DATA, "no .xlsx");
  assert_refused (g_bytes_new_static (locked, sizeof locked), TPS_ERROR_BAD_DATA, "encrypted");
  assert_refused (g_bytes_new_static (locked, 6), TPS_ERROR_BAD_DATA, "old format");
}

static void
test_limits (void)
{
  g_autofree char *spaces = g_strnfill (TPS_SPREADSHEET_MAX_UNPACKED_BYTES, ' ');
  g_autofree char *words = g_strnfill (100000, 'a');
  g_autofree char *repeated = g_strdup_printf (
      "<table-row number-rows-repeated='90'><table-cell number-columns-repeated='900'><p>%s</p></table-cell></table-row>",
      words);

  assert_refused (make_ods (spaces), TPS_ERROR_TOO_LARGE, "unpacks to more than the limit of 60");
  assert_refused (make_ods (repeated), TPS_ERROR_TOO_LARGE, "unpacks to more");
  assert_refused (
      make_ods (
          "<table-row number-rows-repeated='101'><table-cell><p>a</p></table-cell></table-row>"),
      TPS_ERROR_TOO_LARGE, "rows");
  assert_refused (make_xlsx ("<row><c r='XFD1'><v>1</v></c></row>", "", ""), TPS_ERROR_TOO_LARGE,
                  "columns");
}

int
main (int argc, char **argv)
{
  tps_test_init (&argc, &argv);
  g_test_add_func ("/spreadsheet/xlsx-cells", test_xlsx_cells);
  g_test_add_func ("/spreadsheet/xlsx-formats", test_xlsx_formats);
  g_test_add_func ("/spreadsheet/ods-cells", test_ods_cells);
  g_test_add_func ("/spreadsheet/damage", test_damage);
  g_test_add_func ("/spreadsheet/limits", test_limits);
  return g_test_run ();
}
