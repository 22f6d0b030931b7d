/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-cards-filters.h"

#include "tps-filter-choices.h"
#include "tps-labels.h"
#include "tps-shell.h"
#include "tps-units.h"

#include <glib/gi18n.h>

static const double memory_steps_gib[] = { 0, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192 };

struct _TpsCardsFilters
{
  GtkPopover parent_instance;

  AdwComboRow *vendor_row;
  AdwComboRow *segment_row;
  AdwComboRow *min_memory_row;
  AdwComboRow *max_memory_row;
  AdwSpinRow *count_row;
  AdwSwitchRow *unfit_row;
  AdwSwitchRow *all_cards_row;

  GPtrArray *vendors;
  char **segments;
};

G_DEFINE_FINAL_TYPE (TpsCardsFilters, tps_cards_filters, GTK_TYPE_POPOVER)

static guint changed_signal;

static void
emit_changed (TpsCardsFilters *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static void
list_memory_steps (AdwComboRow *row)
{
  GtkStringList *choices = tps_start_filter_choices (row);

  for (guint i = 1; i < G_N_ELEMENTS (memory_steps_gib); i++)
    gtk_string_list_take (choices, tps_format_gib (memory_steps_gib[i]));
}

/* Only appends, so that the choice stays when the user adds a card of another vendor. */
static void
list_new_vendors (TpsCardsFilters *self)
{
  g_autoptr (GPtrArray) cards = tps_catalog_dup_cards (tps_state_get_catalog (tps_state_of (self)));
  g_autoptr (GPtrArray) vendors = tps_list_vendors (cards);

  for (guint i = 0; i < vendors->len; i++)
    if (!g_ptr_array_find_with_equal_func (self->vendors, vendors->pdata[i], g_str_equal, NULL))
      {
        g_ptr_array_add (self->vendors, vendors->pdata[i]);
        gtk_string_list_append (GTK_STRING_LIST (adw_combo_row_get_model (self->vendor_row)),
                                vendors->pdata[i]);
      }
}

static void
tps_cards_filters_dispose (GObject *object)
{
  TpsCardsFilters *self = TPS_CARDS_FILTERS (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), TPS_TYPE_CARDS_FILTERS);
  g_clear_pointer (&self->vendors, g_ptr_array_unref);
  g_clear_pointer (&self->segments, g_strfreev);

  G_OBJECT_CLASS (tps_cards_filters_parent_class)->dispose (object);
}

static void
tps_cards_filters_class_init (TpsCardsFiltersClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tps_cards_filters_dispose;

  changed_signal = g_signal_new ("changed", TPS_TYPE_CARDS_FILTERS, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/TpsCalc/tps-cards-filters.ui");
  gtk_widget_class_bind_template_child (widget_class, TpsCardsFilters, vendor_row);
  gtk_widget_class_bind_template_child (widget_class, TpsCardsFilters, segment_row);
  gtk_widget_class_bind_template_child (widget_class, TpsCardsFilters, min_memory_row);
  gtk_widget_class_bind_template_child (widget_class, TpsCardsFilters, max_memory_row);
  gtk_widget_class_bind_template_child (widget_class, TpsCardsFilters, count_row);
  gtk_widget_class_bind_template_child (widget_class, TpsCardsFilters, unfit_row);
  gtk_widget_class_bind_template_child (widget_class, TpsCardsFilters, all_cards_row);
  gtk_widget_class_bind_template_callback (widget_class, emit_changed);
  gtk_widget_class_bind_template_callback (widget_class, list_new_vendors);
  gtk_widget_class_bind_template_callback (widget_class, tps_cards_filters_reset);
}

static void
tps_cards_filters_init (TpsCardsFilters *self)
{
  GtkStringList *segments;

  gtk_widget_init_template (GTK_WIDGET (self));
  self->vendors = g_ptr_array_new ();
  self->segments = g_strsplit (TPS_SEGMENTS, ";", -1);
  tps_start_filter_choices (self->vendor_row);
  segments = tps_start_filter_choices (self->segment_row);
  for (char **segment = self->segments; *segment != NULL; segment++)
    gtk_string_list_append (segments, tps_segment_label (*segment));
  list_memory_steps (self->min_memory_row);
  list_memory_steps (self->max_memory_row);
}

TpsCardFilter
tps_cards_filters_get (TpsCardsFilters *self)
{
  guint vendor = adw_combo_row_get_selected (self->vendor_row);
  guint segment = adw_combo_row_get_selected (self->segment_row);

  return (TpsCardFilter){
    .vendor = vendor > 0 ? self->vendors->pdata[vendor - 1] : NULL,
    .segment = segment > 0 ? self->segments[segment - 1] : NULL,
    .min_memory_gib = memory_steps_gib[adw_combo_row_get_selected (self->min_memory_row)],
    .max_memory_gib = memory_steps_gib[adw_combo_row_get_selected (self->max_memory_row)],
    .show_unfit = adw_switch_row_get_active (self->unfit_row),
    .all_cards = adw_switch_row_get_active (self->all_cards_row),
  };
}

guint
tps_cards_filters_get_count (TpsCardsFilters *self)
{
  return (guint) adw_spin_row_get_value (self->count_row);
}

guint
tps_cards_filters_count_active (TpsCardsFilters *self)
{
  TpsCardFilter filter = tps_cards_filters_get (self);

  return (filter.vendor != NULL) + (filter.segment != NULL) + (filter.min_memory_gib > 0)
         + (filter.max_memory_gib > 0) + filter.show_unfit + filter.all_cards
         + (tps_cards_filters_get_count (self) > 1);
}

void
tps_cards_filters_reset (TpsCardsFilters *self)
{
  adw_combo_row_set_selected (self->vendor_row, 0);
  adw_combo_row_set_selected (self->segment_row, 0);
  adw_combo_row_set_selected (self->min_memory_row, 0);
  adw_combo_row_set_selected (self->max_memory_row, 0);
  adw_spin_row_set_value (self->count_row, 1);
  adw_switch_row_set_active (self->unfit_row, FALSE);
  adw_switch_row_set_active (self->all_cards_row, FALSE);
}

void
tps_cards_filters_widen (TpsCardsFilters *self, gboolean all_cards)
{
  if (all_cards)
    adw_switch_row_set_active (self->all_cards_row, TRUE);
  adw_switch_row_set_active (self->unfit_row, TRUE);
}
