/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-plan.h"

#include "tps-power.h"
#include "tps-support.h"

#include <math.h>

#define MOST_NEAR_MISSES 8
#define LEAST_MISSES_IF_NONE_MEETS 5

typedef struct
{
  TpsPlan *plan;
  TpsModel *model;
  const TpsScenario *scenario;
  const TpsPriceBook *prices;
  GArray *candidates;
  GPtrArray *ladder;
  GPtrArray *pinned; /* a workload for each quantisation of the ladder */

  /* The card whose counts are being tried, least first. */
  const TpsCardSpec *card;
  TpsPlanRow nearest;
  gboolean has_match;
  gboolean has_enough;
  double least_gib; /* that an attempt has shown it to need; 0 if none has */
} Search;

static gboolean
can_assemble (const TpsCardSpec *card, guint count)
{
  if (count == 1)
    return TRUE;
  if (tps_card_is_server_module (card))
    return (count & (count - 1)) == 0;
  return tps_card_can_be_multiplied (card)
         && (card->form == NULL || g_str_equal (card->form, "pcie"));
}

static GPtrArray *
pin_each_quant (TpsModel *model, TpsScenario scenario, GPtrArray *ladder)
{
  GPtrArray *pinned = g_ptr_array_new_with_free_func ((GDestroyNotify) tps_workload_free);

  for (guint i = 0; i < ladder->len; i++)
    {
      scenario.quant = ladder->pdata[i];
      g_ptr_array_add (pinned,
                       tps_workload_new_for_screening (tps_model_get_spec (model), &scenario));
    }
  return pinned;
}

static void
find_faster_quant (const Search *search, TpsPlanRow *row)
{
  for (guint i = 0; i < search->ladder->len && row->faster_quant == NULL; i++)
    {
      const TpsQuant *quant = search->ladder->pdata[i];
      TpsEstimate estimate;

      if (quant == NULL || quant->nominal_bits >= row->result.estimate.quant_bits)
        continue;
      tps_estimate (search->pinned->pdata[i], &row->result.build, &estimate);
      if (estimate.decode_tps >= search->plan->target.min_speed_tps)
        {
          row->faster_quant = quant;
          row->faster_tps = estimate.decode_tps;
          row->distance = 0;
        }
    }
}

/* Being a little short of memory is no near miss if more memory would leave it too slow. */
static gboolean
is_nearer (const TpsPlanRow *row, const TpsPlanRow *nearest)
{
  if (nearest->misses == 0)
    return TRUE;
  if (nearest->misses & TPS_MISS_MEMORY && row->misses & TPS_MISS_SPEED)
    return TRUE;
  return row->distance < nearest->distance;
}

static void
turn_to_card (Search *search, const TpsCardSpec *card)
{
  if (search->nearest.misses != 0 && (!search->has_match || search->nearest.faster_quant != NULL))
    g_array_append_val (search->plan->near_misses, search->nearest);
  search->card = card;
  search->nearest = (TpsPlanRow){ 0 };
  search->has_match = search->has_enough = FALSE;
  search->least_gib = 0;
}

/* If one more of the card is still short of memory and misses nothing else, that is the nearer
 * miss. */
static gboolean
is_outdone_by_next (const Search *search, guint candidate)
{
  const TpsPlanTarget *target = &search->plan->target;
  const TpsCandidate *next;

  if (candidate + 1 == search->candidates->len)
    return FALSE;
  next = &g_array_index (search->candidates, TpsCandidate, candidate + 1);
  return next->build.parts[0].card == search->card
         && tps_build_memory_gib (&next->build) < search->least_gib
         && !(tps_money_is_known (target->budget)
              && next->price.amount.units > target->budget.units)
         && !(target->max_power_w > 0
              && !(tps_build_power_w (&next->build) <= target->max_power_w));
}

static TpsStep
steer (gpointer objective, guint setup, guint candidate)
{
  Search *search = objective;
  const TpsBuild *build = &g_array_index (search->candidates, TpsCandidate, candidate).build;

  if (build->parts[0].card != search->card)
    turn_to_card (search, build->parts[0].card);
  return search->has_enough || is_outdone_by_next (search, candidate) ? TPS_STEP_NEXT_CANDIDATE
                                                                      : TPS_STEP_TRY;
}

static void
take (gpointer objective, const TpsAttempt *attempt)
{
  Search *search = objective;
  TpsPlan *plan = search->plan;
  const TpsOffer *quote =
      tps_price_book_find_quote (search->prices, search->card->id, plan->target.currency);
  TpsPlanRow row = { attempt->result, quote != NULL ? quote->supplier : NULL, attempt->misses,
                     attempt->distance };

  if (tps_obstacle_is_a_setting (row.result.estimate.obstacle))
    plan->obstructed = row.result;
  if (row.result.estimate.fit == TPS_FIT_UNSUPPORTED
      || !tps_money_is_known (row.result.price.amount))
    return;
  if (row.misses == 0)
    {
      g_array_append_val (plan->matches, row);
      search->has_match = TRUE;
      search->has_enough = !plan->target.all_counts;
      return;
    }
  /* Only whole layers on the cards alone need the same memory however many cards there are. */
  if (row.result.estimate.fit == TPS_FIT_NO && search->scenario->offload.kind == TPS_OFFLOAD_NONE
      && search->scenario->split != TPS_SPLIT_TENSOR && !search->scenario->runtime->is_server)
    search->least_gib = row.result.estimate.weights_gib + row.result.estimate.kv_gib;
  if (row.misses == TPS_MISS_SPEED && search->nearest.faster_quant == NULL)
    find_faster_quant (search, &row);
  if (search->nearest.faster_quant == NULL && is_nearer (&row, &search->nearest))
    search->nearest = row;
  /* More of it would only cost and draw more. */
  search->has_enough =
      row.misses & (TPS_MISS_BUDGET | TPS_MISS_POWER) && !(row.misses & TPS_MISS_MEMORY);
}

static int
sign_of (double difference)
{
  return (difference > 0) - (difference < 0);
}

static int
by_price (gconstpointer first, gconstpointer second)
{
  const TpsResult *a = &((const TpsPlanRow *) first)->result;
  const TpsResult *b = &((const TpsPlanRow *) second)->result;
  gint64 dearer = a->price.amount.units - b->price.amount.units;

  return dearer != 0
             ? sign_of ((double) dearer)
             : sign_of (fmax (b->estimate.decode_tps, 0) - fmax (a->estimate.decode_tps, 0));
}

static int
by_distance (gconstpointer first, gconstpointer second)
{
  const TpsPlanRow *a = first, *b = second;

  return a->distance != b->distance ? sign_of (a->distance - b->distance) : by_price (a, b);
}

static gboolean
find_remedy (const Search *search, TpsPlanRow *row)
{
  g_autoptr (GArray) remedies =
      tps_find_remedies (tps_model_get_spec (search->model), &row->result.build, search->scenario);

  for (guint i = 0; i < remedies->len && !row->has_remedy; i++)
    {
      row->remedy = g_array_index (remedies, TpsRemedy, i);
      row->has_remedy = row->remedy.kind != TPS_REMEDY_CARDS
                        && row->remedy.estimate.decode_tps >= search->plan->target.min_speed_tps;
    }
  return row->has_remedy;
}

/* It must be near, and either save money or fail on money alone. One that lacks memory must be fast
 * enough once it fits. */
static gboolean
is_worth_a_look (const Search *search, TpsPlanRow *row)
{
  GArray *matches = search->plan->matches;

  /* Whoever asked for a quote wants to know what became of it. */
  if (row->result.price.kind == TPS_PRICE_QUOTED)
    {
      if (row->misses & TPS_MISS_MEMORY)
        find_remedy (search, row);
      return TRUE;
    }
  return row->distance <= TPS_NEAR_DISTANCE
         && (matches->len == 0 || row->misses == TPS_MISS_BUDGET
             || by_price (row, matches->data) < 0)
         && (!(row->misses & TPS_MISS_MEMORY) || find_remedy (search, row));
}

static void
keep_nearest (const Search *search)
{
  GArray *misses = search->plan->near_misses;
  guint least = search->plan->matches->len == 0 ? LEAST_MISSES_IF_NONE_MEETS : 0;
  guint n_kept = 0;

  g_array_sort (misses, by_distance);
  for (guint i = 0; i < misses->len && n_kept < MOST_NEAR_MISSES; i++)
    {
      TpsPlanRow *row = &g_array_index (misses, TpsPlanRow, i);

      if (is_worth_a_look (search, row) || n_kept < least)
        g_array_index (misses, TpsPlanRow, n_kept++) = *row;
    }
  g_array_set_size (misses, n_kept);
  g_array_sort (misses, by_price);
}

static TpsPrice
price_card (const Search *search, TpsCard *card, const char *currency)
{
  const TpsPlanTarget *target = &search->plan->target;
  TpsPrice price =
      tps_price_book_price_card (search->prices, card,
                                 &(TpsPricePolicy){ currency, .quoted_only = target->quoted_only,
                                                    .launch_prices = target->launch_prices },
                                 NULL);

  /* An expired quote is shown where nothing else is known, but does not compete with the market. */
  return price.outdated && !target->quoted_only ? TPS_NO_PRICE : price;
}

static void
add_candidates (Search *search, TpsCard *card)
{
  TpsPlan *plan = search->plan;
  TpsStanding standing = tps_card_get_standing (card);

  if (standing == TPS_STANDING_HIDDEN
      || (standing == TPS_STANDING_LEGACY && plan->target.skip_legacy))
    return;

  TpsPrice price = price_card (search, card, plan->target.currency);

  if (!tps_money_is_known (price.amount))
    {
      ++*(tps_money_is_known (price_card (search, card, NULL).amount) ? &plan->n_without_rate
                                                                      : &plan->n_unpriced);
      return;
    }
  plan->n_priced++;
  for (guint count = 1; count <= plan->target.max_cards; count++)
    if (can_assemble (tps_card_get_spec (card), count))
      {
        TpsCandidate candidate = { tps_build_of_card (card, count),
                                   tps_price_times (price, count) };

        g_array_append_val (search->candidates, candidate);
      }
}

static void
estimate_in_full (const Search *search, GArray *rows)
{
  g_autoptr (TpsWorkload) workload =
      tps_workload_new (tps_model_get_spec (search->model), search->scenario);

  for (guint i = 0; i < rows->len; i++)
    {
      TpsResult *result = &g_array_index (rows, TpsPlanRow, i).result;

      tps_estimate (workload, &result->build, &result->estimate);
    }
}

TpsPlan *
tps_plan_new (GPtrArray *cards, TpsModel *model, const TpsScenario *scenario,
              const TpsPriceBook *prices, const TpsPlanTarget *target, GCancellable *cancellable)
{
  g_autoptr (TpsPlan) plan = g_new0 (TpsPlan, 1);
  g_autoptr (GArray) setups = g_array_new (FALSE, FALSE, sizeof (TpsSetup));
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (TpsCandidate));
  g_autoptr (GPtrArray) ladder = tps_ladder (tps_model_get_spec (model), scenario);
  g_autoptr (GPtrArray) pinned = pin_each_quant (model, *scenario, ladder);
  Search search = { plan, model, scenario, prices, candidates, ladder, pinned };
  const TpsQuery query = {
    .setups = g_array_append_vals (setups, &(TpsSetup){ model, *scenario }, 1),
    .candidates = candidates,
    .limits = { .min_speed_tps = target->min_speed_tps,
                .max_power_w = target->max_power_w,
                .budget = target->budget },
    .screens = TRUE,
    .objective = &search,
    .steer = steer,
    .take = take,
  };

  plan->target = *target;
  plan->scenario = *scenario;
  if (target->max_cards == 0)
    plan->target.max_cards = TPS_PLAN_DEFAULT_MAX_CARDS;
  if (target->currency == NULL)
    plan->target.currency = tps_price_book_get_currency (prices);
  plan->matches = g_array_new (FALSE, FALSE, sizeof (TpsPlanRow));
  plan->near_misses = g_array_new (FALSE, FALSE, sizeof (TpsPlanRow));
  g_return_val_if_fail (!tps_money_is_known (target->budget)
                            || g_str_equal (target->budget.currency, plan->target.currency),
                        NULL);

  for (guint i = 0; i < cards->len; i++)
    add_candidates (&search, cards->pdata[i]);
  if (!tps_query_run (&query, cancellable))
    return NULL;
  turn_to_card (&search, NULL);
  g_array_sort (plan->matches, by_price);
  keep_nearest (&search);
  estimate_in_full (&search, plan->matches);
  estimate_in_full (&search, plan->near_misses);
  return g_steal_pointer (&plan);
}

void
tps_plan_free (TpsPlan *plan)
{
  g_array_unref (plan->matches);
  g_array_unref (plan->near_misses);
  g_free (plan);
}

gboolean
tps_plan_low_end_misses (const TpsPlan *plan, const TpsPlanRow *row)
{
  const TpsEstimate *estimate = &row->result.estimate;

  return estimate->decode_tps >= plan->target.min_speed_tps
         && estimate->decode_low_tps < plan->target.min_speed_tps;
}
