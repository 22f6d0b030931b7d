/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-comparison.h"

#include "tps-currency.h"
#include "tps-odds.h"
#include "tps-power.h"
#include "tps-text.h"

#include <math.h>

#define DEFAULT_TARIFF_UNITS (TPS_MONEY_SCALE / 4)
#define DEFAULT_TARIFF_CURRENCIES "USD;EUR;GBP;CHF;CAD;AUD;NZD;SGD"

TpsMoney
tps_default_tariff (const char *currency)
{
  return tps_money_of (DEFAULT_TARIFF_UNITS,
                       tps_text_list_has (DEFAULT_TARIFF_CURRENCIES, currency) ? currency : "USD");
}

/* Returns how many of the builds run. */
static guint
estimate_all (TpsComparison *comparison, const TpsComparisonRequest *request,
              const TpsPriceBook *prices)
{
  guint n_running = 0;

  for (guint i = 0; i < request->n_builds; i++)
    {
      TpsScenario *scenario = &comparison->scenarios[i];
      const TpsQuant *shared = comparison->scenario.quant;

      *scenario = request->has_own_scenario[i] ? request->own_scenarios[i] : comparison->scenario;
      if (scenario->quant == NULL && request->scenario.quant == NULL && shared != NULL
          && tps_runtime_reads (tps_runtime_for_quant (scenario->runtime, shared), shared))
        scenario->quant = shared;
      comparison->results[i] =
          tps_result_of (request->model, &request->builds[i], scenario, prices);
      n_running += tps_estimate_runs (&comparison->results[i].estimate);
    }
  return n_running;
}

/* Of the quantisations that the builds chose alone, pins the best that the most of them run. */
static void
share_quant (TpsComparison *comparison, const TpsComparisonRequest *request,
             const TpsPriceBook *prices)
{
  const TpsComparison apart = *comparison;
  guint most_running = 0;

  for (guint i = 0; i < apart.n_builds; i++)
    {
      const TpsEstimate *own = &apart.results[i].estimate;
      TpsComparison trial = apart;

      trial.scenario.quant = tps_estimate_runs (own) ? tps_quant_find (own->quant_name) : NULL;
      if (trial.scenario.quant == NULL)
        continue;

      guint n_running = estimate_all (&trial, request, prices);

      if (n_running > most_running
          || (n_running == most_running && n_running > 0
              && trial.scenario.quant->nominal_bits > comparison->scenario.quant->nominal_bits))
        {
          most_running = n_running;
          *comparison = trial;
        }
    }
}

static guint
count_priced_in (const TpsComparison *comparison, const TpsPriceBook *prices, const char *currency)
{
  guint n_priced = 0;

  for (guint i = 0; i < comparison->n_builds; i++)
    n_priced += tps_money_is_known (
        tps_price_book_get_price (prices, &comparison->results[i].build, currency, FALSE).amount);
  return n_priced;
}

/* The user's usual currency, unless more of these builds have a price in another. */
static void
settle_currency (TpsComparison *comparison, const TpsPriceBook *prices)
{
  comparison->currency = tps_price_book_get_currency (prices);
  for (guint i = 0; i < comparison->n_builds; i++)
    {
      const char *own = tps_currency_find (comparison->results[i].price.amount.currency);

      if (own != NULL
          && count_priced_in (comparison, prices, own)
                 > count_priced_in (comparison, prices, comparison->currency))
        comparison->currency = own;
    }
  for (guint i = 0; i < comparison->n_builds; i++)
    {
      TpsResult *result = &comparison->results[i];
      TpsPrice price =
          tps_price_book_get_price (prices, &result->build, comparison->currency, FALSE);

      if (tps_money_is_known (price.amount) && !price.converted)
        result->price = price;
      result->price.comparable = price.comparable;
    }
}

TpsComparison
tps_compare (const TpsComparisonRequest *request, const TpsPriceBook *prices)
{
  TpsComparison comparison = {
    .scenario = request->scenario,
    .n_builds = request->n_builds,
    .baseline = request->baseline < request->n_builds ? request->baseline : 0,
  };

  estimate_all (&comparison, request, prices);
  if (request->same_quant && request->scenario.quant == NULL)
    share_quant (&comparison, request, prices);
  settle_currency (&comparison, prices);
  comparison.tariff = tps_money_is_known (request->tariff)
                          ? request->tariff
                          : tps_default_tariff (comparison.currency);
  return comparison;
}

guint
tps_comparison_rank_by_speed (const TpsComparison *comparison,
                              guint order[TPS_COMPARISON_MAX_BUILDS])
{
  const TpsResult *results = comparison->results;
  guint n_running = 0;

  for (guint i = 0; i < comparison->n_builds; i++)
    if (results[i].estimate.decode_tps > 0)
      {
        guint place = n_running++;

        for (; place > 0
               && results[order[place - 1]].estimate.decode_tps < results[i].estimate.decode_tps;
             place--)
          order[place] = order[place - 1];
        order[place] = i;
      }
  return n_running;
}

gboolean
tps_comparison_is_too_close (const TpsComparison *comparison, guint a, guint b)
{
  double chance = tps_faster_probability (&comparison->results[a], &comparison->results[b]);

  return fmax (chance, 1 - chance) < TPS_WINNING_PROBABILITY
         || comparison->results[a].estimate.decode_tps
                == comparison->results[b].estimate.decode_tps;
}

gboolean
tps_comparison_mixes_quants (const TpsComparison *comparison)
{
  const char *seen = NULL;

  for (guint i = 0; i < comparison->n_builds; i++)
    {
      const TpsEstimate *estimate = &comparison->results[i].estimate;

      if (!tps_estimate_runs (estimate))
        continue;
      if (seen != NULL && !g_str_equal (seen, estimate->quant_name))
        return TRUE;
      seen = estimate->quant_name;
    }
  return FALSE;
}

gboolean
tps_comparison_lacks_rate (const TpsComparison *comparison)
{
  for (guint i = 0; i < comparison->n_builds; i++)
    {
      const TpsPrice *price = &comparison->results[i].price;

      if (tps_money_is_known (price->amount) && isnan (price->comparable))
        return TRUE;
    }
  return FALSE;
}

double
tps_comparison_tps_per_1000 (const TpsComparison *comparison, guint build)
{
  const TpsResult *result = &comparison->results[build];

  return result->price.comparable > 0
             ? 1000 * tps_result_total_tps (result) / result->price.comparable
             : NAN;
}

double
tps_comparison_cost_per_million_tokens (const TpsComparison *comparison, guint build)
{
  return tps_result_kwh_per_million_tokens (&comparison->results[build])
         * tps_money_to_double (comparison->tariff);
}
