/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-quote-list.h"

#include "tps-error.h"
#include "tps-text.h"

#include <glib/gi18n.h>

#define MAX_NOTE_CHARACTERS 200
#define MAX_PRODUCT_CHARACTERS 1000

/* Their shops add tax at the till, so a price that says nothing of it is net. */
#define CURRENCIES_WITHOUT_VAT "USD;CAD"

/* The header and the titles above it do not count toward the limit of rows. */
static GPtrArray *
read_sheets (GBytes *bytes, const char *name, GError **error)
{
  guint max_rows = TPS_QUOTES_MAX_ROWS + TPS_QUOTES_MAX_TITLE_ROWS;
  g_autofree char *limit = g_format_size (TPS_QUOTES_MAX_BYTES);
  g_autofree char *text = NULL;
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  GPtrArray *sheets = NULL;
  TpsCsv *csv;

  if (size > TPS_QUOTES_MAX_BYTES)
    g_set_error (error, TPS_ERROR, TPS_ERROR_TOO_LARGE,
                 _ ("The file is larger than the limit of %s"), limit);
  else if (tps_spreadsheet_is_one (bytes))
    sheets = tps_spreadsheet_read (bytes, max_rows, error);
  else if (size >= strlen ("%PDF") && memcmp (data, "%PDF", strlen ("%PDF")) == 0)
    g_set_error_literal (
        error, TPS_ERROR, TPS_ERROR_BAD_DATA,
        _ ("This is a PDF. Copy its table into a spreadsheet and save it as CSV, or ask the supplier for CSV."));
  else
    text = tps_text_decode (bytes, error);
  if (text == NULL)
    {
      if (sheets == NULL)
        tps_error_locate (error, name, 0);
      return sheets;
    }

  csv = tps_csv_parse (text, name, max_rows, error);
  if (csv == NULL)
    return NULL;
  sheets = g_ptr_array_new_with_free_func (tps_worksheet_free);
  g_ptr_array_add (sheets, tps_worksheet_new ("", csv));
  g_ptr_array_set_size (sheets, csv->n_rows > 0);
  return sheets;
}

/* Names the limit that is stated, not the one with room for titles. */
static void
restate_limit (GError *error)
{
  g_autofree char *wide = g_strdup_printf ("%d", TPS_QUOTES_MAX_ROWS + TPS_QUOTES_MAX_TITLE_ROWS);
  char *found = error->code == TPS_ERROR_TOO_LARGE ? g_strrstr (error->message, wide) : NULL;

  if (found != NULL)
    memcpy (found, G_STRINGIFY (TPS_QUOTES_MAX_ROWS), strlen (wide));
}

static gboolean
keep_sheets_with_prices (TpsQuoteList *list, const TpsListingIndex *index, GError **error)
{
  gboolean has_prices[TPS_SPREADSHEET_MAX_SHEETS], any_has = FALSE;

  if (list->sheets->len == 0)
    return tps_fail (error, TPS_ERROR_BAD_DATA, _ ("The file is empty"));
  for (guint i = list->sheets->len; i-- > 0;)
    {
      tps_quote_list_choose_sheet (list, i, index);
      if (list->csv->n_rows - (list->answers.columns.header_row + 1) > TPS_QUOTES_MAX_ROWS)
        return tps_fail (error, TPS_ERROR_TOO_LARGE, _ ("There are more rows than the limit of %u"),
                         TPS_QUOTES_MAX_ROWS);
      has_prices[i] = tps_quote_list_has_columns (list)
                      && (int) list->csv->n_rows > list->answers.columns.header_row + 1;
      any_has |= has_prices[i];
    }
  for (guint i = list->sheets->len; any_has && i-- > 0;)
    if (!has_prices[i])
      g_ptr_array_remove_index (list->sheets, i);
  if (any_has && !has_prices[0])
    tps_quote_list_choose_sheet (list, 0, index);
  return TRUE;
}

TpsQuoteList *
tps_quote_list_new (GBytes *bytes, const char *name, const TpsListingIndex *index, GError **error)
{
  g_autoptr (TpsQuoteList) list = g_new0 (TpsQuoteList, 1);
  GError *failure = NULL;

  list->name = g_filename_display_basename (name);
  list->lines = g_array_new (FALSE, FALSE, sizeof (TpsQuoteLine));
  list->sheets = read_sheets (bytes, name, &failure);
  if (list->sheets == NULL)
    restate_limit (failure);
  else if (keep_sheets_with_prices (list, index, &failure))
    return g_steal_pointer (&list);
  else
    tps_error_locate (&failure, name, 0);
  g_propagate_error (error, failure);
  return NULL;
}

void
tps_quote_list_free (TpsQuoteList *list)
{
  g_free (list->name);
  g_clear_pointer (&list->sheets, g_ptr_array_unref);
  g_array_unref (list->lines);
  g_free (list);
}

void
tps_quote_list_choose_sheet (TpsQuoteList *list, guint sheet, const TpsListingIndex *index)
{
  list->sheet = sheet;
  list->csv = ((TpsWorksheet *) list->sheets->pdata[sheet])->cells;
  list->answers.columns = tps_quote_columns_find (list->csv, index);
  g_array_set_size (list->lines, 0);
}

gboolean
tps_quote_list_has_columns (const TpsQuoteList *list)
{
  const int *column = list->answers.columns.of;

  return column[TPS_QUOTE_PRODUCT] >= 0
         && (column[TPS_QUOTE_PRICE] >= 0 || column[TPS_QUOTE_TOTAL] >= 0);
}

static const char *
keep_start (const TpsQuoteList *list, const char *text, gsize n_characters)
{
  g_autofree char *cut = text != NULL && strlen (text) > n_characters
                             ? g_utf8_truncate_middle (text, n_characters)
                             : NULL;

  return cut != NULL ? g_string_chunk_insert_const (list->csv->texts, cut) : text;
}

GArray *
tps_quote_list_to_offers (const TpsQuoteList *list)
{
  GArray *offers = g_array_new (FALSE, FALSE, sizeof (TpsOffer));
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *source =
      list->sheets->len > 1 ? g_strdup_printf ("%s (%s)", list->name,
                                               tps_quote_list_get_sheet_name (list, list->sheet))
                            : g_strdup (list->name);

  for (guint i = 0; i < list->lines->len; i++)
    {
      const TpsQuoteLine *line = tps_quote_list_at (list, i);
      const char *note = keep_start (list, line->text, MAX_NOTE_CHARACTERS);
      TpsOffer offer = {
        .thing = line->goods.thing,
        .thing_id = line->card != NULL ? tps_card_get_id (line->card) : line->goods.thing_id,
        .name = line->card != NULL ? tps_card_get_name (line->card) : note,
        .amount = tps_money_of (line->units, line->currency),
        .tax = line->tax,
        .supplier = line->supplier,
        .date = line->date,
        .used = line->listing.used,
        .note = note,
        .source = g_string_chunk_insert_const (list->csv->texts, source),
        .quantity = line->quantity,
        .memory_gib = line->goods.memory_gib,
        .gpu_slots = line->goods.gpu_slots,
        .product_text = keep_start (list, line->text, MAX_PRODUCT_CHARACTERS),
        .quote_number = keep_start (list, line->number, MAX_NOTE_CHARACTERS),
        .valid_until = line->valid_until,
        .lead_time = keep_start (list, line->lead_time, MAX_NOTE_CHARACTERS),
      };

      if (tps_quote_line_is_kept (line)
          && g_hash_table_add (
              seen, g_strdup_printf ("%s\n%" G_GINT64_FORMAT "%s%d\n%s\n%s", offer.thing_id,
                                     line->units, line->currency, offer.used, note,
                                     offer.supplier != NULL ? offer.supplier : "")))
        g_array_append_val (offers, offer);
    }
  return offers;
}

TpsTaxQuestion
tps_quote_list_find_tax_question (const TpsQuoteList *list, const TpsPriceBook *book)
{
  TpsTax view = tps_price_book_get_tax (book);
  TpsTaxQuestion question = TPS_TAX_QUESTION_NONE;

  for (guint i = 0; i < list->lines->len; i++)
    {
      const TpsQuoteLine *line = tps_quote_list_at (list, i);

      if (line->goods.thing == TPS_THING_OTHER || line->currency == NULL || line->units == 0)
        continue;
      if (line->tax.basis == TPS_TAX_UNKNOWN
          && (view.basis == TPS_TAX_GROSS || list->terms.is_tax_unclear
              || !tps_text_list_has (CURRENCIES_WITHOUT_VAT, line->currency)))
        return TPS_TAX_QUESTION_BASIS;
      if (!line->tax.has_rate && line->tax.basis != TPS_TAX_UNKNOWN
          && (line->tax.basis == TPS_TAX_GROSS || view.basis == TPS_TAX_GROSS
              || !tps_text_list_has (CURRENCIES_WITHOUT_VAT, line->currency)))
        question = TPS_TAX_QUESTION_RATE;
    }
  return question;
}
