/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* A line of text, perhaps with a bar beside it and a dim line below. It is one widget whose size
 * does not depend on its text, because a column view keeps some two hundred rows alive. */
#define TPS_TYPE_CELL (tps_cell_get_type ())
G_DECLARE_FINAL_TYPE (TpsCell, tps_cell, TPS, CELL, GtkWidget)

typedef struct
{
  int width_chars;
  gboolean is_figure; /* aligned to the end, in digits of equal width */
  gboolean has_bar;
} TpsCellStyle;

/* Shares of the bar's full length; NAN for no bar. */
typedef struct
{
  double low, value, high;
} TpsCellBar;

GtkWidget *tps_cell_new (TpsCellStyle style);

/* `tone` is a style class such as "warning". It and `subtitle` may be NULL. */
void tps_cell_set_text (TpsCell *self, const char *text, const char *subtitle, const char *tone);
void tps_cell_set_bar (TpsCell *self, TpsCellBar bar);
void tps_cell_set_width (TpsCell *self, int width_chars);

const char *tps_cell_get_text (TpsCell *self);
const char *tps_cell_get_subtitle (TpsCell *self);
