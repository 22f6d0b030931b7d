/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-result.h"

/* The one search: models under settings, times builds, held to limits. What it is after is up to
 * its objective, which steers the walk and keeps what it wants. */

/* A limit left at zero, or an unknown budget, does not apply. */
typedef struct
{
  double min_speed_tps;  /* for each user */
  double max_wait_s;     /* for the first token */
  double max_power_w;    /* of the cards together */
  TpsMoney budget;       /* in the currency of the candidates' prices */
  gboolean at_low_end;   /* speed and wait must hold at the bad end of the estimate's range */
  double min_likely_tps; /* a second limit, on the estimate itself */
} TpsLimits;

typedef enum
{
  TPS_MISS_MEMORY = 1 << 0, /* or it cannot run there at all */
  TPS_MISS_SPEED = 1 << 1,
  TPS_MISS_BUDGET = 1 << 2,
  TPS_MISS_POWER = 1 << 3, /* above the limit, or not on record */
  TPS_MISS_WAIT = 1 << 4,
} TpsMisses;

/* A miss by no more than this share of the limit is a near one. */
#define TPS_NEAR_DISTANCE 0.2

typedef struct
{
  TpsModel *model;
  TpsScenario scenario;
} TpsSetup;

typedef struct
{
  TpsBuild build;
  TpsPrice price;
} TpsCandidate;

/* One setup on one candidate, each named by its place in the query. */
typedef struct
{
  guint setup;
  guint candidate;
  TpsResult result;
  TpsMisses misses;
  double distance; /* its worst miss, as a share of the limit */
} TpsAttempt;

typedef enum
{
  TPS_STEP_TRY,
  TPS_STEP_NEXT_CANDIDATE,
  TPS_STEP_NEXT_SETUP,
  TPS_STEP_STOP,
} TpsStep;

typedef struct
{
  GArray *setups;     /* of TpsSetup */
  GArray *candidates; /* of TpsCandidate */
  TpsLimits limits;
  gboolean screens; /* the objective estimates what it keeps again, so attempts may be partial */

  gpointer objective;
  TpsStep (*steer) (gpointer objective, guint setup, guint candidate); /* NULL tries every pair */
  void (*take) (gpointer objective, const TpsAttempt *attempt);
} TpsQuery;

/* Walks the setups in order, and for each the candidates in order. FALSE if cancelled. */
gboolean tps_query_run (const TpsQuery *query, GCancellable *cancellable);

/* Sets the attempt's misses and distance from its result. */
void tps_attempt_judge (TpsAttempt *attempt, const TpsLimits *limits);
