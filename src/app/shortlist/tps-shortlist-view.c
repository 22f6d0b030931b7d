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
#include "tps-undo.h"

#include <glib/gi18n.h>

struct _TpsShortlistView
{
  AdwBin parent_instance;

  TpsState *state;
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
  TpsState *state = self->state;
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) lists = tps_shortlists_load (tps_state_get_store (state), &error);
  const TpsShortlist *list = lists != NULL ? tps_find_current_shortlist (state, lists) : NULL;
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
store_name (TpsStore *store, gpointer data, GError **error)
{
  TpsShortlist *list = data;

  return list->id != 0 ? tps_shortlists_rename (store, list->id, list->name, error)
                       : tps_shortlists_insert (store, list, error);
}

static gboolean
save_name (TpsForm *form, gpointer list_id, GError **error)
{
  static const TpsWrite write = { store_name, tps_show_shortlist,
                                  (GDestroyNotify) tps_shortlist_free };
  const char *name = tps_form_get_text (form, "name");

  if (name != NULL)
    return tps_form_write (form, &write, tps_shortlist_new (*(gint64 *) list_id, name));
  g_set_error_literal (error, TPS_ERROR, TPS_ERROR_USAGE, _ ("Enter a name"));
  return tps_form_reject (form, "name");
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

static void
remove_with_undo (GtkWidget *view, const char *action, GVariant *parameter)
{
  static const TpsUndoable removal = { remove_list, tps_store_shortlist_as_new,
                                       (GDestroyNotify) tps_shortlist_free, tps_show_shortlist };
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

typedef struct
{
  TpsPurchase *purchase;
  TpsExportKind kind;
} Export;

static GBytes *
write_export (gpointer data, GError **error)
{
  const Export *export = data;

  return export->kind == TPS_EXPORT_PDF
             ? tps_purchase_to_pdf (export->purchase, error)
             : tps_purchase_export (export->purchase, export->kind, error);
}

static void
export_free (gpointer export)
{
  tps_purchase_free (((Export *) export)->purchase);
  g_free (export);
}

static void
export_as (GtkWidget *view, const char *action, GVariant *kind_name)
{
  static const char *const suffixes[] = { [TPS_EXPORT_CSV] = ".csv",
                                          [TPS_EXPORT_CSV_SEMICOLON] = ".csv",
                                          [TPS_EXPORT_JSON] = ".json",
                                          [TPS_EXPORT_PDF] = ".pdf" };
  const TpsPurchase *purchase = TPS_SHORTLIST_VIEW (view)->purchase;
  TpsState *state = TPS_SHORTLIST_VIEW (view)->state;
  g_autofree char *name = NULL;
  Export export;

  if (purchase == NULL
      || !tps_export_kind_parse (g_variant_get_string (kind_name, NULL), &export.kind))
    return;
  export.purchase = tps_purchase_new (purchase->list, tps_state_get_catalog (state),
                                      tps_state_get_prices (state));
  name = g_strconcat (purchase->list->name, suffixes[export.kind], NULL);
  tps_save (view, name, write_export, g_memdup2 (&export, sizeof export), export_free);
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
