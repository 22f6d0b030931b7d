/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-amount-text.h"
#include "tps-phrase.h"
#include "tps-quote-reader-private.h"
#include "tps-quote-suppliers.h"
#include "tps-tax-text.h"

#define MAX_QUANTITY 1000000
#define MAX_LABEL_WORDS 3
#define MAX_HEADING_WORDS 8
#define NOTE_ROWS 100 /* at either end of a list */

#define SUM_WORDS                                                                                  \
  TPS_TAX_WORDS " total totals totaux totale totaal subtotaal subtotal sum *summe gesamt"          \
                " gesamtpreis endpreis *betrag netto brutto ubertrag imponible imponibile suma"    \
                " razem warenwert balance due payable payer pagar "
#define NOTE_WORDS                                                                                 \
  TPS_TAX_WORDS " price prices preise prix precios valid gultig delivery lieferzeit lead page"     \
                " seite note payment "

gboolean
_tps_quote_is_sum_label (const char *text)
{
  TpsPhrase phrase;
  int position;

  tps_phrase_read (&phrase, text);
  position = tps_phrase_find (&phrase, SUM_WORDS);
  return position >= 0 && position < MAX_LABEL_WORDS
         && !tps_phrase_has (&phrase, " shipping versand ");
}

static gboolean
has_price_cell (const TpsQuoteReader *reader, const TpsCsvRow *row)
{
  return strpbrk (_tps_quote_cell (reader, row, _tps_quote_price_role (reader)), G_CSET_DIGITS)
         != NULL;
}

/* The first cell with text, and in `n_filled` how many have any. */
static const char *
find_first_cell (const TpsCsvRow *row, guint *n_filled)
{
  const char *first = "";

  *n_filled = 0;
  for (guint i = row->n_cells; i-- > 0;)
    if (row->cells[i][0] != '\0')
      {
        first = row->cells[i];
        ++*n_filled;
      }
  return first;
}

/* The amount that ends a row such as "Total net" or "VAT 19 %"; 0 for any other row. */
static gint64
read_sum (const TpsQuoteReader *reader, const TpsCsvRow *row, TpsTax *tax)
{
  g_autoptr (GString) label = g_string_new (NULL);
  gint64 units = 0;

  for (guint i = 0; i < MIN (row->n_cells, TPS_QUOTES_MAX_TITLES); i++)
    {
      TpsAmount amount = tps_amount_read (row->cells[i], reader->decimal_mark);

      if (amount.status == TPS_AMOUNT_READ)
        units = amount.units;
      else
        g_string_append_printf (label, "%s ", row->cells[i]);
    }
  if (units == 0 || !_tps_quote_is_sum_label (label->str))
    return 0;
  *tax = tps_tax_text_read (label->str);
  return units;
}

static char
find_decimal_mark (const TpsQuoteReader *reader)
{
  static const TpsQuoteRole roles[] = { TPS_QUOTE_PRICE, TPS_QUOTE_TOTAL, TPS_QUOTE_QUANTITY };
  const TpsCsv *csv = reader->list->csv;
  char mark = 0;

  for (guint i = reader->columns.header_row + 1; i < csv->n_rows; i++)
    for (guint j = 0; j < G_N_ELEMENTS (roles); j++)
      {
        char shown =
            tps_amount_read (_tps_quote_cell (reader, &csv->rows[i], roles[j]), 0).decimal_mark;

        if (shown != 0 && mark != 0 && shown != mark)
          return 0;
        if (shown != 0)
          mark = shown;
      }
  return mark;
}

static void
note_currency (TpsQuoteReader *reader, const char *mention)
{
  reader->currency = tps_currency_text_combine (reader->currency, mention);
  reader->has_other_dollars |= mention != NULL && !g_str_equal (mention, "$")
                               && !g_str_equal (mention, "USD")
                               && tps_currency_can_be ("$", mention);
}

/* Reads all that holds for the whole list. */
static void
survey (TpsQuoteReader *reader)
{
  TpsQuoteList *list = reader->list;
  g_autoptr (GPtrArray) notes = g_ptr_array_new ();
  guint n_above = 0;
  gboolean is_above = TRUE;

  for (guint i = 0; i < list->csv->n_rows; i++)
    {
      const TpsCsvRow *row = &list->csv->rows[i];
      gboolean is_below_header = (int) i > reader->columns.header_row;
      gboolean is_item =
          is_below_header && _tps_quote_cell (reader, row, TPS_QUOTE_PRODUCT)[0] != '\0'
          && tps_amount_read (_tps_quote_cell (reader, row, _tps_quote_price_role (reader)), '.')
                     .status
                 == TPS_AMOUNT_READ;
      TpsTax tax;

      is_above &= !is_item && row != reader->header;
      if (is_item)
        {
          note_currency (reader, _tps_quote_find_row_currency (reader, row));
          note_currency (reader, tps_amount_find_currency (
                                     _tps_quote_cell (reader, row, TPS_QUOTE_TOTAL), TRUE));
        }
      if (is_below_header)
        {
          tps_text_style_note_date (&reader->dates, _tps_quote_cell (reader, row, TPS_QUOTE_DATE));
          tps_text_style_note_date (&reader->dates,
                                    _tps_quote_cell (reader, row, TPS_QUOTE_VALID_UNTIL));
        }
      for (guint j = 0; !is_item && j < MIN (row->n_cells, TPS_QUOTES_MAX_TITLES); j++)
        {
          note_currency (reader, tps_amount_find_currency (row->cells[j], TRUE));
          /* The United States have no such tax. */
          reader->has_other_dollars |=
              strstr (row->cells[j], "GST") != NULL || strstr (row->cells[j], "HST") != NULL;
        }
      if (!is_item && row != reader->header && (i < NOTE_ROWS || i + NOTE_ROWS >= list->csv->n_rows)
          && (is_above || (read_sum (reader, row, &tax) == 0 && !tps_quote_row_is_header (row))))
        {
          g_ptr_array_add (notes, (gpointer) row);
          n_above += is_above;
        }
    }
  if (g_strcmp0 (reader->currency, "") == 0)
    reader->currency = NULL;

  list->terms = tps_quote_terms_read (notes, n_above, &reader->dates, list->csv->texts);
  /* The user's word counts for more than a note's. */
  if (list->terms.tax.basis != TPS_TAX_UNKNOWN && list->answers.tax.basis != TPS_TAX_UNKNOWN)
    list->terms.tax.basis = list->answers.tax.basis;
  if (list->terms.tax.has_rate && list->answers.tax.has_rate)
    list->terms.tax.rate = list->answers.tax.rate;
  if (list->answers.date_order != TPS_DATE_ORDER_OPEN)
    reader->dates =
        (TpsTextStyle){ .has_day_first = list->answers.date_order == TPS_DATE_ORDER_DAY_FIRST,
                        .has_month_first = list->answers.date_order == TPS_DATE_ORDER_MONTH_FIRST };
  list->terms.date =
      tps_quote_date_read (list->terms.date.text, &reader->dates, FALSE, list->csv->texts);
  list->terms.valid_until =
      tps_quote_date_read (list->terms.valid_until.text, &reader->dates, TRUE, list->csv->texts);
}

static guint
read_quantity (const TpsQuoteReader *reader, const TpsCsvRow *row)
{
  g_autofree char *text = g_utf8_normalize (_tps_quote_cell (reader, row, TPS_QUOTE_QUANTITY), -1,
                                            G_NORMALIZE_ALL_COMPOSE);
  TpsAmount amount = tps_amount_read (text, reader->decimal_mark);

  if (text[0] == '\0')
    return 1;
  if (amount.status != TPS_AMOUNT_READ || amount.units % TPS_MONEY_SCALE != 0
      || amount.units > MAX_QUANTITY * TPS_MONEY_SCALE)
    return 0;
  return amount.units / TPS_MONEY_SCALE;
}

static const char *
get_text (const TpsQuoteReader *reader, const TpsCsvRow *row, TpsQuoteRole role,
          const char *fallback)
{
  const char *text = _tps_quote_cell (reader, row, role);

  return text[0] != '\0' ? text : fallback;
}

static void
read_dates (const TpsQuoteReader *reader, const TpsCsvRow *row, TpsQuoteLine *line)
{
  const TpsQuoteTerms *terms = &reader->list->terms;
  GStringChunk *texts = reader->list->csv->texts;
  TpsQuoteDate date = tps_quote_date_read (_tps_quote_cell (reader, row, TPS_QUOTE_DATE),
                                           &reader->dates, FALSE, texts);
  TpsQuoteDate end = tps_quote_date_read (_tps_quote_cell (reader, row, TPS_QUOTE_VALID_UNTIL),
                                          &reader->dates, TRUE, texts);
  guint valid_days = end.text == NULL  ? terms->valid_days
                     : end.day == NULL ? tps_quote_read_days (end.text)
                                       : 0;

  if (date.text != NULL && date.day == NULL)
    tps_quote_line_add_doubt (line, date.has_open_order ? TPS_DOUBT_DATE_ORDER : TPS_DOUBT_DATE,
                              date.text);
  else if (end.has_open_order)
    tps_quote_line_add_doubt (line, TPS_DOUBT_DATE_ORDER, end.text);
  /* Only a list that gives no date at all is taken for today's. */
  line->date = date.text != NULL          ? date.day
               : terms->date.text != NULL ? terms->date.day
                                          : tps_today ();
  line->valid_until = end.text != NULL ? end.day : terms->valid_until.day;
  if (line->valid_until == NULL && valid_days > 0 && line->date != NULL)
    line->valid_until = tps_quote_day_after (line->date, valid_days);
}

static gboolean
is_line_item (const TpsQuoteReader *reader, const TpsCsvRow *row, const TpsQuoteLine *line)
{
  gboolean has_number =
      !tps_quote_line_has_doubt (line, TPS_DOUBT_NO_PRICE)
      || (_tps_quote_cell (reader, row, TPS_QUOTE_QUANTITY)[0] != '\0' && line->quantity > 0);

  /* A card without a price is reported, unless it may be the title of a list with no header. */
  if (line->listing.kind >= TPS_LISTING_UNSURE)
    return has_number || reader->header != NULL || reader->list->lines->len > 0;
  if (!has_number
      || (reader->header == NULL && tps_quote_line_has_doubt (line, TPS_DOUBT_UNREADABLE)))
    return FALSE;
  return !_tps_quote_is_sum_label (line->text);
}

static gboolean
read_item (const TpsQuoteReader *reader, const TpsCsvRow *row)
{
  const TpsQuoteList *list = reader->list;
  const char *supplier =
      list->answers.supplier != NULL ? list->answers.supplier : list->terms.supplier;
  TpsQuoteLine line = {
    .line = row->line,
    .text =
        get_text (reader, row, TPS_QUOTE_PRODUCT, _tps_quote_cell (reader, row, TPS_QUOTE_DETAIL)),
    .quantity = read_quantity (reader, row),
    .supplier = reader->lines_name_suppliers ? get_text (reader, row, TPS_QUOTE_SUPPLIER, supplier)
                                             : supplier,
    .number = get_text (reader, row, TPS_QUOTE_NUMBER, list->terms.number),
    .lead_time = get_text (reader, row, TPS_QUOTE_LEAD_TIME, list->terms.lead_time),
  };

  if (line.text[0] == '\0')
    return FALSE;
  _tps_quote_read_product (reader, row, &line);
  _tps_quote_read_price (reader, row, &line);
  if (!is_line_item (reader, row, &line))
    return FALSE;
  read_dates (reader, row, &line);
  _tps_quote_read_minimum (reader, row, &line);
  g_array_append_val (list->lines, line);
  return TRUE;
}

static void
start_table (TpsQuoteReader *reader, const TpsQuoteColumns *columns)
{
  const TpsCsv *csv = reader->list->csv;

  reader->columns = *columns;
  reader->header = columns->header_row >= 0 ? &csv->rows[columns->header_row] : NULL;
  reader->unread_header = NULL;
  tps_quote_columns_read_titles (csv, columns->header_row, reader->titles);
  reader->has_tax_amounts = _tps_quote_tax_column_has_amounts (reader);
}

static gboolean
are_alike (const TpsCsvRow *a, const TpsCsvRow *b)
{
  for (guint i = 0; i < MAX (a->n_cells, b->n_cells); i++)
    if (!g_str_equal (tps_csv_cell (a, (int) i), tps_csv_cell (b, (int) i)))
      return FALSE;
  return TRUE;
}

/* A second table has its own order of columns. */
static gboolean
read_header (TpsQuoteReader *reader, guint index)
{
  const TpsQuoteList *list = reader->list;
  const TpsCsvRow *row = &list->csv->rows[index];
  int first_header = list->answers.columns.header_row;
  TpsQuoteColumns columns;

  if (reader->header != NULL && are_alike (row, reader->header))
    return TRUE;
  if (!tps_quote_row_is_header (row)
      || tps_listing_read (reader->index, _tps_quote_cell (reader, row, TPS_QUOTE_PRODUCT)).kind
             >= TPS_LISTING_UNSURE)
    return FALSE;
  /* Right under a header, it holds that header's units. */
  if (reader->header != NULL && reader->header + 1 == row)
    return TRUE;
  columns = first_header >= 0 && are_alike (row, &list->csv->rows[first_header])
                ? list->answers.columns
                : tps_quote_columns_read (list->csv, index);
  if (columns.of[TPS_QUOTE_PRICE] < 0 && columns.of[TPS_QUOTE_TOTAL] < 0)
    {
      if (columns.of[TPS_QUOTE_PRODUCT] >= 0)
        reader->unread_header = row->cells[row->n_cells - 1];
      return TRUE;
    }
  /* "Laptops, Qty, Price". */
  if (columns.of[TPS_QUOTE_PRODUCT] < 0)
    {
      columns.of[TPS_QUOTE_PRODUCT] = reader->columns.of[TPS_QUOTE_PRODUCT];
      reader->heading_text = _tps_quote_cell (reader, row, TPS_QUOTE_PRODUCT);
      reader->heading = tps_listing_read_heading (reader->heading_text);
    }
  start_table (reader, &columns);
  return TRUE;
}

/* Above the table, where the supplier's name stands too, only a heading that is understood counts.
 */
static void
read_heading (TpsQuoteReader *reader, const char *text, gboolean is_above)
{
  TpsHeading heading = tps_listing_read_heading (text);
  TpsPhrase phrase;

  tps_phrase_read (&phrase, text);
  if (phrase.n_words == 0 || phrase.n_words > MAX_HEADING_WORDS
      || (is_above && !heading.is_understood)
      || (!heading.is_other && !heading.is_understood && tps_phrase_has (&phrase, NOTE_WORDS)))
    return;
  /* "ASUS" under "Laptops" is still laptops. */
  if (reader->heading.is_other && !heading.is_other && !heading.names_cards)
    return;
  reader->heading_text = text;
  reader->heading = heading;
}

/* "Total net" that is the lines' sum, or a tax that is their share, shows their basis. */
static TpsTax
read_sums (const TpsQuoteReader *reader, const GPtrArray *rows)
{
  const TpsQuoteList *list = reader->list;
  double sum = 0, slack = (list->lines->len + 1) * (TPS_MONEY_SCALE / 100.0);
  TpsTax found = { 0 };

  for (guint i = 0; i < list->lines->len; i++)
    sum += (double) tps_quote_list_at (list, i)->units * tps_quote_list_at (list, i)->quantity;
  for (guint i = rows->len > NOTE_ROWS ? rows->len - NOTE_ROWS : 0; i < rows->len; i++)
    {
      TpsTax tax = { 0 };
      double units = (double) read_sum (reader, rows->pdata[i], &tax),
             share = tax.rate / (100.0 * TPS_TAX_PERCENT);

      if (share > 0 && fabs (units - sum * share) <= slack)
        tax.basis = TPS_TAX_NET;
      else if (share > 0 && fabs (units - sum * share / (1 + share)) <= slack)
        tax.basis = TPS_TAX_GROSS;
      else if (fabs (units - sum) > slack)
        tax.basis = TPS_TAX_UNKNOWN;
      found = tps_tax_fill (found, tax);
    }
  return found;
}

/* Holds a sum against its section, which starts at line `*first`, and against the whole list. */
static void
check_sum (const TpsQuoteReader *reader, const TpsCsvRow *row, guint *first)
{
  guint end = reader->list->lines->len;
  TpsTax tax = { 0 };
  gint64 units = read_sum (reader, row, &tax);

  if (units == 0)
    return;
  _tps_quote_find_line_totals (reader, *first, end, units, tax);
  if (*first > 0 && row - reader->list->csv->rows + NOTE_ROWS >= reader->list->csv->n_rows)
    _tps_quote_find_line_totals (reader, 0, end, units, tax);
  *first = end;
}

static void
read_rows (TpsQuoteReader *reader)
{
  TpsQuoteList *list = reader->list;
  g_autoptr (GPtrArray) others = g_ptr_array_new ();
  guint first_unsummed = 0, minimum = 0, n_before_minimum = 0;
  TpsTax tax;

  g_array_set_size (list->lines, 0);
  start_table (reader, &list->answers.columns);
  reader->heading_text = NULL;
  reader->heading = (TpsHeading){ 0 };
  if (list->sheets->len > 1)
    read_heading (reader, tps_quote_list_get_sheet_name (list, list->sheet), TRUE);
  for (guint i = 0; i < list->csv->n_rows; i++)
    {
      const TpsCsvRow *row = &list->csv->rows[i];
      gboolean is_above = (int) i <= list->answers.columns.header_row;
      guint n_filled, noted, n_lines = list->lines->len;
      const char *first = find_first_cell (row, &n_filled);

      if (!is_above
          && ((n_filled > 1 && !has_price_cell (reader, row) && read_header (reader, i))
              || read_item (reader, row)))
        {
          if (list->lines->len > n_lines)
            _tps_quote_ask_about_minimum (tps_quote_list_at (list, n_lines), minimum);
          continue;
        }
      noted = row != reader->header ? _tps_quote_read_noted_minimum (row) : 0;
      if (noted > 0)
        {
          minimum = noted;
          n_before_minimum = n_lines;
        }
      if (n_filled == 1)
        read_heading (reader, first, is_above || (reader->header == NULL && list->lines->len == 0));
      else if (!is_above)
        {
          g_ptr_array_add (others, (gpointer) row);
          check_sum (reader, row, &first_unsummed);
        }
    }
  /* A minimum holds for the lines under it, or as a footer for all. */
  for (guint i = 0; n_before_minimum == list->lines->len && i < list->lines->len; i++)
    _tps_quote_ask_about_minimum (tps_quote_list_at (list, i), minimum);
  _tps_quote_find_volume_prices (list);
  tax = tps_tax_fill (read_sums (reader, others), list->answers.tax);
  for (guint i = 0; i < list->lines->len; i++)
    tps_quote_list_at (list, i)->tax = tps_tax_fill (tps_quote_list_at (list, i)->tax, tax);
}

void
tps_quote_list_interpret (TpsQuoteList *list, const TpsListingIndex *index,
                          const TpsPriceBook *book)
{
  TpsQuoteAnswers *answers = &list->answers;
  TpsQuoteReader reader = { list, index, answers->decimal_mark };

  g_array_set_size (list->lines, 0);
  list->terms = (TpsQuoteTerms){ NULL };
  if (answers->supplier != NULL)
    answers->supplier = g_string_chunk_insert_const (list->csv->texts, answers->supplier);
  if (!tps_quote_list_has_columns (list))
    return;
  start_table (&reader, &answers->columns);
  if (reader.decimal_mark == 0)
    reader.decimal_mark = find_decimal_mark (&reader);
  reader.lines_name_suppliers =
      answers->supplier == NULL || tps_quote_suppliers_vary (list->csv, &answers->columns);
  survey (&reader);
  read_rows (&reader);
  if (reader.decimal_mark == 0
      && (reader.decimal_mark = _tps_quote_infer_decimal_mark (list, book)) != 0)
    read_rows (&reader);
  tps_quote_list_check_prices (list, book);
}
