/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-item-actions.h"

#include "tps-bill.h"
#include "tps-cost-dialog.h"
#include "tps-date.h"
#include "tps-form.h"
#include "tps-price-forms.h"
#include "tps-purchase-words.h"
#include "tps-undo.h"

#include <glib/gi18n.h>

#define MAX_SPEED_TPS 100000

/* A change to an item travels as a list that has this item alone. */
static TpsShortlist *
single_out (const TpsShortlist *list, const TpsShortlistItem *item)
{
  TpsShortlist *own = tps_shortlist_copy_empty (list);

  tps_shortlist_append (own, item);
  return own;
}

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

static gboolean
choose_item (TpsStore *store, gpointer own, GError **error)
{
  return tps_shortlists_choose (store, ((TpsShortlist *) own)->id, tps_shortlist_at (own, 0)->id,
                                error);
}

static const TpsWrite item_write = { put_item, NULL, (GDestroyNotify) tps_shortlist_free };

void
tps_item_choose (GtkWidget *widget, const TpsPurchase *purchase, const TpsPurchaseLine *line)
{
  static const TpsWrite write = { choose_item, NULL, (GDestroyNotify) tps_shortlist_free };

  tps_write (widget, &write, single_out (purchase->list, line->item));
}

static void
add_number (TpsForm *form, const char *key, const char *title, double value, double min, double max,
            guint digits)
{
  AdwSpinRow *row = tps_form_add (form, key, adw_spin_row_new_with_range (min, max, 1));

  g_object_set (row, "title", title, "digits", digits, "value", value, NULL);
}

static double
get_number (TpsForm *form, const char *key)
{
  adw_spin_row_update (tps_form_find (form, key));
  return adw_spin_row_get_value (tps_form_find (form, key));
}

static gboolean
save_item (TpsForm *form, gpointer own, GError **error)
{
  TpsShortlistItem item = *tps_shortlist_at (own, 0);
  TpsTaxBasis basis = adw_combo_row_get_selected (tps_form_find (form, "tax"));
  double target_tps = get_number (form, "target");
  TpsMoney price;

  if (!tps_form_get_money (form, FALSE, &price, error))
    return FALSE;
  if (!tps_money_equal (price, item.price))
    item.price_date = tps_money_is_known (price) ? tps_today () : NULL;
  item.price = price;
  item.tax.basis = basis;
  if (!tps_money_is_known (price) || basis == TPS_TAX_UNKNOWN)
    item.tax = (TpsTax){ TPS_TAX_UNKNOWN };
  item.used = tps_money_is_known (price) && tps_form_get_switch (form, "used");
  item.quantity = (guint) get_number (form, "quantity");
  item.target_tps = target_tps > 0 ? target_tps : NAN;
  item.supplier = tps_form_get_text (form, "supplier");
  item.note = tps_form_get_text (form, "note");
  return tps_form_write (form, &item_write, single_out (own, &item));
}

void
tps_item_edit (GtkWidget *widget, const TpsPurchase *purchase, const TpsPurchaseLine *line)
{
  const TpsShortlistItem *item = line->item;
  /* In the order of TpsTaxBasis. */
  g_autoptr (GtkStringList) bases = gtk_string_list_new (
      (const char *[]){ _ ("Not Stated"), _ ("Before Tax"), _ ("With Tax"), NULL });
  g_autofree char *name = tps_purchase_line_dup_name (line);
  TpsForm *form =
      tps_form_new (_ ("Edit Item"), _ ("_Save"), save_item, single_out (purchase->list, item),
                    (GDestroyNotify) tps_shortlist_free);

  tps_row_page_add_group (tps_form_get_page (form), name, NULL);
  add_number (form, "quantity", _ ("Quantity"), item->quantity, 1, TPS_SHORTLIST_MAX_QUANTITY, 0);
  add_number (form, "target", _ ("Tokens/s That Each User Needs"), fmax (item->target_tps, 0), 0,
              MAX_SPEED_TPS, fmod (item->target_tps, 1) > 0 ? 2 : 0);
  tps_form_add_text (form, "note", _ ("Note"), item->note);
  tps_row_page_add_group (tps_form_get_page (form), NULL,
                          _ ("Leave the price empty to follow the prices of its parts."));
  tps_form_add_money (form, _ ("Price of the Whole Build"), item->price,
                      tps_offered_currency (tps_state_of (widget)));
  g_object_set (tps_form_add (form, "tax", adw_combo_row_new ()), "title", _ ("Net or Gross"),
                "model", bases, "selected", item->tax.basis, NULL);
  tps_form_add_switch (form, "used", _ ("Second-Hand"), item->used);
  tps_form_add_text (form, "supplier", _ ("Supplier"), item->supplier);
  tps_form_present (form, widget);
}

/* A quoted computer if one takes the cards, and else the market's cheapest. */
void
tps_item_add_computer (GtkWidget *widget, const TpsPurchase *purchase, const TpsPurchaseLine *line)
{
  GPtrArray *hosts = tps_catalog_get_hosts (tps_state_get_catalog (tps_state_of (widget)));
  const TpsEstimate *estimate = &line->result.estimate;
  double host_gib = estimate->fit == TPS_FIT_OFFLOADED ? estimate->host_gib : 0;
  TpsShortlistItem item = *line->item;
  TpsBuild build = line->result.build;

  if (!tps_build_choose_host (&build, host_gib, hosts, purchase->prices,
                              &(TpsPricePolicy){ .quoted_only = TRUE })
      && !tps_build_choose_host (&build, host_gib, hosts, purchase->prices, &(TpsPricePolicy){ 0 }))
    {
      tps_toast (widget, "%s", _ ("No computer that has a price takes these cards"));
      return;
    }
  item.build_id = tps_build_get_id (&build);
  tps_write (widget, &item_write, single_out (purchase->list, &item));
}

void
tps_item_show_cost (GtkWidget *widget, const TpsPurchase *purchase, const TpsPurchaseLine *line)
{
  TpsCostRequest request = tps_cost_request_for (line);

  tps_present_cost_request (widget, &request);
}

void
tps_item_compare (GtkWidget *widget, const TpsPurchase *purchase, const TpsPurchaseLine *line)
{
  gtk_widget_activate_action (widget, "win.compare-add", "s", line->item->build_id);
}

void
tps_item_use_scenario (GtkWidget *widget, const TpsPurchase *purchase, const TpsPurchaseLine *line)
{
  gtk_widget_activate_action (widget, "win.set-model", "s", line->item->model_id);
  tps_state_set_scenario (tps_state_of (widget), &line->item->scenario);
  gtk_widget_activate_action (widget, "win.explain", "s", line->item->build_id);
}

void
tps_item_remove (GtkWidget *widget, const TpsPurchase *purchase, const TpsPurchaseLine *line)
{
  static const TpsUndoable removal = { remove_item, put_item, (GDestroyNotify) tps_shortlist_free };

  tps_change_with_undo (widget, &removal, single_out (purchase->list, line->item),
                        g_strdup_printf (_ ("“%s” removed"), line->name));
}
