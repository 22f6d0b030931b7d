/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-chart.h"

typedef struct
{
  const char *title;
  TpsScale scale;
  TpsChartFormat format;
} TpsChartAxis;

typedef struct
{
  const char *name;
  const char *end_reason;
  gboolean is_aside; /* from the frontier */
} TpsChartSeries;

/* For a segment of a bar, y is the bar's number. */
typedef struct
{
  guint series;
  double x;
  double y;
  const char *label;
  const char *id;
} TpsChartPoint;

typedef struct
{
  const char *label;
  const char *note;
  double capacity;
  double low;
  double high;
} TpsChartBar;

typedef struct
{
  double value;
  const char *label;
} TpsChartGuide;

struct _TpsChart
{
  TpsChartKind kind;
  GStringChunk *texts;
  const char *title;
  const char *caption;
  const char *frontier_name;
  TpsChartAxis x;
  TpsChartAxis y;
  GArray *series;
  GArray *points;
  GArray *bars;
  GArray *guides;
  TpsChartGuide x_mark; /* none without a label */
};

#define tps_chart_series(chart, i) (&g_array_index ((chart)->series, TpsChartSeries, (i)))
#define tps_chart_point(chart, i) (&g_array_index ((chart)->points, TpsChartPoint, (i)))
#define tps_chart_bar(chart, i) (&g_array_index ((chart)->bars, TpsChartBar, (i)))
#define tps_chart_guide(chart, i) (&g_array_index ((chart)->guides, TpsChartGuide, (i)))

static inline gboolean
tps_scale_is_log (TpsScale scale)
{
  return scale == TPS_SCALE_LOG || scale == TPS_SCALE_LOG_BINARY;
}

/* Never NULL. */
char *tps_chart_axis_format (const TpsChartAxis *axis, double value);

/* "Name: value" */
char *tps_chart_axis_format_named (const TpsChartAxis *axis, const char *name, double value);

/* Pointers to points: of one series as added; of all by rising x; of the frontier by rising x. */
GPtrArray *tps_chart_list_series (const TpsChart *chart, guint series);
GPtrArray *tps_chart_list_by_x (const TpsChart *chart);
GPtrArray *tps_chart_list_frontier (const TpsChart *chart);
