/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "fuzz.h"
#include "tps-catalog.h"
#include "tps-quote-list.h"

static const TpsListingIndex *
get_index (void)
{
  static TpsCatalog *catalog;
  static TpsListingIndex *index;

  if (catalog == NULL)
    {
      g_autoptr (GPtrArray) cards = NULL;

      catalog = tps_catalog_new ();
      cards = tps_catalog_dup_cards (catalog);
      index = tps_listing_index_new (cards);
    }
  return index;
}

static const TpsPriceBook *
get_book (void)
{
  static TpsPriceBook *book;

  if (book == NULL)
    {
      book = tps_price_book_new_from_catalog ();
    }
  return book;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);
  g_autoptr (GError) error = NULL;
  g_autoptr (TpsQuoteList) list = tps_quote_list_new (bytes, "input", get_index (), &error);
  g_autoptr (GArray) quotes = NULL;

  if (list == NULL)
    {
      g_assert_true (g_utf8_validate (error->message, -1, NULL));
      return 0;
    }
  tps_quote_list_interpret (list, get_index (), get_book ());
  for (guint i = 0; i < list->lines->len; i++)
    {
      const TpsQuoteLine *line = tps_quote_list_at (list, i);
      g_autofree char *doubt = tps_quote_line_explain (line);

      g_assert_true (g_utf8_validate (line->text, -1, NULL));
      g_assert_true (tps_quote_line_is_kept (line) || g_utf8_validate (doubt, -1, NULL));
    }
  quotes = tps_quote_list_to_offers (list);
  for (guint i = 0; i < quotes->len; i++)
    g_assert_cmpfloat (tps_money_to_double (g_array_index (quotes, TpsOffer, i).amount), >, 0);
  return 0;
}
