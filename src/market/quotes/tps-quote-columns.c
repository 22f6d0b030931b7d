/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-quote-columns.h"

#include "tps-amount-text.h"
#include "tps-quote-suppliers.h"

#define ROWS_UNDER_TITLE 12
#define SAMPLED_ROWS 200
#define SAMPLED_COLUMNS 40
#define MAX_LIKELY_QUANTITY 200

/* A cell that is an amount and little else, which "RTX 4090" is not. */
static gboolean
is_amount (const char *text)
{
  g_autofree char *before = g_strndup (text, strcspn (text, "0123456789"));

  return tps_amount_read (text, '.').status == TPS_AMOUNT_READ
         && strlen (text) - strlen (before) <= strlen ("1,000,000.00 EUR netto")
         && (before[0] == '\0' || tps_amount_find_currency (before, TRUE) != NULL);
}

static guint
count_amounts_under (const TpsCsv *csv, guint header_row, int column)
{
  guint n_amounts = 0;

  for (guint row = header_row + 1; row < MIN (csv->n_rows, header_row + 1 + ROWS_UNDER_TITLE);
       row++)
    n_amounts += is_amount (tps_csv_cell (&csv->rows[row], column));
  return n_amounts;
}

void
tps_quote_columns_read_titles (const TpsCsv *csv, int header_row,
                               TpsQuoteTitle titles[TPS_QUOTES_MAX_TITLES])
{
  for (int i = 0; i < TPS_QUOTES_MAX_TITLES; i++)
    {
      const char *text = header_row >= 0 ? tps_csv_cell (&csv->rows[header_row], i) : "";

      titles[i] = text[0] != '\0'
                      ? tps_quote_title_read (text, count_amounts_under (csv, header_row, i) > 0)
                      : (TpsQuoteTitle){ 0 };
    }
}

/* A "Sale price" that few lines have gives way to the price that all have. */
static gboolean
is_better (const TpsCsv *csv, guint header_row, const TpsQuoteTitle *titles, int column, int best)
{
  guint n_own, n_best;

  if (best < 0 || titles[column].role != TPS_QUOTE_PRICE)
    return best < 0 || titles[column].rank > titles[best].rank;
  n_own = count_amounts_under (csv, header_row, column);
  n_best = count_amounts_under (csv, header_row, best);
  return n_own > 2 * n_best || (2 * n_own >= n_best && titles[column].rank > titles[best].rank);
}

TpsQuoteColumns
tps_quote_columns_read (const TpsCsv *csv, guint header_row)
{
  TpsQuoteColumns columns = { (int) header_row };
  TpsQuoteTitle titles[TPS_QUOTES_MAX_TITLES];
  int *supplier = &columns.of[TPS_QUOTE_SUPPLIER];

  for (int role = 0; role < TPS_QUOTE_N_ROLES; role++)
    columns.of[role] = -1;
  tps_quote_columns_read_titles (csv, (int) header_row, titles);
  for (int i = 0; i < TPS_QUOTES_MAX_TITLES; i++)
    {
      int *best = &columns.of[titles[i].role];
      gboolean wins = titles[i].rank > 0 && is_better (csv, header_row, titles, i, *best);

      if (tps_quote_title_is (&titles[i], TPS_QUOTE_PRODUCT))
        columns.of[TPS_QUOTE_DETAIL] = wins ? *best : i;
      if (wins)
        *best = i;
    }
  columns.is_certain[TPS_QUOTE_SUPPLIER] = *supplier >= 0 && titles[*supplier].rank > 1;
  return columns;
}

/* How many roles the row names, and among them a product or a price; 0 if it is no header. */
static guint
count_roles (const TpsCsvRow *row, gboolean *has_goods)
{
  guint roles = 0, n_roles, n_cells = MIN (row->n_cells, TPS_QUOTES_MAX_TITLES);
  gboolean has_later_price = FALSE, has_no_price = FALSE;

  for (guint i = 0; i < n_cells; i++)
    if (is_amount (row->cells[i]))
      return 0;
  for (guint i = 0; i < n_cells; i++)
    {
      TpsQuoteTitle title = row->cells[i][0] != '\0' ? tps_quote_title_read (row->cells[i], FALSE)
                                                     : (TpsQuoteTitle){ 0 };

      roles |= (title.rank > 0) << title.role;
      has_no_price |=
          title.rank == 0 && title.is_no_price && strpbrk (row->cells[i], G_CSET_DIGITS) == NULL;
      has_later_price |= i > 0 && tps_quote_title_is (&title, TPS_QUOTE_PRICE);
    }
  *has_goods =
      (roles & (1 << TPS_QUOTE_PRODUCT | 1 << TPS_QUOTE_PRICE | 1 << TPS_QUOTE_TOTAL)) != 0;
  n_roles = __builtin_popcount (roles);
  /* "Product, Monthly price" has no column to take prices from, which must not go unseen. */
  return n_roles + has_no_price >= 2 || has_later_price ? n_roles : 0;
}

gboolean
tps_quote_row_is_header (const TpsCsvRow *row)
{
  gboolean has_goods;

  return count_roles (row, &has_goods) > 0 && has_goods;
}

/* The first that has cards' prices under it; of those before, the one that names most. */
static TpsQuoteColumns
find_header (const TpsCsv *csv, const TpsListingIndex *index)
{
  TpsQuoteColumns best = { .header_row = -1 };
  guint most_roles = 0;

  for (int role = 0; role < TPS_QUOTE_N_ROLES; role++)
    best.of[role] = -1;
  for (guint i = 0; i < MIN (csv->n_rows, TPS_QUOTES_MAX_TITLE_ROWS); i++)
    {
      const TpsCsvRow *row = &csv->rows[i];
      gboolean has_goods;
      guint n_roles = count_roles (row, &has_goods);

      /* A letterhead's "Supplier … Date …" is no header. */
      if (n_roles > most_roles && has_goods)
        {
          most_roles = n_roles;
          best = tps_quote_columns_read (csv, i);
        }
      else if (is_amount (tps_csv_cell (row, best.of[TPS_QUOTE_PRICE]))
               && tps_listing_read (index, tps_csv_cell (row, best.of[TPS_QUOTE_PRODUCT])).kind
                      >= TPS_LISTING_UNSURE)
        break;
    }
  return best;
}

/* What a column's cells are like, over the rows that name a card. */
typedef struct
{
  guint n_cards; /* a sure match counts twice */
  guint n_filled;
  guint n_amounts;
  guint n_small_counts;
  guint n_like_prices; /* with decimals or a currency */
  guint n_currencies;
  guint n_row_numbers;
} Profile;

typedef struct
{
  Profile columns[SAMPLED_COLUMNS];
  const TpsCsvRow *rows[SAMPLED_ROWS];
  guint n_rows;
  TpsQuoteTitle titles[TPS_QUOTES_MAX_TITLES];
} Sample;

static gint64
units_at (const TpsCsvRow *row, int column)
{
  const char *text = tps_csv_cell (row, column);
  TpsAmount amount = tps_amount_read (text, 0);

  /* For comparing columns, 1.234 is as good as a thousand and more. */
  if (amount.status == TPS_AMOUNT_AMBIGUOUS)
    amount = tps_amount_read (text, strchr (text, '.') != NULL ? ',' : '.');
  return amount.units;
}

static void
profile_cell (Profile *profile, const TpsCsvRow *row, int column, guint row_number)
{
  const char *text = tps_csv_cell (row, column);
  gint64 units = units_at (row, column);
  gboolean names_currency = tps_amount_find_currency (text, TRUE) != NULL;

  profile->n_filled += text[0] != '\0';
  profile->n_currencies += names_currency && strlen (text) <= strlen ("Euro") && units == 0;
  if (!is_amount (text))
    return;
  profile->n_amounts++;
  profile->n_like_prices += names_currency || strpbrk (text, ".,") != NULL;
  profile->n_small_counts += !names_currency && strpbrk (text, ".,") == NULL
                             && units <= MAX_LIKELY_QUANTITY * TPS_MONEY_SCALE;
  profile->n_row_numbers += units == row_number * TPS_MONEY_SCALE;
}

static void
take_sample (Sample *sample, const TpsCsv *csv, guint first_row, const TpsListingIndex *index)
{
  guint row_number = 0;

  for (guint i = first_row; i < MIN (csv->n_rows, first_row + SAMPLED_ROWS); i++)
    {
      const TpsCsvRow *row = &csv->rows[i];
      gboolean names_card = FALSE, has_amount = FALSE;

      for (guint j = 0; j < MIN (row->n_cells, SAMPLED_COLUMNS); j++)
        {
          gboolean is_number = strspn (row->cells[j], "0123456789., ") == strlen (row->cells[j]);
          TpsListingKind kind =
              is_number ? TPS_LISTING_NO_CARD : tps_listing_read (index, row->cells[j]).kind;

          sample->columns[j].n_cards += (kind >= TPS_LISTING_UNSURE) + (kind == TPS_LISTING_CARD);
          names_card |= kind >= TPS_LISTING_UNSURE;
          has_amount |= is_amount (row->cells[j]);
        }
      row_number += has_amount;
      if (!names_card || !has_amount)
        continue;
      sample->rows[sample->n_rows++] = row;
      for (int j = 0; j < SAMPLED_COLUMNS; j++)
        profile_cell (&sample->columns[j], row, j, row_number);
    }
}

static gboolean
is_free (const TpsQuoteColumns *columns, int column)
{
  for (int role = 0; role < TPS_QUOTE_DETAIL; role++)
    if (columns->of[role] == column && role != TPS_QUOTE_CATEGORY)
      return FALSE;
  return TRUE;
}

/* "Item" and "Artikel" head part numbers as often as names, so the cells decide. */
static void
choose_product (TpsQuoteColumns *columns, const Sample *sample)
{
  int titled = columns->of[TPS_QUOTE_PRODUCT], best = -1;
  guint most = titled >= 0 && titled < SAMPLED_COLUMNS ? 2 * sample->columns[titled].n_cards : 0;

  for (int i = 0; i < SAMPLED_COLUMNS; i++)
    if (is_free (columns, i) && sample->columns[i].n_cards > most)
      {
        most = sample->columns[i].n_cards;
        best = i;
      }
  if (best < 0)
    return;
  columns->of[TPS_QUOTE_PRODUCT] = best;
  columns->of[TPS_QUOTE_DETAIL] = titled;
  if (columns->of[TPS_QUOTE_CATEGORY] == best)
    columns->of[TPS_QUOTE_CATEGORY] = -1;
}

static gboolean
is_total_of (const Sample *sample, int total, int quantity, int price)
{
  for (guint i = 0; i < sample->n_rows; i++)
    {
      double count = (double) units_at (sample->rows[i], quantity) / TPS_MONEY_SCALE;
      double difference = count * (double) units_at (sample->rows[i], price)
                          - (double) units_at (sample->rows[i], total);

      if (ABS (difference) > count * TPS_MONEY_SCALE / 100)
        return FALSE;
    }
  return TRUE;
}

/* Without titles. It leaves the price open, to be asked about, unless one reading stands out. */
static void
choose_numbers (TpsQuoteColumns *columns, const Sample *sample)
{
  int counts[SAMPLED_COLUMNS], prices[SAMPLED_COLUMNS], n_counts = 0, n_prices = 0;
  gboolean any_like_price = FALSE;

  for (int i = 0; i < SAMPLED_COLUMNS; i++)
    any_like_price |= sample->columns[i].n_like_prices > 0;
  for (int i = 0; i < SAMPLED_COLUMNS; i++)
    {
      const Profile *profile = &sample->columns[i];
      gboolean numbers_rows = i == 0 && profile->n_row_numbers == sample->n_rows;

      if (!is_free (columns, i) || profile->n_filled == 0 || numbers_rows
          || sample->titles[i].is_no_price)
        continue;
      if (profile->n_currencies == profile->n_filled && columns->of[TPS_QUOTE_CURRENCY] < 0)
        columns->of[TPS_QUOTE_CURRENCY] = i;
      else if (profile->n_small_counts == profile->n_filled)
        counts[n_counts++] = i;
      else if (2 * profile->n_amounts > profile->n_filled
               && (profile->n_like_prices > 0 || !any_like_price))
        prices[n_prices++] = i;
    }
  if (columns->of[TPS_QUOTE_QUANTITY] < 0 && n_counts == 1 && n_prices > 0)
    columns->of[TPS_QUOTE_QUANTITY] = counts[0];
  if (n_prices == 1)
    columns->of[TPS_QUOTE_PRICE] = prices[0];
  for (int i = 0; n_prices == 2 && i < n_counts; i++)
    if (is_total_of (sample, prices[1], counts[i], prices[0]))
      {
        columns->of[TPS_QUOTE_QUANTITY] = counts[i];
        columns->of[TPS_QUOTE_PRICE] = prices[0];
        columns->of[TPS_QUOTE_TOTAL] = prices[1];
      }
}

TpsQuoteColumns
tps_quote_columns_find (const TpsCsv *csv, const TpsListingIndex *index)
{
  TpsQuoteColumns columns = find_header (csv, index);
  g_autofree Sample *sample = g_new0 (Sample, 1);
  int total = columns.of[TPS_QUOTE_TOTAL];

  tps_quote_columns_read_titles (csv, columns.header_row, sample->titles);
  take_sample (sample, csv, columns.header_row + 1, index);
  choose_product (&columns, sample);
  if (tps_quote_suppliers_are_makers (csv, &columns))
    columns.of[TPS_QUOTE_SUPPLIER] = -1;
  if (columns.of[TPS_QUOTE_PRICE] < 0 && total < 0)
    choose_numbers (&columns, sample);
  /* An "Amount" of 2 beside a price is a quantity. */
  else if (columns.of[TPS_QUOTE_PRICE] >= 0 && columns.of[TPS_QUOTE_QUANTITY] < 0 && total >= 0
           && total < SAMPLED_COLUMNS && sample->n_rows > 0
           && sample->columns[total].n_small_counts == sample->n_rows)
    {
      columns.of[TPS_QUOTE_QUANTITY] = total;
      columns.of[TPS_QUOTE_TOTAL] = -1;
    }
  return columns;
}
