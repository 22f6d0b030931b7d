/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-currency.h"
#include "tps-error.h"
#include "tps-file.h"
#include "tps-match.h"
#include "tps-prices.h"
#include "tps-quote-output.h"
#include "tps-text.h"

static const TpsOption options[] = {
  TPS_DRY_RUN_OPTION,
  { "sheet", "SHEET", N_ ("Of a workbook with several that hold prices: its name") },
  { "tax", "net|gross", N_ ("Whether prices are before or with tax, where the list does not say") },
  { "tax-rate", "PERCENT", N_ ("The rate of tax, where the list does not say") },
  { "currency", "CODE",
    N_ ("The currency of prices that name none, or only say “$”, “¥” or “kr”") },
  { "decimal-mark", "point|comma", N_ ("How to read a price such as 1.234") },
  { "date-order", "day|month", N_ ("What a date such as 03/04/2026 starts with") },
  { "supplier", "NAME",
    N_ ("The list’s supplier; in a list of several, that of lines that name none") },
  { "match", "LINE=CARD", N_ ("Say which card a line offers, or “none”; may be repeated") },
  { "accept", "LINES",
    N_ ("Store lines in doubt as they were read: “3,7-12”, a status, or “all”; may be repeated") },
  { "product-column", "COLUMN",
    N_ ("The column of product names: its title, or its number from 1") },
  { "price-column", "COLUMN", N_ ("The column of unit prices") },
  { "quantity-column", "COLUMN", N_ ("The column of quantities") },
  { "supplier-column", "COLUMN", N_ ("The column of suppliers") },
  { "currency-column", "COLUMN", N_ ("The column of currencies") },
  { NULL },
};

static gboolean
read_column (TpsCall *call, TpsQuoteList *list, const char *option, TpsQuoteRole role,
             GError **error)
{
  TpsQuoteColumns *columns = &list->answers.columns;
  const char *text = tps_call_get (call, option);
  g_autofree char *shown = NULL;
  guint64 number;

  if (text == NULL)
    return TRUE;
  columns->of[role] = -1;
  columns->is_certain[role] = TRUE;
  if (g_ascii_string_to_unsigned (text, 10, 1, TPS_CSV_MAX_COLUMNS, &number, NULL))
    columns->of[role] = (int) number - 1;
  /* A title that the user knows also shows which row is the header. */
  for (int row = MAX (columns->header_row, 0);
       columns->of[role] < 0 && row < (int) list->csv->n_rows; row++)
    {
      columns->of[role] = tps_csv_find_column (&list->csv->rows[row], text);
      if (columns->of[role] >= 0)
        columns->header_row = row;
    }
  shown = tps_text_excerpt (text);
  return columns->of[role] >= 0
         || tps_fail (error, TPS_ERROR_USAGE, _ ("There is no column “%s”"), shown);
}

static gboolean
choose_sheet (TpsCall *call, TpsQuoteList *list, const TpsListingIndex *index, GError **error)
{
  const char *wanted = tps_call_get (call, "sheet");
  g_autofree char *folded = g_utf8_casefold (wanted != NULL ? wanted : "", -1);
  g_autoptr (GString) names = g_string_new (NULL);

  if (list->sheets->len == 1 && (wanted == NULL || list->csv->separator != 0))
    return TRUE;
  for (guint i = 0; i < list->sheets->len; i++)
    {
      g_autofree char *name = g_utf8_casefold (tps_quote_list_get_sheet_name (list, i), -1);
      g_autofree char *shown = tps_text_excerpt (tps_quote_list_get_sheet_name (list, i));

      if (wanted != NULL && g_str_equal (name, folded))
        {
          tps_quote_list_choose_sheet (list, i, index);
          return TRUE;
        }
      g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", shown);
    }
  if (wanted != NULL)
    return tps_fail_choice (error, TPS_ERROR_USAGE, "sheet", names->str, wanted);
  return tps_fail (error, TPS_ERROR_BAD_DATA,
                   _ ("%s has several sheets that may hold prices. Choose one with --sheet: %s"),
                   list->name, names->str);
}

static gboolean
read_terms (TpsCall *call, TpsQuoteAnswers *answers, GError **error)
{
  const char *basis = tps_call_get (call, "tax"), *rate = tps_call_get (call, "tax-rate");
  const char *order = tps_call_get (call, "date-order");

  if (order != NULL && g_ascii_strcasecmp (order, "day") == 0)
    answers->date_order = TPS_DATE_ORDER_DAY_FIRST;
  else if (order != NULL && g_ascii_strcasecmp (order, "month") == 0)
    answers->date_order = TPS_DATE_ORDER_MONTH_FIRST;
  else if (order != NULL)
    return tps_fail_choice (error, TPS_ERROR_USAGE, "date-order", "day, month", order);
  return (basis == NULL || tps_tax_parse_basis ("tax", basis, &answers->tax, error))
         && (rate == NULL || tps_tax_parse_rate ("tax-rate", rate, &answers->tax, error));
}

static gboolean
read_answers (TpsCall *call, TpsQuoteList *list, GError **error)
{
  const char *currency = tps_call_get (call, "currency");
  const char *mark = tps_call_get (call, "decimal-mark");
  TpsQuoteAnswers *answers = &list->answers;

  if (currency != NULL && (answers->currency = tps_currency_parse (currency, error)) == NULL)
    return FALSE;
  if (mark != NULL && (g_ascii_strcasecmp (mark, "point") == 0 || g_str_equal (mark, ".")))
    answers->decimal_mark = '.';
  else if (mark != NULL && (g_ascii_strcasecmp (mark, "comma") == 0 || g_str_equal (mark, ",")))
    answers->decimal_mark = ',';
  else if (mark != NULL)
    return tps_fail_choice (error, TPS_ERROR_USAGE, "decimal-mark", "point, comma", mark);
  return read_terms (call, answers, error)
         && tps_call_get_text (call, "supplier", &answers->supplier, error)
         && read_column (call, list, "product-column", TPS_QUOTE_PRODUCT, error)
         && read_column (call, list, "price-column", TPS_QUOTE_PRICE, error)
         && read_column (call, list, "quantity-column", TPS_QUOTE_QUANTITY, error)
         && read_column (call, list, "supplier-column", TPS_QUOTE_SUPPLIER, error)
         && read_column (call, list, "currency-column", TPS_QUOTE_CURRENCY, error);
}

static gboolean
apply_match (TpsCall *call, TpsQuoteList *list, const char *match, GError **error)
{
  g_autofree char *shown = tps_text_excerpt (match);
  char *end;
  guint64 number = g_ascii_strtoull (match, &end, 10);

  for (guint i = 0; *end == '=' && i < list->lines->len; i++)
    {
      TpsQuoteLine *line = tps_quote_list_at (list, i);
      gboolean is_none = g_ascii_strcasecmp (end + 1, "none") == 0;
      TpsCard *card;

      if (line->line != number)
        continue;
      card = is_none ? NULL : tps_match_card (tps_call_get_catalog (call), end + 1, NULL, error);
      tps_quote_line_set_card (line, card);
      return is_none || card != NULL;
    }
  return tps_fail (
      error, TPS_ERROR_USAGE,
      _ ("--match needs a line item’s number and a card, such as “3=RTX 4090”, not “%s”"), shown);
}

/* "7", "7-12", "unlikely-price" or "all". */
static gboolean
accept_lines (TpsQuoteList *list, const char *which, GError **error)
{
  g_auto (GStrv) ends = g_strsplit (which, "-", 2);
  g_autofree char *shown = tps_text_excerpt (which);
  guint doubts = g_str_equal (which, "all") ? TPS_DOUBTS_ALL : tps_doubts_of_status (which);
  guint64 first = 0, last = G_MAXUINT;
  gboolean is_named = doubts != 0;

  if ((doubts & ~TPS_DOUBTS_WITHOUT_PRICE) == 0
      && !(
          ends[0] != NULL && g_ascii_string_to_unsigned (ends[0], 10, 1, G_MAXUINT, &first, NULL)
          && g_ascii_string_to_unsigned (ends[ends[1] != NULL], 10, first, G_MAXUINT, &last, NULL)))
    return tps_fail (
        error, TPS_ERROR_USAGE,
        _ ("--accept needs lines such as “3,7-12”, a status such as “unlikely-price”, or “all”, not “%s”"),
        shown);
  for (guint i = 0; i < list->lines->len; i++)
    {
      TpsQuoteLine *line = tps_quote_list_at (list, i);

      if (line->line < first || line->line > last)
        continue;
      is_named = TRUE;
      tps_quote_line_accept (line, doubts != 0 ? doubts : TPS_DOUBTS_ALL);
    }
  return is_named || tps_fail (error, TPS_ERROR_USAGE, _ ("There is no line item at “%s”"), shown);
}

static gboolean
apply_reviews (TpsCall *call, TpsQuoteList *list, GError **error)
{
  for (const char *const *match = tps_call_get_all (call, "match"); match != NULL && *match != NULL;
       match++)
    if (!apply_match (call, list, *match, error))
      return FALSE;
  if (tps_call_has (call, "match"))
    tps_quote_list_check_prices (list, tps_call_get_prices (call));
  for (const char *const *value = tps_call_get_all (call, "accept");
       value != NULL && *value != NULL; value++)
    {
      g_auto (GStrv) parts = g_strsplit (*value, ",", -1);

      for (char **part = parts; *part != NULL; part++)
        if (!accept_lines (list, g_strstrip (*part), error))
          return FALSE;
    }
  return TRUE;
}

static gboolean
check_lines (const TpsQuoteList *list, const char *path, GError **error)
{
  if (!tps_quote_list_has_columns (list))
    g_set_error_literal (
        error, TPS_ERROR, TPS_ERROR_BAD_DATA,
        _ ("It is not clear which columns hold the products and their prices. Name them with --product-column and --price-column."));
  else if (list->lines->len == 0)
    g_set_error_literal (error, TPS_ERROR, TPS_ERROR_BAD_DATA,
                         _ ("No line has a product and a price"));
  else
    return TRUE;
  tps_error_locate (error, path, 0);
  return FALSE;
}

static gboolean
store (TpsCall *call, const TpsQuoteList *list, GError **error)
{
  g_autoptr (GArray) offers = tps_quote_list_to_offers (list);
  gboolean is_dry_run = tps_call_has (call, "dry-run");
  g_autoptr (TpsPriceBook) before = NULL;
  g_autoptr (GPtrArray) replaced = NULL;

  if (!is_dry_run && offers->len > 0
      && (before = tps_prices_supersede (tps_call_get_store (call), (TpsOffer *) offers->data,
                                         offers->len, error))
             == NULL)
    return FALSE;
  replaced = tps_price_book_find_superseded (is_dry_run ? tps_call_get_prices (call) : before,
                                             (TpsOffer *) offers->data, offers->len);
  tps_quote_output_note_stored (offers, replaced, is_dry_run);
  return TRUE;
}

static gboolean
run (TpsCall *call, GError **error)
{
  const char *path = g_str_equal (call->arguments[0], "-") ? "/dev/stdin" : call->arguments[0];
  g_autoptr (GBytes) bytes = tps_file_read (path, TPS_QUOTES_MAX_BYTES, error);
  g_autoptr (GPtrArray) cards = NULL;
  g_autoptr (TpsListingIndex) index = NULL;
  g_autoptr (TpsQuoteList) list = NULL;
  g_autoptr (TpsSheet) sheet = NULL;

  if (bytes == NULL)
    return FALSE;
  cards = tps_catalog_dup_cards (tps_call_get_catalog (call));
  index = tps_listing_index_new (cards);
  list = tps_quote_list_new (bytes, path, index, error);
  if (list == NULL || !choose_sheet (call, list, index, error) || !read_answers (call, list, error))
    return FALSE;
  tps_quote_list_interpret (list, index, tps_call_get_prices (call));
  if (!check_lines (list, path, error) || !apply_reviews (call, list, error))
    return FALSE;

  tps_quote_output_note_questions (list, tps_call_get_prices (call));
  sheet = tps_quote_output_make_sheet (list, call->format);
  return store (call, list, error) && tps_call_print_sheet (call, sheet, error);
}

const TpsCommand tps_command_import_quotes = {
  .name = "import quotes",
  .arguments = "FILE",
  .min_arguments = 1,
  .max_arguments = 1,
  .summary =
      N_ ("Read a supplier’s prices from CSV, .xlsx or .ods, of up to 10 MB and 50,000 rows"),
  .examples = "import quotes offer.csv --dry-run\n"
              "import quotes offer.xlsx --tax gross --tax-rate 19 --accept 7-12\n"
              "import quotes offer.csv --currency EUR --match \"4=RTX 5060 Ti 16GB\"",
  .options = options,
  .run = run,
};
