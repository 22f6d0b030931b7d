/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-wish-sidebar.h"

#include "tps-advice-words.h"
#include "tps-currency-choices.h"
#include "tps-pick-row.h"
#include "tps-rows.h"
#include "tps-units.h"
#include "tps-wish-settings.h"

#include <glib/gi18n.h>

#define TPS_TYPE_WISH_SIDEBAR (tps_wish_sidebar_get_type ())
G_DECLARE_FINAL_TYPE (TpsWishSidebar, tps_wish_sidebar, TPS, WISH_SIDEBAR, AdwBin)

struct _TpsWishSidebar
{
  AdwBin parent_instance;

  TpsState *state;
  gboolean is_filling; /* so what changes is not the user's doing */
  AdwComboRow *task_row;
  GtkEditable *budget_row;
  GtkDropDown *currency_drop;
  AdwActionRow *computer_row;
  AdwPreferencesGroup *choices_group;
  TpsPickRow *model_row;
  AdwComboRow *runtime_row;
  AdwComboRow *vendor_row;
  AdwExpanderRow *needs_row;
  AdwComboRow *context_row;
  AdwComboRow *request_row;
  AdwSpinRow *speed_row;
  AdwSpinRow *wait_row;
  AdwSpinRow *users_row;
  GtkWidget *reset_row;
  AdwSwitchRow *used_row;
  AdwSwitchRow *legacy_row;
  AdwSwitchRow *quoted_row;
};

G_DEFINE_FINAL_TYPE (TpsWishSidebar, tps_wish_sidebar, ADW_TYPE_BIN)

/* Each ends with 0. */
static const int context_sizes[] = { 4096,  8192,   16384,  32768,   65536,
                                     98304, 131072, 262144, 1048576, 0 };
static const int request_sizes[] = { 256, 512, 1024, 1536, 2048, 4096, 8192, 16384, 32768, 0 };

static void
select_size (AdwComboRow *row, const int *sizes, double tokens)
{
  guint position = 0;

  while (sizes[position] < tokens && sizes[position + 1] != 0)
    position++;
  adw_combo_row_set_selected (row, position);
}

static void
show_needs (TpsWishSidebar *self)
{
  TpsState *state = self->state;
  g_autofree char *tokens = tps_format_tokens (tps_state_get_need (state, TPS_NEED_CONTEXT));
  g_autofree char *context = g_strdup_printf (_ ("%s context"), tokens);
  g_autofree char *speed = tps_format_speed_with_unit (tps_state_get_need (state, TPS_NEED_SPEED));
  g_autofree char *summary = tps_join_parts (context, speed);

  self->is_filling = TRUE;
  select_size (self->context_row, context_sizes, tps_state_get_need (state, TPS_NEED_CONTEXT));
  select_size (self->request_row, request_sizes, tps_state_get_need (state, TPS_NEED_REQUEST));
  adw_spin_row_set_value (self->speed_row, tps_state_get_need (state, TPS_NEED_SPEED));
  adw_spin_row_set_value (self->wait_row, tps_state_get_need (state, TPS_NEED_WAIT));
  self->is_filling = FALSE;
  adw_expander_row_set_subtitle (self->needs_row, summary);
  gtk_widget_set_visible (self->reset_row, tps_state_has_edited_needs (state));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->task_row),
                               tps_task_get_summary (tps_state_get_task (state)));
}

static void
on_need_changed (GtkWidget *row, GParamSpec *property, TpsWishSidebar *self)
{
  if (self->is_filling)
    return;
  if (ADW_IS_SPIN_ROW (row))
    tps_state_set_need (self->state,
                        row == GTK_WIDGET (self->speed_row) ? TPS_NEED_SPEED : TPS_NEED_WAIT,
                        adw_spin_row_get_value (ADW_SPIN_ROW (row)));
  else if (row == GTK_WIDGET (self->context_row))
    tps_state_set_need (self->state, TPS_NEED_CONTEXT,
                        context_sizes[adw_combo_row_get_selected (self->context_row)]);
  else
    tps_state_set_need (self->state, TPS_NEED_REQUEST,
                        request_sizes[adw_combo_row_get_selected (self->request_row)]);
  show_needs (self);
}

static void
reset_needs (TpsWishSidebar *self)
{
  tps_state_reset_needs (self->state);
  gtk_widget_grab_focus (GTK_WIDGET (self->context_row));
  show_needs (self);
}

static void
remember (TpsWishSidebar *self, const char *key, const char *text)
{
  if (!self->is_filling)
    g_settings_set_string (tps_state_get_settings (self->state), key, text);
}

static void
on_task_changed (TpsWishSidebar *self)
{
  remember (
      self, "advice-task",
      g_array_index (tps_list_tasks (), TpsTask, adw_combo_row_get_selected (self->task_row)).id);
  show_needs (self);
}

static void
on_budget_changed (TpsWishSidebar *self)
{
  TpsWish wish;

  /* A typed amount keeps the currency that it was typed in. */
  remember (self, "advice-currency", tps_state_get_budget_currency (self->state));
  remember (self, "advice-budget", gtk_editable_get_text (self->budget_row));
  tps_widget_set_tone (self->budget_row,
                       tps_state_read_wish (self->state, &wish, NULL) ? NULL : "error");
}

static void
show_budget (TpsWishSidebar *self)
{
  g_autofree char *budget = tps_state_dup_budget_text (self->state);

  self->is_filling = TRUE;
  if (!g_str_equal (budget, gtk_editable_get_text (self->budget_row)))
    gtk_editable_set_text (self->budget_row, budget);
  self->is_filling = FALSE;
}

static void
on_currency_changed (TpsWishSidebar *self)
{
  if (self->is_filling)
    return;
  remember (self, "advice-currency",
            gtk_string_object_get_string (gtk_drop_down_get_selected_item (self->currency_drop)));
  show_budget (self);
}

static void
on_model_changed (TpsWishSidebar *self)
{
  TpsModel *model = tps_pick_row_get (self->model_row);

  remember (self, "advice-model", model != NULL ? tps_model_get_id (model) : "");
}

/* Those that have a name, in the order of the row's choices after the first; NULL past the last. */
static const TpsRuntime *
get_runtime (guint position)
{
  guint n_runtimes;
  const TpsRuntime *runtimes = tps_runtimes (&n_runtimes);

  for (guint i = 0; i < n_runtimes && position > 0; i++)
    if (runtimes[i].name != NULL && --position == 0)
      return &runtimes[i];
  return NULL;
}

static void
on_runtime_changed (TpsWishSidebar *self)
{
  const TpsRuntime *runtime = get_runtime (adw_combo_row_get_selected (self->runtime_row));

  remember (self, "advice-runtime", runtime != NULL ? runtime->id : "");
}

static void
show_currencies (TpsWishSidebar *self)
{
  guint position;
  g_autoptr (GtkStringList) list = tps_list_currency_choices (
      tps_state_get_prices (self->state), tps_state_get_budget_currency (self->state), &position);

  self->is_filling = TRUE;
  gtk_drop_down_set_model (self->currency_drop, G_LIST_MODEL (list));
  gtk_drop_down_set_selected (self->currency_drop, position);
  self->is_filling = FALSE;
}

static void
show_user_data (gpointer sidebar)
{
  TpsWishSidebar *self = sidebar;
  TpsWish wish;
  g_autofree char *computer = NULL;

  /* The wish has the memory that is assumed where the user has named only a card. */
  tps_state_read_wish (self->state, &wish, NULL);
  if (tps_build_is_set (&wish.owned))
    computer = tps_build_dup_summary (&wish.owned);
  adw_action_row_set_subtitle (self->computer_row,
                               computer != NULL ? computer : _ ("None to build on"));
  show_currencies (self);
  show_budget (self);
}

static void
fill_sizes (AdwComboRow *row, const int *sizes)
{
  g_autoptr (GtkStringList) list = gtk_string_list_new (NULL);

  for (; *sizes != 0; sizes++)
    gtk_string_list_take (list, tps_format_tokens (*sizes));
  adw_combo_row_set_model (row, G_LIST_MODEL (list));
}

static void
fill_choices (TpsWishSidebar *self)
{
  GSettings *settings = tps_state_get_settings (self->state);
  const GArray *tasks = tps_list_tasks ();
  g_autoptr (GtkStringList) titles = gtk_string_list_new (NULL);
  g_autoptr (GtkStringList) names =
      gtk_string_list_new ((const char *[]){ _ ("Whichever suits best"), NULL });
  g_autofree char *runtime_id = g_settings_get_string (settings, "advice-runtime");
  g_autofree char *model_id = g_settings_get_string (settings, "advice-model");
  guint chosen_runtime = 0;

  for (guint i = 0; i < tasks->len; i++)
    gtk_string_list_append (titles, tps_task_get_title (&g_array_index (tasks, TpsTask, i)));
  adw_combo_row_set_model (self->task_row, G_LIST_MODEL (titles));
  adw_combo_row_set_selected (self->task_row,
                              tps_state_get_task (self->state) - (const TpsTask *) tasks->data);

  for (guint i = 1; get_runtime (i) != NULL; i++)
    {
      gtk_string_list_append (names, get_runtime (i)->name);
      if (g_str_equal (get_runtime (i)->id, runtime_id))
        chosen_runtime = i;
    }
  adw_combo_row_set_model (self->runtime_row, G_LIST_MODEL (names));
  adw_combo_row_set_selected (self->runtime_row, chosen_runtime);

  tps_pick_row_offer (self->model_row, tps_state_get_model (self->state));
  tps_pick_row_set (self->model_row,
                    tps_catalog_find_model (tps_state_get_catalog (self->state), model_id));
  fill_sizes (self->context_row, context_sizes);
  fill_sizes (self->request_row, request_sizes);
}

static void
tps_wish_sidebar_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), TPS_TYPE_WISH_SIDEBAR);

  G_OBJECT_CLASS (tps_wish_sidebar_parent_class)->dispose (object);
}

static void
tps_wish_sidebar_class_init (TpsWishSidebarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tps_wish_sidebar_dispose;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/TpsCalc/tps-wish-sidebar.ui");
  gtk_widget_class_bind_template_child (widget_class, TpsWishSidebar, task_row);
  gtk_widget_class_bind_template_child (widget_class, TpsWishSidebar, budget_row);
  gtk_widget_class_bind_template_child (widget_class, TpsWishSidebar, currency_drop);
  gtk_widget_class_bind_template_child (widget_class, TpsWishSidebar, computer_row);
  gtk_widget_class_bind_template_child (widget_class, TpsWishSidebar, choices_group);
  gtk_widget_class_bind_template_child (widget_class, TpsWishSidebar, runtime_row);
  gtk_widget_class_bind_template_child (widget_class, TpsWishSidebar, vendor_row);
  gtk_widget_class_bind_template_child (widget_class, TpsWishSidebar, needs_row);
  gtk_widget_class_bind_template_child (widget_class, TpsWishSidebar, context_row);
  gtk_widget_class_bind_template_child (widget_class, TpsWishSidebar, request_row);
  gtk_widget_class_bind_template_child (widget_class, TpsWishSidebar, speed_row);
  gtk_widget_class_bind_template_child (widget_class, TpsWishSidebar, wait_row);
  gtk_widget_class_bind_template_child (widget_class, TpsWishSidebar, users_row);
  gtk_widget_class_bind_template_child (widget_class, TpsWishSidebar, reset_row);
  gtk_widget_class_bind_template_child (widget_class, TpsWishSidebar, used_row);
  gtk_widget_class_bind_template_child (widget_class, TpsWishSidebar, legacy_row);
  gtk_widget_class_bind_template_child (widget_class, TpsWishSidebar, quoted_row);
  gtk_widget_class_bind_template_callback (widget_class, reset_needs);
}

static void
tps_wish_sidebar_init (TpsWishSidebar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  self->model_row = tps_pick_row_new (TPS_TYPE_MODEL, _ ("Model"), _ ("The best for the budget"));
  adw_preferences_group_add (self->choices_group, GTK_WIDGET (self->model_row));
}

static void
follow (TpsWishSidebar *self, gpointer row, const char *signal,
        void (*changed) (TpsWishSidebar *self))
{
  g_signal_connect_object (row, signal, G_CALLBACK (changed), self, G_CONNECT_SWAPPED);
}

GtkWidget *
tps_wish_sidebar_new (TpsState *state)
{
  TpsWishSidebar *self = g_object_new (TPS_TYPE_WISH_SIDEBAR, NULL);
  GSettings *settings = tps_state_get_settings (state);
  const GSettingsBindFlags flags = G_SETTINGS_BIND_DEFAULT | G_SETTINGS_BIND_NO_SENSITIVITY;

  self->state = state;
  fill_choices (self);
  show_needs (self);
  g_settings_bind (settings, "advice-vendor", self->vendor_row, "selected", flags);
  g_settings_bind (settings, "advice-users", self->users_row, "value", flags);
  g_settings_bind (settings, "advice-used", self->used_row, "active", flags);
  g_settings_bind (settings, "advice-legacy", self->legacy_row, "active", flags);
  g_settings_bind (settings, "advice-quoted-only", self->quoted_row, "active", flags);
  follow (self, self->task_row, "notify::selected", on_task_changed);
  follow (self, self->budget_row, "changed", on_budget_changed);
  follow (self, self->currency_drop, "notify::selected", on_currency_changed);
  follow (self, self->model_row, "notify::selected", on_model_changed);
  follow (self, self->runtime_row, "notify::selected", on_runtime_changed);
  g_signal_connect_object (self->context_row, "notify::selected", G_CALLBACK (on_need_changed),
                           self, 0);
  g_signal_connect_object (self->request_row, "notify::selected", G_CALLBACK (on_need_changed),
                           self, 0);
  g_signal_connect_object (self->speed_row, "notify::value", G_CALLBACK (on_need_changed), self, 0);
  g_signal_connect_object (self->wait_row, "notify::value", G_CALLBACK (on_need_changed), self, 0);
  tps_state_follow (state, "changed own-build-changed", self, show_user_data);
  return GTK_WIDGET (self);
}

void
tps_wish_sidebar_describe (TpsState *state, char **title, char **subtitle)
{
  TpsWish wish;
  gboolean is_read = tps_state_read_wish (state, &wish, NULL);
  g_autofree char *budget = tps_money_format (wish.limits.budget);

  *title = g_strdup (tps_task_get_title (tps_state_get_task (state)));
  *subtitle = !is_read         ? g_strdup ("")
              : budget == NULL ? g_strdup (_ ("Any budget"))
                               : g_strdup_printf (_ ("Up to %s"), budget);
}
