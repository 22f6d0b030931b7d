/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-purchase-export.h"

#include "tps-columns.h"
#include "tps-config.h"
#include "tps-database.h"
#include "tps-import-shortlist.h"
#include "tps-purchase-workbook.h"
#include "tps-scenario-text.h"
#include "tps-text.h"

#include <glib/gi18n.h>

#define N_FIRST_SCENARIO_KEYS 16 /* those of the first release */

/* Without it, Excel reads UTF-8 in the system's old encoding. */
#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static const char *const item_keys[] = {
  "item",       "card",       "supplier",  "quantity", "unit_price", "total_price", "currency",
  "price_kind", "price_date", "condition", "note",     "model",      "target_tps",  NULL,
};

static const char *const estimate_keys[] = {
  "decode_tps", "decode_low",  "decode_high", "confidence", "total_tps",  "first_token_s",
  "quant",      "fit",         "needs_gib",   "memory_gib", "card_count", "context",
  "depth",      "max_context", "method",      NULL,
};

static const char *const record_keys[] = {
  "card_id",           "model_id",        "shortlist", "shortlist_total",
  "catalogue_version", "tpscalc_version", NULL,
};

static const char *const decision_keys[] = {
  "build_id", "owned_id",  "tax",         "tax_rate",     "alternatives", "chosen", "to_buy",
  "standing", "requester", "cost_centre", "listed_price", "listed_tax",   NULL,
};

static const char *const order_keys[] = {
  "description", "quantity",    "unit_price", "total_price", "currency",  "supplier", "tax",
  "tax_rate",    "gross_price", "quote",      "valid_until", "lead_time", NULL,
};

gboolean
tps_export_kind_parse (const char *name, TpsExportKind *kind)
{
  g_auto (GStrv) names = g_strsplit (TPS_EXPORT_KINDS, "|", -1);

  for (*kind = 0; names[*kind] != NULL; ++*kind)
    if (g_ascii_strcasecmp (name, names[*kind]) == 0)
      return TRUE;
  return FALSE;
}

const char *
tps_export_kind_get_extension (TpsExportKind kind)
{
  return kind == TPS_EXPORT_JSON   ? "json"
         : kind == TPS_EXPORT_PDF  ? "pdf"
         : kind == TPS_EXPORT_XLSX ? "xlsx"
                                   : "csv";
}

static void
add_columns (TpsSheet *sheet, const char *const *keys)
{
  for (; *keys != NULL; keys++)
    tps_sheet_add_column (sheet, *keys, NULL);
}

static void
put_money (TpsSheet *sheet, TpsMoney money)
{
  g_autofree char *digits = tps_money_to_decimal (money);

  tps_sheet_put_decimal (sheet, digits);
}

static void
put_item (TpsSheet *sheet, const TpsPurchaseLine *line, guint position)
{
  gboolean is_priced = tps_money_is_known (line->unit_price.amount);

  tps_sheet_put_number (sheet, position);
  tps_sheet_put_text (sheet, line->name);
  tps_sheet_put_text (sheet, line->supplier);
  tps_sheet_put_number (sheet, line->item->quantity);
  put_money (sheet, line->unit_price.amount);
  put_money (sheet, line->total);
  tps_sheet_put_text (sheet, is_priced ? line->unit_price.amount.currency : NULL);
  tps_sheet_put_text (sheet, tps_price_kind_id (line->unit_price.kind));
  tps_sheet_put_text (sheet, line->unit_price.date);
  tps_sheet_put_text (sheet, tps_price_get_condition (&line->unit_price));
  tps_sheet_put_text (sheet, line->item->note);
  tps_sheet_put_text (sheet, line->item->model_name);
  tps_sheet_put_number (sheet, line->item->target_tps);
}

static void
put_scenario (TpsSheet *sheet, const TpsScenario *scenario)
{
  const TpsScenarioKey *key;

  for (guint i = 0; (key = tps_scenario_key (i)) != NULL; i++)
    {
      g_autofree char *value = tps_scenario_get (scenario, key->key);
      double number;

      (tps_text_to_number (value, &number) ? tps_sheet_put_decimal : tps_sheet_put_text) (sheet,
                                                                                          value);
    }
}

static void
put_tax (TpsSheet *sheet, TpsTax tax)
{
  g_autofree char *rate = tps_tax_rate_to_decimal (tax);

  tps_sheet_put_text (sheet, tps_tax_basis_id (tax.basis));
  tps_sheet_put_decimal (sheet, rate);
}

static void
put_decision (TpsSheet *sheet, const TpsShortlist *list, const TpsPurchaseLine *line)
{
  TpsTaxBasis other_basis = line->unit_price.tax.basis == TPS_TAX_NET ? TPS_TAX_GROSS : TPS_TAX_NET;

  tps_sheet_put_text (sheet, line->item->build_id);
  tps_sheet_put_text (sheet, line->item->owned_id);
  put_tax (sheet, line->unit_price.tax);
  tps_sheet_put_flag (sheet, list->holds_alternatives);
  tps_sheet_put_flag (sheet, line->item->chosen);
  tps_sheet_put_flag (sheet, line->standing == TPS_ITEM_BOUGHT);
  tps_sheet_put_text (sheet, tps_item_standing_id (line->standing));
  tps_sheet_put_text (sheet, list->requester);
  tps_sheet_put_text (sheet, list->cost_centre);
  put_money (sheet, line->listed_price);
  tps_sheet_put_text (
      sheet, tps_money_is_known (line->listed_price) ? tps_tax_basis_id (other_basis) : NULL);
}

static TpsMoney
find_total (const TpsPurchase *purchase, const char *currency)
{
  for (guint i = 0; i < purchase->totals->len; i++)
    if (g_str_equal (g_array_index (purchase->totals, TpsMoney, i).currency, currency))
      return g_array_index (purchase->totals, TpsMoney, i);
  return TPS_MONEY_UNKNOWN;
}

TpsSheet *
tps_purchase_to_sheet (const TpsPurchase *purchase)
{
  g_autofree char *catalogue_version = tps_database_dup_version ();
  TpsSheet *sheet = tps_sheet_new ();
  const TpsScenarioKey *key;

  add_columns (sheet, item_keys);
  add_columns (sheet, estimate_keys);
  for (guint i = 0; (key = tps_scenario_key (i)) != NULL; i++)
    {
      g_autofree char *column = tps_shortlist_scenario_key (key->key);

      tps_sheet_add_column (sheet, column, NULL);
      if (i >= N_FIRST_SCENARIO_KEYS)
        tps_sheet_write_last (sheet, column);
    }
  add_columns (sheet, record_keys);
  add_columns (sheet, decision_keys);

  for (guint i = 0; i < purchase->n_lines; i++)
    {
      const TpsPurchaseLine *line = &purchase->lines[i];

      put_item (sheet, line, i + 1);
      if (line->has_result)
        tps_columns_put (sheet, estimate_keys, &line->result, TPS_SHEET_CSV);
      for (guint j = 0; !line->has_result && estimate_keys[j] != NULL; j++)
        tps_sheet_put_text (sheet, NULL);
      put_scenario (sheet, &line->item->scenario);
      tps_sheet_put_text (sheet, line->has_build ? tps_build_get_cards_id (&line->result.build)
                                                 : line->item->build_id);
      tps_sheet_put_text (sheet, line->item->model_id);
      tps_sheet_put_text (sheet, purchase->list->name);
      put_money (sheet, find_total (purchase, line->total.currency));
      tps_sheet_put_text (sheet, catalogue_version);
      tps_sheet_put_text (sheet, TPS_VERSION);
      put_decision (sheet, purchase->list, line);
    }
  return sheet;
}

static TpsSheet *
order_to_sheet (const TpsPurchaseOrder *order)
{
  TpsSheet *sheet = tps_sheet_new ();

  add_columns (sheet, order_keys);
  for (guint i = 0; i < order->lines->len; i++)
    {
      const TpsOrderLine *line = tps_purchase_order_at (order, i);
      const TpsPrice *price = &line->unit_price;
      const char *description = tps_order_line_get_description (line);
      g_autofree char *used = g_strdup_printf (_ ("%s (second-hand)"), description);

      tps_sheet_put_text (sheet, price->used ? used : description);
      tps_sheet_put_number (sheet, (double) line->quantity);
      put_money (sheet, price->amount);
      put_money (sheet, tps_order_line_get_total (line));
      tps_sheet_put_text (sheet,
                          tps_money_is_known (price->amount) ? price->amount.currency : NULL);
      tps_sheet_put_text (sheet, line->offer.supplier);
      put_tax (sheet, price->tax);
      put_money (sheet, tps_order_line_split (line).gross);
      tps_sheet_put_text (sheet, price->kind == TPS_PRICE_QUOTED
                                     ? line->offer.quote_number
                                     : tps_price_kind_label (price->kind));
      tps_sheet_put_text (sheet, line->offer.valid_until);
      tps_sheet_put_text (sheet, line->offer.lead_time);
    }
  return sheet;
}

GBytes *
tps_purchase_write (TpsPurchase *purchase, GPtrArray *cards, TpsExportKind kind, GError **error)
{
  g_autoptr (TpsPurchaseBrief) brief =
      kind == TPS_EXPORT_XLSX ? tps_purchase_brief_new (purchase, cards) : NULL;
  g_autoptr (TpsSheet) sheet = NULL;
  GString *csv;

  g_return_val_if_fail (kind != TPS_EXPORT_PDF, NULL);
  if (brief != NULL)
    return tps_purchase_to_workbook (brief, error);
  sheet = kind >= TPS_EXPORT_ORDER ? order_to_sheet (purchase->order)
                                   : tps_purchase_to_sheet (purchase);
  if (kind == TPS_EXPORT_JSON)
    return g_string_free_to_bytes (tps_sheet_write (sheet, TPS_SHEET_JSON));
  csv = kind == TPS_EXPORT_CSV || kind == TPS_EXPORT_ORDER ? tps_sheet_write_csv (sheet, ',', '.')
                                                           : tps_sheet_write_csv (sheet, ';', ',');
  return g_string_free_to_bytes (g_string_prepend (csv, BYTE_ORDER_MARK));
}
