/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-plan-form.h"

#include "tps-amount-text.h"
#include "tps-currency-choices.h"
#include "tps-currency.h"
#include "tps-error.h"
#include "tps-text.h"

#include <glib/gi18n.h>

struct _TpsPlanForm
{
  GtkBox parent_instance;

  TpsState *state;
  AdwSpinRow *speed_row;
  GtkEditable *budget_row;
  AdwComboRow *currency_row;
  GtkEditable *power_row;
  AdwSpinRow *cards_row;
  AdwSwitchRow *quoted_row;
  AdwSwitchRow *legacy_row;
};

G_DEFINE_FINAL_TYPE (TpsPlanForm, tps_plan_form, GTK_TYPE_BOX)

static guint changed_signal;

static const char *
get_currency (TpsPlanForm *self)
{
  return tps_currency_find (
      gtk_string_object_get_string (adw_combo_row_get_selected_item (self->currency_row)));
}

static void
on_changed (TpsPlanForm *self)
{
  g_settings_set_string (tps_state_get_settings (self->state), "plan-currency",
                         get_currency (self));
  g_signal_emit (self, changed_signal, 0);
}

/* A remembered budget keeps its currency. */
static void
list_currencies (TpsPlanForm *self)
{
  const TpsPriceBook *prices = tps_state_get_prices (self->state);
  g_autofree char *last =
      g_settings_get_string (tps_state_get_settings (self->state), "plan-currency");
  const char *kept =
      *gtk_editable_get_text (self->budget_row) != '\0' ? tps_currency_find (last) : NULL;
  guint selected;
  g_autoptr (GtkStringList) codes = tps_list_currency_choices (
      prices, kept != NULL ? kept : tps_price_book_get_currency (prices), &selected);

  adw_combo_row_set_model (self->currency_row, G_LIST_MODEL (codes));
  adw_combo_row_set_selected (self->currency_row, selected);
}

static void
tps_plan_form_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), TPS_TYPE_PLAN_FORM);

  G_OBJECT_CLASS (tps_plan_form_parent_class)->dispose (object);
}

static void
tps_plan_form_class_init (TpsPlanFormClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tps_plan_form_dispose;

  changed_signal = g_signal_new ("changed", TPS_TYPE_PLAN_FORM, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/TpsCalc/tps-plan-form.ui");
  gtk_widget_class_bind_template_child (widget_class, TpsPlanForm, speed_row);
  gtk_widget_class_bind_template_child (widget_class, TpsPlanForm, budget_row);
  gtk_widget_class_bind_template_child (widget_class, TpsPlanForm, currency_row);
  gtk_widget_class_bind_template_child (widget_class, TpsPlanForm, power_row);
  gtk_widget_class_bind_template_child (widget_class, TpsPlanForm, cards_row);
  gtk_widget_class_bind_template_child (widget_class, TpsPlanForm, quoted_row);
  gtk_widget_class_bind_template_child (widget_class, TpsPlanForm, legacy_row);
}

static void
remember (TpsPlanForm *self, const char *key, gpointer row, const char *property)
{
  g_autofree char *signal = g_strconcat ("notify::", property, NULL);

  g_settings_bind (tps_state_get_settings (self->state), key, row, property,
                   G_SETTINGS_BIND_DEFAULT | G_SETTINGS_BIND_NO_SENSITIVITY);
  g_signal_connect_object (row, signal, G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
}

static void
tps_plan_form_init (TpsPlanForm *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
tps_plan_form_set_state (TpsPlanForm *self, TpsState *state)
{
  self->state = state;
  remember (self, "plan-speed", self->speed_row, "value");
  remember (self, "plan-budget", self->budget_row, "text");
  remember (self, "plan-power", self->power_row, "text");
  remember (self, "plan-cards", self->cards_row, "value");
  remember (self, "plan-quoted-only", self->quoted_row, "active");
  remember (self, "plan-legacy", self->legacy_row, "active");
  list_currencies (self);
  g_signal_connect_object (self->currency_row, "notify::selected", G_CALLBACK (on_changed), self,
                           G_CONNECT_SWAPPED);
}

/* An empty field leaves `units` at 0. */
static gboolean
read_limit (GtkEditable *row, gint64 *units, GError **error)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (row)));
  g_autofree char *shown = tps_text_excerpt (text);

  if (*text == '\0' || (tps_amount_read_typed (text, units) && *units > 0))
    return TRUE;
  gtk_widget_add_css_class (GTK_WIDGET (row), "error");
  return tps_fail (error, TPS_ERROR_USAGE, _ ("“%s” is not a number above zero"), shown);
}

gboolean
tps_plan_form_read (TpsPlanForm *self, TpsPlanTarget *target, GError **error)
{
  const char *currency = get_currency (self);
  const char *named = tps_amount_find_currency (gtk_editable_get_text (self->budget_row), FALSE);
  gint64 budget_units = 0, power_units = 0;

  gtk_widget_remove_css_class (GTK_WIDGET (self->budget_row), "error");
  gtk_widget_remove_css_class (GTK_WIDGET (self->power_row), "error");
  if (!read_limit (self->budget_row, &budget_units, error)
      || !read_limit (self->power_row, &power_units, error))
    return FALSE;
  if (named != NULL && !tps_currency_can_be (named, currency))
    {
      gtk_widget_add_css_class (GTK_WIDGET (self->budget_row), "error");
      return tps_fail (error, TPS_ERROR_USAGE, _ ("The budget must be in the chosen currency, %s"),
                       currency);
    }
  *target = (TpsPlanTarget){
    .min_speed_tps = adw_spin_row_get_value (self->speed_row),
    .budget = tps_money_of (budget_units, budget_units > 0 ? currency : NULL),
    .max_power_w = (double) power_units / TPS_MONEY_SCALE,
    .max_cards = (guint) adw_spin_row_get_value (self->cards_row),
    .currency = currency,
    .quoted_only = adw_switch_row_get_active (self->quoted_row),
    .skip_legacy = !adw_switch_row_get_active (self->legacy_row),
  };
  return TRUE;
}
