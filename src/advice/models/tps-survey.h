/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-summary.h"

#define TPS_SURVEY_N_SIZES 7
#define TPS_SURVEY_MAX_QUANTS 8

/* The cards with one common amount of memory. */
typedef struct
{
  double memory_gib;
  guint n_cards;
  guint n_running;
  const TpsResult *best; /* the one to buy: it runs the model if any does; NULL without cards */
} TpsSizeClass;

/* One model across the cards: the figures that its page is written from. */
typedef struct
{
  TpsModel *model;
  TpsScenario scenario;
  GArray *results;
  GPtrArray *running; /* pointers into results, as are the others */
  TpsSummary summary;
  TpsSizeClass sizes[TPS_SURVEY_N_SIZES];

  /* An ordinary card to reason with: the smallest of the best that hold the whole model, or else
   * the roomiest that can be bought several times over. NULL if the runtime supports none. */
  const TpsResult *example;

  /* The whole model at each quantisation allowed, best first, on the smallest card that holds it,
   * or else the roomiest. There are none if the runtime supports no card. */
  TpsResult at_quants[TPS_SURVEY_MAX_QUANTS];
  guint n_quants;
} TpsSurvey;

/* Without `all_cards`, over those that somebody can buy and run. */
TpsSurvey *tps_survey_new (TpsModel *model, GPtrArray *cards, gboolean all_cards,
                           const TpsScenario *scenario, const TpsPriceBook *prices);
void tps_survey_free (TpsSurvey *survey);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsSurvey, tps_survey_free)

/* The most compressed, and the one that most people run: the last of four bits or more. */
const TpsResult *tps_survey_get_least (const TpsSurvey *survey);
const TpsResult *tps_survey_get_usual (const TpsSurvey *survey);

/* The memory that one of them needs at another context. */
double tps_survey_needs_gib (const TpsSurvey *survey, const TpsResult *at_quant,
                             int context_tokens);

static inline gboolean
tps_result_fits_whole (const TpsResult *result)
{
  return result->estimate.fit < TPS_FIT_OFFLOADED;
}
