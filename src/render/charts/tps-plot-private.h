/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-chart-private.h"
#include "tps-plot.h"
#include "tps-ruler.h"

#include <pango/pangocairo.h>

/* Strengths for tps_chart_style_shade(). */
#define TPS_SHADE_TEXT 1.0
#define TPS_SHADE_DIM 0.68
#define TPS_SHADE_RULE 0.4
#define TPS_SHADE_GRID 0.11
#define TPS_SHADE_VESSEL 0.07

typedef cairo_rectangle_t TpsBox;

typedef struct
{
  const TpsChartPoint *point;
  TpsBox box; /* without extent, except for a segment */
} TpsSpot;

struct _TpsPlot
{
  TpsChart *chart;
  TpsChartStyle style;
  PangoLayout *layout; /* reused for every text */
  double width;
  double height;
  double em;
  double line; /* the height of a line of text */
  TpsBox area; /* inside the axes */
  TpsRuler x;
  TpsRuler y;
  GArray *legend;
  GArray *spots;
};

static inline double
tps_plot_x (const TpsPlot *plot, double value)
{
  return plot->area.x + plot->area.width * tps_ruler_share (&plot->x, value);
}

static inline double
tps_plot_y (const TpsPlot *plot, double value)
{
  return plot->area.y + plot->area.height * (1 - tps_ruler_share (&plot->y, value));
}

/* tps-plot-points.c and tps-plot-bars.c. Laying out fills in the area, the rulers and the spots,
 * and returns the height used; `height` is 0 or less where they may choose. */
double tps_plot_lay_out_points (TpsPlot *plot, double height);
double tps_plot_lay_out_bars (TpsPlot *plot);
void tps_plot_draw_points (const TpsPlot *plot, cairo_t *cr);
void tps_plot_draw_bars (const TpsPlot *plot, cairo_t *cr);

/* tps-plot-marks.c: the strokes that every kind of chart is made of. */

void tps_plot_use_shade (const TpsPlot *plot, cairo_t *cr, double strength);
void tps_plot_use_series (const TpsPlot *plot, cairo_t *cr, guint series);

/* Takes up a text, cut short to `max_width`, and returns its extent. */
TpsBox tps_plot_set_text (const TpsPlot *plot, const char *text, double max_width);

/* Draws the text taken up; `align` is 0, 0.5 or 1 for its left, middle or right to be at x. */
void tps_plot_show_text (const TpsPlot *plot, cairo_t *cr, double x, double top, double align);

/* The same at a box, with a rim of background so that lines do not run through it. */
void tps_plot_show_text_over (const TpsPlot *plot, cairo_t *cr, const TpsBox *box);

void tps_plot_rule (const TpsPlot *plot, cairo_t *cr, double x1, double y1, double x2, double y2,
                    gboolean dashed);
void tps_plot_stroke_series (const TpsPlot *plot, cairo_t *cr, guint series);
void tps_plot_marker (const TpsPlot *plot, cairo_t *cr, guint series, double x, double y,
                      double radius);
void tps_plot_cross (const TpsPlot *plot, cairo_t *cr, double x, double y);
void tps_plot_swatch (const TpsPlot *plot, cairo_t *cr, guint series, const TpsBox *box);
void tps_plot_round_box (cairo_t *cr, const TpsBox *box, double radius);

/* Under the area: the ticks' labels, then the title. */
void tps_plot_draw_x_axis (const TpsPlot *plot, cairo_t *cr);
double tps_plot_x_axis_height (const TpsPlot *plot);
TpsRuler tps_plot_fit_x (const TpsPlot *plot, double lowest, double highest);
