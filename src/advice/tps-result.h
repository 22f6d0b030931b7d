/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-build-text.h"
#include "tps-estimate.h"
#include "tps-price-book.h"
#include "tps-quality.h"
#include "tps-search.h"

/* In a list of what an upgrade adds: how the model runs on the build that it replaces. */
typedef struct
{
  gboolean is_set;
  gboolean runs;
  const char *quant_name;
  double quant_bits;
  double decode_tps;
  double speed_up;    /* at a quantisation that both builds hold; NAN unless both run it */
  double loss_points; /* of quality, to its quantisation and its cache */
} TpsBefore;

/* A question and its answer: a row of any table. A plain value that borrows from the catalogue. */
typedef struct
{
  TpsModel *model;
  TpsBuild build; /* has no parts in a list of models alone, whose figures are then unknown */
  TpsEstimate estimate;
  TpsPrice price;
  TpsBefore before;
  TpsArea area; /* what the model is judged for */
} TpsResult;

TpsResult tps_result_of (TpsModel *model, const TpsBuild *build, const TpsScenario *scenario,
                         const TpsPriceBook *prices);

/* An array of TpsResult: one model on `count` of each of these cards. NULL if cancelled. */
GArray *tps_sweep_cards (GPtrArray *cards, guint count, TpsModel *model,
                         const TpsScenario *scenario, const TpsPriceBook *prices,
                         GCancellable *cancellable);

/* The points that the model loses to its quantisation and its cache; 0 if it does not run. */
double tps_result_get_loss (const TpsResult *result);

/* The model's in the result's area, less that loss. */
TpsQuality tps_result_get_quality (const TpsResult *result);

/* Pointers to those results of such an array that pass a filter and a search. */
GPtrArray *tps_results_select (GArray *results,
                               gboolean (*passes) (gconstpointer filter, const TpsSearch *search,
                                                   const TpsResult *result),
                               gconstpointer filter, const TpsSearch *search);

/* The card that stands for the build in a list: its first. */
static inline TpsCard *
tps_result_get_card (const TpsResult *result)
{
  return tps_build_get_card (&result->build, 0);
}
