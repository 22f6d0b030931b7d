/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-chart.h"

#include <pango/pango.h>

/* An A4 PDF that is filled from the top down, and takes a new page when one is full. Texts are
 * Pango markup. */
typedef struct _TpsPdfWriter TpsPdfWriter;

typedef struct
{
  double share; /* of the width */
  PangoAlignment alignment;
  const char *heading;
} TpsPdfColumn;

/* `n_pages` is only for the footers, which are plain text, as is the title. */
TpsPdfWriter *tps_pdf_writer_new (const char *title, const char *footer, double font_size_pt,
                                  guint n_pages);
void tps_pdf_writer_free (TpsPdfWriter *pdf);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsPdfWriter, tps_pdf_writer_free)

void tps_pdf_writer_add_text (TpsPdfWriter *pdf, const char *markup);

/* Plain text. It is set with whatever follows, so that it never ends a page. */
void tps_pdf_writer_add_heading (TpsPdfWriter *pdf, const char *text);

/* The columns must last until the table's last row. Their headings repeat on each page. */
void tps_pdf_writer_begin_table (TpsPdfWriter *pdf, const TpsPdfColumn *columns, guint n_columns);
void tps_pdf_writer_add_row (TpsPdfWriter *pdf, const char *const *cells);

void tps_pdf_writer_add_space (TpsPdfWriter *pdf, double lines);

/* Lines to write on, side by side, each above its caption. All is plain text; a value may be NULL.
 */
void tps_pdf_writer_add_blanks (TpsPdfWriter *pdf, const char *const *captions,
                                const char *const *values, guint n_blanks);

void tps_pdf_writer_add_chart (TpsPdfWriter *pdf, TpsChart *chart);

guint tps_pdf_writer_count_pages (const TpsPdfWriter *pdf);
GBytes *tps_pdf_writer_finish (TpsPdfWriter *pdf, GError **error);
