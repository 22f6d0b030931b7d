/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-chart-private.h"
#include "tps-units.h"

#include <glib/gi18n.h>
#include <math.h>

static const char *
keep (TpsChart *chart, const char *text)
{
  return text != NULL ? g_string_chunk_insert (chart->texts, text) : NULL;
}

TpsChart *
tps_chart_new (TpsChartKind kind, const char *title)
{
  TpsChart *chart = g_atomic_rc_box_new0 (TpsChart);

  chart->kind = kind;
  chart->texts = g_string_chunk_new (256);
  chart->title = keep (chart, title);
  chart->series = g_array_new (FALSE, FALSE, sizeof (TpsChartSeries));
  chart->points = g_array_new (FALSE, FALSE, sizeof (TpsChartPoint));
  chart->bars = g_array_new (FALSE, FALSE, sizeof (TpsChartBar));
  chart->guides = g_array_new (FALSE, FALSE, sizeof (TpsChartGuide));
  return chart;
}

TpsChart *
tps_chart_ref (TpsChart *chart)
{
  return g_atomic_rc_box_acquire (chart);
}

static void
clear_chart (gpointer data)
{
  TpsChart *chart = data;

  g_string_chunk_free (chart->texts);
  g_array_unref (chart->series);
  g_array_unref (chart->points);
  g_array_unref (chart->bars);
  g_array_unref (chart->guides);
}

void
tps_chart_unref (TpsChart *chart)
{
  g_atomic_rc_box_release_full (chart, clear_chart);
}

void
tps_chart_set_x_axis (TpsChart *chart, const char *title, TpsScale scale, TpsChartFormat format)
{
  chart->x = (TpsChartAxis){ keep (chart, title), scale, format };
}

void
tps_chart_set_y_axis (TpsChart *chart, const char *title, TpsScale scale, TpsChartFormat format)
{
  chart->y = (TpsChartAxis){ keep (chart, title), scale, format };
}

void
tps_chart_set_caption (TpsChart *chart, const char *caption)
{
  chart->caption = keep (chart, caption);
}

guint
tps_chart_add_series (TpsChart *chart, const char *name)
{
  TpsChartSeries series = { .name = keep (chart, name) };

  g_array_append_val (chart->series, series);
  return chart->series->len - 1;
}

static gboolean
axis_holds (const TpsChartAxis *axis, double value)
{
  return isfinite (value) && (tps_scale_is_log (axis->scale) ? value > 0 : value >= 0);
}

void
tps_chart_add_item (TpsChart *chart, guint series, double x, double y, const char *label,
                    const char *id)
{
  g_return_if_fail (series < chart->series->len);

  if (axis_holds (&chart->x, x) && axis_holds (&chart->y, y))
    {
      TpsChartPoint point = { series, x, y, keep (chart, label), keep (chart, id) };

      g_array_append_val (chart->points, point);
    }
}

void
tps_chart_add_point (TpsChart *chart, guint series, double x, double y)
{
  tps_chart_add_item (chart, series, x, y, NULL, NULL);
}

void
tps_chart_end_series (TpsChart *chart, guint series, const char *reason)
{
  g_return_if_fail (series < chart->series->len);

  tps_chart_series (chart, series)->end_reason = keep (chart, reason);
}

void
tps_chart_add_guide (TpsChart *chart, double value, const char *label)
{
  TpsChartGuide guide = { value, keep (chart, label) };

  if (isfinite (value) && value > 0)
    g_array_append_val (chart->guides, guide);
}

void
tps_chart_mark_x (TpsChart *chart, double x, const char *label)
{
  chart->x_mark = (TpsChartGuide){ x, keep (chart, label) };
}

void
tps_chart_set_aside (TpsChart *chart, guint series)
{
  tps_chart_series (chart, series)->is_aside = TRUE;
}

void
tps_chart_show_frontier (TpsChart *chart, const char *name)
{
  chart->frontier_name = keep (chart, name);
}

guint
tps_chart_add_bar (TpsChart *chart, const char *label, const char *note, double capacity)
{
  TpsChartBar bar = { keep (chart, label), keep (chart, note), capacity, NAN, NAN };

  g_array_append_val (chart->bars, bar);
  return chart->bars->len - 1;
}

void
tps_chart_add_segment (TpsChart *chart, guint bar, guint series, double value)
{
  g_return_if_fail (bar < chart->bars->len);

  if (value > 0)
    tps_chart_add_point (chart, series, value, bar);
}

void
tps_chart_set_bar_range (TpsChart *chart, guint bar, double low, double high)
{
  g_return_if_fail (bar < chart->bars->len);

  tps_chart_bar (chart, bar)->low = low;
  tps_chart_bar (chart, bar)->high = high;
}

const char *
tps_chart_get_title (const TpsChart *chart)
{
  return chart->title;
}

gboolean
tps_chart_is_empty (const TpsChart *chart)
{
  return chart->points->len == 0;
}

char *
tps_chart_axis_format (const TpsChartAxis *axis, double value)
{
  char *text = axis->format != NULL ? axis->format (value) : tps_format_number (value, 3);

  return text != NULL ? text : g_strdup (TPS_UNKNOWN_MARK);
}

static char *
name_value (const char *name, const char *value)
{
  /* Translators: a name and its value, as in "Weights: 17 GiB". */
  return name != NULL ? g_strdup_printf (C_ ("chart", "%1$s: %2$s"), name, value)
                      : g_strdup (value);
}

char *
tps_chart_axis_format_named (const TpsChartAxis *axis, const char *name, double value)
{
  g_autofree char *text = tps_chart_axis_format (axis, value);

  return name_value (name, text);
}

GPtrArray *
tps_chart_list_series (const TpsChart *chart, guint series)
{
  GPtrArray *points = g_ptr_array_new ();

  for (guint i = 0; i < chart->points->len; i++)
    if (tps_chart_point (chart, i)->series == series)
      g_ptr_array_add (points, tps_chart_point (chart, i));
  return points;
}

static int
by_x_then_highest (gconstpointer first, gconstpointer second)
{
  const TpsChartPoint *a = first, *b = second;

  return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : (a->y < b->y) - (a->y > b->y);
}

GPtrArray *
tps_chart_list_by_x (const TpsChart *chart)
{
  GPtrArray *points = g_ptr_array_sized_new (chart->points->len);

  for (guint i = 0; i < chart->points->len; i++)
    g_ptr_array_add (points, tps_chart_point (chart, i));
  g_ptr_array_sort_values (points, by_x_then_highest);
  return points;
}

GPtrArray *
tps_chart_list_frontier (const TpsChart *chart)
{
  g_autoptr (GPtrArray) points = tps_chart_list_by_x (chart);
  GPtrArray *frontier = g_ptr_array_new ();
  double highest = -INFINITY;

  for (guint i = 0; chart->frontier_name != NULL && i < points->len; i++)
    {
      TpsChartPoint *point = points->pdata[i];

      if (point->y > highest && !tps_chart_series (chart, point->series)->is_aside)
        {
          highest = point->y;
          g_ptr_array_add (frontier, point);
        }
    }
  return frontier;
}

static void
add_line (GString *text, const char *line)
{
  if (line != NULL)
    g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "", line);
}

static char *
describe_point (const TpsChart *chart, const TpsChartPoint *point)
{
  g_autofree char *x = tps_chart_axis_format (&chart->x, point->x);
  g_autofree char *y = tps_chart_axis_format (&chart->y, point->y);

  /* Translators: a point of a chart, as in "37 tokens/s at 8k". */
  return g_strdup_printf (C_ ("chart", "%1$s at %2$s"), y, x);
}

static void
describe_lines (const TpsChart *chart, GString *text)
{
  for (guint i = 0; i < chart->series->len; i++)
    {
      const TpsChartSeries *series = tps_chart_series (chart, i);
      g_autoptr (GPtrArray) points = tps_chart_list_series (chart, i);

      if (points->len == 0)
        continue;

      g_autofree char *first = describe_point (chart, points->pdata[0]);
      g_autofree char *last = describe_point (chart, points->pdata[points->len - 1]);
      /* Translators: the two ends of a line in a chart. */
      g_autofree char *span = g_strdup_printf (C_ ("chart", "from %1$s to %2$s"), first, last);
      g_autofree char *line = name_value (series->name, points->len > 1 ? span : first);

      add_line (text, line);
      if (series->end_reason != NULL)
        g_string_append_printf (text, " (%s)", series->end_reason);
    }
}

static void
describe_bars (const TpsChart *chart, GString *text)
{
  for (guint i = 0; i < chart->bars->len; i++)
    {
      const TpsChartBar *bar = tps_chart_bar (chart, i);
      g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();

      if (bar->label != NULL)
        g_strv_builder_add (builder, bar->label);
      if (bar->note != NULL)
        g_strv_builder_add (builder, bar->note);
      for (guint j = 0; j < chart->points->len; j++)
        {
          const TpsChartPoint *point = tps_chart_point (chart, j);
          const char *name = tps_chart_series (chart, point->series)->name;

          if (point->y == i)
            g_strv_builder_take (builder, tps_chart_axis_format_named (&chart->x, name, point->x));
        }

      g_auto (GStrv) parts = g_strv_builder_end (builder);
      g_autofree char *line = g_strjoinv (" · ", parts);

      add_line (text, line);
    }
}

static void
describe_scatter (const TpsChart *chart, GString *text)
{
  g_autoptr (GPtrArray) frontier = tps_chart_list_frontier (chart);
  guint n = chart->points->len;
  g_autofree char *count = g_strdup_printf (ngettext ("%u point", "%u points", n), n);

  add_line (text, count);
  add_line (text, frontier->len > 0 ? chart->frontier_name : NULL);
  for (guint i = 0; i < frontier->len; i++)
    {
      const TpsChartPoint *point = frontier->pdata[i];
      g_autofree char *place = describe_point (chart, point);
      g_autofree char *line = name_value (point->label, place);

      add_line (text, line);
    }
}

char *
tps_chart_describe (const TpsChart *chart)
{
  GString *text = g_string_new (NULL);

  if (chart->kind == TPS_CHART_LINES)
    describe_lines (chart, text);
  else if (chart->kind == TPS_CHART_BARS)
    describe_bars (chart, text);
  else
    describe_scatter (chart, text);
  return g_string_free (text, FALSE);
}
