/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-model-filters.h"

#include "tps-filter-choices.h"
#include "tps-units.h"

#include <glib/gi18n.h>
#include <math.h>

#define N_YEARS 6
#define SETTINGS_KEY "models-filters"
#define SETTINGS_FORMAT "(sddisb)"

/* A little past the usual sizes, so that "8B" models of 8.2B are on the side that people expect. */
static const double size_steps[] = { 0, 1e9, 3e9, 5e9, 10e9, 16e9, 40e9, 80e9, 130e9, 300e9 };

struct _TpsModelFilters
{
  GtkPopover parent_instance;

  TpsState *state;
  AdwComboRow *task_row;
  AdwComboRow *min_size_row;
  AdwComboRow *max_size_row;
  AdwComboRow *since_row;
  AdwComboRow *organisation_row;
  AdwSwitchRow *running_row;

  int newest_year;
};

G_DEFINE_FINAL_TYPE (TpsModelFilters, tps_model_filters, GTK_TYPE_POPOVER)

static guint changed_signal;

static void
emit_changed (TpsModelFilters *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static GPtrArray *
dup_models (TpsModelFilters *self)
{
  return tps_catalog_dup_models (tps_state_get_catalog (self->state));
}

/* Only appends, so that the choice stays when the user adds a model of another organisation. */
static void
list_new_organisations (TpsModelFilters *self)
{
  GtkStringList *choices = GTK_STRING_LIST (adw_combo_row_get_model (self->organisation_row));
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GPtrArray) models = dup_models (self);
  g_auto (GStrv) names = tps_list_organisations (models);
  guint n_listed = g_list_model_get_n_items (G_LIST_MODEL (choices));
  g_auto (GStrv) new_names = NULL;

  for (guint i = 0; i < n_listed; i++)
    g_hash_table_add (listed, (gpointer) gtk_string_list_get_string (choices, i));
  for (char **name = names; *name != NULL; name++)
    if (!g_hash_table_contains (listed, *name))
      g_strv_builder_add (builder, *name);
  new_names = g_strv_builder_end (builder);
  gtk_string_list_splice (choices, n_listed, 0, (const char *const *) new_names);
}

static void
tps_model_filters_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), TPS_TYPE_MODEL_FILTERS);

  G_OBJECT_CLASS (tps_model_filters_parent_class)->dispose (object);
}

static void
tps_model_filters_class_init (TpsModelFiltersClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tps_model_filters_dispose;

  changed_signal = g_signal_new ("changed", TPS_TYPE_MODEL_FILTERS, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/TpsCalc/tps-model-filters.ui");
  gtk_widget_class_bind_template_child (widget_class, TpsModelFilters, task_row);
  gtk_widget_class_bind_template_child (widget_class, TpsModelFilters, min_size_row);
  gtk_widget_class_bind_template_child (widget_class, TpsModelFilters, max_size_row);
  gtk_widget_class_bind_template_child (widget_class, TpsModelFilters, since_row);
  gtk_widget_class_bind_template_child (widget_class, TpsModelFilters, organisation_row);
  gtk_widget_class_bind_template_child (widget_class, TpsModelFilters, running_row);
  gtk_widget_class_bind_template_callback (widget_class, emit_changed);
  gtk_widget_class_bind_template_callback (widget_class, list_new_organisations);
  gtk_widget_class_bind_template_callback (widget_class, tps_model_filters_reset);
}

static void
tps_model_filters_init (TpsModelFilters *self)
{
  GtkStringList *tasks, *min_sizes, *max_sizes;

  gtk_widget_init_template (GTK_WIDGET (self));
  tasks = tps_start_filter_choices (self->task_row);
  min_sizes = tps_start_filter_choices (self->min_size_row);
  max_sizes = tps_start_filter_choices (self->max_size_row);
  tps_start_filter_choices (self->since_row);
  tps_start_filter_choices (self->organisation_row);

  gtk_string_list_splice (tasks, 0, 1, (const char *const[]){ _ ("Any task"), NULL });
  for (const TpsTask *task = tps_tasks; task->id != NULL; task++)
    gtk_string_list_append (tasks, _ (task->title));
  for (guint i = 1; i < G_N_ELEMENTS (size_steps); i++)
    {
      gtk_string_list_take (min_sizes, tps_format_parameters (size_steps[i]));
      gtk_string_list_take (max_sizes, tps_format_parameters (size_steps[i]));
    }
}

void
tps_model_filters_set_state (TpsModelFilters *self, TpsState *state)
{
  g_autoptr (GPtrArray) models = tps_catalog_dup_models (tps_state_get_catalog (state));
  GtkStringList *years = GTK_STRING_LIST (adw_combo_row_get_model (self->since_row));

  self->state = state;
  for (guint i = 0; i < models->len; i++)
    self->newest_year = (int) fmax (self->newest_year, tps_model_get_year (models->pdata[i]));
  for (int age = 0; age < N_YEARS; age++)
    gtk_string_list_take (years, g_strdup_printf ("%d", self->newest_year - age));
}

TpsModelFilter
tps_model_filters_get (TpsModelFilters *self)
{
  guint task = adw_combo_row_get_selected (self->task_row);
  guint since = adw_combo_row_get_selected (self->since_row);
  guint organisation = adw_combo_row_get_selected (self->organisation_row);

  return (TpsModelFilter){
    .task = task > 0 ? &tps_tasks[task - 1] : NULL,
    .organisation = organisation > 0 ? gtk_string_object_get_string (
                        adw_combo_row_get_selected_item (self->organisation_row))
                                     : NULL,
    .min_parameters = size_steps[adw_combo_row_get_selected (self->min_size_row)],
    .max_parameters = size_steps[adw_combo_row_get_selected (self->max_size_row)],
    .since_year = since > 0 ? self->newest_year + 1.0 - since : 0,
    .only_running = adw_switch_row_get_active (self->running_row),
  };
}

static void
save (TpsModelFilters *self)
{
  TpsModelFilter filter = tps_model_filters_get (self);

  g_settings_set (tps_state_get_settings (self->state), SETTINGS_KEY, SETTINGS_FORMAT,
                  filter.task != NULL ? filter.task->id : "", filter.min_parameters,
                  filter.max_parameters, (int) filter.since_year,
                  filter.organisation != NULL ? filter.organisation : "", filter.only_running);
}

static void
select_size (AdwComboRow *row, double parameters)
{
  for (guint i = 0; i < G_N_ELEMENTS (size_steps); i++)
    if (size_steps[i] == parameters)
      adw_combo_row_set_selected (row, i);
}

static void
select_organisation (TpsModelFilters *self, const char *name)
{
  GListModel *choices = adw_combo_row_get_model (self->organisation_row);

  list_new_organisations (self);
  for (guint i = 1; i < g_list_model_get_n_items (choices); i++)
    if (g_str_equal (gtk_string_list_get_string (GTK_STRING_LIST (choices), i), name))
      adw_combo_row_set_selected (self->organisation_row, i);
}

void
tps_model_filters_remember (TpsModelFilters *self)
{
  g_autofree char *task_id = NULL;
  g_autofree char *organisation = NULL;
  TpsModelFilter filter;
  int since_year;

  g_settings_get (tps_state_get_settings (self->state), SETTINGS_KEY, SETTINGS_FORMAT, &task_id,
                  &filter.min_parameters, &filter.max_parameters, &since_year, &organisation,
                  &filter.only_running);
  filter.task = tps_model_task_find (task_id);
  if (filter.task != NULL)
    adw_combo_row_set_selected (self->task_row, (guint) (filter.task - tps_tasks) + 1);
  select_size (self->min_size_row, filter.min_parameters);
  select_size (self->max_size_row, filter.max_parameters);
  if (since_year > self->newest_year - N_YEARS && since_year <= self->newest_year)
    adw_combo_row_set_selected (self->since_row, (guint) (self->newest_year - since_year) + 1);
  if (*organisation != '\0')
    select_organisation (self, organisation);
  adw_switch_row_set_active (self->running_row, filter.only_running);
  g_signal_connect (self, "changed", G_CALLBACK (save), NULL);
}

void
tps_model_filters_mirror_task (TpsModelFilters *self, GtkDropDown *drop_down)
{
  gtk_drop_down_set_model (drop_down, adw_combo_row_get_model (self->task_row));
  g_object_bind_property (self->task_row, "selected", drop_down, "selected",
                          G_BINDING_BIDIRECTIONAL);
}

guint
tps_model_filters_count_active (TpsModelFilters *self)
{
  TpsModelFilter filter = tps_model_filters_get (self);

  return (filter.task != NULL) + (filter.organisation != NULL) + (filter.min_parameters > 0)
         + (filter.max_parameters > 0) + (filter.since_year > 0) + filter.only_running;
}

void
tps_model_filters_hide_unfit (TpsModelFilters *self)
{
  adw_switch_row_set_active (self->running_row, TRUE);
}

void
tps_model_filters_reset (TpsModelFilters *self)
{
  AdwComboRow *rows[] = { self->task_row, self->min_size_row, self->max_size_row, self->since_row,
                          self->organisation_row };

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    adw_combo_row_set_selected (rows[i], 0);
  adw_switch_row_set_active (self->running_row, FALSE);
}
