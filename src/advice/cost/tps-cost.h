/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-capacity.h"
#include "tps-purchase.h"
#include "tps-running-cost.h"

/* What a daily load of tokens costs on bought builds, on rented cards and through an API. Amounts
 * are estimates, and so plain numbers, in one currency. docs/costs.md gives the method. */

#define TPS_COST_MAX_TOKENS_A_DAY 1e13
#define TPS_COST_MAX_YEARS 30

/* Start from tps_cost_request_new(). A figure left NAN is chosen. */
typedef struct
{
  TpsModel *model;
  TpsScenario scenario;
  TpsBuild build;
  gboolean holds_runtime;  /* else a server may stand in for the scenario's, where it serves more */
  gboolean owns_computer;  /* only the cards are bought */
  gboolean lacks_computer; /* the price leaves out one that is needed */
  const char *price_date;  /* static; may be NULL */
  const char *currency;    /* static; NULL is the price book's */

  double tokens_a_day;
  double input_share;
  double busy_hours; /* of a day, over which the load is spread evenly */
  double years;
  double min_speed_tps;
  double batch; /* requests at once */
  double price; /* of one build */
  double tariff;
  TpsWallPower power;
} TpsCostRequest;

typedef enum
{
  TPS_WAY_BUY,
  TPS_WAY_RENT,
  TPS_WAY_API,
} TpsWayKind;

/* A figure that does not apply to its kind is NAN. */
typedef struct
{
  TpsWayKind kind;
  TpsOffer offer;       /* of a rental or an API; it borrows from the cost's price book */
  TpsCapacity capacity; /* of one build */
  double n_builds;
  double n_cards_billed;
  double unit_price;   /* a build, a card's hour, or a million tokens of input */
  double output_price; /* a million tokens */
  double upfront;
  double running;      /* each month */
  double monthly_cost; /* the above, with what is paid up front spread over the years */

  /* When buying has paid for itself against this way; for buying, against the cheapest of the
   * others. NAN is never. */
  double break_even_months;
} TpsWay;

typedef struct
{
  TpsCostRequest request; /* with all that could be chosen filled in, and the build's computer */
  TpsPrice listed_price;  /* unknown if the request gave its own */
  TpsOffer tariff;        /* likewise */
  double working_hours;   /* of each bought build, a day */
  double n_builds_at_low_end;

  /* From which buying costs less than the cheapest API; NAN if never, or there is none. */
  double break_even_tokens_a_day;

  GArray *ways; /* of TpsWay, cheapest first; buying is last if its cost is unknown */
  TpsPriceBook *prices;
} TpsCost;

TpsCostRequest tps_cost_request_new (TpsModel *model, const TpsScenario *scenario,
                                     const TpsBuild *build);

/* For a shortlist's item that has a result, at its price with shipping. */
TpsCostRequest tps_cost_request_for (const TpsPurchaseLine *line);

/* `cards` and `hosts` are the catalogue's. NULL if cancelled. */
TpsCost *tps_cost_new (const TpsCostRequest *request, GPtrArray *cards, GPtrArray *hosts,
                       TpsPriceBook *prices, GCancellable *cancellable);
void tps_cost_free (TpsCost *cost);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsCost, tps_cost_free)

static inline const TpsWay *
tps_cost_way_at (const TpsCost *cost, guint index)
{
  return &g_array_index (cost->ways, TpsWay, index);
}

/* The cheapest of its kind; NULL if there is none, which is never so for buying. */
const TpsWay *tps_cost_find_way (const TpsCost *cost, TpsWayKind kind);

/* The cheapest but for buying; NULL if there is none. */
const TpsWay *tps_cost_find_rival (const TpsCost *cost);

/* Whether a service can count on it: a spot or marketplace machine may be taken away. */
gboolean tps_way_is_dependable (const TpsWay *way);

/* "buy", "rent" or "api". */
const char *tps_way_id (TpsWayKind kind);

/* What one build serves in the busy hours. */
double tps_cost_get_tokens_a_build (const TpsCost *cost, const TpsWay *way);

double tps_cost_per_million_tokens (const TpsCost *cost, const TpsWay *way);

/* As many builds as the load needs, with the settings that serve it. */
TpsShortlistItem tps_cost_to_item (const TpsCost *cost, TpsCatalog *catalog);
