/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-csv.h"

/* Workbooks in .xlsx and .ods. libarchive unpacks them and Expat parses their XML. FreeXL would do
 * both, but it has no limit on what it unpacks, drops the formats that tell a cell's currency, and
 * reads only .xls in Debian 12. */

#define TPS_SPREADSHEET_MAX_UNPACKED_BYTES (60 * 1000 * 1000)
#define TPS_SPREADSHEET_MAX_SHEETS 200

/* The cells are text, as in the sheet saved as CSV, but for numbers and dates, which are spelled so
 * that they cannot be misread. A row's line is its number in the sheet; there is no separator. */
typedef struct
{
  char *name;
  TpsCsv *cells;
} TpsWorksheet;

/* Whether the contents are an office file's, which is not to say that they can be read. */
gboolean tps_spreadsheet_is_one (GBytes *bytes);

/* An array of TpsWorksheet, without those that are hidden or empty. `max_rows` holds for each. */
GPtrArray *tps_spreadsheet_read (GBytes *bytes, guint max_rows, GError **error);

/* Takes the cells. */
TpsWorksheet *tps_worksheet_new (const char *name, TpsCsv *cells);
void tps_worksheet_free (gpointer data);
