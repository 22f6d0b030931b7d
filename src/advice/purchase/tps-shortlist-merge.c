/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-shortlist-merge.h"

#include "tps-error.h"
#include "tps-purchase.h"

#include <glib/gi18n.h>

static gboolean
add_to_list (TpsStore *store, const TpsShortlist *list, TpsShortlistItem item, GError **error)
{
  for (guint i = 0; i < list->items->len && item.id == 0; i++)
    if (tps_shortlist_items_are_alike (tps_shortlist_at (list, i), &item))
      {
        item.id = tps_shortlist_at (list, i)->id;
        item.chosen = tps_shortlist_at (list, i)->chosen;
        item.quantity += list->holds_alternatives ? 0 : tps_shortlist_at (list, i)->quantity;
      }
  if (item.id == 0 && list->items->len >= TPS_SHORTLIST_MAX_ITEMS)
    return tps_fail (error, TPS_ERROR_TOO_LARGE, _ ("A shortlist holds up to %d items"),
                     TPS_SHORTLIST_MAX_ITEMS);
  return tps_shortlists_put_item (store, list->id, &item, error);
}

gboolean
tps_shortlists_add_item (TpsStore *store, const TpsShortlist *wanted, const TpsShortlistItem *item,
                         GError **error)
{
  g_autoptr (TpsTransaction) transaction = tps_store_begin (store, error);
  g_autoptr (GPtrArray) lists = transaction != NULL ? tps_shortlists_load (store, error) : NULL;
  g_autoptr (TpsShortlist) fresh = tps_shortlist_copy_empty (wanted);
  const TpsShortlist *list;

  if (lists == NULL)
    return FALSE;
  tps_shortlist_append (fresh, item);
  list = tps_shortlists_find (lists, wanted->name);
  return (list != NULL ? add_to_list (store, list, *tps_shortlist_at (fresh, 0), error)
                       : tps_shortlists_insert (store, fresh, error))
         && tps_transaction_commit (transaction, error);
}

static gboolean
have_equal_items (const TpsShortlist *a, const TpsShortlist *b)
{
  for (guint i = 0; i < MIN (a->items->len, b->items->len); i++)
    if (!tps_shortlist_items_are_alike (tps_shortlist_at (a, i), tps_shortlist_at (b, i))
        || tps_shortlist_at (a, i)->quantity != tps_shortlist_at (b, i)->quantity
        || tps_shortlist_at (a, i)->chosen != tps_shortlist_at (b, i)->chosen)
      return FALSE;
  return a->items->len == b->items->len && a->holds_alternatives == b->holds_alternatives
         && g_strcmp0 (a->requester, b->requester) == 0
         && g_strcmp0 (a->cost_centre, b->cost_centre) == 0;
}

char *
tps_shortlists_import (TpsStore *store, const TpsShortlist *list, GError **error)
{
  g_autoptr (TpsTransaction) transaction = tps_store_begin (store, error);
  g_autoptr (GPtrArray) lists = transaction != NULL ? tps_shortlists_load (store, error) : NULL;
  g_autofree char *name = g_strstrip (g_strdup (list->name));
  TpsShortlist renamed = *list;
  const TpsShortlist *holder;

  if (lists == NULL)
    return NULL;
  for (guint number = 2; (holder = tps_shortlists_find (lists, name)) != NULL; number++)
    {
      if (have_equal_items (holder, list))
        return g_strdup (holder->name);
      g_free (name);
      name = g_strdup_printf ("%s (%u)", list->name, number);
    }
  renamed.name = name;
  if (!tps_shortlists_insert (store, &renamed, error)
      || !tps_transaction_commit (transaction, error))
    return NULL;
  return g_steal_pointer (&name);
}

static gboolean
costs_as_much (const TpsPurchaseLine *line, const TpsShortlistItem *item)
{
  gboolean is_as_listed = tps_money_is_known (line->listed_price)
                          && item->tax.basis != TPS_TAX_UNKNOWN
                          && item->tax.basis != line->unit_price.tax.basis;

  return tps_money_equal (is_as_listed ? line->listed_price : line->unit_price.amount, item->price);
}

void
tps_shortlist_loosen_prices (TpsShortlist *list, TpsCatalog *catalog, TpsPriceBook *prices)
{
  g_autoptr (TpsShortlist) loose = tps_shortlist_copy (list);
  g_autoptr (TpsPurchase) purchase = NULL;

  for (guint i = 0; i < loose->items->len; i++)
    {
      TpsShortlistItem *item = tps_shortlist_at (loose, i);

      item->price = TPS_MONEY_UNKNOWN;
      item->supplier = NULL;
    }
  purchase = tps_purchase_new (loose, catalog, prices);
  for (guint i = 0; i < list->items->len; i++)
    {
      const TpsPurchaseLine *line = &purchase->lines[i];
      TpsShortlistItem *item = tps_shortlist_at (list, i);

      if (g_strcmp0 (line->supplier, item->supplier) != 0
          || (tps_money_is_known (item->price)
              && (line->unit_price.kind != TPS_PRICE_QUOTED || line->unit_price.used != item->used
                  || !costs_as_much (line, item))))
        continue;
      item->price = TPS_MONEY_UNKNOWN;
      item->supplier = NULL;
      item->used = FALSE;
      item->tax = (TpsTax){ TPS_TAX_UNKNOWN };
      item->price_date = NULL;
    }
}
