/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-shortlist-row.h"

#include "tps-compare-actions.h"
#include "tps-form.h"
#include "tps-labels.h"
#include "tps-price-forms.h"
#include "tps-prices.h"
#include "tps-rows.h"
#include "tps-scenario-words.h"
#include "tps-state.h"
#include "tps-undo.h"
#include "tps-units.h"

#include <glib/gi18n.h>

struct _TpsShortlistRow
{
  GtkListBoxRow parent_instance;

  GtkLabel *name_label;
  GtkLabel *outcome_label;
  GtkLabel *scenario_label;
  GtkLabel *note_label;
  GtkSpinButton *quantity_button;
  GtkLabel *total_label;
  GtkLabel *price_label;

  TpsShortlist *own; /* the list, with this item alone */
};

G_DEFINE_FINAL_TYPE (TpsShortlistRow, tps_shortlist_row, GTK_TYPE_LIST_BOX_ROW)

static gboolean
put_item (TpsStore *store, gpointer own, GError **error)
{
  return tps_shortlists_put_item (store, ((TpsShortlist *) own)->id, tps_shortlist_at (own, 0),
                                  error);
}

static gboolean
remove_item (TpsStore *store, gpointer own, GError **error)
{
  return tps_shortlists_remove_item (store, tps_shortlist_at (own, 0)->id, error);
}

static const TpsWrite item_write = { put_item, NULL, (GDestroyNotify) tps_shortlist_free };

static void
on_quantity_changed (TpsShortlistRow *self)
{
  guint quantity = gtk_spin_button_get_value_as_int (self->quantity_button);

  if (self->own == NULL || quantity == tps_shortlist_at (self->own, 0)->quantity)
    return;
  tps_shortlist_at (self->own, 0)->quantity = quantity;
  tps_write (self, &item_write, tps_shortlist_copy (self->own));
}

static gboolean
save_item (TpsForm *form, gpointer own, GError **error)
{
  TpsShortlistItem item = *tps_shortlist_at (own, 0);
  TpsShortlist *changed;
  TpsMoney price;

  if (!tps_form_get_money (form, FALSE, &price, error))
    return FALSE;
  if (!tps_money_equal (price, item.price))
    item.price_date = tps_money_is_known (price) ? tps_today () : NULL;
  item.price = price;
  item.used = tps_money_is_known (price) && tps_form_get_switch (form, "used");
  item.supplier = tps_form_get_text (form, "supplier");
  item.note = tps_form_get_text (form, "note");
  changed = tps_shortlist_new (((TpsShortlist *) own)->id, ((TpsShortlist *) own)->name);
  tps_shortlist_append (changed, &item);
  return tps_form_write (form, &item_write, changed);
}

static void
edit (GtkWidget *row, const char *action, GVariant *parameter)
{
  TpsShortlist *own = tps_shortlist_copy (TPS_SHORTLIST_ROW (row)->own);
  const TpsShortlistItem *item = tps_shortlist_at (own, 0);
  TpsForm *form = tps_form_new (_ ("Edit Item"), _ ("_Save"), save_item, own,
                                (GDestroyNotify) tps_shortlist_free);

  tps_row_page_add_group (tps_form_get_page (form), item->build_name,
                          _ ("Leave the price empty to follow the prices of its cards."));
  tps_form_add_money (form, _ ("Price of the Whole Build"), item->price,
                      tps_offered_currency (tps_state_of (row)));
  tps_form_add_switch (form, "used", _ ("Second-Hand"), item->used);
  tps_row_page_add_group (tps_form_get_page (form), NULL, NULL);
  tps_form_add_text (form, "supplier", _ ("Supplier"), item->supplier);
  tps_form_add_text (form, "note", _ ("Note"), item->note);
  tps_form_present (form, row);
}

static void
remove_with_undo (GtkWidget *row, const char *action, GVariant *parameter)
{
  static const TpsUndoable removal = { remove_item, put_item, (GDestroyNotify) tps_shortlist_free };
  TpsShortlist *own = tps_shortlist_copy (TPS_SHORTLIST_ROW (row)->own);

  tps_change_with_undo (
      row, &removal, own,
      g_strdup_printf (_ ("“%s” removed"), tps_shortlist_at (own, 0)->build_name));
}

static void
compare (GtkWidget *row, const char *action, GVariant *parameter)
{
  gtk_widget_activate_action (row, "win.compare-add", "s",
                              tps_shortlist_at (TPS_SHORTLIST_ROW (row)->own, 0)->build_id);
}

static void
use_scenario (GtkWidget *row, const char *action, GVariant *parameter)
{
  const TpsShortlistItem *item = tps_shortlist_at (TPS_SHORTLIST_ROW (row)->own, 0);

  tps_state_set_scenario (tps_state_of (row), &item->scenario);
  gtk_widget_activate_action (row, "win.set-model", "s", item->model_id);
  gtk_widget_activate_action (row, "win.explain", "s", item->build_id);
}

static void
tps_shortlist_row_dispose (GObject *object)
{
  g_clear_pointer (&TPS_SHORTLIST_ROW (object)->own, tps_shortlist_free);
  gtk_widget_dispose_template (GTK_WIDGET (object), TPS_TYPE_SHORTLIST_ROW);
  G_OBJECT_CLASS (tps_shortlist_row_parent_class)->dispose (object);
}

static void
tps_shortlist_row_class_init (TpsShortlistRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = tps_shortlist_row_dispose;
  gtk_widget_class_install_action (widget_class, "item.edit", NULL, edit);
  gtk_widget_class_install_action (widget_class, "item.remove", NULL, remove_with_undo);
  gtk_widget_class_install_action (widget_class, "item.compare", NULL, compare);
  gtk_widget_class_install_action (widget_class, "item.use-scenario", NULL, use_scenario);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/example/TpsCalc/tps-shortlist-row.ui");
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistRow, name_label);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistRow, outcome_label);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistRow, scenario_label);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistRow, note_label);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistRow, quantity_button);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistRow, total_label);
  gtk_widget_class_bind_template_child (widget_class, TpsShortlistRow, price_label);
  gtk_widget_class_bind_template_callback (widget_class, on_quantity_changed);
}

static void
tps_shortlist_row_init (TpsShortlistRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_spin_button_set_range (self->quantity_button, 1, TPS_SHORTLIST_MAX_QUANTITY);
  gtk_spin_button_set_increments (self->quantity_button, 1, 10);
}

static void
show_price (TpsShortlistRow *self, const TpsPurchaseLine *line)
{
  g_autofree char *total = tps_money_format (line->total);
  g_autofree char *unit = tps_money_format (line->unit_price.amount);
  /* Translators: the price of one. */
  g_autofree char *each =
      unit != NULL && line->item->quantity > 1 ? g_strdup_printf (_ ("%s each"), unit) : NULL;
  g_autofree char *details = tps_join_parts (each,
                                             line->unit_price.kind != TPS_PRICE_QUOTED
                                                 ? tps_price_kind_label (line->unit_price.kind)
                                                 : NULL,
                                             line->used ? _ ("Second-Hand") : NULL);
  g_autofree char *lines = g_strjoin ("\n", details != NULL ? details : line->supplier,
                                      details != NULL ? line->supplier : NULL, NULL);

  gtk_label_set_text (self->total_label, total != NULL ? total : _ ("No price"));
  tps_label_set_optional (self->price_label, lines);
}

void
tps_shortlist_row_set (TpsShortlistRow *self, const TpsPurchase *purchase, guint index)
{
  const TpsPurchaseLine *line = &purchase->lines[index];
  const TpsShortlistItem *item = line->item;
  const TpsEstimate *estimate = &line->result.estimate;
  gboolean is_good = line->has_result && tps_estimate_runs (estimate)
                     && !(estimate->decode_tps < item->target_tps);
  gboolean is_doubtful = is_good && estimate->decode_low_tps < item->target_tps;
  g_autofree char *speed = tps_purchase_line_dup_outcome (line);
  g_autofree char *range = line->has_result ? tps_estimate_dup_range (estimate) : NULL;
  g_autofree char *outcome = tps_join_parts (
      speed, range, is_doubtful ? _ ("The low end of its range misses the speed") : NULL);
  g_autofree char *settings = tps_scenario_describe (line->result.model, &item->scenario);
  g_autofree char *scenario = tps_join_parts (item->model_name, settings);

  g_clear_pointer (&self->own, tps_shortlist_free);
  self->own = tps_shortlist_new (purchase->list->id, purchase->list->name);
  tps_shortlist_append (self->own, item);

  gtk_label_set_text (self->name_label, line->name);
  gtk_label_set_text (self->outcome_label, outcome);
  tps_widget_set_tone (self->outcome_label, is_good && !is_doubtful ? NULL : "warning");
  gtk_label_set_text (self->scenario_label, scenario);
  tps_label_set_optional (self->note_label, item->note);
  gtk_spin_button_set_value (self->quantity_button, item->quantity);
  show_price (self, line);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "item.compare", line->has_build);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "item.use-scenario", line->has_result);
}
