/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-call.h"
#include "tps-error.h"
#include "tps-import-shortlist.h"
#include "tps-memo.h"
#include "tps-price-options.h"
#include "tps-prices.h"
#include "tps-purchase-export.h"
#include "tps-purchase-text.h"
#include "tps-shortlist-merge.h"
#include "tps-text.h"

#include <unistd.h>

#define MAX_SPEED_TPS 100000

#define ITEM_OPTIONS                                                                               \
  { "quantity", "N", N_ ("How many of the whole build") },                                         \
      { "price", "AMOUNT", N_ ("The price of one whole build, or “auto” for that of its parts") }, \
      { "currency", "CODE", N_ ("The currency of --price") },                                      \
      { "tax", "net|gross", N_ ("Whether --price includes tax") },                                 \
      { "used", NULL, N_ ("The price is for second-hand cards") },                                 \
      { "supplier", "NAME", N_ ("Who asks this price") },                                          \
      { "note", "TEXT", N_ ("A note of your own") },                                               \
  {                                                                                                \
    "min-speed", "TOKENS/S", N_ ("The speed that each user needs")                                 \
  }

static const TpsOption prices_options[] = { TPS_PRICES_OPTIONS, { NULL } };

static TpsShortlist *
load_list (TpsCall *call, const char *name, GError **error)
{
  g_autoptr (GPtrArray) lists = tps_shortlists_load (tps_call_get_store (call), error);
  const TpsShortlist *list = lists != NULL ? tps_shortlists_find (lists, name) : NULL;
  g_autofree char *shown = tps_text_excerpt (name);

  if (lists != NULL && list == NULL)
    g_set_error (error, TPS_ERROR, TPS_ERROR_UNKNOWN_NAME,
                 _ ("There is no shortlist “%s”. “tpscalc-cli shortlist list” names them."), shown);
  return list != NULL ? tps_shortlist_copy (list) : NULL;
}

static TpsPurchase *
price_list (TpsCall *call, const TpsShortlist *list)
{
  return tps_purchase_new (list, tps_call_get_catalog (call), tps_call_get_prices (call));
}

static gboolean
print_list (TpsCall *call, const TpsShortlist *list, GError **error)
{
  g_autoptr (TpsPurchase) purchase = price_list (call, list);
  g_autoptr (TpsSheet) sheet =
      call->format != TPS_SHEET_TABLE ? tps_purchase_to_sheet (purchase) : NULL;
  g_autoptr (GString) text =
      sheet == NULL ? tps_purchase_write_text (purchase) : tps_sheet_write (sheet, call->format);

  return tps_call_print (call, text, error);
}

static gboolean
show (TpsCall *call, const char *name, GError **error)
{
  g_autoptr (TpsShortlist) list = load_list (call, name, error);

  return list != NULL && print_list (call, list, error);
}

static gboolean
run_show (TpsCall *call, GError **error)
{
  return show (call, call->arguments[0], error);
}

static gboolean
run_list (TpsCall *call, GError **error)
{
  g_autoptr (GPtrArray) lists = tps_shortlists_load (tps_call_get_store (call), error);
  g_autoptr (TpsSheet) sheet = tps_sheet_new ();

  if (lists == NULL)
    return FALSE;
  tps_sheet_add_column (sheet, "shortlist", _ ("Shortlist"));
  tps_sheet_add_column (sheet, "items", _ ("Items"));
  tps_sheet_add_column (sheet, "unpriced_items", _ ("Without a Price"));
  tps_sheet_add_column (sheet, "total_price", _ ("Total"));
  tps_sheet_add_column (sheet, "currency", _ ("Currency"));
  for (guint i = 0; i < lists->len; i++)
    {
      g_autoptr (TpsPurchase) purchase = price_list (call, lists->pdata[i]);

      for (guint j = 0; j < MAX (purchase->totals->len, 1); j++)
        {
          TpsMoney total = j < purchase->totals->len ? g_array_index (purchase->totals, TpsMoney, j)
                                                     : TPS_MONEY_UNKNOWN;

          tps_sheet_put_text (sheet, purchase->list->name);
          tps_sheet_put_number (sheet, purchase->n_lines);
          tps_sheet_put_number (sheet, purchase->n_unpriced);
          tps_put_money (sheet, call->format, total);
          tps_sheet_put_text (sheet, tps_money_is_known (total) ? total.currency : NULL);
        }
    }
  return tps_call_print_sheet (call, sheet, error);
}

static gboolean
read_price (TpsCall *call, TpsShortlistItem *item, GError **error)
{
  const char *amount = tps_call_get (call, "price"), *currency = tps_call_get (call, "currency");
  const char *basis = tps_call_get (call, "tax"), *rate = tps_call_get (call, "tax-rate");

  if ((currency != NULL || basis != NULL || tps_call_has (call, "used"))
      && tps_call_require (call, "price", error) == NULL)
    return FALSE;
  if (amount == NULL)
    return TRUE;
  item->used = tps_call_has (call, "used");
  item->price = TPS_MONEY_UNKNOWN;
  item->price_date = NULL;
  item->tax = (TpsTax){ TPS_TAX_UNKNOWN };
  if (g_ascii_strcasecmp (amount, "auto") == 0)
    return TRUE;
  if (tps_call_require (call, "currency", error) == NULL)
    return FALSE;
  item->price_date = tps_today ();
  return tps_money_parse (amount, currency, &item->price, error)
         && (basis == NULL || tps_tax_parse_basis ("--tax", basis, &item->tax, error))
         && (basis == NULL || rate == NULL
             || tps_tax_parse_rate ("--tax-rate", rate, &item->tax, error));
}

static gboolean
read_item_options (TpsCall *call, TpsShortlistItem *item, GError **error)
{
  return read_price (call, item, error)
         && tps_call_get_count (call, "quantity", 1, TPS_SHORTLIST_MAX_QUANTITY, &item->quantity,
                                error)
         && tps_call_get_number (call, "min-speed", 0, MAX_SPEED_TPS, &item->target_tps, error)
         && tps_call_get_text (call, "supplier", &item->supplier, error)
         && tps_call_get_text (call, "note", &item->note, error);
}

static gboolean
run_add (TpsCall *call, GError **error)
{
  TpsModel *model = tps_call_get_model (call, error);
  TpsShortlistItem item;
  TpsBuild build;

  if (model == NULL || !tps_call_get_build (call, &build, error))
    return FALSE;
  item = tps_shortlist_item_of (tps_call_get_catalog (call), model, &build, &call->scenario);
  return read_item_options (call, &item, error)
         && tps_shortlists_add_item (tps_call_get_store (call),
                                     &(TpsShortlist){ .name = call->arguments[0] }, &item, error)
         && run_show (call, error);
}

static TpsShortlistItem *
find_item (const TpsShortlist *list, const char *position, GError **error)
{
  g_autofree char *shown = tps_text_excerpt (position);
  guint64 number;

  if (list->items->len > 0
      && g_ascii_string_to_unsigned (position, 10, 1, list->items->len, &number, NULL))
    return tps_shortlist_at (list, number - 1);
  g_set_error (error, TPS_ERROR, TPS_ERROR_UNKNOWN_NAME, _ ("“%s” has no item numbered “%s”"),
               list->name, shown);
  return NULL;
}

/* Reads the list inside the transaction, so that an item's number means the same throughout. */
static gboolean
change_item (TpsCall *call, gboolean to_remove, GError **error)
{
  TpsStore *store = tps_call_get_store (call);
  g_autoptr (TpsTransaction) transaction = tps_store_begin (store, error);
  g_autoptr (TpsShortlist) list =
      transaction != NULL ? load_list (call, call->arguments[0], error) : NULL;
  TpsShortlistItem *item = list != NULL ? find_item (list, call->arguments[1], error) : NULL;

  return item != NULL
         && (to_remove ? tps_shortlists_remove_item (store, item->id, error)
                       : read_item_options (call, item, error)
                             && tps_shortlists_put_item (store, list->id, item, error))
         && tps_transaction_commit (transaction, error) && run_show (call, error);
}

static gboolean
run_edit (TpsCall *call, GError **error)
{
  return change_item (call, FALSE, error);
}

static gboolean
run_remove (TpsCall *call, GError **error)
{
  g_autoptr (TpsShortlist) list = NULL;

  if ((call->arguments[1] != NULL) == tps_call_has (call, "all"))
    return tps_fail (error, TPS_ERROR_USAGE,
                     _ ("Give an item’s number, or --all to remove the whole shortlist"));
  if (call->arguments[1] != NULL)
    return change_item (call, TRUE, error);
  list = load_list (call, call->arguments[0], error);
  return list != NULL && tps_shortlists_remove (tps_call_get_store (call), list->id, error)
         && run_list (call, error);
}

/* A new name, or the options of "shortlist set". */
static gboolean
change_list (TpsCall *call, const char *new_name, GError **error)
{
  TpsStore *store = tps_call_get_store (call);
  g_autoptr (TpsTransaction) transaction = tps_store_begin (store, error);
  g_autoptr (TpsShortlist) list =
      transaction != NULL ? load_list (call, call->arguments[0], error) : NULL;

  if (list == NULL)
    return FALSE;
  if (new_name != NULL)
    list->name = new_name;
  if (tps_call_has (call, "alternatives") || tps_call_has (call, "together"))
    list->holds_alternatives = tps_call_has (call, "alternatives");
  return tps_call_get_text (call, "requester", &list->requester, error)
         && tps_call_get_text (call, "cost-centre", &list->cost_centre, error)
         && tps_shortlists_update (store, list, error)
         && tps_transaction_commit (transaction, error);
}

static gboolean
run_rename (TpsCall *call, GError **error)
{
  return change_list (call, call->arguments[1], error) && run_list (call, error);
}

static gboolean
run_set (TpsCall *call, GError **error)
{
  if (tps_call_has (call, "alternatives") && tps_call_has (call, "together"))
    return tps_fail (error, TPS_ERROR_USAGE, _ ("Give --alternatives or --together, not both"));
  return change_list (call, NULL, error) && run_show (call, error);
}

static gboolean
run_choose (TpsCall *call, GError **error)
{
  g_autoptr (TpsShortlist) list = load_list (call, call->arguments[0], error);
  const char *position = call->arguments[1];
  const TpsShortlistItem *item =
      list != NULL && position != NULL ? find_item (list, position, error) : NULL;

  return list != NULL && (position == NULL || item != NULL)
         && tps_shortlists_choose (tps_call_get_store (call), list->id, item != NULL ? item->id : 0,
                                   error)
         && run_show (call, error);
}

/* By --format, or else by the ending of --output. */
static gboolean
choose_export (TpsCall *call, TpsExportKind *kind, GError **error)
{
  const char *format = tps_call_get (call, "format"), *path = tps_call_get (call, "output");
  const char *ending = path != NULL ? strrchr (path, '.') : NULL;

  if (format == NULL)
    format = ending != NULL && strchr (ending, '/') == NULL ? ending + 1 : "csv";
  if (tps_export_kind_parse (format, kind))
    return TRUE;
  return tps_fail_choice (error, TPS_ERROR_USAGE, "format",
                          "csv, csv-semicolon, json, pdf, xlsx, order, order-semicolon", format);
}

static gboolean
run_export (TpsCall *call, GError **error)
{
  g_autoptr (TpsShortlist) list = load_list (call, call->arguments[0], error);
  TpsExportKind kind;
  g_autoptr (TpsPurchase) purchase = NULL;
  g_autoptr (GPtrArray) cards = NULL;
  g_autoptr (GBytes) bytes = NULL;
  GString contents = { 0 };

  if (list == NULL)
    return FALSE;
  if (tps_call_has (call, "format")
      && g_ascii_strcasecmp (tps_call_get (call, "format"), "table") == 0)
    return print_list (call, list, error);
  if (!choose_export (call, &kind, error))
    return FALSE;
  if ((kind == TPS_EXPORT_PDF || kind == TPS_EXPORT_XLSX) && isatty (STDOUT_FILENO)
      && tps_call_require (call, "output", error) == NULL)
    return FALSE;
  purchase = price_list (call, list);
  cards = tps_catalog_dup_cards (tps_call_get_catalog (call));
  bytes = tps_purchase_export (purchase, cards, kind, error);
  if (bytes == NULL)
    return FALSE;
  contents.str = (char *) g_bytes_get_data (bytes, &contents.len);
  return tps_call_print (call, &contents, error);
}

static gboolean
run_import (TpsCall *call, GError **error)
{
  g_autofree char *text = tps_text_read (call->arguments[0], TPS_SHORTLIST_MAX_BYTES, error);
  g_autoptr (TpsShortlist) list = NULL;
  g_autofree char *name = NULL;

  if (text != NULL)
    list = tps_shortlist_from_json (text, call->arguments[0], error);
  if (list == NULL || !tps_call_get_text (call, "name", &list->name, error))
    return FALSE;
  tps_shortlist_loosen_prices (list, tps_call_get_catalog (call), tps_call_get_prices (call));
  if (tps_call_has (call, "dry-run"))
    return print_list (call, list, error);
  name = tps_shortlists_import (tps_call_get_store (call), list, error);
  if (name == NULL)
    return FALSE;
  tps_note (_ ("Imported as “%s”."), name);
  return show (call, name, error);
}

const TpsCommand tps_command_shortlist_add = {
  .name = "shortlist add",
  .arguments = "NAME",
  .min_arguments = 1,
  .max_arguments = 1,
  .summary = N_ ("Add a build to a shortlist, with the scenario that it is for"),
  .examples =
      "shortlist add Home --model qwen3-32b --card \"2x RTX 3090\" --context 32k\n"
      "shortlist add Office --model llama-3.3-70b --card \"2x L40S\" --price 15200 --currency EUR",
  .options = (const TpsOption[]){ TPS_MODEL_OPTION, TPS_CARD_OPTION, ITEM_OPTIONS, { NULL } },
  .takes_scenario = TRUE,
  .run = run_add,
};

const TpsCommand tps_command_shortlist_edit = {
  .name = "shortlist edit",
  .arguments = "NAME ITEM",
  .min_arguments = 2,
  .max_arguments = 2,
  .summary = N_ ("Change an item’s quantity, price or note"),
  .examples = "shortlist edit Office 1 --quantity 3 --note \"One is a spare\"",
  .options = (const TpsOption[]){ ITEM_OPTIONS, TPS_PRICES_OPTIONS, { NULL } },
  .run = run_edit,
};

const TpsCommand tps_command_shortlist_remove = {
  .name = "shortlist remove",
  .arguments = "NAME [ITEM]",
  .min_arguments = 1,
  .max_arguments = 2,
  .summary = N_ ("Remove an item by its number, or a whole shortlist"),
  .examples = "shortlist remove Office 2\nshortlist remove Office --all",
  .options = (const TpsOption[]){ { "all", NULL, N_ ("Remove the whole shortlist") }, { NULL } },
  .run = run_remove,
};

const TpsCommand tps_command_shortlist_rename = {
  .name = "shortlist rename",
  .arguments = "NAME NEW-NAME",
  .min_arguments = 2,
  .max_arguments = 2,
  .summary = N_ ("Give a shortlist another name"),
  .examples = "shortlist rename Office \"Office 2027\"",
  .run = run_rename,
};

const TpsCommand tps_command_shortlist_choose = {
  .name = "shortlist choose",
  .arguments = "NAME [ITEM]",
  .min_arguments = 1,
  .max_arguments = 2,
  .summary = N_ ("Take the items as alternatives, and buy this one or the cheapest that will do"),
  .examples = "shortlist choose Office\nshortlist choose Office 2",
  .options = prices_options,
  .run = run_choose,
};

const TpsCommand tps_command_shortlist_set = {
  .name = "shortlist set",
  .arguments = "NAME",
  .min_arguments = 1,
  .max_arguments = 1,
  .summary = N_ ("Say what a shortlist’s items are, and whose it is"),
  .examples = "shortlist set Office --together --cost-centre 4711",
  .options =
      (const TpsOption[]){
          { "alternatives", NULL, N_ ("One of the items is bought") },
          { "together", NULL, N_ ("All of them are bought") },
          { "requester", "NAME", N_ ("Who asks for the purchase") },
          { "cost-centre", "TEXT", N_ ("What it is charged to") },
          { NULL },
      },
  .run = run_set,
};

const TpsCommand tps_command_shortlist_list = {
  .name = "shortlist list",
  .summary = N_ ("Your shortlists, with a total for each currency"),
  .examples = "shortlist list",
  .options = prices_options,
  .run = run_list,
};

const TpsCommand tps_command_shortlist_show = {
  .name = "shortlist show",
  .arguments = "NAME",
  .min_arguments = 1,
  .max_arguments = 1,
  .summary = N_ ("A shortlist’s items, prices and estimates"),
  .examples = "shortlist show Office",
  .options = prices_options,
  .run = run_show,
};

const TpsCommand tps_command_shortlist_export = {
  .name = "shortlist export",
  .arguments = "NAME",
  .min_arguments = 1,
  .max_arguments = 1,
  .summary = N_ ("A shortlist as a PDF memo, a workbook, an order, CSV or JSON"),
  .examples = "shortlist export Office --output office.pdf\n"
              "shortlist export Office --format order --output order.csv",
  .formats = TPS_EXPORT_KINDS "|table",
  .options = prices_options,
  .run = run_export,
};

const TpsCommand tps_command_shortlist_import = {
  .name = "shortlist import",
  .arguments = "FILE",
  .min_arguments = 1,
  .max_arguments = 1,
  .summary = N_ ("Read a shortlist back from its JSON export"),
  .examples = "shortlist import office.json",
  .options =
      (const TpsOption[]){
          { "name", "NAME", N_ ("Store it under this name") },
          TPS_DRY_RUN_OPTION,
          { NULL },
      },
  .run = run_import,
};
