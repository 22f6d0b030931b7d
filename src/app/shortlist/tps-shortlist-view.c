/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-shortlist-view.h"

#include "tps-error.h"
#include "tps-form.h"
#include "tps-memo.h"
#include "tps-picker.h"
#include "tps-purchase-export.h"
#include "tps-result-table.h"
#include "tps-rows.h"
#include "tps-save.h"
#include "tps-shortlist-actions.h"
#include "tps-shortlist-merge.h"
#include "tps-shortlist-row.h"
#include "tps-state.h"
#include "tps-undo.h"

#include <glib/gi18n.h>

struct _TpsShortlistView
{
  AdwBin parent_instance;

  GtkMenuButton *list_button;
  GMenu *lists_section;
  GtkMenuButton *export_button;
  GtkStack *stack;
  AdwStatusPage *problem_page;
  GtkListBox *items;
  GtkLabel *total_label;
  GtkLabel *remarks_label;

  TpsPurchase *purchase; /* NULL while there is no list */
};

G_DEFINE_FINAL_TYPE (TpsShortlistView, tps_shortlist_view, ADW_TYPE_BIN)

static TpsStore *
get_store (void)
{
  return tps_state_get_store (tps_state_get_default ());
}

/* Rows stay where they are, so a held spin button keeps counting. */
static void
show_items (TpsShortlistView *self, const TpsPurchase *purchase)
{
  g_autofree char *totals = tps_purchase_format_totals (purchase);
  g_autofree char *remarks = tps_purchase_dup_remarks (purchase);
  GtkListBoxRow *row;

  for (guint i = 0; i < purchase->n_lines; i++)
    {
      row = gtk_list_box_get_row_at_index (self->items, (int) i);
      if (row == NULL)
        {
          row = g_object_new (TPS_TYPE_SHORTLIST_ROW, NULL);
          gtk_list_box_append (self->items, GTK_WIDGET (row));
        }
      tps_shortlist_row_set (TPS_SHORTLIST_ROW (row), purchase, i);
    }
  while ((row = gtk_list_box_get_row_at_index (self->items, (int) purchase->n_lines)) != NULL)
    gtk_list_box_remove (self->items, GTK_WIDGET (row));
  gtk_label_set_text (self->total_label, totals != NULL ? totals : _ ("No price"));
  tps_label_set_optional (self->remarks_label, remarks);
}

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
  TpsState *state = tps_state_get_default ();
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) lists = tps_shortlists_load (get_store (), &error);
  const TpsShortlist *list = lists != NULL ? tps_find_current_shortlist (lists) : NULL;
  gboolean has_items = list != NULL && list->items->len > 0;
  g_autofree char *problem = g_markup_escape_text (error != NULL ? error->message : "", -1);

  g_clear_pointer (&self->purchase, tps_purchase_free);
  if (list != NULL)
    {
      self->purchase =
          tps_purchase_new (list, tps_state_get_catalog (state), tps_state_get_prices (state));
      show_items (self, self->purchase);
    }
  show_lists (self, lists);
  gtk_menu_button_set_label (self->list_button, list != NULL ? list->name : _ ("My Shortlist"));
  adw_status_page_set_description (self->problem_page, problem);
  gtk_stack_set_visible_child_name (self->stack, error != NULL ? "problem"
                                                 : has_items   ? "items"
                                                               : "empty");
  gtk_widget_set_sensitive (GTK_WIDGET (self->export_button), has_items);
  gtk_widget_action_set_enabled (view, "view.export", has_items);
  gtk_widget_action_set_enabled (view, "shortlist.rename", list != NULL);
  gtk_widget_action_set_enabled (view, "shortlist.remove", list != NULL);
}

static gboolean
save_name (TpsForm *form, gpointer list_id, GError **error)
{
  const char *name = tps_form_get_text (form, "name");
  gint64 id = *(gint64 *) list_id;
  g_autoptr (TpsShortlist) list = name != NULL ? tps_shortlist_new (0, name) : NULL;

  if (name == NULL)
    g_set_error_literal (error, TPS_ERROR, TPS_ERROR_USAGE, _ ("Enter a name"));
  if (name == NULL
      || !(id != 0 ? tps_shortlists_rename (get_store (), id, name, error)
                   : tps_shortlists_insert (get_store (), list, error)))
    return tps_form_reject (form, "name");
  tps_set_current_shortlist (name);
  return TRUE;
}

static void
ask_for_name (GtkWidget *view, const char *action, GVariant *parameter)
{
  const TpsShortlist *list =
      g_str_equal (action, "shortlist.rename") ? TPS_SHORTLIST_VIEW (view)->purchase->list : NULL;
  gint64 id = list != NULL ? list->id : 0;
  TpsForm *form = tps_form_new (list != NULL ? _ ("Rename Shortlist") : _ ("New Shortlist"),
                                _ ("_Save"), save_name, g_memdup2 (&id, sizeof id), g_free);

  tps_form_add_text (form, "name", _ ("Name"), list != NULL ? list->name : NULL);
  tps_form_present (form, view);
}

static gboolean
remove_list (TpsStore *store, gpointer list, GError **error)
{
  return tps_shortlists_remove (store, ((TpsShortlist *) list)->id, error);
}

static gboolean
restore_list (TpsStore *store, gpointer list, GError **error)
{
  /* Under another name, if a new list has taken its own. */
  g_autofree char *name = tps_shortlists_import (store, list, error);

  if (name != NULL)
    tps_set_current_shortlist (name);
  return name != NULL;
}

static void
remove_with_undo (GtkWidget *view, const char *action, GVariant *parameter)
{
  static const TpsUndoable removal = { remove_list, restore_list,
                                       (GDestroyNotify) tps_shortlist_free };
  TpsShortlist *list = tps_shortlist_copy (TPS_SHORTLIST_VIEW (view)->purchase->list);

  tps_change_with_undo (view, &removal, list, g_strdup_printf (_ ("“%s” removed"), list->name));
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
  static const char *const suffixes[] = { [TPS_EXPORT_CSV] = ".csv",
                                          [TPS_EXPORT_CSV_SEMICOLON] = ".csv",
                                          [TPS_EXPORT_JSON] = ".json",
                                          [TPS_EXPORT_PDF] = ".pdf" };
  const TpsPurchase *purchase = TPS_SHORTLIST_VIEW (view)->purchase;
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) contents = NULL;
  g_autofree char *name = NULL;
  TpsExportKind kind;

  if (purchase == NULL || !tps_export_kind_parse (g_variant_get_string (kind_name, NULL), &kind))
    return;
  contents = kind == TPS_EXPORT_PDF ? tps_purchase_to_pdf (purchase, &error)
                                    : tps_purchase_export (purchase, kind, &error);
  name = g_strconcat (purchase->list->name, suffixes[kind], NULL);
  if (contents != NULL)
    tps_save_bytes (view, name, contents);
  else
    tps_window_show_error (tps_window_of (view), _ ("Could Not Save"), error);
}

static void
tps_shortlist_view_dispose (GObject *object)
{
  g_clear_pointer (&TPS_SHORTLIST_VIEW (object)->purchase, tps_purchase_free);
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
  gtk_widget_class_install_action (widget_class, "shortlist.new", NULL, ask_for_name);
  gtk_widget_class_install_action (widget_class, "shortlist.rename", NULL, ask_for_name);
  gtk_widget_class_install_action (widget_class, "shortlist.remove", NULL, remove_with_undo);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/TpsCalc/tps-shortlist-view.ui");
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistView, list_button);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistView, lists_section);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistView, export_button);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistView, stack);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistView, problem_page);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistView, items);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistView, total_label);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistView, remarks_label);
}

static void
tps_shortlist_view_init (TpsShortlistView *self)
{
  GSettings *settings = tps_state_get_settings (tps_state_get_default ());
  g_autoptr (GSimpleActionGroup) group = g_simple_action_group_new ();
  g_autoptr (GAction) choose = g_settings_create_action (settings, "shortlist");

  gtk_widget_init_template (GTK_WIDGET (self));
  g_action_map_add_action (G_ACTION_MAP (group), choose);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "settings", G_ACTION_GROUP (group));
  g_signal_connect_object (settings, "changed::shortlist", G_CALLBACK (refresh), self,
                           G_CONNECT_SWAPPED);
  tps_state_follow (tps_state_get_default (), "data-changed", self, refresh);
}
