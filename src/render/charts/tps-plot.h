/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-chart-style.h"
#include "tps-chart.h"

#include <cairo.h>

#define TPS_PLOT_NO_SPOT (-1)

/* A chart laid out at one size and in one style, without its title or a background. */
typedef struct _TpsPlot TpsPlot;

/* With a height of 0 or less it takes the height that suits it. */
TpsPlot *tps_plot_new (TpsChart *chart, const TpsChartStyle *style, double width, double height);
void tps_plot_free (TpsPlot *plot);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsPlot, tps_plot_free)

double tps_plot_get_height (const TpsPlot *plot);
void tps_plot_draw (const TpsPlot *plot, cairo_t *cr);

/* Spots are the places that have values to show, numbered in reading order. */
int tps_plot_count_spots (const TpsPlot *plot);
int tps_plot_find_spot (const TpsPlot *plot, double x, double y);
void tps_plot_locate_spot (const TpsPlot *plot, int spot, double *x, double *y);
char *tps_plot_describe_spot (const TpsPlot *plot, int spot);

/* The id of a scatter's item; NULL for any other spot. */
const char *tps_plot_get_spot_id (const TpsPlot *plot, int spot);

/* Marks the spot and shows its values, over the drawn plot. */
void tps_plot_draw_spot (const TpsPlot *plot, cairo_t *cr, int spot);
