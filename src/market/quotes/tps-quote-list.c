/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-quote-list.h"

#include "tps-error.h"
#include "tps-text.h"

#include <glib/gi18n.h>

#define MAX_NOTE_CHARACTERS 200

static gboolean
starts_with (GBytes *bytes, const char *magic)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);

  return size >= strlen (magic) && memcmp (data, magic, strlen (magic)) == 0;
}

static char *
decode (GBytes *bytes, GError **error)
{
  g_autofree char *limit = g_format_size (TPS_QUOTES_MAX_BYTES);

  if (g_bytes_get_size (bytes) > TPS_QUOTES_MAX_BYTES)
    g_set_error (error, TPS_ERROR, TPS_ERROR_TOO_LARGE,
                 _ ("The file is larger than the limit of %s"), limit);
  else if (starts_with (bytes, "PK\3\4") || starts_with (bytes, "\xd0\xcf\x11\xe0"))
    g_set_error_literal (
        error, TPS_ERROR, TPS_ERROR_BAD_DATA,
        _ ("This is a spreadsheet’s own file. Open it there and save it as CSV, or copy its cells and paste them."));
  else if (starts_with (bytes, "%PDF"))
    g_set_error_literal (
        error, TPS_ERROR, TPS_ERROR_BAD_DATA,
        _ ("This is a PDF. Copy its table into a spreadsheet and save it as CSV, or ask the supplier for CSV."));
  else
    return tps_text_decode (bytes, error);
  return NULL;
}

TpsQuoteList *
tps_quote_list_new (GBytes *bytes, const char *name, const TpsListingIndex *index, GError **error)
{
  g_autofree char *text = decode (bytes, error);
  g_autoptr (TpsCsv) csv = NULL;
  TpsQuoteColumns columns;
  TpsQuoteList *list;

  if (text == NULL)
    {
      tps_error_locate (error, name, 0);
      return NULL;
    }
  /* The header and the titles above it do not count toward the limit. */
  csv = tps_csv_parse (text, name, TPS_QUOTES_MAX_ROWS + TPS_QUOTES_MAX_TITLE_ROWS, NULL);
  if (csv != NULL)
    columns = tps_quote_columns_find (csv, index);
  if (csv == NULL || csv->n_rows - (columns.header_row + 1) > TPS_QUOTES_MAX_ROWS)
    {
      /* Which fails too, and says why in terms of the stated limit. */
      tps_csv_parse (text, name, TPS_QUOTES_MAX_ROWS, error);
      return NULL;
    }
  if (csv->n_rows == 0)
    {
      g_set_error_literal (error, TPS_ERROR, TPS_ERROR_BAD_DATA, _ ("The file is empty"));
      tps_error_locate (error, name, 0);
      return NULL;
    }

  list = g_new0 (TpsQuoteList, 1);
  list->name = g_filename_display_basename (name);
  list->csv = g_steal_pointer (&csv);
  list->answers.columns = columns;
  list->lines = g_array_new (FALSE, FALSE, sizeof (TpsQuoteLine));
  return list;
}

void
tps_quote_list_free (TpsQuoteList *list)
{
  g_free (list->name);
  tps_csv_free (list->csv);
  g_array_unref (list->lines);
  g_free (list);
}

gboolean
tps_quote_list_has_columns (const TpsQuoteList *list)
{
  const int *column = list->answers.columns.of;

  return column[TPS_QUOTE_PRODUCT] >= 0
         && (column[TPS_QUOTE_PRICE] >= 0 || column[TPS_QUOTE_TOTAL] >= 0);
}

GArray *
tps_quote_list_to_quotes (const TpsQuoteList *list)
{
  GArray *quotes = g_array_new (FALSE, FALSE, sizeof (TpsQuote));
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const char *today = tps_today ();

  for (guint i = 0; i < list->lines->len; i++)
    {
      const TpsQuoteLine *line = tps_quote_list_at (list, i);
      g_autofree char *note = NULL;
      TpsQuote quote;

      if (!tps_quote_line_is_settled (line))
        continue;
      note = g_utf8_truncate_middle (line->text, MAX_NOTE_CHARACTERS);
      quote = (TpsQuote){
        .card_id = tps_card_get_id (line->card),
        .card_name = tps_card_get_name (line->card),
        .amount = tps_money_of (line->units, line->currency),
        .supplier = line->supplier,
        .date = line->date != NULL ? line->date : today,
        .used = line->listing.used,
        .note = g_string_chunk_insert_const (list->csv->texts, note),
        .source = list->name,
      };
      if (g_hash_table_add (seen,
                            g_strdup_printf ("%s\n%" G_GINT64_FORMAT "%s%d\n%s\n%s", quote.card_id,
                                             line->units, line->currency, quote.used, note,
                                             quote.supplier != NULL ? quote.supplier : "")))
        g_array_append_val (quotes, quote);
    }
  return quotes;
}

static char *
explain_card (const TpsListing *listing)
{
  g_autoptr (GString) names = g_string_new (NULL);

  if (listing->kind == TPS_LISTING_NO_CARD)
    return g_strdup (_ ("Not a card in the catalogue."));
  if (listing->kind == TPS_LISTING_OTHER_PRODUCT)
    return g_strdup (_ ("Names a card, but seems to be an accessory or a whole computer."));
  if (listing->pack_size > 1)
    return g_strdup (_ ("The price could be that of one card or of several."));
  for (guint i = 0; i < listing->n_candidates; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "",
                            tps_card_get_name (listing->candidates[i]));
  /* Translators: %s is one or more cards' names. */
  return g_strdup_printf (_ ("Which card is it? Perhaps: %s."), names->str);
}

char *
tps_quote_line_explain (const TpsQuoteLine *line)
{
  g_autofree char *shown = tps_text_excerpt (line->price_text);

  if (line->card == NULL)
    return explain_card (&line->listing);
  switch (line->doubt)
    {
    case TPS_PRICE_DOUBT_MISSING:
      return g_strdup (_ ("It has no price."));
    case TPS_PRICE_DOUBT_UNREADABLE:
      return g_strdup_printf (_ ("“%s” cannot be read as the price of one card."), shown);
    case TPS_PRICE_DOUBT_AMBIGUOUS:
      return g_strdup_printf (_ ("Does “%s” have decimals or thousands?"), shown);
    case TPS_PRICE_DOUBT_STRAY_CELLS:
      return g_strdup (_ ("It has more cells than the header, so its price may be cut in two."));
    case TPS_PRICE_DOUBT_CURRENCY:
      return g_strdup_printf (_ ("Which currency is “%s” in?"), shown);
    default:
      return line->total_disagrees ? g_strdup (_ ("Its total is not its quantity times its price."))
                                   : NULL;
    }
}

const char *
tps_quote_line_get_status (const TpsQuoteLine *line)
{
  static const char *const without_card[] = { "no-card", "other-product", "ambiguous-card",
                                              "skipped" };
  static const char *const with_card[] = { "settled",         "no-price",    "unreadable-price",
                                           "ambiguous-price", "stray-cells", "no-currency" };

  return line->card != NULL ? with_card[line->doubt] : without_card[line->listing.kind];
}
