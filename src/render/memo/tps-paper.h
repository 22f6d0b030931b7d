/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-chart.h"

#include <pango/pango.h>

/* An A4 PDF that is filled from the top down, and takes a new page when one is full. Texts are
 * Pango markup. */
typedef struct _TpsPaper TpsPaper;

typedef struct
{
  double share; /* of the width */
  PangoAlignment alignment;
  const char *heading;
} TpsPaperColumn;

/* `n_pages` is only for the footers, which are plain text, as is the title. */
TpsPaper *tps_paper_new (const char *title, const char *footer, double font_size_pt, guint n_pages);
void tps_paper_free (TpsPaper *paper);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsPaper, tps_paper_free)

void tps_paper_add_text (TpsPaper *paper, const char *markup);

/* Plain text. It is set with whatever follows, so that it never ends a page. */
void tps_paper_add_heading (TpsPaper *paper, const char *text);

/* The columns must last until the table's last row. Their headings repeat on each page. */
void tps_paper_begin_table (TpsPaper *paper, const TpsPaperColumn *columns, guint n_columns);
void tps_paper_add_row (TpsPaper *paper, const char *const *cells);

void tps_paper_add_chart (TpsPaper *paper, TpsChart *chart);

guint tps_paper_count_pages (const TpsPaper *paper);
GBytes *tps_paper_finish (TpsPaper *paper, GError **error);
