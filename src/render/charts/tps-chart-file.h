/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-chart.h"

#include <cairo.h>

typedef enum
{
  TPS_PICTURE_PNG,
  TPS_PICTURE_SVG,
} TpsPictureFormat;

/* The chart under its title and caption, on white, whatever the theme. */
GBytes *tps_chart_to_picture (TpsChart *chart, TpsPictureFormat format, GError **error);

/* A cairo_write_func_t that appends to a GByteArray. */
cairo_status_t tps_cairo_append (void *byte_array, const unsigned char *data, unsigned int length);
