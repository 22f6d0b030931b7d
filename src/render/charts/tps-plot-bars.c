/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-plot-private.h"

#include <math.h>

static gboolean
has_texts (const TpsChart *chart)
{
  for (guint i = 0; i < chart->bars->len; i++)
    if (tps_chart_bar (chart, i)->label != NULL || tps_chart_bar (chart, i)->note != NULL)
      return TRUE;
  return FALSE;
}

static double
row_height (const TpsPlot *plot)
{
  return plot->area.height / MAX (plot->chart->bars->len, 1);
}

/* The stretch of a bar between two values. */
static TpsBox
bar_box (const TpsPlot *plot, guint bar, double from, double to)
{
  double above = has_texts (plot->chart) ? plot->line + plot->em * 0.3 : plot->em * 0.3;
  double left = tps_plot_x (plot, from);

  return (TpsBox){ left, round (plot->area.y + bar * row_height (plot) + above),
                   tps_plot_x (plot, to) - left, round (plot->em * 1.4) };
}

static double
bar_total (const TpsChart *chart, guint bar)
{
  double total = 0;

  for (guint i = 0; i < chart->points->len; i++)
    if (tps_chart_point (chart, i)->y == bar)
      total += tps_chart_point (chart, i)->x;
  return total;
}

double
tps_plot_lay_out_bars (TpsPlot *plot)
{
  const TpsChart *chart = plot->chart;
  double row = has_texts (chart) ? plot->line + plot->em * 2.5 : plot->em * 2;
  double highest = 0;

  for (guint i = 0; i < chart->bars->len; i++)
    {
      const TpsChartBar *bar = tps_chart_bar (chart, i);

      highest = fmax (fmax (highest, bar_total (chart, i)), fmax (bar->capacity, bar->high));
    }
  for (guint i = 0; i < chart->guides->len; i++)
    highest = fmax (highest, tps_chart_guide (chart, i)->value);

  plot->area = (TpsBox){ 1, 0, MAX (plot->width - 3, 1), row * chart->bars->len };
  plot->x = chart->x.title != NULL ? tps_plot_fit_x (plot, 0, highest)
                                   : (TpsRuler){ .max = highest > 0 ? highest : 1 };
  for (guint bar = 0; bar < chart->bars->len; bar++)
    {
      double filled = 0;

      for (guint i = 0; i < chart->points->len; i++)
        if (tps_chart_point (chart, i)->y == bar)
          {
            const TpsChartPoint *point = tps_chart_point (chart, i);
            TpsSpot spot = { point, bar_box (plot, bar, filled, filled + point->x) };

            g_array_append_val (plot->spots, spot);
            filled += point->x;
          }
    }
  return plot->area.height + (chart->x.title != NULL ? tps_plot_x_axis_height (plot) : 0);
}

static void
draw_texts (const TpsPlot *plot, cairo_t *cr, guint index)
{
  const TpsChartBar *bar = tps_chart_bar (plot->chart, index);
  double top = plot->area.y + index * row_height (plot);
  double note_width = tps_plot_set_text (plot, bar->note, plot->width * 0.6).width;

  tps_plot_use_shade (plot, cr, TPS_SHADE_DIM);
  tps_plot_show_text (plot, cr, plot->width, top, 1);
  tps_plot_use_shade (plot, cr, TPS_SHADE_TEXT);
  tps_plot_set_text (plot, bar->label, plot->width - note_width - plot->em);
  tps_plot_show_text (plot, cr, 0, top, 0);
}

static void
draw_upright (const TpsPlot *plot, cairo_t *cr, const TpsBox *box, double x, double overhang)
{
  cairo_move_to (cr, x, box->y - overhang);
  cairo_line_to (cr, x, box->y + box->height + overhang);
}

/* Strokes the path so that it shows over any colour. */
static void
stroke_with_rim (const TpsPlot *plot, cairo_t *cr)
{
  tps_plot_use_shade (plot, cr, 0);
  cairo_set_line_width (cr, plot->em / 3.5);
  cairo_stroke_preserve (cr);
  tps_plot_use_shade (plot, cr, TPS_SHADE_TEXT);
  cairo_set_line_width (cr, plot->em / 8);
  cairo_stroke (cr);
}

static void
draw_bar (const TpsPlot *plot, cairo_t *cr, guint index)
{
  const TpsChartBar *bar = tps_chart_bar (plot->chart, index);
  double total = bar_total (plot->chart, index);
  TpsBox whole = bar_box (plot, index, 0, fmax (total, bar->capacity));

  cairo_save (cr);
  tps_plot_round_box (cr, &whole, plot->em / 3);
  cairo_clip_preserve (cr);
  tps_plot_use_shade (plot, cr, TPS_SHADE_VESSEL);
  cairo_fill_preserve (cr);
  tps_plot_use_shade (plot, cr, 2 * TPS_SHADE_GRID);
  cairo_set_line_width (cr, plot->em / 6);
  cairo_stroke (cr);
  for (guint i = 0; i < plot->spots->len; i++)
    {
      const TpsSpot *spot = &g_array_index (plot->spots, TpsSpot, i);

      if (spot->point->y == index)
        tps_plot_swatch (plot, cr, spot->point->series, &spot->box);
    }
  cairo_restore (cr);

  if (total > bar->capacity)
    draw_upright (plot, cr, &whole, tps_plot_x (plot, bar->capacity), plot->em * 0.3);
  if (bar->low < bar->high)
    {
      TpsBox range = bar_box (plot, index, bar->low, bar->high);

      draw_upright (plot, cr, &range, range.x, -plot->em * 0.35);
      draw_upright (plot, cr, &range, range.x + range.width, -plot->em * 0.35);
      cairo_move_to (cr, range.x, range.y + range.height / 2);
      cairo_rel_line_to (cr, range.width, 0);
    }
  stroke_with_rim (plot, cr);

  tps_plot_use_shade (plot, cr, TPS_SHADE_TEXT);
  for (guint i = 0; i < plot->chart->guides->len; i++)
    {
      double x = tps_plot_x (plot, tps_chart_guide (plot->chart, i)->value);

      tps_plot_rule (plot, cr, x, whole.y - plot->em * 0.3, x,
                     whole.y + whole.height + plot->em * 0.6, TRUE);
    }
}

void
tps_plot_draw_bars (const TpsPlot *plot, cairo_t *cr)
{
  for (guint i = 0; i < plot->chart->bars->len; i++)
    {
      draw_texts (plot, cr, i);
      draw_bar (plot, cr, i);
    }
  if (plot->chart->x.title != NULL)
    tps_plot_draw_x_axis (plot, cr);
}
