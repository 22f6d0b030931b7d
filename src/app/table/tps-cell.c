/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-cell.h"

#include <adwaita.h>
#include <math.h>

#define SUBTITLE_SCALE 0.82
#define SUBTITLE_OPACITY 0.6F
#define HIGH_CONTRAST_SUBTITLE_OPACITY 0.9F
#define CHARS_BEFORE_BAR 5.2
#define BAR_HEIGHT 6.0F
#define TRACK_OPACITY 0.08F
#define RANGE_OPACITY 0.35F

struct _TpsCell
{
  GtkWidget parent_instance;

  TpsCellStyle style;
  char *text;
  char *subtitle;
  const char *tone;
  TpsCellBar bar;
  GtkWidget *bar_colour; /* only a style node; made when first shown */
};

G_DEFINE_FINAL_TYPE (TpsCell, tps_cell, GTK_TYPE_WIDGET)

typedef struct
{
  double char_width;
  double line_height;
} Metrics;

/* Every cell has the same font, and asking each for its own would load it for each. */
static Metrics
get_metrics (GtkWidget *cell)
{
  GtkWidget *table = gtk_widget_get_ancestor (cell, GTK_TYPE_COLUMN_VIEW);
  PangoFontMetrics *font = pango_context_get_metrics (
      gtk_widget_get_pango_context (table != NULL ? table : cell), NULL, NULL);
  Metrics metrics = {
    (double) pango_font_metrics_get_approximate_digit_width (font) / PANGO_SCALE,
    (double) (pango_font_metrics_get_ascent (font) + pango_font_metrics_get_descent (font))
        / PANGO_SCALE,
  };

  pango_font_metrics_unref (font);
  return metrics;
}

static void
tps_cell_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                  int *natural, int *minimum_baseline, int *natural_baseline)
{
  Metrics metrics = get_metrics (widget);

  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    *minimum = *natural = (int) ceil (metrics.char_width * TPS_CELL (widget)->style.width_chars);
  else
    *minimum = *natural = (int) ceil (metrics.line_height * (1 + SUBTITLE_SCALE));
}

/* Whole parts of "31–44 · High confidence" go before any is cut short. */
static void
drop_parts_that_do_not_fit (PangoLayout *layout, const char *text)
{
  const char *end = text + strlen (text);

  while (pango_layout_is_ellipsized (layout)
         && (end = g_strrstr_len (text, end - text, " · ")) != NULL)
    pango_layout_set_text (layout, text, (int) (end - text));
}

static void
draw_line (TpsCell *self, GtkSnapshot *snapshot, gboolean is_subtitle, double top, double height)
{
  GtkWidget *widget = GTK_WIDGET (self);
  g_autoptr (PangoLayout) layout =
      gtk_widget_create_pango_layout (widget, is_subtitle ? self->subtitle : self->text);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  gboolean at_right =
      self->style.is_figure != (gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL);
  PangoRectangle extents;
  int left;
  GdkRGBA colour;

  gtk_widget_get_color (widget, &colour);
  if (is_subtitle)
    {
      pango_attr_list_insert (attributes, pango_attr_scale_new (SUBTITLE_SCALE));
      colour.alpha *= adw_style_manager_get_high_contrast (adw_style_manager_get_default ())
                          ? HIGH_CONTRAST_SUBTITLE_OPACITY
                          : SUBTITLE_OPACITY;
    }
  else if (self->style.has_bar)
    pango_attr_list_insert (attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
  if (self->style.is_figure)
    pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  pango_layout_set_attributes (layout, attributes);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_width (layout, gtk_widget_get_width (widget) * PANGO_SCALE);
  /* Names differ at their ends: "… 16 GB". */
  pango_layout_set_ellipsize (layout, is_subtitle ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_MIDDLE);
  if (is_subtitle)
    drop_parts_that_do_not_fit (layout, self->subtitle);
  /* Pango's own alignment would follow the text's direction, not the table's. */
  pango_layout_get_pixel_extents (layout, NULL, &extents);
  left = (at_right ? gtk_widget_get_width (widget) - extents.width : 0) - extents.x;

  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (
      snapshot,
      &GRAPHENE_POINT_INIT ((float) left, (float) round (top + (height - extents.height) / 2)));
  gtk_snapshot_append_layout (snapshot, layout, &colour);
  gtk_snapshot_restore (snapshot);
}

static void
fill_span (GtkSnapshot *snapshot, graphene_rect_t span, double from, double to, gboolean is_rtl,
           GdkRGBA colour, float opacity)
{
  span.origin.x += span.size.width * (float) (is_rtl ? 1 - to : from);
  span.size.width *= (float) (to - from);
  colour.alpha *= opacity;
  gtk_snapshot_append_color (snapshot, &colour, &span);
}

static void
draw_bar (TpsCell *self, GtkSnapshot *snapshot, const Metrics *metrics)
{
  GtkWidget *widget = GTK_WIDGET (self);
  gboolean is_rtl = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL;
  float indent = (float) round (CHARS_BEFORE_BAR * metrics->char_width);
  graphene_rect_t track = GRAPHENE_RECT_INIT (
      is_rtl ? 0 : indent, (float) round ((metrics->line_height - BAR_HEIGHT) / 2),
      (float) gtk_widget_get_width (widget) - indent, BAR_HEIGHT);
  GskRoundedRect outline;
  GdkRGBA ink, accent;

  gtk_widget_get_color (widget, &ink);
  gtk_widget_get_color (self->bar_colour, &accent);
  gsk_rounded_rect_init_from_rect (&outline, &track, BAR_HEIGHT / 2);
  gtk_snapshot_push_rounded_clip (snapshot, &outline);
  fill_span (snapshot, track, 0, 1, is_rtl, ink, TRACK_OPACITY);
  /* Solid as far as the low end; the estimate and the high end fade out beyond it. */
  fill_span (snapshot, track, self->bar.low, self->bar.high, is_rtl, accent, RANGE_OPACITY);
  fill_span (snapshot, track, self->bar.low, self->bar.value, is_rtl, accent, RANGE_OPACITY);
  fill_span (snapshot, track, 0, self->bar.low, is_rtl, accent, 1);
  gtk_snapshot_pop (snapshot);
}

static void
tps_cell_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  TpsCell *self = TPS_CELL (widget);
  Metrics metrics = get_metrics (widget);

  draw_line (self, snapshot, FALSE, 0,
             self->subtitle != NULL ? metrics.line_height : gtk_widget_get_height (widget));
  if (self->subtitle != NULL)
    draw_line (self, snapshot, TRUE, metrics.line_height, metrics.line_height * SUBTITLE_SCALE);
  if (!isnan (self->bar.value))
    draw_bar (self, snapshot, &metrics);
}

static void
tps_cell_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  TpsCell *self = TPS_CELL (widget);

  if (self->bar_colour != NULL)
    gtk_widget_allocate (self->bar_colour, 0, 0, -1, NULL);
}

static void
tps_cell_dispose (GObject *object)
{
  TpsCell *self = TPS_CELL (object);

  g_clear_pointer (&self->bar_colour, gtk_widget_unparent);
  g_clear_pointer (&self->text, g_free);
  g_clear_pointer (&self->subtitle, g_free);

  G_OBJECT_CLASS (tps_cell_parent_class)->dispose (object);
}

static void
tps_cell_class_init (TpsCellClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tps_cell_dispose;
  widget_class->measure = tps_cell_measure;
  widget_class->size_allocate = tps_cell_size_allocate;
  widget_class->snapshot = tps_cell_snapshot;

  gtk_widget_class_set_css_name (widget_class, "tps-cell");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LABEL);
}

static void
tps_cell_init (TpsCell *self)
{
  self->bar.value = NAN;
}

GtkWidget *
tps_cell_new (TpsCellStyle style)
{
  TpsCell *self = g_object_new (TPS_TYPE_CELL, NULL);

  self->style = style;
  if (style.has_bar)
    {
      self->bar_colour = g_object_new (ADW_TYPE_BIN, "css-name", "bar", "accessible-role",
                                       GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
      gtk_widget_set_parent (self->bar_colour, GTK_WIDGET (self));
    }
  return GTK_WIDGET (self);
}

void
tps_cell_set_text (TpsCell *self, const char *text, const char *subtitle, const char *tone)
{
  GtkWidget *widget = GTK_WIDGET (self);
  gboolean changed = g_set_str (&self->text, text);

  if (g_set_str (&self->subtitle, subtitle) || changed)
    {
      g_autofree char *spoken = g_strjoin (", ", text, subtitle, NULL);

      gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, spoken,
                                      -1);
      gtk_widget_queue_draw (widget);
    }
  if (g_strcmp0 (self->tone, tone) != 0)
    {
      self->tone = tone;
      gtk_widget_set_css_classes (widget, (const char *[]){ tone, NULL });
    }
}

void
tps_cell_set_bar (TpsCell *self, TpsCellBar bar)
{
  g_return_if_fail (self->style.has_bar);

  self->bar = bar;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
tps_cell_set_width (TpsCell *self, int width_chars)
{
  if (self->style.width_chars == width_chars)
    return;
  self->style.width_chars = width_chars;
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

const char *
tps_cell_get_text (TpsCell *self)
{
  return self->text;
}

const char *
tps_cell_get_subtitle (TpsCell *self)
{
  return self->subtitle;
}
