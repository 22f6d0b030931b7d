/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-spreadsheet.h"

/* A workbook while it is read. After the first error, nothing has any effect. */
typedef struct
{
  GHashTable *parts; /* GBytes, by their paths in lower case */
  GPtrArray *sheets;
  guint max_rows;
  gsize n_bytes; /* of the cells so far, which a small file can repeat without end */
  GArray *rows;  /* of the current sheet */
  GStringChunk *texts;
  GPtrArray *cells; /* of the current row */
  GError *error;
} TpsUnpacked;

/* Names are without their prefix. */
typedef struct
{
  void (*start) (gpointer data, const char *element, const char **attributes);
  void (*end) (gpointer data, const char *element);
  void (*text) (gpointer data, const char *text, gsize length);
} TpsXmlHandlers;

/* A part that is not there is damage. */
void _tps_unpacked_parse (TpsUnpacked *book, const char *path, const TpsXmlHandlers *handlers,
                          gpointer data);
gboolean _tps_unpacked_has (const TpsUnpacked *book, const char *path);
void _tps_unpacked_fail_damaged (TpsUnpacked *book);

/* FALSE, with an error, once the workbook's texts are past the limit. */
gboolean _tps_unpacked_spend (TpsUnpacked *book, guint64 n_bytes);

/* Columns count from 0, and lines from 1. An empty cell, row or sheet is left out. */
void _tps_unpacked_put_cell (TpsUnpacked *book, guint64 column, guint64 n_times, const char *text);
void _tps_unpacked_end_row (TpsUnpacked *book, guint64 line, guint64 n_times);
void _tps_unpacked_end_sheet (TpsUnpacked *book, const char *name);

/* "" if there is no such attribute. */
const char *_tps_xml_get (const char **attributes, const char *name);
guint32 _tps_xml_get_count (const char **attributes, const char *name, guint32 fallback);

void _tps_xlsx_read (TpsUnpacked *book);
void _tps_ods_read (TpsUnpacked *book);

/* Each turns a stored number into a cell's text: by an .xlsx format such as "#,##0.00 [$€-407]", or
 * by the text that an .ods shows for it. NULL if `value` is no number. */
char *_tps_cell_by_format (const char *value, const char *code, gboolean counts_from_1904);
char *_tps_cell_by_example (const char *value, const char *shown, const char *currency);
