/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-quote-job.h"

typedef struct
{
  TpsSnapshot snapshot;
  GBytes *bytes;
  char *name;
  TpsQuoteChoices choices;
  char *supplier;
} Request;

gpointer
tps_quote_request_new (TpsState *state, GBytes *bytes, const char *name,
                       const TpsQuoteChoices *choices)
{
  Request request = { tps_state_take_snapshot (state, FALSE), g_bytes_ref (bytes), g_strdup (name),
                      *choices, g_strdup (choices->answers.supplier) };

  request.choices.answers.supplier = request.supplier;
  return g_memdup2 (&request, sizeof request);
}

void
tps_quote_request_free (gpointer data)
{
  Request *request = data;

  g_bytes_unref (request->bytes);
  g_free (request->name);
  g_free (request->supplier);
  tps_snapshot_free (request);
}

gpointer
tps_quote_request_run (gconstpointer data, GCancellable *cancellable)
{
  const Request *request = data;
  g_autoptr (TpsListingIndex) index = tps_listing_index_new (request->snapshot.cards);
  TpsQuoteReading *reading = g_new0 (TpsQuoteReading, 1);
  TpsQuoteList *list = tps_quote_list_new (request->bytes, request->name, index, &reading->error);
  TpsQuoteAnswers answers = request->choices.answers;

  reading->list = list;
  if (list == NULL)
    return reading;
  if (request->choices.sheet > 0)
    tps_quote_list_choose_sheet (list, request->choices.sheet, index);
  if (!request->choices.has_columns)
    answers.columns = list->answers.columns;
  list->answers = answers;
  tps_quote_list_interpret (list, index, request->snapshot.prices);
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
