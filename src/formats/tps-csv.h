/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

#define TPS_CSV_MAX_COLUMNS 1000

typedef struct
{
  guint line; /* where the row starts, from 1 */
  guint n_cells;
  char **cells; /* without space around them */
} TpsCsvRow;

/* Separated text as spreadsheets save it: commas, semicolons, tabs or bars, an optional "sep="
 * line, any line ends. Rows with no text are left out. */
typedef struct
{
  char separator;
  guint n_rows;
  TpsCsvRow *rows;
  GStringChunk *texts;
} TpsCsv;

/* `text` is UTF-8, and `name` is what errors call it. */
TpsCsv *tps_csv_parse (const char *text, const char *name, guint max_rows, GError **error);
TpsCsv *tps_csv_read (const char *path, gsize max_bytes, guint max_rows, GError **error);
void tps_csv_free (TpsCsv *csv);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsCsv, tps_csv_free)

/* A copy of a cell in `texts`, without space around it. */
char *tps_csv_keep_trimmed (GStringChunk *texts, const char *start, gsize length);

/* "" for a column that is negative or past the row's end. */
const char *tps_csv_cell (const TpsCsvRow *row, int column);

/* The column of a header row with this title, whatever its case and punctuation; -1 if none. */
int tps_csv_find_column (const TpsCsvRow *header, const char *title);

/* Appends a cell of text, quoted if need be. One that a spreadsheet would run as a formula gets an
 * apostrophe before it. */
void tps_csv_append_text (GString *csv, const char *text, char separator);

/* A cell without the apostrophe that tps_csv_append_text() may have added. */
const char *tps_csv_unguard (const char *cell);
