/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* What a chart shows, without a size or colours. It copies every text. Build it on any thread,
 * then leave it unchanged. A point that is not finite, or not above 0 on a log axis, is dropped. */
typedef struct _TpsChart TpsChart;

typedef enum
{
  TPS_CHART_LINES,
  TPS_CHART_BARS, /* horizontal and stacked: the x axis measures, and each series is a segment */
  TPS_CHART_SCATTER,
} TpsChartKind;

typedef enum
{
  TPS_SCALE_LINEAR, /* from 0 */
  TPS_SCALE_BINARY, /* from 0, in steps that are powers of two: tokens, gigabytes */
  TPS_SCALE_LOG,
  TPS_SCALE_LOG_BINARY, /* with ticks at powers of two */
} TpsScale;

/* Any function of tps-units.h. It writes both the ticks and the values under the pointer. */
typedef char *(*TpsChartFormat) (double value);

TpsChart *tps_chart_new (TpsChartKind kind, const char *title);
TpsChart *tps_chart_ref (TpsChart *chart);
void tps_chart_unref (TpsChart *chart);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsChart, tps_chart_unref)

/* Before adding points. Bars draw no axis if its title is NULL; a NULL format is plain numbers. */
void tps_chart_set_x_axis (TpsChart *chart, const char *title, TpsScale scale,
                           TpsChartFormat format);
void tps_chart_set_y_axis (TpsChart *chart, const char *title, TpsScale scale,
                           TpsChartFormat format);

/* A line under the title of a saved picture, to say what it assumes. */
void tps_chart_set_caption (TpsChart *chart, const char *caption);

/* Returns the series' number, which also picks its colour, dash, marker and hatching. */
guint tps_chart_add_series (TpsChart *chart, const char *name);

/* A line's points go in rising order of x. */
void tps_chart_add_point (TpsChart *chart, guint series, double x, double y);

/* Ends a line with a cross, which the legend explains by `reason`, such as "Out of memory". */
void tps_chart_end_series (TpsChart *chart, guint series, const char *reason);

/* A level to read the data against, across the axis that measures. It does not stretch a line
 * chart to more than twice the data's height: further ones are left out. */
void tps_chart_add_guide (TpsChart *chart, double value, const char *label);

/* One upright line in a chart of lines, such as at the user's own setting. */
void tps_chart_mark_x (TpsChart *chart, double x, const char *label);

/* A point of a scatter. `id`, which may be NULL, tells the caller which one was activated. */
void tps_chart_add_item (TpsChart *chart, guint series, double x, double y, const char *label,
                         const char *id);

/* Joins and names the items that no other beats with less x and more y. */
void tps_chart_show_frontier (TpsChart *chart, const char *name);

/* Keeps the items of a series off that line. */
void tps_chart_set_aside (TpsChart *chart, guint series);

/* Returns the bar's number. `capacity` is drawn as the vessel that the segments fill, or overflow.
 * The texts may be NULL and the capacity NAN. */
guint tps_chart_add_bar (TpsChart *chart, const char *label, const char *note, double capacity);
void tps_chart_add_segment (TpsChart *chart, guint bar, guint series, double value);

/* A whisker over the end of the bar. */
void tps_chart_set_bar_range (TpsChart *chart, guint bar, double low, double high);

const char *tps_chart_get_title (const TpsChart *chart);
gboolean tps_chart_is_empty (const TpsChart *chart);

/* The chart in words, a line for each series or bar, for those who cannot see it. */
char *tps_chart_describe (const TpsChart *chart);
