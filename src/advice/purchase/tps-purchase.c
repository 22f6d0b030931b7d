/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-purchase.h"

#include "tps-draft-model.h"

#include <math.h>

#define JOINER " + "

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

static TpsPrice
own_price (TpsMoney amount)
{
  return (TpsPrice){ amount, tps_money_is_known (amount) ? TPS_PRICE_QUOTED : TPS_PRICE_UNKNOWN,
                     .comparable = NAN };
}

/* Goes by the ids in the build's, so that it also works for cards that have left the catalogue.
 * Returns what the user's prices add up to. */
static TpsMoney
follow_quotes (TpsPurchaseLine *line, const TpsPriceBook *prices, GStringChunk *texts)
{
  g_auto (GStrv) parts = g_strsplit (line->item->build_id, JOINER, -1);
  g_autoptr (GPtrArray) suppliers = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autofree char *joined = NULL;
  TpsMoney sum = TPS_MONEY_UNKNOWN;

  for (guint i = 0; parts[i] != NULL; i++)
    {
      const char *space = strchr (parts[i], ' ');
      guint count = space != NULL ? (guint) g_ascii_strtoull (parts[i], NULL, 10) : 1;
      const TpsQuote *quote =
          tps_price_book_find_quote (prices, space != NULL ? space + 1 : parts[i], NULL);
      TpsMoney part = quote != NULL ? tps_money_times (quote->amount, count) : TPS_MONEY_UNKNOWN;

      sum = i == 0 ? part : tps_money_add (sum, part);
      if (quote == NULL)
        continue;
      if (quote->supplier != NULL
          && !g_ptr_array_find_with_equal_func (suppliers, quote->supplier, g_str_equal, NULL))
        g_ptr_array_add (suppliers, (gpointer) quote->supplier);
      if (quote->date != NULL
          && (line->price_date == NULL || strcmp (quote->date, line->price_date) < 0))
        line->price_date = g_string_chunk_insert_const (texts, quote->date);
      line->used |= quote->used;
    }
  joined = g_strjoinv (JOINER, (char **) suppliers->pdata);
  if (line->supplier == NULL && joined[0] != '\0')
    line->supplier = g_string_chunk_insert_const (texts, joined);
  return sum;
}

static TpsPurchaseLine
read_line (const TpsShortlistItem *item, TpsCatalog *catalog, const TpsPriceBook *prices,
           GStringChunk *texts)
{
  TpsModel *model = tps_catalog_find_model (catalog, item->model_id);
  TpsPurchaseLine line = { .item = item, .supplier = item->supplier };
  TpsScenario scenario = item->scenario;
  TpsBuild build;

  line.has_build = tps_build_from_id (catalog, item->build_id, &build);
  line.has_result = line.has_build && model != NULL;
  line.name = line.has_build ? tps_build_get_name (&build) : item->build_name;
  tps_scenario_find_draft (&scenario, catalog);
  if (line.has_result)
    line.result = tps_result_of (model, &build, &scenario, prices);

  if (tps_money_is_known (item->price))
    {
      line.unit_price = own_price (item->price);
      line.used = item->used;
      line.price_date = item->price_date;
    }
  else
    {
      line.unit_price = own_price (follow_quotes (&line, prices, texts));
      if (line.has_build)
        line.unit_price = tps_price_book_get_price (prices, &build, NULL, FALSE);
    }
  line.unit_price.comparable = tps_money_to_double (tps_price_book_convert (
      prices, line.unit_price.amount, tps_price_book_get_currency (prices)));
  line.result.price = line.unit_price;
  line.total = tps_money_times (line.unit_price.amount, item->quantity);
  return line;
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
sum_in (const GArray *totals, const TpsPriceBook *prices, const char *currency)
{
  TpsMoney sum = tps_money_of (0, currency);

  for (guint i = 0; i < totals->len; i++)
    sum = tps_money_add (
        sum, tps_price_book_convert (prices, g_array_index (totals, TpsMoney, i), currency));
  return sum;
}

TpsPurchase *
tps_purchase_new (const TpsShortlist *list, TpsCatalog *catalog, const TpsPriceBook *prices)
{
  TpsPurchase *purchase = g_new0 (TpsPurchase, 1);
  GArray *totals = g_array_new (FALSE, FALSE, sizeof (TpsMoney));

  purchase->list = tps_shortlist_copy (list);
  purchase->n_lines = list->items->len;
  purchase->lines = g_new0 (TpsPurchaseLine, purchase->n_lines);
  purchase->totals = totals;
  for (guint i = 0; i < purchase->n_lines; i++)
    {
      TpsPurchaseLine *line = &purchase->lines[i];

      *line =
          read_line (tps_shortlist_at (purchase->list, i), catalog, prices, purchase->list->texts);
      if (!add_to_totals (totals, line->total))
        purchase->n_unpriced++;
      else if (line->unit_price.kind != TPS_PRICE_QUOTED)
        purchase->n_launch_priced++;
    }
  if (totals->len > 1)
    purchase->grand_total = sum_in (totals, prices, tps_price_book_get_currency (prices));
  for (guint i = 0;
       totals->len > 1 && i < totals->len && !tps_money_is_known (purchase->grand_total); i++)
    purchase->grand_total = sum_in (totals, prices, g_array_index (totals, TpsMoney, i).currency);
  return purchase;
}

void
tps_purchase_free (TpsPurchase *purchase)
{
  tps_shortlist_free (purchase->list);
  g_array_unref (purchase->totals);
  g_free (purchase->lines);
  g_free (purchase);
}
