/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-result.h"

/* A sweep of cards in a few figures. The results are borrowed from the sweep, and NULL if there is
 * none of that kind. */
typedef struct
{
  guint n_cards;
  guint n_running;
  const TpsResult *smallest; /* the fastest of those with the least memory */
  const TpsResult *fastest;
  const TpsResult *cheapest; /* of those that one would advise, by today's prices */
  const TpsResult *nearest_miss;

  /* Over the cards that run the model. */
  double median_tps; /* NAN if none does */
  guint n_above_reading_speed;
  guint n_quants;
} TpsSummary;

/* Without `all_cards`, over the cards that somebody can buy and run. */
TpsSummary tps_summarise (GArray *results, gboolean all_cards);

/* The nearest miss, which must exist, as it is reported: the bandwidth rule takes the shortfall at
 * Q4_K_M even where the floor is lower. */
TpsResult tps_summary_measure_miss (const TpsSummary *summary, const TpsScenario *scenario);
