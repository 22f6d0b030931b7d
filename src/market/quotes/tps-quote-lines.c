/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-amount-text.h"
#include "tps-currency.h"
#include "tps-phrase.h"
#include "tps-quote-list.h"
#include "tps-quote-suppliers.h"
#include "tps-text.h"

#include <math.h>

#define MAX_QUANTITY 1000000
#define MAX_LABEL_WORDS 3

#define SUM_WORDS                                                                                  \
  " total totals totaux totale subtotal sum *summe gesamt gesamtpreis endpreis *betrag netto"      \
  " brutto ubertrag vat tax mwst ust mehrwertsteuer umsatzsteuer tva iva imponible suma"           \
  " warenwert balance due payer pagar "
#define SUPPLIER_LABELS " supplier vendor seller anbieter lieferant fournisseur proveedor "

/* What the file as a whole says, which settles what single cells leave open. */
typedef struct
{
  const TpsQuoteList *list;
  const TpsListingIndex *index;
  const int *column;
  const TpsCsvRow *header;
  guint first_row;
  char decimal_mark;
  const char *currency; /* the only one that it names */
  const char *supplier;
  gboolean lines_name_suppliers;
} Reader;

static const char *
cell (const Reader *reader, const TpsCsvRow *row, TpsQuoteRole role)
{
  return row != NULL ? tps_csv_unguard (tps_csv_cell (row, reader->column[role])) : "";
}

static char
find_decimal_mark (const Reader *reader)
{
  static const TpsQuoteRole roles[] = { TPS_QUOTE_PRICE, TPS_QUOTE_TOTAL, TPS_QUOTE_QUANTITY };
  char mark = 0;

  for (guint i = reader->first_row; i < reader->list->csv->n_rows; i++)
    for (guint j = 0; j < G_N_ELEMENTS (roles); j++)
      {
        char shown =
            tps_amount_read (cell (reader, &reader->list->csv->rows[i], roles[j]), 0).decimal_mark;

        if (shown != 0 && mark != 0 && shown != mark)
          return 0;
        if (shown != 0)
          mark = shown;
      }
  return mark;
}

/* The more exact of two mentions of a currency; "" if they contradict each other. */
static const char *
combine (const char *known, const char *found)
{
  if (known == NULL || found == NULL)
    return known != NULL ? known : found;
  if (known[0] != '\0' && tps_currency_can_be (known, found))
    return found;
  return found[0] != '\0' && tps_currency_can_be (found, known) ? known : "";
}

static const char *
find_row_currency (const Reader *reader, const TpsCsvRow *row)
{
  TpsQuoteRole role = reader->column[TPS_QUOTE_PRICE] >= 0 ? TPS_QUOTE_PRICE : TPS_QUOTE_TOTAL;
  const char *own = cell (reader, row, TPS_QUOTE_CURRENCY), *price = cell (reader, row, role);
  const char *in_own = tps_amount_find_currency (own, FALSE);

  /* A currency that is stated and unknown is not that of the other lines. */
  if (own[0] != '\0' && in_own == NULL)
    return "";
  return combine (in_own, strpbrk (price, "0123456789") != NULL
                              ? tps_amount_find_currency (price, FALSE)
                              : NULL);
}

static const char *
find_file_currency (const Reader *reader)
{
  const TpsCsv *csv = reader->list->csv;
  const char *currency = NULL;

  for (guint i = 0; i < csv->n_rows && g_strcmp0 (currency, "") != 0; i++)
    {
      const TpsCsvRow *row = &csv->rows[i];
      gboolean is_item = i >= reader->first_row && cell (reader, row, TPS_QUOTE_PRODUCT)[0] != '\0'
                         && (cell (reader, row, TPS_QUOTE_PRICE)[0] != '\0');

      if (is_item)
        currency = combine (combine (currency, find_row_currency (reader, row)),
                            tps_amount_find_currency (cell (reader, row, TPS_QUOTE_TOTAL), TRUE));
      for (guint j = 0; !is_item && j < row->n_cells; j++)
        currency = combine (currency, tps_amount_find_currency (row->cells[j], TRUE));
    }
  return g_strcmp0 (currency, "") != 0 ? currency : NULL;
}

/* "Supplier: Northside Parts" above the header, in one cell or two. */
static const char *
find_file_supplier (const Reader *reader)
{
  for (guint i = 0; i + 1 < reader->first_row; i++)
    {
      const TpsCsvRow *row = &reader->list->csv->rows[i];
      const char *colon = strchrnul (row->cells[0], ':');
      const char *name = colon + strspn (colon, ": ");
      g_autofree char *label = g_strndup (row->cells[0], colon - row->cells[0]);
      TpsPhrase phrase;

      tps_phrase_read (&phrase, label);
      if (name[0] == '\0')
        name = tps_csv_cell (row, 1);
      if (phrase.n_words == 1 && tps_phrase_has (&phrase, SUPPLIER_LABELS) && name[0] != '\0')
        return name;
    }
  return NULL;
}

static const char *
settle_currency (const Reader *reader, const TpsCsvRow *row)
{
  TpsQuoteRole role = reader->column[TPS_QUOTE_PRICE] >= 0 ? TPS_QUOTE_PRICE : TPS_QUOTE_TOTAL;
  const char *found = find_row_currency (reader, row);
  const char *fallbacks[] = {
    tps_amount_find_currency (cell (reader, reader->header, role), TRUE),
    reader->list->answers.currency,
    reader->currency,
  };

  if (g_strcmp0 (found, "") == 0)
    return NULL;
  for (guint i = 0; i < G_N_ELEMENTS (fallbacks); i++)
    if (g_strcmp0 (combine (found, fallbacks[i]), "") != 0)
      found = combine (found, fallbacks[i]);
  return found != NULL ? tps_currency_find (g_str_equal (found, "$") ? "USD" : found) : NULL;
}

static guint
read_quantity (const Reader *reader, const TpsCsvRow *row)
{
  g_autofree char *text =
      g_utf8_normalize (cell (reader, row, TPS_QUOTE_QUANTITY), -1, G_NORMALIZE_ALL_COMPOSE);
  TpsAmount amount = tps_amount_read (text, reader->decimal_mark);

  if (text[0] == '\0')
    return 1;
  if (amount.status != TPS_AMOUNT_READ || amount.units % TPS_MONEY_SCALE != 0
      || amount.units > MAX_QUANTITY * TPS_MONEY_SCALE)
    return 0;
  return amount.units / TPS_MONEY_SCALE;
}

/* An unquoted 7,850.00 in a file of commas is two cells, and everything after it has moved. */
static gboolean
has_stray_cells (const Reader *reader, const TpsCsvRow *row)
{
  guint width = reader->header != NULL ? reader->header->n_cells : G_MAXUINT;

  for (guint i = width; reader->list->csv->separator == ',' && i < row->n_cells; i++)
    if (row->cells[i][0] != '\0')
      return TRUE;
  return reader->list->csv->separator == ',' && row->n_cells > width
         && g_ascii_isdigit (tps_csv_cell (row, reader->column[TPS_QUOTE_PRICE] + 1)[0]);
}

static void
read_price (const Reader *reader, const TpsCsvRow *row, TpsQuoteLine *line)
{
  static const TpsPriceDoubt doubts[] = {
    [TPS_AMOUNT_NONE] = TPS_PRICE_DOUBT_MISSING,
    [TPS_AMOUNT_UNREADABLE] = TPS_PRICE_DOUBT_UNREADABLE,
    [TPS_AMOUNT_AMBIGUOUS] = TPS_PRICE_DOUBT_AMBIGUOUS,
    [TPS_AMOUNT_READ] = TPS_PRICE_DOUBT_NONE,
  };
  gboolean from_total = reader->column[TPS_QUOTE_PRICE] < 0;
  TpsAmount total = tps_amount_read (cell (reader, row, TPS_QUOTE_TOTAL), reader->decimal_mark);
  TpsAmount price;

  line->price_text = cell (reader, row, from_total ? TPS_QUOTE_TOTAL : TPS_QUOTE_PRICE);
  line->currency = settle_currency (reader, row);
  price = tps_amount_read (line->price_text, reader->decimal_mark);
  /* A currency without coins has no decimals. */
  if (price.status == TPS_AMOUNT_AMBIGUOUS && line->currency != NULL
      && tps_currency_get_decimals (line->currency) == 0)
    price = tps_amount_read (line->price_text, strchr (line->price_text, ',') != NULL ? '.' : ',');

  line->doubt = has_stray_cells (reader, row) ? TPS_PRICE_DOUBT_STRAY_CELLS : doubts[price.status];
  if (line->doubt == TPS_PRICE_DOUBT_NONE && from_total && line->quantity == 0)
    line->doubt = TPS_PRICE_DOUBT_UNREADABLE;
  if (line->doubt != TPS_PRICE_DOUBT_NONE)
    return;

  line->units = from_total ? (price.units + line->quantity / 2) / line->quantity : price.units;
  /* Shops write 0.00 for what they have no price for. */
  if (line->units == 0)
    line->doubt = TPS_PRICE_DOUBT_MISSING;
  else if (line->currency == NULL)
    line->doubt = TPS_PRICE_DOUBT_CURRENCY;
  line->total_disagrees = total.status == TPS_AMOUNT_READ && line->quantity > 0
                          && fabs ((double) total.units / line->quantity - (double) line->units)
                                 > TPS_MONEY_SCALE / 100.0;
}

/* Only forms that cannot be misread: 2026-11-30 and 30.11.2026. */
static const char *
read_date (const char *text, GStringChunk *texts)
{
  g_autofree char *date = NULL;

  if (strlen (text) == strlen ("DD.MM.YYYY") && text[2] == '.' && text[5] == '.')
    date = g_strdup_printf ("%.4s-%.2s-%.2s", text + 6, text + 3, text);
  else
    date = g_strndup (text, strlen ("YYYY-MM-DD"));
  if (strlen (date) != strlen ("YYYY-MM-DD") || isnan (tps_text_to_year (date)))
    return NULL;
  return g_string_chunk_insert_const (texts, date);
}

static TpsListing
read_listing (const Reader *reader, const TpsCsvRow *row, const char *text)
{
  const char *memory = cell (reader, row, TPS_QUOTE_MEMORY);
  const char *detail = cell (reader, row, TPS_QUOTE_DETAIL);
  const char *condition = cell (reader, row, TPS_QUOTE_CONDITION);
  g_autofree char *sized = g_strconcat (text, memory[0] != '\0' ? " " : "", memory,
                                        tps_word_is_number (memory) ? " GB" : "", NULL);
  TpsListing listing = tps_listing_read (reader->index, sized);

  if (detail[0] != '\0' && listing.kind != TPS_LISTING_OTHER_PRODUCT)
    {
      g_autofree char *longer = g_strconcat (detail, " ", sized, NULL);
      g_autofree char *fuller = g_strconcat (sized, " ", detail, NULL);
      TpsListing with_detail =
          tps_listing_read (reader->index, listing.kind == TPS_LISTING_NO_CARD ? longer : fuller);

      /* A long description mentions anything, so it can cast doubt on a name but not overrule it.
       */
      if (listing.kind != TPS_LISTING_CARD)
        listing = with_detail;
      else if (with_detail.kind == TPS_LISTING_OTHER_PRODUCT)
        listing.kind = TPS_LISTING_UNSURE;
    }
  listing.used |= condition[0] != '\0' && tps_listing_read (reader->index, condition).used;
  return listing;
}

static gboolean
is_sum_label (const char *text)
{
  TpsPhrase phrase;
  int position;

  tps_phrase_read (&phrase, text);
  position = tps_phrase_find (&phrase, SUM_WORDS);
  return position >= 0 && position < MAX_LABEL_WORDS;
}

static gboolean
is_line_item (const Reader *reader, const TpsCsvRow *row, const TpsQuoteLine *line)
{
  gboolean has_number =
      line->doubt != TPS_PRICE_DOUBT_MISSING
      || (cell (reader, row, TPS_QUOTE_QUANTITY)[0] != '\0' && line->quantity > 0);

  /* A card without a price is reported, unless it may be the title of a list with no header. */
  if (line->listing.kind >= TPS_LISTING_UNSURE)
    return has_number || reader->header != NULL || reader->list->lines->len > 0;
  if (!has_number || (reader->header == NULL && line->doubt == TPS_PRICE_DOUBT_UNREADABLE))
    return FALSE;
  return !is_sum_label (line->text) && !(line->units == 0 && tps_quote_row_is_header (row));
}

static void
read_row (const Reader *reader, const TpsCsvRow *row)
{
  const char *supplier = cell (reader, row, TPS_QUOTE_SUPPLIER);
  TpsQuoteLine line = {
    .line = row->line,
    .text = cell (reader, row, TPS_QUOTE_PRODUCT),
    .quantity = read_quantity (reader, row),
    .supplier = supplier[0] != '\0' && reader->lines_name_suppliers ? supplier : reader->supplier,
    .date = read_date (cell (reader, row, TPS_QUOTE_DATE), reader->list->csv->texts),
  };

  if (line.text[0] == '\0')
    line.text = cell (reader, row, TPS_QUOTE_DETAIL);
  if (line.text[0] == '\0')
    return;
  line.listing = read_listing (reader, row, line.text);
  read_price (reader, row, &line);
  /* "2x RTX 3090" at one price: of each, or of both? */
  if (line.listing.pack_size > 1 && line.listing.pack_size != line.quantity)
    line.listing.kind = MIN (line.listing.kind, TPS_LISTING_UNSURE);
  else
    line.listing.pack_size = 1;
  line.card = line.listing.kind == TPS_LISTING_CARD ? line.listing.candidates[0] : NULL;
  if (is_line_item (reader, row, &line))
    g_array_append_val (reader->list->lines, line);
}

void
tps_quote_list_interpret (TpsQuoteList *list, const TpsListingIndex *index)
{
  const TpsQuoteAnswers *answers = &list->answers;
  int header_row = answers->columns.header_row;
  Reader reader = {
    .list = list,
    .index = index,
    .column = answers->columns.of,
    .header = header_row >= 0 ? &list->csv->rows[header_row] : NULL,
    .first_row = header_row + 1,
  };

  g_array_set_size (list->lines, 0);
  if (!tps_quote_list_has_columns (list))
    return;
  reader.decimal_mark = answers->decimal_mark;
  if (reader.decimal_mark == 0)
    reader.decimal_mark = find_decimal_mark (&reader);
  reader.currency = find_file_currency (&reader);
  reader.supplier = answers->supplier != NULL
                        ? g_string_chunk_insert_const (list->csv->texts, answers->supplier)
                        : find_file_supplier (&reader);
  reader.lines_name_suppliers =
      answers->supplier == NULL || tps_quote_suppliers_vary (list->csv, &answers->columns);
  for (guint i = reader.first_row; i < list->csv->n_rows; i++)
    read_row (&reader, &list->csv->rows[i]);
}
