/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-chart-file.h"

#include "tps-error.h"
#include "tps-plot-private.h"

#include <cairo-svg.h>
#include <glib/gi18n.h>
#include <math.h>

#define WIDTH 800
#define MARGIN 24
#define PNG_SCALE 2

cairo_status_t
tps_cairo_append (void *byte_array, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (byte_array, data, length);
  return CAIRO_STATUS_SUCCESS;
}

static PangoLayout *
new_heading (const TpsPlot *plot)
{
  const TpsChart *chart = plot->chart;
  PangoLayout *heading = pango_layout_copy (plot->layout);
  g_autofree char *markup = g_markup_printf_escaped (
      "<span size='135%%' weight='bold'>%s</span>%s%s", chart->title != NULL ? chart->title : "",
      chart->caption != NULL ? "\n" : "", chart->caption != NULL ? chart->caption : "");

  pango_layout_set_ellipsize (heading, PANGO_ELLIPSIZE_NONE);
  pango_layout_set_wrap (heading, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_width (heading, pango_units_from_double (plot->width));
  pango_layout_set_markup (heading, markup, -1);
  return heading;
}

GBytes *
tps_chart_to_picture (TpsChart *chart, TpsPictureFormat format, GError **error)
{
  TpsChartStyle style = tps_chart_style_default (FALSE);
  g_autoptr (TpsPlot) plot = tps_plot_new (chart, &style, WIDTH - 2 * MARGIN, 0);
  g_autoptr (PangoLayout) heading = new_heading (plot);
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  int heading_height;
  cairo_surface_t *surface;

  pango_layout_get_pixel_size (heading, NULL, &heading_height);

  double plot_top = heading_height + plot->em;
  int height = (int) ceil (plot_top + plot->height) + 2 * MARGIN;

  if (format == TPS_PICTURE_SVG)
    surface = cairo_svg_surface_create_for_stream (tps_cairo_append, bytes, WIDTH, height);
  else
    {
      surface =
          cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH * PNG_SCALE, height * PNG_SCALE);
      cairo_surface_set_device_scale (surface, PNG_SCALE, PNG_SCALE);
    }

  cairo_t *cr = cairo_create (surface);

  tps_plot_use_shade (plot, cr, 0);
  cairo_paint (cr);
  cairo_translate (cr, MARGIN, MARGIN);
  tps_plot_use_shade (plot, cr, TPS_SHADE_TEXT);
  pango_cairo_show_layout (cr, heading);
  cairo_translate (cr, 0, plot_top);
  tps_plot_draw (plot, cr);

  cairo_status_t status = cairo_status (cr);

  cairo_destroy (cr);
  if (format == TPS_PICTURE_PNG && status == CAIRO_STATUS_SUCCESS)
    status = cairo_surface_write_to_png_stream (surface, tps_cairo_append, bytes);
  cairo_surface_finish (surface);
  cairo_surface_destroy (surface);
  if (status != CAIRO_STATUS_SUCCESS)
    {
      g_set_error (error, TPS_ERROR, TPS_ERROR_FAILED, _ ("The chart could not be drawn: %s"),
                   cairo_status_to_string (status));
      return NULL;
    }
  return g_byte_array_free_to_bytes (g_steal_pointer (&bytes));
}
