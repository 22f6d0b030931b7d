/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-catalog.h"
#include "tps-quote-list.h"

/* Reading a price list on the worker. */

/* Either the list or the error is set. */
typedef struct
{
  TpsQuoteList *list;
  GError *error;
} TpsQuoteReading;

void tps_quote_reading_free (gpointer data);

/* With NULL `answers`, the list's own first guess stands. */
gpointer tps_quote_request_new (TpsCatalog *catalog, GBytes *bytes, const char *name,
                                const TpsQuoteAnswers *answers);
void tps_quote_request_free (gpointer data);
/* A TpsJob's `run`, which gives a TpsQuoteReading. */
gpointer tps_quote_request_run (gconstpointer data, GCancellable *cancellable);
