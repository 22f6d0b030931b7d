/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-value-chart-page.h"

#include "tps-chart-view.h"
#include "tps-comparison-charts.h"
#include "tps-shell.h"

#include <glib/gi18n.h>

struct _TpsValueChartPage
{
  GtkBox parent_instance;

  TpsChartView *chart_view;
  GtkLabel *remarks_label;
};

G_DEFINE_FINAL_TYPE (TpsValueChartPage, tps_value_chart_page, GTK_TYPE_BOX)

static void
show_card (GtkWidget *self, const char *build_id)
{
  TpsBuild build;

  if (tps_build_from_id (tps_state_get_catalog (tps_state_of (self)), build_id, &build))
    gtk_widget_activate_action (self, "win.show-card", "s", build.parts[0].card->id);
}

static void
tps_value_chart_page_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), TPS_TYPE_VALUE_CHART_PAGE);
  G_OBJECT_CLASS (tps_value_chart_page_parent_class)->dispose (object);
}

static void
tps_value_chart_page_class_init (TpsValueChartPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tps_value_chart_page_dispose;
  g_type_ensure (TPS_TYPE_CHART_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/TpsCalc/tps-value-chart-page.ui");
  gtk_widget_class_bind_template_child (widget_class, TpsValueChartPage, chart_view);
  gtk_widget_class_bind_template_child (widget_class, TpsValueChartPage, remarks_label);
  gtk_widget_class_bind_template_callback (widget_class, show_card);
}

static void
tps_value_chart_page_init (TpsValueChartPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
tps_value_chart_page_set (TpsValueChartPage *self, GPtrArray *results)
{
  TpsState *state = tps_state_of (self);
  const char *currency = tps_price_book_get_currency (tps_state_get_prices (state));
  guint n_unpriced;
  g_autoptr (TpsChart) chart =
      tps_value_chart_new (results, tps_state_get_scenario (state), currency, &n_unpriced);
  /* Translators: %2$s is a currency's code. */
  g_autofree char *left_out = g_strdup_printf (
      ngettext ("%1$u card that runs it has no price in %2$s and is left out.",
                "%1$u cards that run it have no price in %2$s and are left out.", n_unpriced),
      n_unpriced, currency);
  g_autofree char *remarks = g_strjoin (
      " ", _ ("Launch prices may be far from today’s, so the line of best value leaves them out."),
      n_unpriced > 0 ? left_out : NULL, NULL);

  tps_chart_view_set_chart (self->chart_view, chart);
  gtk_label_set_text (self->remarks_label, remarks);
}
