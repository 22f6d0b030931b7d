/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* An .xlsx workbook, filled sheet by sheet and row by row. libarchive packs it. libxlsxwriter would
 * write its XML too, but conda-forge, which the build falls back on, lacks it. */
typedef struct _TpsXlsxWriter TpsXlsxWriter;

typedef enum
{
  TPS_CELL_PLAIN,
  TPS_CELL_HEADING,
  TPS_CELL_AMOUNT, /* two decimals, and the separators of the reader's locale */
  TPS_CELL_SUM,    /* the same in bold */
  TPS_CELL_SHARE,  /* 0.19 shows as 19 % */
  TPS_CELL_LINE,   /* text that runs on over the empty cells beside it */
} TpsCellStyle;

TpsXlsxWriter *tps_xlsx_writer_new (void);
void tps_xlsx_writer_free (TpsXlsxWriter *xlsx);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsXlsxWriter, tps_xlsx_writer_free)

/* Up to 26 columns, with their widths in characters. The first row stays in view. */
void tps_xlsx_writer_add_sheet (TpsXlsxWriter *xlsx, const char *name, const guint *widths,
                                guint n_columns);

/* NULL and NAN leave the cell empty. Text is never read as a formula, whatever it starts with. */
void tps_xlsx_writer_put_text (TpsXlsxWriter *xlsx, TpsCellStyle style, const char *text);
void tps_xlsx_writer_put_number (TpsXlsxWriter *xlsx, TpsCellStyle style, double number);

/* `value` is what the formula comes to, for viewers that do not calculate. */
void tps_xlsx_writer_put_formula (TpsXlsxWriter *xlsx, TpsCellStyle style, double value,
                                  const char *format, ...) G_GNUC_PRINTF (4, 5);

void tps_xlsx_writer_end_row (TpsXlsxWriter *xlsx);

/* The number of the row being filled, from 1. */
guint tps_xlsx_writer_get_row (const TpsXlsxWriter *xlsx);

GBytes *tps_xlsx_writer_finish (TpsXlsxWriter *xlsx, GError **error);
