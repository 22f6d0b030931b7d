/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <pango/pangocairo.h>

#define TPS_CHART_N_COLORS 8

typedef struct
{
  double red;
  double green;
  double blue;
} TpsColor;

/* How a chart looks. A plain value that borrows the font's name. */
typedef struct
{
  TpsColor background;
  TpsColor foreground;
  TpsColor series[TPS_CHART_N_COLORS];
  const char *font_family;
  double font_size; /* in Cairo's units; every other size follows from it */
  gboolean high_contrast;
} TpsChartStyle;

/* GNOME's palette on white or on dark grey. Files and paper use the light one. */
TpsChartStyle tps_chart_style_default (gboolean dark);

/* The foreground thinned with the background: 1 is all foreground. */
TpsColor tps_chart_style_shade (const TpsChartStyle *style, double strength);

/* For text in the style's font. */
PangoLayout *tps_chart_style_create_layout (const TpsChartStyle *style);
