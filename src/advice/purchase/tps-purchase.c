/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-build-spelling.h"
#include "tps-draft-model.h"
#include "tps-purchase-private.h"

#include <math.h>

TpsShortlistItem
tps_shortlist_item_of (TpsCatalog *catalog, TpsModel *model, const TpsBuild *build,
                       const TpsScenario *scenario)
{
  TpsBuild listed = tps_build_as_listed (catalog, build);

  return (TpsShortlistItem){
    .build_id = tps_build_get_id (&listed),
    .build_name = tps_build_get_name (&listed),
    .model_id = tps_model_get_id (model),
    .model_name = tps_model_get_name (model),
    .scenario = *scenario,
    .target_tps = NAN,
    .quantity = 1,
  };
}

static void
find_build (TpsItemSubject *subject, TpsCatalog *catalog, const char *id)
{
  const char *host = strstr (id, TPS_BUILD_HOST_MARK);
  g_autofree char *cards = NULL;

  if (tps_build_from_id (catalog, id, &subject->build))
    return;
  cards = host != NULL ? g_strndup (id, host - id) : NULL;
  subject->lost_host = cards != NULL && tps_build_from_id (catalog, cards, &subject->build);
  if (!subject->lost_host)
    subject->build = (TpsBuild){ 0 };
}

GArray *
tps_shortlist_look_up (const TpsShortlist *list, TpsCatalog *catalog)
{
  GArray *subjects = g_array_sized_new (FALSE, FALSE, sizeof (TpsItemSubject), list->items->len);

  for (guint i = 0; i < list->items->len; i++)
    {
      const TpsShortlistItem *item = tps_shortlist_at (list, i);
      TpsItemSubject subject = { tps_catalog_find_model (catalog, item->model_id),
                                 .scenario = item->scenario };

      tps_scenario_find_draft (&subject.scenario, catalog);
      find_build (&subject, catalog, item->build_id);
      if (item->owned_id != NULL && !tps_build_from_id (catalog, item->owned_id, &subject.owned))
        subject.owned = (TpsBuild){ 0 };
      g_array_append_val (subjects, subject);
    }
  return subjects;
}

static void
read_line (TpsPurchase *purchase, guint index, const TpsItemSubject *subject)
{
  TpsShortlistItem *item = tps_shortlist_at (purchase->list, index);
  TpsPurchaseLine *line = &purchase->lines[index];

  item->scenario = subject->scenario;
  *line = (TpsPurchaseLine){ item,
                             tps_build_is_set (&subject->build),
                             .lost_host = subject->lost_host,
                             .result.build = subject->build,
                             .target_tps = item->target_tps,
                             .price_gap = NAN };
  line->has_result = line->has_build && subject->model != NULL;
  line->name = line->has_build ? tps_build_get_name (&subject->build) : item->build_name;
  if (line->has_result)
    line->result =
        tps_result_of (subject->model, &subject->build, &item->scenario, purchase->prices);
  _tps_purchase_unfold (purchase, line, subject);
  line->result.price = line->unit_price;
  line->total = tps_money_times (line->unit_price.amount, item->quantity);
}

/* FALSE if the amount is unknown, or too large to add. */
static gboolean
add_to_totals (GArray *totals, TpsMoney amount)
{
  if (!tps_money_is_known (amount))
    return FALSE;
  for (guint i = 0; i < totals->len; i++)
    {
      TpsMoney *total = &g_array_index (totals, TpsMoney, i);
      TpsMoney sum = tps_money_add (*total, amount);

      if (!g_str_equal (total->currency, amount.currency))
        continue;
      if (tps_money_is_known (sum))
        *total = sum;
      return tps_money_is_known (sum);
    }
  g_array_append_val (totals, amount);
  return TRUE;
}

static TpsMoney
sum_in (const GArray *sums, const TpsPriceBook *prices, const char *currency)
{
  TpsMoney sum = tps_money_of (0, currency);

  for (guint i = 0; i < sums->len; i++)
    sum = tps_money_add (
        sum, tps_price_book_convert (prices, g_array_index (sums, TpsOrderSum, i).total, currency));
  return sum;
}

static TpsMoney
find_grand_total (const GArray *sums, const TpsPriceBook *prices)
{
  TpsMoney total = sum_in (sums, prices, tps_price_book_get_currency (prices));

  for (guint i = 0; i < sums->len && !tps_money_is_known (total); i++)
    total = sum_in (sums, prices, g_array_index (sums, TpsOrderSum, i).total.currency);
  return total;
}

static void
sum_up (TpsPurchase *purchase)
{
  g_autoptr (GArray) bought = g_array_new (FALSE, FALSE, sizeof (TpsOrderLine));

  purchase->totals = g_array_new (FALSE, FALSE, sizeof (TpsMoney));
  for (const TpsPurchaseLine *line = purchase->lines; line < purchase->lines + purchase->n_lines;
       line++)
    if (line->standing == TPS_ITEM_BOUGHT)
      {
        purchase->n_unpriced += !add_to_totals (purchase->totals, line->total);
        for (guint i = 0; i < line->n_parts; i++)
          g_array_append_val (bought,
                              g_array_index (purchase->parts, TpsOrderLine, line->first_part + i));
      }
  purchase->order =
      tps_purchase_order_new ((TpsOrderLine *) bought->data, bought->len, purchase->prices);
  if (purchase->order->sums->len > 1)
    purchase->grand_total = find_grand_total (purchase->order->sums, purchase->prices);
}

TpsPurchase *
tps_purchase_new_for (const TpsShortlist *list, const GArray *subjects, TpsPriceBook *prices)
{
  TpsPurchase *purchase = g_atomic_rc_box_new0 (TpsPurchase);

  purchase->list = tps_shortlist_copy (list);
  purchase->prices = tps_price_book_ref (prices);
  purchase->n_lines = list->items->len;
  purchase->lines = g_new0 (TpsPurchaseLine, MAX (purchase->n_lines, 1));
  purchase->parts = g_array_sized_new (FALSE, FALSE, sizeof (TpsOrderLine), purchase->n_lines + 1);
  for (guint i = 0; i < purchase->n_lines; i++)
    read_line (purchase, i, &g_array_index (subjects, TpsItemSubject, i));
  _tps_purchase_choose (purchase);
  sum_up (purchase);
  return purchase;
}

TpsPurchase *
tps_purchase_new (const TpsShortlist *list, TpsCatalog *catalog, TpsPriceBook *prices)
{
  g_autoptr (GArray) subjects = tps_shortlist_look_up (list, catalog);

  return tps_purchase_new_for (list, subjects, prices);
}

TpsPurchase *
tps_purchase_ref (TpsPurchase *purchase)
{
  return g_atomic_rc_box_acquire (purchase);
}

static void
clear (gpointer data)
{
  TpsPurchase *purchase = data;

  tps_purchase_order_free (purchase->order);
  g_array_unref (purchase->totals);
  g_array_unref (purchase->parts);
  g_free (purchase->lines);
  tps_price_book_unref (purchase->prices);
  tps_shortlist_free (purchase->list);
}

void
tps_purchase_unref (TpsPurchase *purchase)
{
  g_atomic_rc_box_release_full (purchase, clear);
}

const TpsPurchaseLine *
tps_purchase_get_only_bought (const TpsPurchase *purchase)
{
  return purchase->n_lines == 1 ? purchase->lines : purchase->choice;
}
