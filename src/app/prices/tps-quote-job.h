/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-quote-list.h"
#include "tps-state.h"

/* Reading a price list on the worker. */

/* Either the list or the error is set. */
typedef struct
{
  TpsQuoteList *list;
  GError *error;
} TpsQuoteReading;

void tps_quote_reading_free (gpointer data);

/* What to read, and the user's answers. */
typedef struct
{
  guint sheet;
  gboolean has_columns; /* without, the list's own guess at them stands */
  TpsQuoteAnswers answers;
} TpsQuoteChoices;

gpointer tps_quote_request_new (TpsState *state, GBytes *bytes, const char *name,
                                const TpsQuoteChoices *choices);
void tps_quote_request_free (gpointer data);
/* A TpsJob's `run`, which gives a TpsQuoteReading. */
gpointer tps_quote_request_run (gconstpointer data, GCancellable *cancellable);
