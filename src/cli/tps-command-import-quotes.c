/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-call.h"
#include "tps-currency.h"
#include "tps-error.h"
#include "tps-file.h"
#include "tps-match.h"
#include "tps-prices.h"
#include "tps-quote-list.h"
#include "tps-text.h"

#include <math.h>

#define MAX_NOTES 30

static const TpsOption options[] = {
  TPS_DRY_RUN_OPTION,
  { "currency", "CODE",
    N_ ("The currency of prices that name none, or only say “$”, “¥” or “kr”") },
  { "decimal-mark", "point|comma", N_ ("How to read a price such as 1.234") },
  { "supplier", "NAME",
    N_ ("The list’s supplier; in a list of several, that of lines that name none") },
  { "match", "LINE=CARD", N_ ("Say which card a line offers, or “none”; may be repeated") },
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
  return tps_call_get_text (call, "supplier", &answers->supplier, error)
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

      if (line->line != number)
        continue;
      if (g_ascii_strcasecmp (end + 1, "none") == 0)
        {
          line->card = NULL;
          line->listing.kind = TPS_LISTING_NO_CARD;
          return TRUE;
        }
      line->card = tps_match_card (tps_call_get_catalog (call), end + 1, NULL, error);
      return line->card != NULL;
    }
  return tps_fail (
      error, TPS_ERROR_USAGE,
      _ ("--match needs a line item’s number and a card, such as “3=RTX 4090”, not “%s”"), shown);
}

static TpsSheet *
make_sheet (const TpsQuoteList *list, gboolean for_people)
{
  TpsSheet *sheet = tps_sheet_new ();

  tps_sheet_add_column (sheet, "line", _ ("Line"));
  tps_sheet_add_column (sheet, "text", _ ("Text"));
  tps_sheet_add_column (sheet, "card_id", _ ("Card"));
  tps_sheet_add_column (sheet, "quantity", _ ("Quantity"));
  tps_sheet_add_column (sheet, "unit_price", _ ("Unit Price"));
  tps_sheet_add_column (sheet, "currency", _ ("Currency"));
  tps_sheet_add_column (sheet, "supplier", _ ("Supplier"));
  tps_sheet_add_column (sheet, "condition", NULL);
  tps_sheet_add_column (sheet, "status", NULL);
  for (guint i = 0; i < list->lines->len; i++)
    {
      const TpsQuoteLine *line = tps_quote_list_at (list, i);
      int decimals = line->currency != NULL ? tps_currency_get_decimals (line->currency) : 2;
      g_autofree char *price =
          line->units > 0 ? tps_decimal_write (line->units, TPS_MONEY_DECIMALS, decimals) : NULL;
      g_autofree char *excerpt = for_people ? tps_text_excerpt (line->text) : NULL;

      tps_sheet_put_number (sheet, line->line);
      tps_sheet_put_text (sheet, for_people ? excerpt : line->text);
      tps_sheet_put_text (sheet, line->card == NULL ? NULL
                                 : for_people       ? tps_card_get_name (line->card)
                                                    : tps_card_get_id (line->card));
      tps_sheet_put_number (sheet, line->quantity > 0 ? (double) line->quantity : NAN);
      tps_sheet_put_decimal (sheet, price);
      tps_sheet_put_text (sheet, line->currency);
      tps_sheet_put_text (sheet, line->supplier);
      tps_sheet_put_text (sheet, line->listing.used ? "used" : "new");
      tps_sheet_put_text (sheet, tps_quote_line_get_status (line));
    }
  return sheet;
}

static const char *
find_remedy (const TpsQuoteLine *line)
{
  if (line->card == NULL)
    return line->listing.kind != TPS_LISTING_NO_CARD ? "--match" : NULL;
  if (line->doubt == TPS_PRICE_DOUBT_AMBIGUOUS)
    return "--decimal-mark";
  return line->doubt == TPS_PRICE_DOUBT_CURRENCY ? "--currency" : NULL;
}

static void
note_doubts (const TpsQuoteList *list)
{
  guint n_doubts = 0;

  for (guint i = 0; i < list->lines->len; i++)
    {
      const TpsQuoteLine *line = tps_quote_list_at (list, i);
      g_autofree char *doubt = tps_quote_line_explain (line);
      const char *remedy = find_remedy (line);

      if (doubt == NULL || ++n_doubts > MAX_NOTES)
        continue;
      if (remedy != NULL)
        /* Translators: a file, a line number, a sentence or question, and an option. */
        tps_note (_ ("%s, line %u: %s You can settle it with %s."), list->name, line->line, doubt,
                  remedy);
      else
        /* Translators: a file, a line number and a sentence. */
        tps_note (_ ("%s, line %u: %s"), list->name, line->line, doubt);
    }
  if (n_doubts > MAX_NOTES)
    tps_note (ngettext ("and %u more", "and %u more", n_doubts - MAX_NOTES), n_doubts - MAX_NOTES);
}

static void
note_price_column (const TpsQuoteList *list)
{
  const TpsQuoteColumns *columns = &list->answers.columns;
  gboolean from_total = columns->of[TPS_QUOTE_PRICE] < 0;
  g_autofree char *title = NULL;

  if (columns->header_row < 0)
    return;
  title =
      tps_text_excerpt (tps_csv_cell (&list->csv->rows[columns->header_row],
                                      columns->of[from_total ? TPS_QUOTE_TOTAL : TPS_QUOTE_PRICE]));
  if (from_total)
    tps_note (_ ("Prices are the column “%s” divided by the quantity."), title);
  else
    tps_note (_ ("Prices are from the column “%s”."), title);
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
  g_autoptr (GArray) quotes = tps_quote_list_to_quotes (list);

  if (tps_call_has (call, "dry-run"))
    {
      tps_note (ngettext ("%u price would be stored.", "%u prices would be stored.", quotes->len),
                quotes->len);
      return TRUE;
    }
  if (quotes->len > 0
      && !tps_prices_replace (tps_call_get_store (call), (TpsQuote *) quotes->data, quotes->len,
                              error))
    return FALSE;
  tps_note (ngettext ("%u price stored.", "%u prices stored.", quotes->len), quotes->len);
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
  if (list == NULL || !read_answers (call, list, error))
    return FALSE;
  tps_quote_list_interpret (list, index);
  if (!check_lines (list, path, error))
    return FALSE;
  for (const char *const *match = tps_call_get_all (call, "match"); match != NULL && *match != NULL;
       match++)
    if (!apply_match (call, list, *match, error))
      return FALSE;

  note_price_column (list);
  note_doubts (list);
  sheet = make_sheet (list, call->format == TPS_SHEET_TABLE);
  return store (call, list, error) && tps_call_print_sheet (call, sheet, error);
}

const TpsCommand tps_command_import_quotes = {
  .name = "import quotes",
  .arguments = "FILE",
  .min_arguments = 1,
  .max_arguments = 1,
  .summary = N_ ("Read a supplier’s prices from CSV or TSV, of up to 10 MB and 50,000 rows"),
  .examples = "import quotes offer.csv --dry-run\n"
              "import quotes offer.csv --currency EUR --match \"4=RTX 5060 Ti 16GB\"",
  .options = options,
  .run = run,
};
