/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-result.h"

/* As many as columns and chart lines stay legible for. */
#define TPS_COMPARISON_MAX_BUILDS 6

typedef struct
{
  TpsModel *model;
  TpsScenario scenario;
  TpsBuild builds[TPS_COMPARISON_MAX_BUILDS];
  gboolean has_own_scenario[TPS_COMPARISON_MAX_BUILDS];
  TpsScenario own_scenarios[TPS_COMPARISON_MAX_BUILDS];
  guint n_builds;
  guint baseline;
  gboolean same_quant;
  TpsMoney tariff; /* for a kilowatt-hour; unknown takes tps_default_tariff() */
} TpsComparisonRequest;

/* A few builds side by side. A plain value that borrows from the catalogue. */
typedef struct
{
  TpsScenario scenario; /* with the shared quantisation pinned, if one was asked for */
  TpsScenario scenarios[TPS_COMPARISON_MAX_BUILDS]; /* the same, with each build's own settings */
  TpsResult results[TPS_COMPARISON_MAX_BUILDS];
  guint n_builds;
  guint baseline;
  TpsMoney tariff;
  const char *currency; /* of each price's `comparable` */
} TpsComparison;

TpsComparison tps_compare (const TpsComparisonRequest *request, const TpsPriceBook *prices);

/* A round figure to start from, in this currency if it suits it, or else in dollars. */
TpsMoney tps_default_tariff (const char *currency);

/* Fills `order` with the builds that have a speed, fastest first, and returns their number. */
guint tps_comparison_rank_by_speed (const TpsComparison *comparison,
                                    guint order[TPS_COMPARISON_MAX_BUILDS]);

/* Whether neither is the faster nine times in ten. */
gboolean tps_comparison_is_too_close (const TpsComparison *comparison, guint a, guint b);

/* Whether the builds that run do so at different quantisations. */
gboolean tps_comparison_mixes_quants (const TpsComparison *comparison);

/* Whether some price is in a currency that there is no rate for. */
gboolean tps_comparison_lacks_rate (const TpsComparison *comparison);

/* For all users together, for 1,000 of the comparison's currency. */
double tps_comparison_tps_per_1000 (const TpsComparison *comparison, guint build);

/* In the tariff's currency. */
double tps_comparison_cost_per_million_tokens (const TpsComparison *comparison, guint build);
