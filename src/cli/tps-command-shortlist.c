/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-call.h"
#include "tps-error.h"
#include "tps-import-shortlist.h"
#include "tps-memo.h"
#include "tps-prices.h"
#include "tps-purchase-export.h"
#include "tps-shortlist-merge.h"
#include "tps-text.h"

#include <unistd.h>

#define MAX_SPEED_TPS 100000

#define ITEM_OPTIONS                                                                               \
  { "quantity", "N", N_ ("How many of the whole build") },                                         \
      { "price", "AMOUNT", N_ ("The price of one whole build, or “auto” for that of its cards") }, \
      { "currency", "CODE", N_ ("The currency of --price") },                                      \
      { "used", NULL, N_ ("The price is for second-hand cards") },                                 \
      { "supplier", "NAME", N_ ("Who asks this price") },                                          \
      { "note", "TEXT", N_ ("A note of your own") },                                               \
  {                                                                                                \
    "min-speed", "TOKENS/S", N_ ("The speed that each user needs")                                 \
  }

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

static GString *
write_for_people (const TpsPurchase *purchase)
{
  g_autoptr (TpsSheet) sheet = tps_sheet_new ();
  g_autofree char *totals = tps_purchase_format_totals (purchase);
  g_autofree char *remarks = tps_purchase_dup_remarks (purchase);
  const char *const titles[] = { _ ("Item"),       _ ("Quantity"), _ ("Card"),
                                 _ ("Unit Price"), _ ("Total"),    _ ("Supplier"),
                                 _ ("Model"),      _ ("Speed"),    _ ("Note") };
  GString *text;

  for (guint i = 0; i < G_N_ELEMENTS (titles); i++)
    tps_sheet_add_column (sheet, "", titles[i]);
  for (guint i = 0; i < purchase->n_lines; i++)
    {
      const TpsPurchaseLine *line = &purchase->lines[i];
      g_autofree char *price = tps_price_format (&line->unit_price);
      g_autofree char *total = tps_money_format (line->total);
      g_autofree char *outcome = tps_purchase_line_dup_outcome (line);

      tps_sheet_put_number (sheet, i + 1);
      tps_sheet_put_number (sheet, line->item->quantity);
      tps_sheet_put_text (sheet, line->name);
      tps_sheet_put_figure (sheet, price);
      tps_sheet_put_figure (sheet, total);
      tps_sheet_put_text (sheet, line->supplier);
      tps_sheet_put_text (sheet, line->item->model_name);
      tps_sheet_put_text (sheet, outcome);
      tps_sheet_put_text (sheet, line->item->note);
    }
  text = tps_sheet_write (sheet, TPS_SHEET_TABLE);
  if (totals != NULL)
    {
      g_string_append_c (text, '\n');
      g_string_append_printf (text, _ ("Total: %s"), totals);
      g_string_append_c (text, '\n');
    }
  if (remarks != NULL)
    g_string_append_printf (text, "%s\n", remarks);
  return text;
}

static gboolean
print_list (TpsCall *call, const TpsShortlist *list, GError **error)
{
  g_autoptr (TpsPurchase) purchase = price_list (call, list);
  g_autoptr (TpsSheet) sheet =
      call->format != TPS_SHEET_TABLE ? tps_purchase_to_sheet (purchase) : NULL;
  g_autoptr (GString) text =
      sheet == NULL ? write_for_people (purchase) : tps_sheet_write (sheet, call->format);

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
          g_autofree char *digits = tps_money_to_decimal (total);

          tps_sheet_put_text (sheet, purchase->list->name);
          tps_sheet_put_number (sheet, purchase->n_lines);
          tps_sheet_put_number (sheet, purchase->n_unpriced);
          tps_sheet_put_decimal (sheet, digits);
          tps_sheet_put_text (sheet, digits != NULL ? total.currency : NULL);
        }
    }
  return tps_call_print_sheet (call, sheet, error);
}

static gboolean
read_price (TpsCall *call, TpsShortlistItem *item, GError **error)
{
  const char *amount = tps_call_get (call, "price"), *currency = tps_call_get (call, "currency");

  if ((currency != NULL || tps_call_has (call, "used"))
      && tps_call_require (call, "price", error) == NULL)
    return FALSE;
  if (amount == NULL)
    return TRUE;
  item->used = tps_call_has (call, "used");
  item->price = TPS_MONEY_UNKNOWN;
  item->price_date = NULL;
  if (g_ascii_strcasecmp (amount, "auto") == 0)
    return TRUE;
  if (tps_call_require (call, "currency", error) == NULL)
    return FALSE;
  item->price_date = tps_today ();
  return tps_money_parse (amount, currency, &item->price, error);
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
         && tps_shortlists_add_item (tps_call_get_store (call), call->arguments[0], &item, error)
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

static gboolean
run_rename (TpsCall *call, GError **error)
{
  g_autoptr (TpsShortlist) list = load_list (call, call->arguments[0], error);

  return list != NULL
         && tps_shortlists_rename (tps_call_get_store (call), list->id, call->arguments[1], error)
         && run_list (call, error);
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
  return tps_fail_choice (error, TPS_ERROR_USAGE, "format", "csv, csv-semicolon, json, pdf",
                          format);
}

static gboolean
run_export (TpsCall *call, GError **error)
{
  g_autoptr (TpsShortlist) list = load_list (call, call->arguments[0], error);
  TpsExportKind kind;
  g_autoptr (TpsPurchase) purchase = NULL;
  g_autoptr (GBytes) bytes = NULL;
  GString contents = { 0 };

  if (list == NULL)
    return FALSE;
  if (tps_call_has (call, "format")
      && g_ascii_strcasecmp (tps_call_get (call, "format"), "table") == 0)
    return print_list (call, list, error);
  if (!choose_export (call, &kind, error))
    return FALSE;
  if (kind == TPS_EXPORT_PDF && isatty (STDOUT_FILENO)
      && tps_call_require (call, "output", error) == NULL)
    return FALSE;
  purchase = price_list (call, list);
  bytes = kind == TPS_EXPORT_PDF ? tps_purchase_to_pdf (purchase, error)
                                 : tps_purchase_export (purchase, kind, error);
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
  .options = (const TpsOption[]){ ITEM_OPTIONS, { NULL } },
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

const TpsCommand tps_command_shortlist_list = {
  .name = "shortlist list",
  .summary = N_ ("Your shortlists, with a total for each currency"),
  .examples = "shortlist list",
  .run = run_list,
};

const TpsCommand tps_command_shortlist_show = {
  .name = "shortlist show",
  .arguments = "NAME",
  .min_arguments = 1,
  .max_arguments = 1,
  .summary = N_ ("A shortlist’s items, prices and estimates"),
  .examples = "shortlist show Office",
  .run = run_show,
};

const TpsCommand tps_command_shortlist_export = {
  .name = "shortlist export",
  .arguments = "NAME",
  .min_arguments = 1,
  .max_arguments = 1,
  .summary = N_ ("A shortlist as CSV for a spreadsheet, a PDF memo, or JSON"),
  .examples = "shortlist export Office --output office.pdf\n"
              "shortlist export Office --format csv-semicolon --output office.csv",
  .formats = "csv|csv-semicolon|json|pdf|table",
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
