/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-plot-private.h"

#include <math.h>

static void
use_color (cairo_t *cr, TpsColor color)
{
  cairo_set_source_rgb (cr, color.red, color.green, color.blue);
}

void
tps_plot_use_shade (const TpsPlot *plot, cairo_t *cr, double strength)
{
  use_color (cr, tps_chart_style_shade (&plot->style, strength));
}

void
tps_plot_use_series (const TpsPlot *plot, cairo_t *cr, guint series)
{
  use_color (cr, plot->style.series[series % TPS_CHART_N_COLORS]);
}

TpsBox
tps_plot_set_text (const TpsPlot *plot, const char *text, double max_width)
{
  PangoRectangle extent;

  pango_layout_set_width (plot->layout, pango_units_from_double (MAX (max_width, plot->em)));
  pango_layout_set_text (plot->layout, text != NULL ? text : "", -1);
  pango_layout_get_extents (plot->layout, NULL, &extent);
  return (TpsBox){ pango_units_to_double (extent.x), 0, pango_units_to_double (extent.width),
                   pango_units_to_double (extent.height) };
}

static void
move_to_text (const TpsPlot *plot, cairo_t *cr, double x, double top, double align)
{
  PangoRectangle extent;

  pango_layout_get_extents (plot->layout, NULL, &extent);
  cairo_move_to (cr, x - (extent.x + extent.width * align) / PANGO_SCALE, top);
}

void
tps_plot_show_text (const TpsPlot *plot, cairo_t *cr, double x, double top, double align)
{
  move_to_text (plot, cr, x, top, align);
  pango_cairo_show_layout (cr, plot->layout);
  cairo_new_path (cr);
}

void
tps_plot_show_text_over (const TpsPlot *plot, cairo_t *cr, const TpsBox *box)
{
  cairo_save (cr);
  move_to_text (plot, cr, box->x, box->y, 0);
  pango_cairo_layout_path (cr, plot->layout);
  tps_plot_use_shade (plot, cr, 0);
  cairo_set_line_width (cr, plot->em / 3);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke (cr);
  cairo_restore (cr);
  tps_plot_show_text (plot, cr, box->x, box->y, 0);
}

void
tps_plot_rule (const TpsPlot *plot, cairo_t *cr, double x1, double y1, double x2, double y2,
               gboolean dashed)
{
  double dash = plot->em / 4;

  cairo_save (cr);
  cairo_set_line_width (cr, MIN (1, plot->em / 12));
  cairo_set_dash (cr, &dash, dashed ? 1 : 0, 0);
  cairo_move_to (cr, floor (x1) + 0.5, floor (y1) + 0.5);
  cairo_line_to (cr, floor (x2) + 0.5, floor (y2) + 0.5);
  cairo_stroke (cr);
  cairo_restore (cr);
}

void
tps_plot_stroke_series (const TpsPlot *plot, cairo_t *cr, guint series)
{
  /* In line widths. */
  static const double patterns[TPS_CHART_N_COLORS][4] = {
    { 0 },          { 3, 2.5, 3, 2.5 }, { 0, 2, 0, 2 }, { 4, 2.5, 0, 2.5 },
    { 7, 3, 7, 3 }, { 1, 2.5, 1, 2.5 }, { 7, 2, 1, 2 }, { 0, 2, 0, 5 },
  };
  double width = plot->em / (plot->style.high_contrast ? 4.5 : 6);
  double dashes[4];

  for (guint i = 0; i < G_N_ELEMENTS (dashes); i++)
    dashes[i] = patterns[series % TPS_CHART_N_COLORS][i] * width;
  cairo_save (cr);
  tps_plot_use_series (plot, cr, series);
  cairo_set_line_width (cr, width);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_dash (cr, dashes, dashes[1] > 0 ? G_N_ELEMENTS (dashes) : 0, 0);
  cairo_stroke (cr);
  cairo_restore (cr);
}

void
tps_plot_marker (const TpsPlot *plot, cairo_t *cr, guint series, double x, double y, double radius)
{
  static const struct
  {
    int corners;
    double turn;
    double size;
  } shapes[TPS_CHART_N_COLORS] = {
    { 24, 0, 1 },     { 4, 0.125, 1.25 }, { 3, 0.75, 1.4 }, { 4, 0, 1.3 },
    { 3, 0.25, 1.4 }, { 5, 0.75, 1.2 },   { 3, 0, 1.4 },    { 3, 0.5, 1.4 },
  };
  guint shape = series % TPS_CHART_N_COLORS;

  cairo_new_path (cr);
  for (int i = 0; i < shapes[shape].corners; i++)
    {
      double angle = 2 * G_PI * (shapes[shape].turn + (double) i / shapes[shape].corners);
      double reach = radius * shapes[shape].size;

      cairo_line_to (cr, x + reach * cos (angle), y + reach * sin (angle));
    }
  cairo_close_path (cr);
  tps_plot_use_shade (plot, cr, 0);
  cairo_set_line_width (cr, plot->em / 8);
  cairo_stroke_preserve (cr);
  tps_plot_use_series (plot, cr, series);
  cairo_fill (cr);
}

void
tps_plot_cross (const TpsPlot *plot, cairo_t *cr, double x, double y)
{
  double arm = plot->em * 0.36;

  cairo_save (cr);
  cairo_set_line_width (cr, plot->em / 5);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_move_to (cr, x - arm, y - arm);
  cairo_line_to (cr, x + arm, y + arm);
  cairo_move_to (cr, x - arm, y + arm);
  cairo_line_to (cr, x + arm, y - arm);
  cairo_stroke (cr);
  cairo_restore (cr);
}

/* Lines across the box that lean by `lean` of its height. */
static void
hatch (cairo_t *cr, const TpsBox *box, double gap, double lean)
{
  int n_lines = (int) ((box->width + 2 * box->height) / gap);

  for (int i = 0; i <= n_lines; i++)
    {
      cairo_move_to (cr, box->x - box->height + i * gap, box->y + box->height);
      cairo_rel_line_to (cr, lean * box->height, -box->height);
    }
}

void
tps_plot_swatch (const TpsPlot *plot, cairo_t *cr, guint series, const TpsBox *box)
{
  double gap = plot->em / 2;
  guint pattern = series % 5;

  cairo_save (cr);
  cairo_rectangle (cr, box->x, box->y, box->width, box->height);
  cairo_clip (cr);
  tps_plot_use_series (plot, cr, series);
  cairo_paint (cr);
  if (pattern == 1 || pattern == 4)
    hatch (cr, box, gap, 1);
  if (pattern == 2 || pattern == 4)
    hatch (cr, box, gap, -1);
  if (pattern == 3)
    hatch (cr, box, gap * 0.7, 0);
  cairo_set_source_rgba (cr, plot->style.background.red, plot->style.background.green,
                         plot->style.background.blue, plot->style.high_contrast ? 1 : 0.45);
  cairo_set_line_width (cr, plot->em / 12);
  cairo_stroke (cr);
  cairo_restore (cr);
}

void
tps_plot_round_box (cairo_t *cr, const TpsBox *box, double radius)
{
  double r = MIN (radius, MIN (box->width, box->height) / 2);
  double right = box->x + box->width, bottom = box->y + box->height;

  cairo_new_sub_path (cr);
  cairo_arc (cr, right - r, box->y + r, r, -G_PI_2, 0);
  cairo_arc (cr, right - r, bottom - r, r, 0, G_PI_2);
  cairo_arc (cr, box->x + r, bottom - r, r, G_PI_2, G_PI);
  cairo_arc (cr, box->x + r, box->y + r, r, G_PI, 3 * G_PI_2);
  cairo_close_path (cr);
}

TpsRuler
tps_plot_fit_x (const TpsPlot *plot, double lowest, double highest)
{
  g_autofree char *longest = tps_chart_axis_format (&plot->chart->x, MAX (highest, 0));
  double room =
      MAX (tps_plot_set_text (plot, longest, plot->width).width + plot->em * 1.5, plot->em * 4);

  return tps_ruler_fit (plot->chart->x.scale, lowest, highest,
                        (guint) CLAMP (plot->area.width / room, 3, 11));
}

double
tps_plot_x_axis_height (const TpsPlot *plot)
{
  return plot->em / 2 + plot->line * (plot->chart->x.title != NULL ? 2.1 : 1);
}

void
tps_plot_draw_x_axis (const TpsPlot *plot, cairo_t *cr)
{
  double bottom = plot->area.y + plot->area.height;
  double top = bottom + plot->em / 2;

  tps_plot_use_shade (plot, cr, TPS_SHADE_RULE);
  tps_plot_rule (plot, cr, plot->area.x, bottom, plot->area.x + plot->area.width, bottom, FALSE);
  for (guint i = 0; i < plot->x.n_ticks; i++)
    {
      g_autofree char *label = tps_chart_axis_format (&plot->chart->x, plot->x.ticks[i]);
      double x = tps_plot_x (plot, plot->x.ticks[i]);
      double half = tps_plot_set_text (plot, label, plot->width).width / 2;

      tps_plot_use_shade (plot, cr, TPS_SHADE_RULE);
      tps_plot_rule (plot, cr, x, bottom, x, bottom + plot->em / 3, FALSE);
      tps_plot_use_shade (plot, cr, TPS_SHADE_DIM);
      tps_plot_show_text (plot, cr, CLAMP (x, half, plot->width - half), top, 0.5);
    }
  tps_plot_use_shade (plot, cr, TPS_SHADE_DIM);
  tps_plot_set_text (plot, plot->chart->x.title, plot->area.width);
  tps_plot_show_text (plot, cr, plot->area.x + plot->area.width / 2, top + plot->line * 1.1, 0.5);
}
