/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-plot-private.h"

#include <math.h>

/* Lines and scatters: the charts with two axes. */

#define MARKERS_PER_LINE 5
#define NATURAL_HEIGHT_EM 17

static TpsRuler
fit_y (const TpsPlot *plot)
{
  const TpsChart *chart = plot->chart;
  double lowest = INFINITY, highest = 0;

  for (guint i = 0; i < chart->points->len; i++)
    {
      lowest = MIN (lowest, tps_chart_point (chart, i)->y);
      highest = MAX (highest, tps_chart_point (chart, i)->y);
    }

  double reach = highest * 2;

  for (guint i = 0; i < chart->guides->len; i++)
    if (tps_chart_guide (chart, i)->value <= reach)
      highest = MAX (highest, tps_chart_guide (chart, i)->value);
  return tps_ruler_fit (chart->y.scale, lowest, highest,
                        (guint) CLAMP (plot->area.height / (plot->line * 1.6), 3, 10));
}

double
tps_plot_lay_out_points (TpsPlot *plot, double height)
{
  const TpsChart *chart = plot->chart;
  g_autoptr (GPtrArray) points = tps_chart_list_by_x (chart);
  double above = plot->line * (chart->y.title != NULL ? 1.9 : 0.7);
  double below = tps_plot_x_axis_height (plot);
  double widest = 0, lowest_x = 1, highest_x = 1;

  plot->area.y = above;
  plot->area.height =
      height > 0 ? MAX (height - above - below, plot->em) : plot->em * NATURAL_HEIGHT_EM;
  plot->y = fit_y (plot);
  for (guint i = 0; i < plot->y.n_ticks; i++)
    {
      g_autofree char *label = tps_chart_axis_format (&chart->y, plot->y.ticks[i]);
      double width = tps_plot_set_text (plot, label, plot->width).width;

      widest = MAX (widest, width);
    }
  plot->area.x = widest + plot->em * 0.75;
  plot->area.width = MAX (plot->width - plot->area.x - plot->em * 0.75, plot->em);
  if (points->len > 0)
    {
      lowest_x = ((TpsChartPoint *) points->pdata[0])->x;
      highest_x = ((TpsChartPoint *) points->pdata[points->len - 1])->x;
    }
  plot->x = tps_plot_fit_x (plot, lowest_x, MAX (highest_x, chart->x_mark.value));

  for (guint i = 0; i < points->len; i++)
    {
      const TpsChartPoint *point = points->pdata[i];
      TpsSpot spot = { point, { tps_plot_x (plot, point->x), tps_plot_y (plot, point->y) } };

      /* The lines share one spot for each x. */
      if (chart->kind == TPS_CHART_SCATTER || i == 0
          || point->x != ((TpsChartPoint *) points->pdata[i - 1])->x)
        g_array_append_val (plot->spots, spot);
    }
  return above + plot->area.height + below;
}

static void
draw_y_axis (const TpsPlot *plot, cairo_t *cr)
{
  for (guint i = 0; i < plot->y.n_ticks; i++)
    {
      g_autofree char *label = tps_chart_axis_format (&plot->chart->y, plot->y.ticks[i]);
      double y = tps_plot_y (plot, plot->y.ticks[i]);

      tps_plot_use_shade (plot, cr, TPS_SHADE_GRID);
      tps_plot_rule (plot, cr, plot->area.x, y, plot->area.x + plot->area.width, y, FALSE);
      tps_plot_use_shade (plot, cr, TPS_SHADE_DIM);
      tps_plot_set_text (plot, label, plot->width);
      tps_plot_show_text (plot, cr, plot->area.x - plot->em * 0.6, y - plot->line / 2, 1);
    }
  tps_plot_set_text (plot, plot->chart->y.title, plot->width);
  tps_plot_show_text (plot, cr, 0, 0, 0);
}

static gboolean
overlap (const TpsBox *a, const TpsBox *b)
{
  return a->x < b->x + b->width && b->x < a->x + a->width && a->y < b->y + b->height
         && b->y < a->y + a->height;
}

/* Draws the text taken up at this box, if that is inside the plot and nothing else is there. */
static gboolean
try_label (const TpsPlot *plot, cairo_t *cr, GArray *taken, TpsBox box)
{
  if (box.x < plot->area.x || box.x + box.width > plot->width || box.y < 0
      || box.y + box.height > plot->area.y + plot->area.height)
    return FALSE;
  for (guint i = 0; i < taken->len; i++)
    if (overlap (&box, &g_array_index (taken, TpsBox, i)))
      return FALSE;
  g_array_append_val (taken, box);
  tps_plot_show_text_over (plot, cr, &box);
  return TRUE;
}

static gboolean
guide_shows (const TpsPlot *plot, const TpsChartGuide *guide)
{
  return guide->value >= plot->y.min && guide->value <= plot->y.max;
}

static void
draw_guides (const TpsPlot *plot, cairo_t *cr)
{
  tps_plot_use_shade (plot, cr, TPS_SHADE_RULE);
  for (guint i = 0; i < plot->chart->guides->len; i++)
    {
      const TpsChartGuide *guide = tps_chart_guide (plot->chart, i);
      double y = tps_plot_y (plot, guide->value);

      if (guide_shows (plot, guide))
        tps_plot_rule (plot, cr, plot->area.x, y, plot->area.x + plot->area.width, y, TRUE);
    }
}

static void
draw_x_mark (const TpsPlot *plot, cairo_t *cr)
{
  const TpsChartGuide *mark = &plot->chart->x_mark;

  if (mark->label == NULL || mark->value < plot->x.min)
    return;

  double x = tps_plot_x (plot, mark->value);
  double title_end = tps_plot_set_text (plot, plot->chart->y.title, plot->width).width + plot->em;
  double half = tps_plot_set_text (plot, mark->label, plot->width / 2).width / 2;

  tps_plot_use_shade (plot, cr, TPS_SHADE_RULE);
  tps_plot_rule (plot, cr, x, plot->line * 1.2, x, plot->area.y + plot->area.height, TRUE);
  tps_plot_use_shade (plot, cr, TPS_SHADE_DIM);
  tps_plot_show_text (plot, cr, MIN (MAX (x, title_end + half), plot->width - half), 0, 0.5);
}

static void
label_guides (const TpsPlot *plot, cairo_t *cr, GArray *taken)
{
  tps_plot_use_shade (plot, cr, TPS_SHADE_DIM);
  for (guint i = 0; i < plot->chart->guides->len; i++)
    {
      const TpsChartGuide *guide = tps_chart_guide (plot->chart, i);
      TpsBox box = tps_plot_set_text (plot, guide->label, plot->area.width / 2);

      box.x = plot->area.x + plot->em / 2;
      box.y = tps_plot_y (plot, guide->value) - box.height;
      while (guide_shows (plot, guide) && box.x < plot->width && !try_label (plot, cr, taken, box))
        box.x += plot->em;
    }
}

static void
draw_line (const TpsPlot *plot, cairo_t *cr, guint series)
{
  g_autoptr (GPtrArray) points = tps_chart_list_series (plot->chart, series);
  double marked_x = -INFINITY;

  for (guint i = 0; i < points->len; i++)
    {
      const TpsChartPoint *point = points->pdata[i];

      cairo_line_to (cr, tps_plot_x (plot, point->x), tps_plot_y (plot, point->y));
    }
  tps_plot_stroke_series (plot, cr, series);
  for (guint i = 0; i < points->len; i++)
    {
      const TpsChartPoint *point = points->pdata[i];
      double x = tps_plot_x (plot, point->x), y = tps_plot_y (plot, point->y);
      gboolean last = i == points->len - 1;

      if (last && tps_chart_series (plot->chart, series)->end_reason != NULL)
        {
          tps_plot_use_series (plot, cr, series);
          tps_plot_cross (plot, cr, x, y);
        }
      else if (last || x - marked_x >= plot->area.width / (MARKERS_PER_LINE + 0.5))
        {
          tps_plot_marker (plot, cr, series, x, y, plot->em * 0.3);
          marked_x = x;
        }
    }
}

static void
label_item (const TpsPlot *plot, cairo_t *cr, GArray *taken, const TpsChartPoint *point)
{
  TpsBox box = tps_plot_set_text (plot, point->label, plot->em * 18);
  double x = tps_plot_x (plot, point->x), y = tps_plot_y (plot, point->y), gap = plot->em * 0.6;

  /* Above and to the left of a frontier there are no points to cover. */
  const double places[][2] = {
    { x - gap - box.width, y - box.height },
    { MAX (x - box.width / 2, plot->area.x), y - gap - box.height },
    { MAX (x + gap - box.width, plot->area.x), y - gap - box.height },
    { x + gap, y + gap / 2 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (places); i++)
    if (try_label (plot, cr, taken, (TpsBox){ places[i][0], places[i][1], box.width, box.height }))
      return;
}

static void
draw_scatter (const TpsPlot *plot, cairo_t *cr, GArray *taken)
{
  g_autoptr (GPtrArray) frontier = tps_chart_list_frontier (plot->chart);
  double radius = plot->em * 0.42, level = NAN;

  for (guint i = 0; i < plot->spots->len; i++)
    {
      const TpsSpot *spot = &g_array_index (plot->spots, TpsSpot, i);

      tps_plot_marker (plot, cr, spot->point->series, spot->box.x, spot->box.y, plot->em * 0.27);
      g_array_append_val (taken, ((TpsBox){ spot->box.x - 1, spot->box.y - 1, 2, 2 }));
    }

  /* In steps: between two points, more money buys nothing more. */
  for (guint i = 0; i < frontier->len; i++)
    {
      const TpsChartPoint *point = frontier->pdata[i];

      if (i > 0)
        cairo_line_to (cr, tps_plot_x (plot, point->x), level);
      level = tps_plot_y (plot, point->y);
      cairo_line_to (cr, tps_plot_x (plot, point->x), level);
    }
  tps_plot_use_shade (plot, cr, TPS_SHADE_DIM);
  cairo_set_line_width (cr, plot->em / 9);
  cairo_stroke (cr);

  for (guint i = 0; i < frontier->len; i++)
    {
      const TpsChartPoint *point = frontier->pdata[i];
      double x = tps_plot_x (plot, point->x), y = tps_plot_y (plot, point->y);
      TpsBox box = { x - radius, y - radius, 2 * radius, 2 * radius };

      tps_plot_marker (plot, cr, point->series, x, y, radius);
      g_array_append_val (taken, box);
    }
  tps_plot_use_shade (plot, cr, TPS_SHADE_TEXT);
  for (guint i = frontier->len; i > 0; i--)
    label_item (plot, cr, taken, frontier->pdata[i - 1]);
}

void
tps_plot_draw_points (const TpsPlot *plot, cairo_t *cr)
{
  g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (TpsBox));

  draw_y_axis (plot, cr);
  tps_plot_draw_x_axis (plot, cr);
  draw_guides (plot, cr);
  draw_x_mark (plot, cr);
  if (plot->chart->kind == TPS_CHART_SCATTER)
    draw_scatter (plot, cr, taken);
  else
    for (guint i = 0; i < plot->chart->series->len; i++)
      draw_line (plot, cr, i);
  label_guides (plot, cr, taken);
}
