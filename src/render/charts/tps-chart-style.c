/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-chart-style.h"

/* Blue and orange lead because colour-blind readers tell them apart best. */
static const guint32 on_light[TPS_CHART_N_COLORS] = {
  0x1c71d8, 0xe66100, 0x1f8f5c, 0x9141ac, 0xc01c28, 0x986a44, 0x007184, 0x77767b,
};
static const guint32 on_dark[TPS_CHART_N_COLORS] = {
  0x62a0ea, 0xffa348, 0x57e389, 0xdc8add, 0xf66151, 0xcdab8f, 0x7bdff4, 0xc0bfbc,
};

static TpsColor
color_of (guint32 rgb)
{
  return (TpsColor){ (rgb >> 16) / 255.0, ((rgb >> 8) & 0xff) / 255.0, (rgb & 0xff) / 255.0 };
}

TpsChartStyle
tps_chart_style_default (gboolean dark)
{
  TpsChartStyle style = {
    .background = color_of (dark ? 0x343437 : 0xffffff),
    .foreground = color_of (dark ? 0xffffff : 0x242428),
    .font_family = "Adwaita Sans,Cantarell,Sans",
    .font_size = 12,
  };

  for (guint i = 0; i < TPS_CHART_N_COLORS; i++)
    style.series[i] = color_of (dark ? on_dark[i] : on_light[i]);
  return style;
}

TpsColor
tps_chart_style_shade (const TpsChartStyle *style, double strength)
{
  const TpsColor *ink = &style->foreground, *paper = &style->background;
  double share = style->high_contrast ? MIN (1, strength * 2.5) : strength;

  return (TpsColor){
    paper->red + (ink->red - paper->red) * share,
    paper->green + (ink->green - paper->green) * share,
    paper->blue + (ink->blue - paper->blue) * share,
  };
}

PangoLayout *
tps_chart_style_create_layout (const TpsChartStyle *style)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  PangoFontDescription *font = pango_font_description_new ();
  cairo_font_options_t *options = cairo_font_options_create ();

  /* Unhinted, so that a text measures the same on a screen, in a file and on paper. */
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (context, options);
  cairo_font_options_destroy (options);
  pango_context_set_round_glyph_positions (context, FALSE);

  PangoLayout *layout = pango_layout_new (context);

  g_object_unref (context);
  pango_font_description_set_family (font, style->font_family);
  pango_font_description_set_absolute_size (font, style->font_size * PANGO_SCALE);
  pango_layout_set_font_description (layout, font);
  pango_font_description_free (font);
  return layout;
}
