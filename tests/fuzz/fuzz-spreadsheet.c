/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "fuzz.h"
#include "tps-spreadsheet.h"

#include <archive.h>
#include <archive_entry.h>

#define MAX_ROWS 1000
#define HEADER_BYTES 4096

/* A zip's checksums would stop nearly every change at the door. So an input that is no workbook is
 * taken for the parts of one, with a form feed between them: of an .ods if there is one part. */
static GBytes *
pack (const char *data, gsize size)
{
  static const char *const paths[] = { "xl/workbook.xml", "xl/_rels/workbook.xml.rels",
                                       "xl/styles.xml", "xl/sharedStrings.xml",
                                       "xl/worksheets/sheet1.xml" };
  g_autofree char *text = g_strndup (size > 0 ? data : "", size);
  g_auto (GStrv) parts = g_strsplit (text, "\f", G_N_ELEMENTS (paths));
  char *buffer = g_malloc (size + HEADER_BYTES);
  struct archive *zip = archive_write_new ();
  gsize n_packed;

  archive_write_set_format_zip (zip);
  archive_write_zip_set_compression_store (zip);
  archive_write_set_bytes_per_block (zip, 0);
  archive_write_open_memory (zip, buffer, size + HEADER_BYTES, &n_packed);
  for (guint i = 0; parts[i] != NULL; i++)
    {
      struct archive_entry *entry = archive_entry_new ();

      archive_entry_set_pathname (entry, parts[1] != NULL ? paths[i] : "content.xml");
      archive_entry_set_filetype (entry, AE_IFREG);
      archive_entry_set_size (entry, (gint64) strlen (parts[i]));
      archive_write_header (zip, entry);
      archive_write_data (zip, parts[i], strlen (parts[i]));
      archive_entry_free (entry);
    }
  archive_write_free (zip);
  return g_bytes_new_take (buffer, n_packed);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GBytes) input = g_bytes_new_static (data, size);
  g_autoptr (GBytes) bytes =
      tps_spreadsheet_is_one (input) ? g_bytes_ref (input) : pack ((const char *) data, size);
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) sheets = tps_spreadsheet_read (bytes, MAX_ROWS, &error);

  g_assert_true ((sheets == NULL) == (error != NULL));
  for (guint i = 0; sheets != NULL && i < sheets->len; i++)
    {
      const TpsWorksheet *sheet = sheets->pdata[i];

      g_assert_true (g_utf8_validate (sheet->name, -1, NULL));
      g_assert_cmpuint (sheet->cells->n_rows, <=, MAX_ROWS);
      for (guint row = 0; row < sheet->cells->n_rows; row++)
        for (guint j = 0; j < sheet->cells->rows[row].n_cells; j++)
          g_assert_true (g_utf8_validate (sheet->cells->rows[row].cells[j], -1, NULL));
    }
  return 0;
}
