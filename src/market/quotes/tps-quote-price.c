/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-amount-text.h"
#include "tps-currency.h"
#include "tps-quote-reader-private.h"
#include "tps-tax-text.h"

#define CENT_UNITS (TPS_MONEY_SCALE / 100.0)
#define RIVAL_FACTOR 2 /* a number that is further from the price is something else */

static const TpsQuoteTitle *
get_title (const TpsQuoteReader *reader, int column)
{
  static const TpsQuoteTitle none;

  return column >= 0 && column < TPS_QUOTES_MAX_TITLES ? &reader->titles[column] : &none;
}

const char *
_tps_quote_find_row_currency (const TpsQuoteReader *reader, const TpsCsvRow *row)
{
  const char *own = _tps_quote_cell (reader, row, TPS_QUOTE_CURRENCY);
  const char *price = _tps_quote_cell (reader, row, _tps_quote_price_role (reader));
  const char *in_own = tps_amount_find_currency (own, FALSE);

  /* A currency that is stated and unknown is not that of the other lines. */
  if (own[0] != '\0' && in_own == NULL)
    return "";
  return tps_currency_text_combine (in_own, strpbrk (price, G_CSET_DIGITS) != NULL
                                                ? tps_amount_find_currency (price, FALSE)
                                                : NULL);
}

static const char *
settle_currency (const TpsQuoteReader *reader, const TpsCsvRow *row, int column)
{
  const char *found = _tps_quote_find_row_currency (reader, row);
  const char *fallbacks[] = { get_title (reader, column)->currency, reader->list->answers.currency,
                              reader->currency };

  for (guint i = 0; g_strcmp0 (found, "") != 0 && i < G_N_ELEMENTS (fallbacks); i++)
    if (g_strcmp0 (tps_currency_text_combine (found, fallbacks[i]), "") != 0)
      found = tps_currency_text_combine (found, fallbacks[i]);
  return g_strcmp0 (found, "$") == 0 && reader->has_other_dollars
             ? NULL
             : tps_currency_text_settle (found);
}

static TpsAmount
read_amount (const TpsQuoteReader *reader, const char *text, const char *currency)
{
  TpsAmount amount = tps_amount_read (text, 0);
  int decimals = currency != NULL ? tps_currency_get_decimals (currency) : 2;
  char grouping = strchr (text, ',') != NULL ? ',' : '.';

  if (amount.status != TPS_AMOUNT_AMBIGUOUS)
    return amount;
  if (reader->list->answers.decimal_mark != 0)
    return tps_amount_read (text, reader->list->answers.decimal_mark);
  /* A currency without coins has no decimals. */
  if (decimals == 0)
    return tps_amount_read (text, grouping == ',' ? '.' : ',');
  /* Other lines can show that 2.499 is thousands, but not that a price has a tenth of a cent. */
  return reader->decimal_mark != grouping || decimals == 3
             ? tps_amount_read (text, reader->decimal_mark)
             : amount;
}

/* As "RTX 4090;1.899" does, where the file was cut at its decimal commas. */
static gboolean
ends_with_a_cell (const char *text)
{
  const char *at = strchr (text, '\0');

  while (at > text && (strchr (G_CSET_DIGITS ".' \"$", at[-1]) != NULL || (guchar) at[-1] >= 0x80))
    at--;
  return at > text && strchr (";\t|", at[-1]) != NULL && strpbrk (at, G_CSET_DIGITS) != NULL;
}

/* An unquoted 7,850.00 in a file of commas is two cells, and everything after it has moved. */
static gboolean
has_stray_cells (const TpsQuoteReader *reader, const TpsCsvRow *row, int column)
{
  guint width = reader->header != NULL ? reader->header->n_cells : G_MAXUINT;
  const char *price = tps_csv_cell (row, column), *next = tps_csv_cell (row, column + 1);
  const char *digits = price + strcspn (price, G_CSET_DIGITS);
  gsize n_next = strspn (next, G_CSET_DIGITS);
  char separator = reader->list->csv->separator;
  gboolean ends_in_digits = digits[0] != '\0' && digits[strspn (digits, G_CSET_DIGITS)] == '\0';

  for (guint i = width; separator != 0 && i < row->n_cells; i++)
    if (row->cells[i][0] != '\0'
        && (separator == ',' || tps_amount_read (row->cells[i], '.').status == TPS_AMOUNT_READ))
      return TRUE;
  if (separator == ',' && ends_with_a_cell (tps_csv_cell (row, column - 1)))
    return TRUE;
  if (separator != ',' || n_next == 0)
    return FALSE;
  if (row->n_cells > width)
    return TRUE;
  /* The row is short of its last cells, and so has room for the rest of the number. */
  if (!ends_in_digits || tps_quote_title_is (get_title (reader, column + 1), TPS_QUOTE_TOTAL))
    return FALSE;
  if (n_next == 2)
    return next[0] == '0'
           || (digits == price && tps_amount_find_currency (next, FALSE) != NULL
               && !tps_quote_title_is (get_title (reader, column + 1), TPS_QUOTE_PRICE));
  return n_next == 3 && strlen (digits) <= 2;
}

static gboolean
is_near (double a, double b)
{
  return fabs (a - b) <= CENT_UNITS;
}

static TpsTax
read_stated_tax (const TpsQuoteReader *reader, const TpsCsvRow *row, int column)
{
  int tax_column = reader->columns.of[TPS_QUOTE_TAX];
  const char *cell = tps_csv_cell (row, tax_column);
  TpsTax tax = tps_tax_text_read (tps_csv_cell (row, column));
  gboolean is_amount =
      reader->has_tax_amounts && strchr (cell, '%') == NULL && strpbrk (cell, "123456789") != NULL;
  TpsTax titled = get_title (reader, tax_column)->tax;

  if (!is_amount && cell[0] != '\0')
    tax = tps_tax_fill (tax, tps_tax_text_read_cell (cell));
  /* "VAT included" heads a yes or a no. */
  if (titled.basis == TPS_TAX_GROSS && cell[0] != '\0'
      && strchr ("yYjJoOsStTnNfF", cell[0]) != NULL)
    tax = tps_tax_fill (tax,
                        (TpsTax){ strchr ("nNfF", cell[0]) != NULL ? TPS_TAX_NET : TPS_TAX_GROSS });
  titled.basis = TPS_TAX_UNKNOWN;
  return tps_tax_fill (tps_tax_fill (tax, get_title (reader, column)->tax), titled);
}

/* What the line's other amounts say of its price. */
typedef struct
{
  TpsTax tax;
  gboolean total_agrees;
  double total_each; /* NAN without a total */
  gboolean has_higher_price;
  int rival; /* a column, or -1 */
} Neighbours;

/* Whether `other` is the price itself, with or without tax; and what that shows. */
static gboolean
is_same_price (const TpsQuoteLine *line, double other, TpsTax titled, Neighbours *neighbours)
{
  double own = (double) line->units, factor = 1 + line->tax.rate / (100.0 * TPS_TAX_PERCENT);
  gboolean is_higher = other > own,
           fits_rate =
               line->tax.has_rate && is_near (fmin (own, other) * factor, fmax (own, other));
  TpsTax between = tps_tax_between (llround (fmin (own, other)), llround (fmax (own, other)));

  if (is_near (own, other))
    between = (TpsTax){ titled.basis };
  else if (line->tax.basis != (is_higher ? TPS_TAX_GROSS : TPS_TAX_NET)
           && (fits_rate
               || (between.has_rate && titled.basis == (is_higher ? TPS_TAX_GROSS : TPS_TAX_NET))))
    between.basis = is_higher ? TPS_TAX_NET : TPS_TAX_GROSS;
  else
    return FALSE;
  neighbours->tax = tps_tax_fill (neighbours->tax, between);
  return TRUE;
}

static void
weigh_neighbour (const TpsQuoteReader *reader, const TpsCsvRow *row, int column,
                 const TpsQuoteLine *line, Neighbours *neighbours)
{
  const TpsQuoteTitle *title = get_title (reader, column),
                      *own = get_title (reader, reader->columns.of[TPS_QUOTE_PRICE]);
  const char *text = row->cells[column], *currency;
  gboolean is_total =
      column == reader->columns.of[TPS_QUOTE_TOTAL] || tps_quote_title_is (title, TPS_QUOTE_TOTAL);
  gboolean is_price = tps_quote_title_is (title, TPS_QUOTE_PRICE);
  double units, each, price = (double) line->units;

  if (title->is_no_price || (title->rank > 0 && !is_total && !is_price))
    return;
  units = (double) read_amount (reader, text, line->currency).units;
  each = units / MAX (line->quantity, 1);
  currency = units > 0 ? tps_currency_text_combine (title->currency,
                                                    tps_amount_find_currency (text, FALSE))
                       : NULL;
  if (units == 0
      || (currency != NULL && line->currency != NULL
          && !tps_currency_can_be (currency, line->currency)))
    return;
  if (is_total && line->quantity > 0)
    {
      neighbours->total_agrees |= is_same_price (line, each, title->tax, neighbours);
      if (column == reader->columns.of[TPS_QUOTE_TOTAL])
        neighbours->total_each = each;
      return;
    }
  neighbours->has_higher_price |= is_price && units > price && title->tax.basis != TPS_TAX_GROSS;
  if (is_total || (title->is_list_price && !own->is_list_price)
      || is_same_price (line, units, title->tax, neighbours) || is_near (each, price))
    return;
  if (is_price
          ? !(own->tax.basis == TPS_TAX_NET && title->tax.basis == TPS_TAX_GROSS && units > price)
          : units < RIVAL_FACTOR * price && price < RIVAL_FACTOR * units
                && (own->is_list_price || currency != NULL
                    || tps_amount_read (text, 0).decimal_mark != 0))
    neighbours->rival = column;
}

static void
take_discount (const TpsQuoteReader *reader, const TpsCsvRow *row, const Neighbours *neighbours,
               TpsQuoteLine *line)
{
  const char *text = _tps_quote_cell (reader, row, TPS_QUOTE_DISCOUNT);
  g_autofree char *digits =
      g_strdelimit (g_strdup (text + strcspn (text, G_CSET_DIGITS)), ",", '.');
  double percent = g_ascii_strtod (digits, NULL), units = (double) line->units;
  gboolean is_percent =
      strchr (text, '%') != NULL
      || (reader->header != NULL
          && strchr (_tps_quote_cell (reader, reader->header, TPS_QUOTE_DISCOUNT), '%') != NULL);

  if (neighbours->total_each < units)
    units = neighbours->total_each;
  else if (is_percent && percent < 100)
    units *= 1 - percent / 100;
  line->units = llround (fmax (round (units / CENT_UNITS), 1) * CENT_UNITS);
  tps_quote_line_add_doubt (line, TPS_DOUBT_DISCOUNT, text);
}

static void
weigh_neighbours (const TpsQuoteReader *reader, const TpsCsvRow *row, int column,
                  TpsQuoteLine *line)
{
  Neighbours neighbours = { .total_each = NAN, .rival = -1 };
  gboolean has_discount =
      strpbrk (_tps_quote_cell (reader, row, TPS_QUOTE_DISCOUNT), "123456789") != NULL;
  gboolean is_from_total = column != reader->columns.of[TPS_QUOTE_PRICE];
  TpsTaxBasis own_basis = line->tax.basis;

  line->tax = tps_tax_fill (line->tax, reader->list->terms.tax);
  if (reader->has_tax_amounts && !has_discount)
    line->tax = tps_tax_fill (line->tax, _tps_quote_read_tax_amount (reader, row, line));
  for (int i = 0; i < (int) MIN (row->n_cells, TPS_QUOTES_MAX_TITLES); i++)
    if (i != column && row->cells[i] != line->text && i != reader->columns.of[TPS_QUOTE_QUANTITY])
      weigh_neighbour (reader, row, i, line, &neighbours);
  line->tax = tps_tax_fill (line->tax, neighbours.tax);
  if (own_basis == TPS_TAX_UNKNOWN && neighbours.tax.basis != TPS_TAX_UNKNOWN)
    line->tax.basis = neighbours.tax.basis;

  if (reader->unread_header != NULL)
    tps_quote_line_add_doubt (line, TPS_DOUBT_COLUMN, reader->unread_header);
  else if (neighbours.rival >= 0 && !neighbours.total_agrees && reader->header != NULL
           && !reader->columns.is_certain[TPS_QUOTE_PRICE])
    tps_quote_line_add_doubt (line, TPS_DOUBT_COLUMN,
                              tps_csv_cell (reader->header, neighbours.rival));
  line->has_agreeing_total = neighbours.total_agrees || is_from_total;
  if (line->has_agreeing_total)
    return;
  if (has_discount && !neighbours.has_higher_price && !get_title (reader, column)->is_discounted)
    take_discount (reader, row, &neighbours, line);
  else if (!isnan (neighbours.total_each))
    tps_quote_line_add_doubt (line, TPS_DOUBT_TOTAL, NULL);
}

void
_tps_quote_read_price (const TpsQuoteReader *reader, const TpsCsvRow *row, TpsQuoteLine *line)
{
  static const TpsDoubt doubts[] = {
    [TPS_AMOUNT_NONE] = TPS_DOUBT_NO_PRICE,
    [TPS_AMOUNT_UNREADABLE] = TPS_DOUBT_UNREADABLE,
    [TPS_AMOUNT_AMBIGUOUS] = TPS_DOUBT_DECIMAL_MARK,
  };
  TpsQuoteRole role = _tps_quote_price_role (reader);
  int column;
  TpsAmount price;

  /* Shipping often has a total alone. */
  if (line->goods.thing == TPS_THING_SHIPPING && _tps_quote_cell (reader, row, role)[0] == '\0')
    role = TPS_QUOTE_TOTAL;
  column = reader->columns.of[role];
  line->price_text = _tps_quote_cell (reader, row, role);
  line->currency = settle_currency (reader, row, column);
  line->tax = read_stated_tax (reader, row, column);
  price = read_amount (reader, line->price_text, line->currency);

  if (has_stray_cells (reader, row, column))
    tps_quote_line_add_doubt (line, TPS_DOUBT_STRAY_CELLS, NULL);
  else if (price.status != TPS_AMOUNT_READ)
    tps_quote_line_add_doubt (line, doubts[price.status], NULL);
  else if (role == TPS_QUOTE_TOTAL && line->quantity == 0)
    tps_quote_line_add_doubt (line, TPS_DOUBT_UNREADABLE, NULL);
  else
    {
      line->units = role == TPS_QUOTE_TOTAL ? (price.units + line->quantity / 2) / line->quantity
                                            : price.units;
      /* Shops write 0.00 for what they have no price for. */
      if (line->units == 0)
        tps_quote_line_add_doubt (line, TPS_DOUBT_NO_PRICE, NULL);
      else
        weigh_neighbours (reader, row, column, line);
      if (line->units > 0 && line->currency == NULL)
        tps_quote_line_add_doubt (line, TPS_DOUBT_CURRENCY, NULL);
    }
  line->tax = tps_tax_fill (line->tax, reader->list->terms.tax);
}
