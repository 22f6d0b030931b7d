/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-quote-job.h"

typedef struct
{
  TpsCatalog *catalog;
  GPtrArray *cards;
  GBytes *bytes;
  char *name;
  gboolean has_answers;
  TpsQuoteAnswers answers;
  char *supplier;
} Request;

gpointer
tps_quote_request_new (TpsCatalog *catalog, GBytes *bytes, const char *name,
                       const TpsQuoteAnswers *answers)
{
  Request request = { g_object_ref (catalog), tps_catalog_dup_cards (catalog), g_bytes_ref (bytes),
                      g_strdup (name), answers != NULL };

  if (answers != NULL)
    {
      request.answers = *answers;
      request.supplier = g_strdup (answers->supplier);
    }
  return g_memdup2 (&request, sizeof request);
}

void
tps_quote_request_free (gpointer data)
{
  Request *request = data;

  g_ptr_array_unref (request->cards);
  g_object_unref (request->catalog);
  g_bytes_unref (request->bytes);
  g_free (request->name);
  g_free (request->supplier);
  g_free (request);
}

gpointer
tps_quote_request_run (gconstpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  g_autoptr (TpsListingIndex) index = tps_listing_index_new (request->cards);
  TpsQuoteReading *reading = g_new0 (TpsQuoteReading, 1);
  TpsQuoteList *list = tps_quote_list_new (request->bytes, request->name, index, &reading->error);

  reading->list = list;
  if (list == NULL)
    return reading;
  if (request->has_answers)
    list->answers = request->answers;
  list->answers.supplier = request->supplier != NULL
                               ? g_string_chunk_insert (list->csv->texts, request->supplier)
                               : NULL;
  tps_quote_list_interpret (list, index);
  return reading;
}

void
tps_quote_reading_free (gpointer data)
{
  TpsQuoteReading *reading = data;

  g_clear_pointer (&reading->list, tps_quote_list_free);
  g_clear_error (&reading->error);
  g_free (reading);
}
