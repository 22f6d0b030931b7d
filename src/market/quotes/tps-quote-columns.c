/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-quote-columns.h"

#include "tps-amount-text.h"
#include "tps-phrase.h"
#include "tps-quote-suppliers.h"

#define MAX_TITLE_WORDS 8
#define SAMPLED_ROWS 200
#define SAMPLED_COLUMNS 40
#define MAX_LIKELY_QUANTITY 200

#define PRICE                                                                                      \
  " price prices *preis preise prix precio precios cost costs coste costo cout tarif pricing quote "
#define UNIT                                                                                       \
  " unit each ea per einzel einzelpreis *stuckpreis stueckpreis stuck stk st unitaire unitario"    \
  " unidad ud unit pu ep unitprice "
#define TOTAL                                                                                      \
  " total totals subtotal gesamt gesamtpreis *betrag *summe gp sum amount extended ext montant"    \
  " importe linetotal positionspreis "
#define NET                                                                                        \
  " net netto nettopreis ht neto excl excluding ex exkl zzgl ohne hors sin before without "
#define GROSS " gross brutto bruttopreis ttc bruto incl including inc inkl con pvp "
#define LIST_PRICE                                                                                 \
  " list msrp rrp retail regular old was previous uvp listenpreis alter public conseille"          \
  " catalogue lista recomendado "
#define TAX " vat tax mwst ust steuer tva iva "
#define SURCHARGE                                                                                  \
  " discount rabatt remise descuento dto shipping delivery freight versand versandkosten port"     \
  " livraison envio weight gewicht valid gultig validite "
#define CODE                                                                                       \
  " no nr number nummer numero num n code codigo id sku ean mpn pn ref reference referencia pos "

typedef struct
{
  TpsQuoteRole role;
  int rank; /* of two columns for one role, the higher wins; 0 if the title says nothing */
} Title;

static const struct
{
  const char *words;
  Title title;
} plain_titles[] = {
  { " currency curr ccy wahrung waehrung devise monnaie moneda divisa ",
    { TPS_QUOTE_CURRENCY, 1 } },
  { " quantity qty qnty units pcs count *menge *anzahl stuck stueck stuckzahl stk anz quantite qte"
    " nb cantidad cant unidades uds ",
    { TPS_QUOTE_QUANTITY, 1 } },
  { " supplier seller reseller dealer distributor shop store retailer anbieter lieferant handler"
    " haendler verkaufer fournisseur vendeur revendeur proveedor vendedor distribuidor tienda ",
    { TPS_QUOTE_SUPPLIER, 2 } },
  { " vendor company firma societe empresa source ", { TPS_QUOTE_SUPPLIER, 1 } },
  { " condition zustand etat estado condicion ", { TPS_QUOTE_CONDITION, 1 } },
  { " date datum fecha angebotsdatum ", { TPS_QUOTE_DATE, 1 } },
  { " memory vram speicher grafikspeicher memoire memoria ", { TPS_QUOTE_MEMORY, 1 } },
  { " description *bezeichnung *beschreibung designation libelle descripcion concepto denominacion"
    " product produkt produktname artikelname produit producto ",
    { TPS_QUOTE_PRODUCT, 2 } },
  { " item items article artikel articulo model modell modele modelo name nom nombre title gpu card"
    " grafikkarte karte carte tarjeta hardware details text ",
    { TPS_QUOTE_PRODUCT, 1 } },
};

/* A unit price before a bare one, net before gross, and a list price last. */
static int
rank_price (const TpsPhrase *phrase)
{
  int tax_rank = tps_phrase_has (phrase, NET) ? 2 : tps_phrase_has (phrase, GROSS) ? 0 : 1;

  if (tps_phrase_has (phrase, LIST_PRICE))
    return 1;
  return 2 + 2 * tax_rank + tps_phrase_has (phrase, UNIT);
}

static Title
read_title (const char *text)
{
  gboolean says_price, says_tax_basis;
  TpsPhrase phrase;

  tps_phrase_read (&phrase, text);
  says_price = tps_phrase_has (&phrase, PRICE "pu ep unitprice ");
  says_tax_basis = tps_phrase_has (&phrase, NET GROSS);
  if (phrase.n_words > MAX_TITLE_WORDS
      || (tps_phrase_has (&phrase, SURCHARGE)
          && !(says_price && tps_phrase_has (&phrase, " after nach apres con ")))
      || (tps_phrase_has (&phrase, TAX) && !says_price && !says_tax_basis))
    return (Title){ 0 };
  if (tps_phrase_has (&phrase, TOTAL))
    return (Title){ tps_phrase_has (&phrase, UNIT) ? TPS_QUOTE_PRICE : TPS_QUOTE_TOTAL,
                    rank_price (&phrase) };
  if (says_price || says_tax_basis
      || tps_phrase_has (&phrase, " each msrp rrp uvp unitaire unitario "))
    return (Title){ TPS_QUOTE_PRICE, rank_price (&phrase) };
  for (guint i = 0; i < G_N_ELEMENTS (plain_titles); i++)
    if (tps_phrase_has (&phrase, plain_titles[i].words))
      return tps_phrase_has (&phrase, CODE) && plain_titles[i].title.role != TPS_QUOTE_CURRENCY
                     && plain_titles[i].title.role != TPS_QUOTE_QUANTITY
                 ? (Title){ 0 }
                 : plain_titles[i].title;
  if (phrase.n_words <= 1 && tps_amount_find_currency (text, TRUE) != NULL)
    return (Title){ TPS_QUOTE_PRICE, 1 };
  return (Title){ 0 };
}

/* A cell that is an amount and little else, which "RTX 4090" is not. */
static gboolean
is_amount (const char *text)
{
  g_autofree char *before = g_strndup (text, strcspn (text, "0123456789"));

  return tps_amount_read (text, '.').status == TPS_AMOUNT_READ
         && strlen (text) - strlen (before) <= strlen ("1,000,000.00 EUR netto")
         && (before[0] == '\0' || tps_amount_find_currency (before, TRUE) != NULL);
}

/* How many roles the row names; 0 if it is no header. */
static guint
read_header (const TpsCsvRow *row, TpsQuoteColumns *columns)
{
  int ranks[TPS_QUOTE_N_ROLES] = { 0 };
  guint n_roles = 0;

  for (int role = 0; role < TPS_QUOTE_N_ROLES; role++)
    columns->of[role] = -1;
  for (guint i = 0; i < row->n_cells; i++)
    if (is_amount (row->cells[i]))
      return 0;
  for (guint i = 0; i < row->n_cells; i++)
    {
      Title title = read_title (row->cells[i]);

      if (title.rank > 0 && title.role == TPS_QUOTE_PRODUCT)
        columns->of[TPS_QUOTE_DETAIL] =
            title.rank > ranks[title.role] ? columns->of[title.role] : (int) i;
      if (title.rank <= ranks[title.role])
        continue;
      n_roles += ranks[title.role] == 0;
      ranks[title.role] = title.rank;
      columns->of[title.role] = (int) i;
    }
  columns->is_certain[TPS_QUOTE_SUPPLIER] = ranks[TPS_QUOTE_SUPPLIER] > 1;
  return n_roles >= 2 || (ranks[TPS_QUOTE_PRICE] > 0 && columns->of[TPS_QUOTE_PRICE] > 0) ? n_roles
                                                                                          : 0;
}

gboolean
tps_quote_row_is_header (const TpsCsvRow *row)
{
  TpsQuoteColumns columns;

  return read_header (row, &columns) >= 2;
}

static TpsQuoteColumns
find_header (const TpsCsv *csv)
{
  TpsQuoteColumns best = { .header_row = -1 };
  guint most_roles = 0;

  for (int role = 0; role < TPS_QUOTE_N_ROLES; role++)
    best.of[role] = -1;
  for (guint row = 0; row < MIN (csv->n_rows, TPS_QUOTES_MAX_TITLE_ROWS); row++)
    {
      TpsQuoteColumns columns = { .header_row = (int) row };
      guint n_roles = read_header (&csv->rows[row], &columns);
      gboolean has_price = columns.of[TPS_QUOTE_PRICE] >= 0 || columns.of[TPS_QUOTE_TOTAL] >= 0;

      /* A letterhead's "Supplier … Date …" is no header. */
      if (n_roles > most_roles && (has_price || columns.of[TPS_QUOTE_PRODUCT] >= 0))
        {
          most_roles = n_roles;
          best = columns;
        }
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
    if (columns->of[role] == column)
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

      if (!is_free (columns, i) || profile->n_filled == 0 || numbers_rows)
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
  TpsQuoteColumns columns = find_header (csv);
  g_autofree Sample *sample = g_new0 (Sample, 1);
  int total = columns.of[TPS_QUOTE_TOTAL];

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
