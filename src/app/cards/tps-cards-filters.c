/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-cards-filters.h"

#include "tps-filter-choices.h"
#include "tps-labels.h"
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

  TpsState *state;
  GPtrArray *vendors;
  char **segments;
  gboolean is_updating;
};

G_DEFINE_FINAL_TYPE (TpsCardsFilters, tps_cards_filters, GTK_TYPE_POPOVER)

TpsCardsChoice
tps_cards_choice_load (GSettings *settings)
{
  g_autofree char *vendor = NULL;
  g_autofree char *segment = NULL;
  TpsCardsChoice choice = { 0 };
  TpsCardFilter *filter = &choice.filter;

  g_settings_get (settings, TPS_CARDS_FILTERS_KEY, "(ssddubb)", &vendor, &segment,
                  &filter->min_memory_gib, &filter->max_memory_gib, &choice.count,
                  &filter->show_unfit, &filter->all_cards);
  filter->vendor = vendor[0] != '\0' ? g_intern_string (vendor) : NULL;
  filter->segment = segment[0] != '\0' ? g_intern_string (segment) : NULL;
  choice.count = CLAMP (choice.count, 1, TPS_BUILD_MAX_CARDS);
  return choice;
}

void
tps_cards_choice_save (const TpsCardsChoice *choice, GSettings *settings)
{
  const TpsCardFilter *filter = &choice->filter;

  g_settings_set (settings, TPS_CARDS_FILTERS_KEY, "(ssddubb)",
                  filter->vendor != NULL ? filter->vendor : "",
                  filter->segment != NULL ? filter->segment : "", filter->min_memory_gib,
                  filter->max_memory_gib, choice->count, filter->show_unfit, filter->all_cards);
}

guint
tps_cards_choice_count_active (const TpsCardsChoice *choice)
{
  const TpsCardFilter *filter = &choice->filter;

  return (filter->vendor != NULL) + (filter->segment != NULL) + (filter->min_memory_gib > 0)
         + (filter->max_memory_gib > 0) + filter->show_unfit + filter->all_cards
         + (choice->count > 1);
}

static void
save_controls (TpsCardsFilters *self)
{
  guint vendor, segment;

  if (self->state == NULL || self->is_updating)
    return;
  vendor = adw_combo_row_get_selected (self->vendor_row);
  segment = adw_combo_row_get_selected (self->segment_row);
  tps_cards_choice_save (
      &(TpsCardsChoice){
          {
              .vendor = vendor > 0 ? self->vendors->pdata[vendor - 1] : NULL,
              .segment = segment > 0 ? self->segments[segment - 1] : NULL,
              .min_memory_gib = memory_steps_gib[adw_combo_row_get_selected (self->min_memory_row)],
              .max_memory_gib = memory_steps_gib[adw_combo_row_get_selected (self->max_memory_row)],
              .show_unfit = adw_switch_row_get_active (self->unfit_row),
              .all_cards = adw_switch_row_get_active (self->all_cards_row),
          },
          (guint) adw_spin_row_get_value (self->count_row) },
      tps_state_get_settings (self->state));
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
  g_autoptr (GPtrArray) cards = tps_catalog_dup_cards (tps_state_get_catalog (self->state));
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
select_memory_step (AdwComboRow *row, double memory_gib)
{
  for (guint i = 0; i < G_N_ELEMENTS (memory_steps_gib); i++)
    if (memory_steps_gib[i] == memory_gib)
      adw_combo_row_set_selected (row, i);
}

/* The first entry of the row is "Any". */
static void
select_name (AdwComboRow *row, char *const *names, guint n_names, const char *name)
{
  guint position = n_names;

  while (position > 0 && g_strcmp0 (names[position - 1], name) != 0)
    position--;
  adw_combo_row_set_selected (row, position);
}

static void
update_controls (TpsCardsFilters *self)
{
  TpsCardsChoice choice = tps_cards_choice_load (tps_state_get_settings (self->state));

  self->is_updating = TRUE;
  list_new_vendors (self);
  select_name (self->vendor_row, (char **) self->vendors->pdata, self->vendors->len,
               choice.filter.vendor);
  select_name (self->segment_row, self->segments, g_strv_length (self->segments),
               choice.filter.segment);
  select_memory_step (self->min_memory_row, choice.filter.min_memory_gib);
  select_memory_step (self->max_memory_row, choice.filter.max_memory_gib);
  adw_spin_row_set_value (self->count_row, choice.count);
  adw_switch_row_set_active (self->unfit_row, choice.filter.show_unfit);
  adw_switch_row_set_active (self->all_cards_row, choice.filter.all_cards);
  self->is_updating = FALSE;
}

static void
reset (TpsCardsFilters *self)
{
  g_settings_reset (tps_state_get_settings (self->state), TPS_CARDS_FILTERS_KEY);
  update_controls (self);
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

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/TpsCalc/tps-cards-filters.ui");
  gtk_widget_class_bind_template_child (widget_class, TpsCardsFilters, vendor_row);
  gtk_widget_class_bind_template_child (widget_class, TpsCardsFilters, segment_row);
  gtk_widget_class_bind_template_child (widget_class, TpsCardsFilters, min_memory_row);
  gtk_widget_class_bind_template_child (widget_class, TpsCardsFilters, max_memory_row);
  gtk_widget_class_bind_template_child (widget_class, TpsCardsFilters, count_row);
  gtk_widget_class_bind_template_child (widget_class, TpsCardsFilters, unfit_row);
  gtk_widget_class_bind_template_child (widget_class, TpsCardsFilters, all_cards_row);
  gtk_widget_class_bind_template_callback (widget_class, save_controls);
  gtk_widget_class_bind_template_callback (widget_class, update_controls);
  gtk_widget_class_bind_template_callback (widget_class, reset);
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

GtkWidget *
tps_cards_filters_new (TpsState *state)
{
  TpsCardsFilters *self = g_object_new (TPS_TYPE_CARDS_FILTERS, NULL);

  self->state = state;
  return GTK_WIDGET (self);
}
