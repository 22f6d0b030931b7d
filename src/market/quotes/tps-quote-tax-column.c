/* SPDX-License-Identifier: GPL-3.0-or-later */
/* A column titled "VAT" holds rates or amounts, and one cell cannot tell which. */
#include "tps-amount-text.h"
#include "tps-phrase.h"
#include "tps-quote-reader-private.h"
#include "tps-tax-text.h"

#define SAMPLED_ROWS 200

/* 0 for a percentage, a word or nothing. */
static gint64
read_number (const TpsQuoteReader *reader, const TpsCsvRow *row, TpsQuoteRole role)
{
  return tps_amount_read (_tps_quote_cell (reader, row, role), reader->decimal_mark).units;
}

gboolean
_tps_quote_tax_column_has_amounts (const TpsQuoteReader *reader)
{
  const TpsCsv *csv = reader->list->csv;
  const char *title =
      reader->header != NULL ? _tps_quote_cell (reader, reader->header, TPS_QUOTE_TAX) : "";
  guint start = reader->columns.header_row + 1;
  gboolean are_shares = TRUE;
  TpsTax share = { 0 };
  TpsPhrase phrase;

  if (reader->columns.of[TPS_QUOTE_TAX] < 0
      || (strchr (title, '%') != NULL && strpbrk (title, G_CSET_DIGITS) == NULL))
    return FALSE;
  tps_phrase_read (&phrase, title);
  if (tps_phrase_has (&phrase, " rate *satz taux tipo aliquota tarief stawka sazba "))
    return FALSE;
  if (tps_amount_find_currency (title, TRUE) != NULL)
    return TRUE;
  for (guint i = start; i < MIN (csv->n_rows, start + SAMPLED_ROWS); i++)
    {
      const TpsCsvRow *row = &csv->rows[i];
      const char *cell = _tps_quote_cell (reader, row, TPS_QUOTE_TAX),
                 *product = _tps_quote_cell (reader, row, TPS_QUOTE_PRODUCT);
      gint64 price = read_number (reader, row, _tps_quote_price_role (reader)),
             number = read_number (reader, row, TPS_QUOTE_TAX);
      TpsTax as_rate = tps_tax_text_read_cell (cell), own = tps_tax_between (price, price + number);

      if (price == 0 && tps_quote_row_is_header (row))
        break;
      if (price == 0 || number == 0 || product[0] == '\0' || _tps_quote_is_sum_label (product))
        continue;
      if (!as_rate.has_rate)
        return TRUE;
      /* Amounts are written with their cents, and are the same share of every price. */
      are_shares &= own.has_rate && strlen (cell + strspn (cell, G_CSET_DIGITS)) > 2
                    && (!share.has_rate || share.rate == own.rate);
      share = own;
    }
  return are_shares && share.has_rate;
}

TpsTax
_tps_quote_read_tax_amount (const TpsQuoteReader *reader, const TpsCsvRow *row,
                            const TpsQuoteLine *line)
{
  gint64 amount = read_number (reader, row, TPS_QUOTE_TAX);
  guint quantity = MAX (line->quantity, 1), n_readings = 0;
  TpsTax found = { 0 };

  if (line->units > TPS_MONEY_MAX_UNITS / quantity)
    return found;
  /* It may be the tax on one or on all, and added to the price or part of it. */
  for (int is_of_all = 0; amount > 0 && is_of_all <= (quantity > 1); is_of_all++)
    for (int is_added = 0; is_added <= 1; is_added++)
      {
        gint64 net = line->units * (is_of_all ? quantity : 1) - (is_added ? 0 : amount);
        TpsTax tax = tps_tax_between (net, net + amount);

        tax.basis = is_added ? TPS_TAX_NET : TPS_TAX_GROSS;
        if (tax.has_rate && (!line->tax.has_rate || line->tax.rate == tax.rate)
            && (line->tax.basis == TPS_TAX_UNKNOWN || line->tax.basis == tax.basis))
          {
            found = tax;
            n_readings++;
          }
      }
  return n_readings == 1 ? found : (TpsTax){ 0 };
}
