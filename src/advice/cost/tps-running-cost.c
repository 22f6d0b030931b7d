/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-running-cost.h"

#include "tps-power.h"

#include <math.h>

/* Assumptions, which docs/costs.md states and the user can replace. */
#define CARD_IDLE_SHARE 0.08
#define HOST_IDLE_W 70.0
#define HOST_WORKING_FACTOR 2.0
#define MOST_CARDS_AT_HOME 2

/* Conversions round to a coin, so they are done on this many. */
#define FINE_COUNT 10000

TpsWallPower
tps_wall_power_of (const TpsResult *result, double reading_share)
{
  const TpsBuild *build = &result->build;
  const TpsHostSpec *host = build->host.spec;
  double rated_w = build->cpu_only ? 0 : tps_build_power_w (build);
  /* The estimated draw of a Mac or the like is that of its graphics alone. */
  double writing_w =
      build->cpu_only || tps_build_is_whole_computer (build) || isnan (result->estimate.draw_w)
          ? rated_w
          : result->estimate.draw_w;
  double host_w = tps_build_is_whole_computer (build) ? 0
                  : host != NULL && host->idle_w > 0  ? host->idle_w
                                                      : HOST_IDLE_W;

  return (TpsWallPower){
    .working_w = reading_share * rated_w + (1 - reading_share) * writing_w
                 + (build->cpu_only ? TPS_HOST_POWER_W + host_w : HOST_WORKING_FACTOR * host_w),
    .idle_w = CARD_IDLE_SHARE * rated_w + host_w,
  };
}

double
tps_wall_power_kwh_a_month (TpsWallPower power, double working_hours_a_day)
{
  return (power.working_w * working_hours_a_day + power.idle_w * (24 - working_hours_a_day))
         * TPS_DAYS_A_MONTH / 1000;
}

static gboolean
is_for_business (const TpsBuild *build)
{
  const char *segment = build->n_parts > 0 ? build->parts[0].card->segment : NULL;

  return tps_build_card_count (build) > MOST_CARDS_AT_HOME || g_strcmp0 (segment, "datacenter") == 0
         || g_strcmp0 (segment, "workstation") == 0;
}

TpsOffer
tps_find_tariff (const TpsPriceBook *prices, const TpsBuild *build, const char *currency)
{
  const char *customer = is_for_business (build) ? "business" : "households";
  guint n_offers;
  const TpsOffer *offers = tps_market_get_offers (tps_price_book_get_market (prices),
                                                  TPS_THING_ELECTRICITY, NULL, &n_offers);
  TpsOffer best = { 0 };
  int best_score = 0;

  for (const TpsOffer *offer = offers; offer < offers + n_offers; offer++)
    {
      /* The euro's own region is the union, not whichever member is listed. */
      int score = 8 * g_str_equal (offer->amount.currency, currency)
                  + 4 * (g_strcmp0 (offer->region, TPS_HOME_REGION) == 0)
                  + 2 * (g_strcmp0 (offer->region, "EU") == 0)
                  + g_str_equal (offer->thing_id, customer);

      if (score > best_score)
        {
          best = *offer;
          best_score = score;
        }
    }
  return best;
}

double
tps_restate_fine (const TpsPriceBook *prices, TpsMoney amount, TpsTax tax, const char *currency)
{
  TpsOffer many = { .thing = TPS_THING_OTHER,
                    .kind = TPS_PRICE_MARKET,
                    .tax = tax,
                    .amount = tps_money_times (amount, FINE_COUNT) };

  return tps_money_to_double (tps_price_book_price_offer (prices, &many, currency).amount)
         / FINE_COUNT;
}
