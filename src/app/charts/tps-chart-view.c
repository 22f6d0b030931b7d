/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-chart-view.h"

#include "tps-chart-canvas.h"
#include "tps-chart-file.h"
#include "tps-save.h"

#include <glib/gi18n.h>

struct _TpsChartView
{
  GtkBox parent_instance;

  GtkWidget *header;
  GtkLabel *title_label;
  TpsChartCanvas *canvas;
  GtkWidget *text_scroller;
  GtkLabel *text_label;
};

G_DEFINE_FINAL_TYPE (TpsChartView, tps_chart_view, GTK_TYPE_BOX)

enum
{
  PROP_FRAMED = 1,
  PROP_SHOWS_TEXT,
};

static guint activated_signal;

static void
update_text (TpsChartView *self)
{
  TpsChart *chart = tps_chart_view_get_chart (self);
  g_autofree char *text = chart != NULL && gtk_widget_get_visible (self->text_scroller)
                              ? tps_chart_describe (chart)
                              : NULL;

  gtk_label_set_text (self->text_label, text);
}

static void
on_activated (TpsChartView *self, const char *id)
{
  g_signal_emit (self, activated_signal, 0, id);
}

static GBytes *
draw_svg (gpointer chart, GError **error)
{
  return tps_chart_to_picture (chart, TPS_PICTURE_SVG, error);
}

static GBytes *
draw_png (gpointer chart, GError **error)
{
  return tps_chart_to_picture (chart, TPS_PICTURE_PNG, error);
}

static void
save (GtkWidget *widget, const char *action, GVariant *extension)
{
  TpsChart *chart = tps_chart_view_get_chart (TPS_CHART_VIEW (widget));
  const char *suffix = g_variant_get_string (extension, NULL);
  g_autofree char *name = NULL;

  if (chart == NULL)
    return;
  name = g_strjoin (".", tps_chart_get_title (chart), suffix, NULL);
  tps_save (widget, name, g_str_equal (suffix, "svg") ? draw_svg : draw_png, tps_chart_ref (chart),
            (GDestroyNotify) tps_chart_unref);
}

static void
tps_chart_view_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  TpsChartView *self = TPS_CHART_VIEW (object);
  GtkWidget *part = id == PROP_FRAMED ? self->header : self->text_scroller;

  /* The menu asks while the template is still being built. */
  g_value_set_boolean (value, part != NULL && gtk_widget_get_visible (part));
}

static void
tps_chart_view_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  TpsChartView *self = TPS_CHART_VIEW (object);
  gboolean on = g_value_get_boolean (value);

  if (id == PROP_FRAMED)
    {
      gtk_widget_set_visible (self->header, on);
      (on ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (GTK_WIDGET (self), "card");
    }
  else
    {
      gtk_widget_set_visible (self->text_scroller, on);
      update_text (self);
    }
}

static void
tps_chart_view_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), TPS_TYPE_CHART_VIEW);

  G_OBJECT_CLASS (tps_chart_view_parent_class)->dispose (object);
}

static void
tps_chart_view_class_init (TpsChartViewClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS;

  object_class->get_property = tps_chart_view_get_property;
  object_class->set_property = tps_chart_view_set_property;
  object_class->dispose = tps_chart_view_dispose;
  g_object_class_install_property (object_class, PROP_FRAMED,
                                   g_param_spec_boolean ("framed", NULL, NULL, TRUE, flags));
  g_object_class_install_property (object_class, PROP_SHOWS_TEXT,
                                   g_param_spec_boolean ("shows-text", NULL, NULL, FALSE, flags));
  activated_signal = g_signal_new ("activated", TPS_TYPE_CHART_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                   NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);

  gtk_widget_class_install_action (widget_class, "chart.save", "s", save);
  gtk_widget_class_install_property_action (widget_class, "chart.show-text", "shows-text");

  g_type_ensure (TPS_TYPE_CHART_CANVAS);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/TpsCalc/tps-chart-view.ui");
  gtk_widget_class_bind_template_child (widget_class, TpsChartView, header);
  gtk_widget_class_bind_template_child (widget_class, TpsChartView, title_label);
  gtk_widget_class_bind_template_child (widget_class, TpsChartView, canvas);
  gtk_widget_class_bind_template_child (widget_class, TpsChartView, text_scroller);
  gtk_widget_class_bind_template_child (widget_class, TpsChartView, text_label);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
}

static void
tps_chart_view_init (TpsChartView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_object_bind_property (self, "vexpand", self->canvas, "vexpand", G_BINDING_DEFAULT);
}

GtkWidget *
tps_chart_view_new (void)
{
  return g_object_new (TPS_TYPE_CHART_VIEW, NULL);
}

void
tps_chart_view_set_chart (TpsChartView *self, TpsChart *chart)
{
  tps_chart_canvas_set_chart (self->canvas, chart);
  gtk_label_set_text (self->title_label, chart != NULL ? tps_chart_get_title (chart) : NULL);
  update_text (self);
}

TpsChart *
tps_chart_view_get_chart (TpsChartView *self)
{
  return tps_chart_canvas_get_chart (self->canvas);
}
