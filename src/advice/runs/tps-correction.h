/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-own-runs.h"

typedef struct
{
  guint n_runs;  /* that count */
  double ratio;  /* the typical measured speed over the estimated; NAN without runs */
  double factor; /* the same, drawn toward 1 as far as the runs are few or disagree */
} TpsSpeedCorrection;

/* What the user's runs say of one card. */
typedef struct
{
  TpsCard *card;
  gboolean enabled;
  TpsSpeedCorrection decode;
  TpsSpeedCorrection prefill;
} TpsCorrection;

/* One for each card that has a run to itself, whether or not that run counts. */
GArray *tps_corrections_fit (GArray *runs);

/* The same, with the switches that the user has set. */
GArray *tps_corrections_load (TpsStore *store, GArray *runs, GError **error);

/* NULL if there is none for this card. */
const TpsCorrection *tps_corrections_find (GArray *corrections, const char *card_id);

/* Gives every card of the catalogue the correction that it has now, or none. */
gboolean tps_corrections_apply (TpsStore *store, TpsCatalog *catalog, GError **error);
