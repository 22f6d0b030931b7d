/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-comparison-charts.h"
#include "tps-remedy.h"
#include "tps-state.h"

/* Comparing the chosen builds on the worker. */

typedef struct
{
  TpsComparison comparison;
  TpsChart *charts[TPS_N_COMPARISON_CHARTS];
  GArray *remedies[TPS_COMPARISON_MAX_BUILDS];
} TpsCompared;

void tps_compared_free (gpointer data);

/* Free it with tps_snapshot_free(). */
gpointer tps_compare_request_new (TpsState *state);

/* A TpsJob's `run`, which gives a TpsCompared. */
gpointer tps_compare_request_run (gconstpointer data, GCancellable *cancellable);
