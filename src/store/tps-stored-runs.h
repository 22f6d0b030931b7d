/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-llama-bench.h"
#include "tps-store.h"

/* One of the user's own measurements, with the build and the model that it was assigned to. */
typedef struct
{
  gint64 id;
  const char *build_id;
  const char *model_id;
  TpsBenchRun bench;
} TpsStoredRun;

/* The oldest first, with interned texts. */
GArray *tps_stored_runs_load (TpsStore *store, GError **error);

/* Sets the run's id. One that is there already takes the new build and model; any other adds one
 * to `n_new`. Call it in a transaction. */
gboolean tps_stored_run_save (TpsStore *store, TpsStoredRun *run, guint *n_new, GError **error);
gboolean tps_stored_run_remove (TpsStore *store, gint64 id, GError **error);

/* The ids of the cards whose correction the user has switched off. */
GPtrArray *tps_list_uncorrected_cards (TpsStore *store, GError **error);
gboolean tps_correction_set_enabled (TpsStore *store, const char *card_id, gboolean enabled,
                                     GError **error);
