/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-shortlist-view.h"

#include "tps-list-actions.h"
#include "tps-order-rows.h"
#include "tps-picker.h"
#include "tps-result-table.h"
#include "tps-rows.h"
#include "tps-scenario-words.h"
#include "tps-shortlist-actions.h"
#include "tps-shortlist-row.h"
#include "tps-worker.h"

#include <glib/gi18n.h>

/* Rows are dear, so a long list shows them by and by. */
#define FIRST_ROWS 12
#define MORE_ROWS 50

struct _TpsShortlistView
{
  AdwBin parent_instance;

  TpsState *state;
  GtkMenuButton *list_button;
  GMenu *lists_section;
  GtkMenuButton *export_button;
  GtkStack *stack;
  AdwStatusPage *problem_page;
  GtkLabel *headline_label;
  GtkLabel *total_label;
  GtkLabel *reason_label;
  GtkLabel *items_heading;
  GtkLabel *task_label;
  GtkWidget *kind_box;
  GtkToggleButton *pick_one_button;
  GtkToggleButton *buy_all_button;
  GtkListBox *items;
  GtkButton *more_button;
  GtkWidget *order_box;
  GtkListBox *order_list;
  GtkLabel *remarks_label;

  TpsWorker *worker;
  TpsPurchase *purchase; /* NULL while there is no list */
  guint most_rows;
};

G_DEFINE_FINAL_TYPE (TpsShortlistView, tps_shortlist_view, ADW_TYPE_BIN)

typedef struct
{
  TpsSnapshot snapshot;
  TpsShortlist *list;
  GArray *subjects;
} Request;

static void
request_free (gpointer data)
{
  Request *request = data;

  tps_shortlist_free (request->list);
  g_array_unref (request->subjects);
  tps_snapshot_free (request);
}

static gpointer
work_out (gconstpointer data, GCancellable *cancellable)
{
  const Request *request = data;

  return tps_purchase_new_for (request->list, request->subjects, request->snapshot.prices);
}

static char *
describe_task (const TpsPurchaseLine *line)
{
  g_autofree char *settings = tps_scenario_describe (line->result.model, &line->item->scenario);

  return tps_join_parts (line->item->model_name, settings);
}

/* Rows stay where they are, and so does the focus. A task that all share is told once. */
static void
show_items (TpsShortlistView *self)
{
  TpsPurchase *purchase = self->purchase;
  guint n_rows = MIN (purchase->n_lines, self->most_rows), n_more = purchase->n_lines - n_rows;
  g_autoptr (GPtrArray) tasks = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *more = g_strdup_printf (_ ("_Show More (%u Left)"), n_more);
  gboolean share_task = n_more == 0;
  GtkListBoxRow *row;

  for (guint i = 0; i < n_rows; i++)
    {
      g_ptr_array_add (tasks, describe_task (&purchase->lines[i]));
      share_task &= g_str_equal (tasks->pdata[i], tasks->pdata[0]);
    }
  for (guint i = 0; i < n_rows; i++)
    {
      if (gtk_list_box_get_row_at_index (self->items, (int) i) == NULL)
        gtk_list_box_append (self->items, g_object_new (TPS_TYPE_SHORTLIST_ROW, NULL));
      row = gtk_list_box_get_row_at_index (self->items, (int) i);
      tps_shortlist_row_set (TPS_SHORTLIST_ROW (row), purchase, i,
                             share_task ? NULL : tasks->pdata[i]);
    }
  while ((row = gtk_list_box_get_row_at_index (self->items, (int) n_rows)) != NULL)
    gtk_list_box_remove (self->items, GTK_WIDGET (row));
  tps_label_set_optional (self->task_label, share_task && n_rows > 0 ? tasks->pdata[0] : NULL);
  gtk_button_set_label (self->more_button, more);
  gtk_widget_set_visible (GTK_WIDGET (self->more_button), n_more > 0);
}

static void
show_answer (TpsShortlistView *self, const TpsPurchase *purchase)
{
  gboolean has_choice = purchase->list->holds_alternatives;
  g_autofree char *headline = tps_purchase_dup_headline (purchase);
  g_autofree char *price = tps_purchase_describe_price (purchase);
  g_autofree char *reason = tps_purchase_dup_reason (purchase);
  g_autofree char *remarks = tps_purchase_dup_remarks (purchase);

  gtk_label_set_text (self->headline_label, headline);
  tps_label_set_optional (self->total_label, price);
  tps_label_set_optional (self->reason_label, reason);
  tps_label_set_optional (self->remarks_label, remarks);
  gtk_label_set_text (self->items_heading, has_choice ? _ ("Options") : _ ("Items"));
  gtk_toggle_button_set_active (has_choice ? self->pick_one_button : self->buy_all_button, TRUE);
  gtk_widget_set_visible (self->kind_box, purchase->n_lines > 1);
  gtk_widget_set_visible (self->order_box, purchase->order->lines->len > 0);
  tps_show_order (self->order_list, purchase->order);
}

/* Takes the purchase, which may be NULL. */
static void
show_purchase (gpointer view, gpointer result)
{
  TpsShortlistView *self = view;
  TpsPurchase *purchase = result;
  gboolean has_items = purchase != NULL && purchase->n_lines > 0;

  if (purchase == NULL || self->purchase == NULL || purchase->list->id != self->purchase->list->id)
    self->most_rows = FIRST_ROWS;
  g_clear_pointer (&self->purchase, tps_purchase_unref);
  self->purchase = purchase;
  if (has_items)
    {
      show_answer (self, purchase);
      show_items (self);
    }
  gtk_menu_button_set_label (self->list_button,
                             purchase != NULL ? purchase->list->name : _ ("My Shortlist"));
  gtk_stack_set_visible_child_name (self->stack, has_items ? "items" : "empty");
  gtk_widget_set_sensitive (GTK_WIDGET (self->export_button), has_items);
  gtk_widget_action_set_enabled (view, "view.export", has_items);
  gtk_widget_action_set_enabled (view, "shortlist.rename", purchase != NULL);
  gtk_widget_action_set_enabled (view, "shortlist.remove", purchase != NULL);
}

static const TpsJob job = { work_out, show_purchase, request_free,
                            (GDestroyNotify) tps_purchase_unref };

static void
show_lists (TpsShortlistView *self, GPtrArray *lists)
{
  g_menu_remove_all (self->lists_section);
  for (guint i = 0; lists != NULL && i < lists->len; i++)
    {
      const TpsShortlist *list = lists->pdata[i];
      g_autoptr (GString) label = g_string_new (list->name);

      /* A menu would take one for a mnemonic. */
      g_string_replace (label, "_", "__", 0);
      tps_menu_append_with_id (self->lists_section, label->str, "settings.shortlist", list->name);
    }
}

static void
refresh (gpointer view)
{
  TpsShortlistView *self = view;
  TpsState *state = self->state;
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) lists = tps_shortlists_load (tps_state_get_store (state), &error);
  const TpsShortlist *list = lists != NULL ? tps_find_current_shortlist (state, lists) : NULL;
  g_autofree char *problem = g_markup_escape_text (error != NULL ? error->message : "", -1);

  show_lists (self, lists);
  if (list != NULL)
    {
      Request request = { tps_state_take_snapshot (state, FALSE), tps_shortlist_copy (list),
                          tps_shortlist_look_up (list, tps_state_get_catalog (state)) };

      if (self->worker == NULL)
        self->worker = tps_worker_new (&job, self);
      tps_worker_submit (self->worker, g_memdup2 (&request, sizeof request));
      return;
    }
  g_clear_pointer (&self->worker, tps_worker_stop);
  show_purchase (self, NULL);
  adw_status_page_set_description (self->problem_page, problem);
  if (error != NULL)
    gtk_stack_set_visible_child_name (self->stack, "problem");
}

static void
on_kind_toggled (TpsShortlistView *self)
{
  gboolean has_choice = gtk_toggle_button_get_active (self->pick_one_button);

  if (self->purchase != NULL && has_choice != self->purchase->list->holds_alternatives)
    tps_list_set_alternatives (GTK_WIDGET (self), self->purchase->list, has_choice);
}

static void
on_row_activated (GtkListBox *items, GtkWidget *row)
{
  gtk_widget_activate_action (row, "item.edit", NULL);
}

static void
show_more (TpsShortlistView *self)
{
  int first_new = (int) self->most_rows;

  self->most_rows += MORE_ROWS;
  show_items (self);
  gtk_widget_grab_focus (GTK_WIDGET (gtk_list_box_get_row_at_index (self->items, first_new)));
}

static void
change_list (GtkWidget *view, const char *action, GVariant *parameter)
{
  const TpsPurchase *purchase = TPS_SHORTLIST_VIEW (view)->purchase;

  if (g_str_equal (action, "shortlist.new"))
    tps_list_edit (view, NULL);
  else if (purchase != NULL)
    (g_str_equal (action, "shortlist.remove") ? tps_list_remove : tps_list_edit) (view,
                                                                                  purchase->list);
}

static void
add_card (gpointer card, gpointer view)
{
  gtk_widget_activate_action (view, "win.shortlist-add", "s", tps_card_get_id (card));
}

static void
pick_card (GtkWidget *view, const char *action, GVariant *parameter)
{
  tps_pick_card (view, add_card);
}

static void
offer_exports (GtkWidget *view, const char *action, GVariant *parameter)
{
  gtk_menu_button_popup (TPS_SHORTLIST_VIEW (view)->export_button);
}

static void
export_as (GtkWidget *view, const char *action, GVariant *kind_name)
{
  TpsPurchase *purchase = TPS_SHORTLIST_VIEW (view)->purchase;
  TpsExportKind kind;

  if (purchase != NULL && tps_export_kind_parse (g_variant_get_string (kind_name, NULL), &kind))
    tps_list_export (view, purchase, kind);
}

static void
tps_shortlist_view_dispose (GObject *object)
{
  TpsShortlistView *self = TPS_SHORTLIST_VIEW (object);

  g_clear_pointer (&self->worker, tps_worker_stop);
  g_clear_pointer (&self->purchase, tps_purchase_unref);
  gtk_widget_dispose_template (GTK_WIDGET (object), TPS_TYPE_SHORTLIST_VIEW);
  G_OBJECT_CLASS (tps_shortlist_view_parent_class)->dispose (object);
}

static void
tps_shortlist_view_class_init (TpsShortlistViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tps_shortlist_view_dispose;
  gtk_widget_class_install_action (widget_class, "view.search", NULL, pick_card);
  gtk_widget_class_install_action (widget_class, "view.export", NULL, offer_exports);
  gtk_widget_class_install_action (widget_class, "shortlist.export", "s", export_as);
  gtk_widget_class_install_action (widget_class, "shortlist.new", NULL, change_list);
  gtk_widget_class_install_action (widget_class, "shortlist.rename", NULL, change_list);
  gtk_widget_class_install_action (widget_class, "shortlist.remove", NULL, change_list);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/TpsCalc/tps-shortlist-view.ui");
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistView, list_button);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistView, lists_section);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistView, export_button);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistView, stack);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistView, problem_page);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistView, headline_label);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistView, total_label);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistView, reason_label);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistView, items_heading);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistView, task_label);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistView, kind_box);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistView, pick_one_button);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistView, buy_all_button);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistView, items);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistView, more_button);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistView, order_box);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistView, order_list);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistView, remarks_label);
  gtk_widget_class_bind_template_callback (widget_class, on_kind_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_row_activated);
  gtk_widget_class_bind_template_callback (widget_class, show_more);
}

static void
tps_shortlist_view_init (TpsShortlistView *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
tps_shortlist_view_new (TpsState *state)
{
  GSettings *settings = tps_state_get_settings (state);
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();
  g_autoptr (GAction) choose = g_settings_create_action (settings, "shortlist");
  TpsShortlistView *self = g_object_new (TPS_TYPE_SHORTLIST_VIEW, NULL);

  self->state = state;
  g_action_map_add_action (G_ACTION_MAP (group), choose);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "settings", G_ACTION_GROUP (group));
  g_signal_connect_object (settings, "changed::shortlist", G_CALLBACK (refresh), self,
                           G_CONNECT_SWAPPED);
  tps_state_follow (state, "data-changed", self, refresh);
  return GTK_WIDGET (self);
}
