/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-assembly.h"
#include "tps-query.h"
#include "tps-remedy.h"

#define TPS_PLAN_DEFAULT_MAX_CARDS 8

/* What a purchase must meet. A limit left at zero, or an unknown budget, does not apply. */
typedef struct
{
  double min_speed_tps; /* for each user */
  TpsMoney budget;      /* in `currency` */
  double max_power_w;   /* of the cards together */
  guint max_cards;      /* 0 is the default */
  const char *currency; /* static; NULL is the price book's */
  gboolean quoted_only;
  gboolean skip_legacy;
  gboolean launch_prices; /* let cards that have no other price take part */
  gboolean all_counts;    /* also more of a card than is needed */
} TpsPlanTarget;

typedef struct
{
  TpsResult result;
  const char *supplier; /* borrowed from the price book; may be NULL */
  TpsMisses misses;
  double distance; /* its worst miss, as a share of the limit */

  /* Too slow as estimated, but fast enough at this smaller quantisation that is still allowed. */
  const TpsQuant *faster_quant;
  double faster_tps;

  /* Short of memory, but fast enough after this change of settings. */
  gboolean has_remedy;
  TpsRemedy remedy;
} TpsPlanRow;

typedef struct
{
  TpsPlanTarget target; /* with the defaults settled */
  TpsScenario scenario;
  TpsResult obstructed; /* a build that a setting keeps from running; has no model if none */
  GArray *matches;      /* of TpsPlanRow, cheapest first, as is the next */
  GArray *near_misses;
  guint n_priced;
  guint n_unpriced;
  guint n_without_rate; /* priced, but in a currency that there is no rate for */
} TpsPlan;

/* Tries each priced card that somebody can buy, in every count that one computer could hold, and
 * keeps the least count that meets the target. NULL if cancelled. */
TpsPlan *tps_plan_new (GPtrArray *cards, TpsModel *model, const TpsScenario *scenario,
                       const TpsPriceBook *prices, const TpsPlanTarget *target,
                       GCancellable *cancellable);
void tps_plan_free (TpsPlan *plan);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsPlan, tps_plan_free)

/* Whether the estimate meets the speed, but the low end of its range does not. */
gboolean tps_plan_low_end_misses (const TpsPlan *plan, const TpsPlanRow *row);
