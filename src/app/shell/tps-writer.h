/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-store.h"

/* Makes changes to the user's store on the worker, one after another: a write may wait ten seconds
 * for another program. */
typedef struct _TpsWriter TpsWriter;

/* On another thread, with a store of its own. It must not touch widgets, settings or the state. */
typedef gboolean (*TpsStoreChange) (TpsStore *store, gpointer data, GError **error);

/* On the main thread, once `store` has announced the change. `error` is NULL on success. */
typedef void (*TpsWritten) (gpointer data, const GError *error);

TpsWriter *tps_writer_new (TpsStore *store);
/* Waits for the changes that are still to be made. */
void tps_writer_free (TpsWriter *self);

void tps_writer_add (TpsWriter *self, TpsStoreChange change, gpointer change_data,
                     TpsWritten written, gpointer written_data);
gboolean tps_writer_is_busy (TpsWriter *self);
