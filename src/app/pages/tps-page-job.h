/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-page.h"
#include "tps-state.h"

/* Writing a page on the worker. */
typedef struct _TpsPageRequest TpsPageRequest;

/* For the page of a TpsCard or a TpsModel. Free it with tps_snapshot_free(). */
TpsPageRequest *tps_page_request_new (TpsState *state, gpointer subject);

/* A TpsJob's `run`, which gives a TpsPage. */
gpointer tps_page_request_run (gconstpointer data, GCancellable *cancellable);
