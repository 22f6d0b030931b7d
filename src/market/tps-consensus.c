/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-consensus.h"

#include "tps-date.h"

#include <math.h>

#define HALF_LIFE_DAYS 45.0
#define OVERTAKEN_HALF_LIFE_DAYS 10.0
#define OVERTAKEN_AFTER_DAYS 7.0
#define DOUBTFUL_WEIGHT 0.25

#define LONE_MARGIN 0.12
#define DOUBTFUL_MARGIN 0.15
#define FRESH_DAYS 30.0
#define SEASON_DAYS 91.0
#define MOST_AGE_MARGIN 0.3

static const struct
{
  double weight;
  double margin;
  double drift; /* in a season; used prices moved 13 % in the autumn of 2026 */
} by_terms[TPS_N_TERMS] = {
  [TPS_TERMS_NONE] = { 0.3, 0.05, 0.13 },    [TPS_TERMS_SOLD] = { 1, 0, 0.13 },
  [TPS_TERMS_RETAIL] = { 1, 0, 0.13 },       [TPS_TERMS_LIST] = { 5, 0, 0.03 },
  [TPS_TERMS_LISTING] = { 0.5, 0.03, 0.13 }, [TPS_TERMS_ASKING] = { 0.3, 0, 0.13 },
  [TPS_TERMS_LOWEST] = { 0.3, 0.08, 0.13 },  [TPS_TERMS_ESTIMATE] = { 0.15, 0.1, 0.13 },
};

typedef struct
{
  const TpsOffer *offer;
  double weight;
} Vote;

static double
weigh (const TpsOffer *offer, const char *newest)
{
  double age_days = MAX (tps_days_between (offer->date, newest), 0);

  /* Never quite nothing, however old. */
  return by_terms[offer->terms].weight * (offer->doubtful ? DOUBTFUL_WEIGHT : 1)
         * (1 + log10 (MAX (offer->n_observations, 1)) / 2)
         * exp2 (-MIN (age_days / HALF_LIFE_DAYS, 500));
}

/* Once the market has been seen anew, what was seen weeks before says little, however much of it
 * there is. Returns the weight that is left. */
static double
fade_overtaken (GArray *votes)
{
  const char *latest = NULL;
  double total = 0;

  for (guint i = 0; i < votes->len; i++)
    {
      const TpsOffer *offer = g_array_index (votes, Vote, i).offer;

      if (by_terms[offer->terms].weight >= 1 && !offer->doubtful
          && g_strcmp0 (offer->date, latest) > 0)
        latest = offer->date;
    }
  for (guint i = 0; i < votes->len; i++)
    {
      Vote *vote = &g_array_index (votes, Vote, i);
      double days = MAX (tps_days_between (vote->offer->date, latest) - OVERTAKEN_AFTER_DAYS, 0);

      vote->weight *= exp2 (-days / OVERTAKEN_HALF_LIFE_DAYS);
      total += vote->weight;
    }
  return total;
}

static int
by_amount (gconstpointer first, gconstpointer second)
{
  const TpsOffer *a = ((const Vote *) first)->offer, *b = ((const Vote *) second)->offer;

  return (a->amount.units > b->amount.units) - (a->amount.units < b->amount.units);
}

/* A tie goes to the dearer. */
static const TpsOffer *
find_quantile (GArray *votes, double weight_below)
{
  for (guint i = 0; i + 1 < votes->len; i++)
    if ((weight_below -= g_array_index (votes, Vote, i).weight) < 0)
      return g_array_index (votes, Vote, i).offer;
  return g_array_index (votes, Vote, votes->len - 1).offer;
}

static TpsMoney
widen (TpsMoney end, const TpsOffer *middle, const TpsOffer *quartile, int direction)
{
  gint64 so_far = tps_money_is_known (end) ? end.units : middle->amount.units;

  return (quartile->amount.units - so_far) * direction > 0 ? quartile->amount : end;
}

static double
find_margin (const TpsOffer *middle, const TpsOffer *upper, double weight, const char *newest)
{
  double stale_days = MAX (tps_days_between (middle->date, newest) - FRESH_DAYS, 0);
  double disagreement = (double) upper->amount.units / (double) middle->amount.units - 1;

  return LONE_MARGIN / (1 + 2 * weight) + by_terms[middle->terms].margin
         + (middle->doubtful ? DOUBTFUL_MARGIN : 0) + disagreement / 2
         + MIN (by_terms[middle->terms].drift * stale_days / SEASON_DAYS, MOST_AGE_MARGIN);
}

gboolean
tps_consensus_find (const TpsOffer *observations, guint n_observations, gboolean used,
                    const char *newest, TpsConsensus *consensus)
{
  g_autoptr (GArray) votes = g_array_new (FALSE, FALSE, sizeof (Vote));
  const TpsOffer *middle, *upper;
  double total;

  for (const TpsOffer *offer = observations; offer < observations + n_observations; offer++)
    if (offer->used == used && offer->tax.basis == TPS_TAX_NET && offer->amount.units > 0
        && g_strcmp0 (offer->region, TPS_HOME_REGION) == 0
        && g_str_equal (offer->amount.currency, "USD"))
      {
        Vote vote = { offer, weigh (offer, newest) };

        g_array_append_val (votes, vote);
      }
  if (votes->len == 0)
    return FALSE;

  total = fade_overtaken (votes);
  g_array_sort (votes, by_amount);
  middle = find_quantile (votes, total / 2);
  upper = find_quantile (votes, total * 0.75);
  *consensus = (TpsConsensus){ *middle, votes->len, find_margin (middle, upper, total, newest) };
  consensus->offer.low = widen (middle->low, middle, find_quantile (votes, total * 0.25), -1);
  consensus->offer.high = widen (middle->high, middle, upper, 1);
  return TRUE;
}
