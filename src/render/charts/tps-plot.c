/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-plot-private.h"

#include <math.h>

typedef enum
{
  KEY_SERIES,
  KEY_CROSS,
  KEY_FRONTIER,
  KEY_GUIDE,
} KeyKind;

/* An entry of the legend. */
typedef struct
{
  KeyKind kind;
  guint series;
  char *text;
  double x;
  double y; /* below the legend's top */
} Key;

static void
clear_key (gpointer key)
{
  g_free (((Key *) key)->text);
}

static void
add_key (TpsPlot *plot, KeyKind kind, guint series, const char *text)
{
  if (text == NULL)
    return;
  for (guint i = 0; kind == KEY_CROSS && i < plot->legend->len; i++)
    if (g_str_equal (g_array_index (plot->legend, Key, i).text, text))
      return;

  Key key = { kind, series, g_strdup (text) };

  g_array_append_val (plot->legend, key);
}

static void
list_keys (TpsPlot *plot)
{
  const TpsChart *chart = plot->chart;

  for (guint i = 0; i < chart->series->len; i++)
    {
      g_autoptr (GPtrArray) points = tps_chart_list_series (chart, i);
      const char *name = tps_chart_series (chart, i)->name;
      g_autofree char *with_value = NULL;

      if (points->len == 0 || name == NULL)
        continue;
      if (chart->bars->len == 1)
        with_value =
            tps_chart_axis_format_named (&chart->x, name, ((TpsChartPoint *) points->pdata[0])->x);
      add_key (plot, KEY_SERIES, i, with_value != NULL ? with_value : name);
    }
  for (guint i = 0; i < chart->series->len; i++)
    add_key (plot, KEY_CROSS, i, tps_chart_series (chart, i)->end_reason);
  for (guint i = 0; chart->kind == TPS_CHART_BARS && i < chart->guides->len; i++)
    add_key (plot, KEY_GUIDE, 0, tps_chart_guide (chart, i)->label);
  add_key (plot, KEY_FRONTIER, 0, chart->frontier_name);
}

static double
symbol_width (const TpsPlot *plot, const Key *key)
{
  gboolean is_line = key->kind == KEY_FRONTIER
                     || (key->kind == KEY_SERIES && plot->chart->kind == TPS_CHART_LINES);

  return plot->em * (is_line ? 2.8 : 1.1);
}

/* Returns the legend's height. */
static double
lay_out_legend (TpsPlot *plot)
{
  double x = 0, y = plot->em * 0.6, pitch = plot->line + plot->em / 4;

  list_keys (plot);
  for (guint i = 0; i < plot->legend->len; i++)
    {
      Key *key = &g_array_index (plot->legend, Key, i);
      double indent = symbol_width (plot, key) + plot->em / 2;
      double width = indent + tps_plot_set_text (plot, key->text, plot->width - indent).width;

      if (x > 0 && x + width > plot->width)
        {
          x = 0;
          y += pitch;
        }
      key->x = x;
      key->y = y;
      x += width + plot->em * 1.3;
    }
  return plot->legend->len > 0 ? y + plot->line : 0;
}

TpsPlot *
tps_plot_new (TpsChart *chart, const TpsChartStyle *style, double width, double height)
{
  TpsPlot *plot = g_new0 (TpsPlot, 1);

  plot->chart = tps_chart_ref (chart);
  plot->style = *style;
  plot->layout = tps_chart_style_create_layout (style);
  pango_layout_set_ellipsize (plot->layout, PANGO_ELLIPSIZE_MIDDLE);
  plot->width = width;
  plot->em = style->font_size;
  plot->line = tps_plot_set_text (plot, "0", width).height;
  plot->spots = g_array_new (FALSE, FALSE, sizeof (TpsSpot));
  plot->legend = g_array_new (FALSE, FALSE, sizeof (Key));
  g_array_set_clear_func (plot->legend, clear_key);

  double legend_height = lay_out_legend (plot);
  double body_height =
      chart->kind == TPS_CHART_BARS
          ? tps_plot_lay_out_bars (plot)
          : tps_plot_lay_out_points (plot, height > 0 ? MAX (height - legend_height, 1) : 0);

  for (guint i = 0; i < plot->legend->len; i++)
    g_array_index (plot->legend, Key, i).y += body_height;
  plot->height = body_height + legend_height;
  return plot;
}

void
tps_plot_free (TpsPlot *plot)
{
  tps_chart_unref (plot->chart);
  g_object_unref (plot->layout);
  g_array_unref (plot->legend);
  g_array_unref (plot->spots);
  g_free (plot);
}

double
tps_plot_get_height (const TpsPlot *plot)
{
  return plot->height;
}

static void
draw_key (const TpsPlot *plot, cairo_t *cr, const Key *key)
{
  double width = symbol_width (plot, key);
  double x = key->x + width / 2, y = key->y + plot->line / 2;

  tps_plot_use_shade (plot, cr, TPS_SHADE_TEXT);
  tps_plot_set_text (plot, key->text, plot->width - width - plot->em / 2);
  tps_plot_show_text (plot, cr, key->x + width + plot->em / 2, key->y, 0);
  tps_plot_use_shade (plot, cr, TPS_SHADE_DIM);
  if (key->kind == KEY_CROSS)
    tps_plot_cross (plot, cr, x, y);
  else if (key->kind == KEY_FRONTIER)
    tps_plot_rule (plot, cr, key->x, y, key->x + width, y, FALSE);
  else if (key->kind == KEY_GUIDE)
    tps_plot_rule (plot, cr, x, key->y, x, key->y + plot->line, TRUE);
  else if (plot->chart->kind == TPS_CHART_BARS)
    tps_plot_swatch (plot, cr, key->series, &(TpsBox){ key->x, y - width / 2, width, width });
  else
    {
      if (plot->chart->kind == TPS_CHART_LINES)
        {
          cairo_move_to (cr, key->x + 1, y);
          cairo_line_to (cr, key->x + width, y);
          tps_plot_stroke_series (plot, cr, key->series);
        }
      tps_plot_marker (plot, cr, key->series, x, y, plot->em * 0.3);
    }
}

void
tps_plot_draw (const TpsPlot *plot, cairo_t *cr)
{
  cairo_save (cr);
  cairo_new_path (cr);
  if (plot->chart->kind == TPS_CHART_BARS)
    tps_plot_draw_bars (plot, cr);
  else
    tps_plot_draw_points (plot, cr);
  for (guint i = 0; i < plot->legend->len; i++)
    draw_key (plot, cr, &g_array_index (plot->legend, Key, i));
  cairo_restore (cr);
}

int
tps_plot_count_spots (const TpsPlot *plot)
{
  return (int) plot->spots->len;
}

static const TpsSpot *
spot_at (const TpsPlot *plot, int index)
{
  g_assert (index >= 0 && index < tps_plot_count_spots (plot));

  return &g_array_index (plot->spots, TpsSpot, index);
}

static double
distance (const TpsBox *box, double x, double y)
{
  return hypot (x - CLAMP (x, box->x, box->x + box->width),
                y - CLAMP (y, box->y, box->y + box->height));
}

int
tps_plot_find_spot (const TpsPlot *plot, double x, double y)
{
  gboolean by_x_alone = plot->chart->kind == TPS_CHART_LINES;
  double nearest = by_x_alone ? INFINITY : plot->em;
  int found = TPS_PLOT_NO_SPOT;

  if (distance (&plot->area, x, y) > plot->em)
    return TPS_PLOT_NO_SPOT;
  for (int i = 0; i < tps_plot_count_spots (plot); i++)
    {
      const TpsBox *box = &spot_at (plot, i)->box;
      double away = distance (box, x, by_x_alone ? box->y : y);

      if (away < nearest)
        {
          nearest = away;
          found = i;
        }
    }
  return found;
}

void
tps_plot_locate_spot (const TpsPlot *plot, int spot, double *x, double *y)
{
  const TpsBox *box = &spot_at (plot, spot)->box;

  *x = box->x + box->width / 2;
  *y = box->y + box->height / 2;
}

const char *
tps_plot_get_spot_id (const TpsPlot *plot, int spot)
{
  return spot_at (plot, spot)->point->id;
}

char *
tps_plot_describe_spot (const TpsPlot *plot, int spot)
{
  const TpsChart *chart = plot->chart;
  const TpsChartPoint *point = spot_at (plot, spot)->point;
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  gboolean is_bar = chart->kind == TPS_CHART_BARS;
  const char *label = is_bar ? tps_chart_bar (chart, (guint) point->y)->label : point->label;
  const char *x_name = is_bar ? tps_chart_series (chart, point->series)->name : chart->x.title;

  if (label != NULL)
    g_strv_builder_add (builder, label);
  g_strv_builder_take (builder, tps_chart_axis_format_named (&chart->x, x_name, point->x));
  if (chart->kind == TPS_CHART_SCATTER)
    g_strv_builder_take (builder,
                         tps_chart_axis_format_named (&chart->y, chart->y.title, point->y));
  for (guint i = 0; chart->kind == TPS_CHART_LINES && i < chart->points->len; i++)
    {
      const TpsChartPoint *other = tps_chart_point (chart, i);
      const char *name = tps_chart_series (chart, other->series)->name;

      if (other->x == point->x)
        g_strv_builder_take (builder, tps_chart_axis_format_named (&chart->y, name, other->y));
    }

  g_auto (GStrv) lines = g_strv_builder_end (builder);

  return g_strjoinv ("\n", lines);
}

static void
mark_spot (const TpsPlot *plot, cairo_t *cr, const TpsSpot *spot)
{
  const TpsChart *chart = plot->chart;
  const TpsBox *box = &spot->box;

  tps_plot_use_shade (plot, cr, TPS_SHADE_DIM);
  if (chart->kind == TPS_CHART_LINES)
    {
      tps_plot_rule (plot, cr, box->x, plot->area.y, box->x, plot->area.y + plot->area.height,
                     FALSE);
      for (guint i = 0; i < chart->points->len; i++)
        if (tps_chart_point (chart, i)->x == spot->point->x)
          tps_plot_marker (plot, cr, tps_chart_point (chart, i)->series, box->x,
                           tps_plot_y (plot, tps_chart_point (chart, i)->y), plot->em * 0.42);
      return;
    }
  if (chart->kind == TPS_CHART_BARS)
    cairo_rectangle (cr, box->x, box->y, box->width, box->height);
  else
    cairo_arc (cr, box->x, box->y, plot->em * 0.7, 0, 2 * G_PI);
  tps_plot_use_shade (plot, cr, TPS_SHADE_TEXT);
  cairo_set_line_width (cr, plot->em / 7);
  cairo_stroke (cr);
}

void
tps_plot_draw_spot (const TpsPlot *plot, cairo_t *cr, int spot)
{
  g_autofree char *text = tps_plot_describe_spot (plot, spot);
  double pad = plot->em * 0.6, x, y;
  TpsBox tip = tps_plot_set_text (plot, text, plot->width - 2 * pad - 2);

  tps_plot_locate_spot (plot, spot, &x, &y);
  tip.width += 2 * pad;
  tip.height += 2 * pad;
  tip.x = x > plot->width / 2 ? x - plot->em - tip.width : x + plot->em;
  tip.x = MAX (1, MIN (tip.x, plot->width - tip.width - 1));
  tip.y = MAX (1, MIN (y + plot->em, plot->height - tip.height - 1));

  cairo_save (cr);
  cairo_new_path (cr);
  mark_spot (plot, cr, spot_at (plot, spot));
  tps_plot_round_box (cr, &tip, pad);
  tps_plot_use_shade (plot, cr, 0);
  cairo_fill_preserve (cr);
  tps_plot_use_shade (plot, cr, TPS_SHADE_RULE);
  cairo_set_line_width (cr, 1);
  cairo_stroke (cr);
  tps_plot_use_shade (plot, cr, TPS_SHADE_TEXT);
  tps_plot_show_text (plot, cr, tip.x + pad, tip.y + pad, 0);
  cairo_restore (cr);
}
