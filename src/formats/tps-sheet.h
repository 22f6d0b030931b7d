/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

typedef enum
{
  TPS_SHEET_TABLE, /* aligned, for people */
  TPS_SHEET_CSV,
  TPS_SHEET_JSON,
} TpsSheetFormat;

/* Rows of flat values, to be written as a table, CSV or JSON. Add the columns, then put the cells
 * row by row, left to right. */
typedef struct _TpsSheet TpsSheet;

TpsSheet *tps_sheet_new (void);

/* A sheet of one row, which is one object in JSON and a list of lines for people. Each cell may be
 * put right after its column is added. */
TpsSheet *tps_sheet_new_record (void);

void tps_sheet_free (TpsSheet *sheet);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsSheet, tps_sheet_free)

/* The table for people leaves out a column with no title. */
void tps_sheet_add_column (TpsSheet *sheet, const char *key, const char *title);

/* Scripts read CSV by position, so a column that is newer than those after it is written behind
 * them all, and not at all if one of them has its key. */
void tps_sheet_write_last (TpsSheet *sheet, const char *key);

/* tps_sheet_add_column() for pairs of a key and a title. */
void tps_sheet_add_columns (TpsSheet *sheet, const char *const (*columns)[2], guint n_columns);

/* NULL and NAN are unknown: null in JSON, empty in CSV. */
void tps_sheet_put_text (TpsSheet *sheet, const char *text);
void tps_sheet_put_number (TpsSheet *sheet, double number);
void tps_sheet_put_flag (TpsSheet *sheet, gboolean flag);

/* An exact number that is already written out with a point, such as an amount of money. */
void tps_sheet_put_decimal (TpsSheet *sheet, const char *digits);

/* Text that the table for people aligns like a number, such as "7.5 GiB". */
void tps_sheet_put_figure (TpsSheet *sheet, const char *text);

GString *tps_sheet_write (const TpsSheet *sheet, TpsSheetFormat format);

/* CSV for a spreadsheet's locale, such as ';' with ','. */
GString *tps_sheet_write_csv (const TpsSheet *sheet, char separator, char decimal_mark);
