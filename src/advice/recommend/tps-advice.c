/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-advice.h"

#include "tps-setups.h"

#include <math.h>

#define LEAST_SOUND_BITS 4

/* What squeezing loses is measured, so less of it can be told. */
#define INDISTINCT_SQUEEZED_POINTS 0.5

/* A loss as small as that of Q4_K_M is none that anyone would pay to avoid, or wait for. */
#define UNNOTICED_LOSS_POINTS 0.75
#define NOTICED_SPEED_FACTOR 1.3

#define CHEAPER_SHARE 0.8
#define FASTER_FACTOR 1.5
#define MOST_FASTER_ROWS 3
#define MOST_PRICE_FACTOR_FOR_SPEED 5 /* where there is no budget */
#define MOST_UPGRADES 3

/* How much slower, and how much longer a wait, someone might still put up with. */
#define PATIENT_SPEED_SHARE 0.4
#define PATIENT_WAIT_FACTOR 6

/* An alternative that is worse by more is another kind of thing. */
#define MOST_POINTS_FOR_SPEED 12
#define MOST_POINTS_FOR_MONEY 30

gboolean
tps_choice_is_squeezed (const TpsChoice *choice)
{
  return choice->result.estimate.quant_bits < LEAST_SOUND_BITS;
}

static const TpsChoice *
choice_at (GArray *frontier, guint index)
{
  return &g_array_index (frontier, TpsChoice, index);
}

static double
get_noticed_merit (const TpsChoice *choice)
{
  return choice->merit - fmax (UNNOTICED_LOSS_POINTS - tps_result_get_loss (&choice->result), 0);
}

static gboolean
is_as_good (const TpsWish *wish, const TpsChoice *choice, double top_merit)
{
  /* Nobody should buy a computer to run the same model a little less squeezed. */
  if (tps_choice_is_squeezed (choice) && (choice->cost > 0 || wish->model != NULL))
    return get_noticed_merit (choice) >= top_merit - INDISTINCT_SQUEEZED_POINTS;
  return wish->model != NULL || get_noticed_merit (choice) >= top_merit - TPS_INDISTINCT_POINTS;
}

/* The cheapest that is as good as the most capable within the cost; NULL if there is none. */
static const TpsChoice *
choose (const TpsWish *wish, GArray *frontier, double most_cost)
{
  double top_merit = -INFINITY;
  guint chosen = frontier->len;

  for (guint i = 0; i < frontier->len; i++)
    if (choice_at (frontier, i)->cost <= most_cost)
      top_merit = fmax (top_merit, get_noticed_merit (choice_at (frontier, i)));
  for (guint i = 0; i < frontier->len; i++)
    if (choice_at (frontier, i)->cost <= most_cost
        && is_as_good (wish, choice_at (frontier, i), top_merit))
      chosen = i;
  return chosen < frontier->len ? choice_at (frontier, chosen) : NULL;
}

/* Where only doubt about its price puts the cheapest of all past the budget, it is still the
 * answer. */
static const TpsChoice *
choose_best (const TpsWish *wish, GArray *frontier, double budget)
{
  const TpsChoice *best = choose (wish, frontier, budget);
  const TpsChoice *cheapest = frontier->len > 0 ? choice_at (frontier, frontier->len - 1) : NULL;

  return best == NULL && cheapest != NULL && cheapest->bill.total.comparable <= budget ? cheapest
                                                                                       : best;
}

static gboolean
looks_better (const TpsChoice *choice, const TpsChoice *than)
{
  return choice->merit >= than->merit
         && choice->bill.total.comparable < than->bill.total.comparable;
}

static gboolean
is_listed (GArray *rows, const TpsChoice *choice)
{
  for (guint i = 0; i < rows->len; i++)
    {
      const TpsChoice *listed = &g_array_index (rows, TpsAdviceRow, i).choice;

      if (listed->merit == choice->merit && listed->cost == choice->cost)
        return TRUE;
    }
  return FALSE;
}

static void
add_row (GArray *rows, const TpsChoice *choice, TpsAdviceRole role)
{
  if (choice != NULL && !is_listed (rows, choice))
    g_array_append_vals (rows, &(TpsAdviceRow){ *choice, role }, 1);
}

/* The frontier of what is clearly faster than a choice, and not by being squeezed harder. */
static GArray *
find_faster (const TpsSearchSpace *space, const TpsChoice *than, double factor, double most_cost,
             double least_merit, GCancellable *cancellable)
{
  const TpsEstimate *estimate = &than->result.estimate;
  g_autoptr (GArray) setups = g_array_new (FALSE, FALSE, sizeof (TpsSetup));
  TpsSearchSpace sound = *space;
  TpsLimits limits = space->wish->limits;

  for (guint i = 0; i < space->setups->len; i++)
    {
      const TpsSetup *setup = &g_array_index (space->setups, TpsSetup, i);
      const TpsQuant *quant = setup->scenario.quant;

      if (quant == NULL || quant->nominal_bits >= MIN (LEAST_SOUND_BITS, estimate->quant_bits))
        g_array_append_vals (setups, setup, 1);
    }
  sound.setups = setups;
  limits.min_likely_tps = factor * estimate->decode_tps;
  return tps_find_frontier (&sound, &limits, most_cost, least_merit, cancellable);
}

/* Trades what nobody would notice of a choice's quality for speed, at the same cost. It stays above
 * the next cheaper choice, so that more money never buys less. */
static TpsChoice
speed_up (const TpsSearchSpace *space, GArray *frontier, const TpsChoice *choice,
          GCancellable *cancellable)
{
  guint next = choice - choice_at (frontier, 0) + 1;
  double least_merit = fmax (
      get_noticed_merit (choice),
      next < frontier->len ? nextafter (choice_at (frontier, next)->merit, INFINITY) : -INFINITY);
  g_autoptr (GArray) faster =
      find_faster (space, choice, NOTICED_SPEED_FACTOR, choice->cost, least_merit, cancellable);

  return faster != NULL && faster->len > 0 ? *choice_at (faster, 0) : *choice;
}

/* The first may give up some quality for its speed; those after it may not. */
static void
add_faster_rows (TpsAdvice *advice, const TpsSearchSpace *space, const TpsChoice *best,
                 double budget, GCancellable *cancellable)
{
  TpsChoice slower = *best;

  if (isinf (budget) && best->cost > 0)
    budget = MOST_PRICE_FACTOR_FOR_SPEED * best->cost;
  for (guint i = 0; i < MOST_FASTER_ROWS; i++)
    {
      double allowance = i == 0 ? MOST_POINTS_FOR_SPEED : TPS_INDISTINCT_POINTS;
      g_autoptr (GArray) frontier =
          find_faster (space, &slower, FASTER_FACTOR, budget, best->merit - allowance, cancellable);
      const TpsChoice *faster = frontier != NULL ? choose (space->wish, frontier, budget) : NULL;

      if (faster == NULL)
        return;
      add_row (advice->rows, faster, i == 0 ? TPS_ADVICE_FASTER : TPS_ADVICE_OPTION);
      slower = *faster;
    }
}

static gboolean
is_same_but_for_bits (const TpsChoice *a, const TpsChoice *b)
{
  return a->result.model == b->result.model
         && tps_choice_is_squeezed (a) == tps_choice_is_squeezed (b);
}

/* The rest of the frontier, less the steps that only add bits to the same model. */
static void
add_options (TpsAdvice *advice, GArray *frontier, const TpsChoice *best, double budget)
{
  for (guint i = 0; i < frontier->len; i++)
    {
      const TpsChoice *choice = choice_at (frontier, i);
      gboolean is_small_step =
          i + 1 < frontier->len && is_same_but_for_bits (choice, choice_at (frontier, i + 1));

      if (choice->cost <= budget && choice->cost != best->cost && !is_small_step
          && choice->merit >= best->merit - MOST_POINTS_FOR_MONEY)
        add_row (advice->rows, choice, TPS_ADVICE_OPTION);
    }
}

static gboolean
is_a_step_up (const TpsWish *wish, const TpsChoice *choice, const TpsChoice *from)
{
  if (from == NULL)
    return TRUE;
  if (wish->model != NULL)
    return tps_choice_is_squeezed (from) && !tps_choice_is_squeezed (choice);
  return choice->merit > from->merit + TPS_INDISTINCT_POINTS;
}

static void
add_upgrades (TpsAdvice *advice, GArray *frontier, const TpsChoice *from, double budget, guint most)
{
  for (guint i = frontier->len; i > 0 && most > 0; i--)
    {
      const TpsChoice *choice = choice_at (frontier, i - 1);

      if (choice->cost > budget && is_a_step_up (&advice->wish, choice, from)
          && !(i > 1 && looks_better (choice_at (frontier, i - 2), choice)))
        {
          add_row (advice->misses, choice,
                   choice->bill.total.comparable <= budget ? TPS_ADVICE_BARGAIN
                                                           : TPS_ADVICE_UPGRADE);
          from = choice;
          most--;
        }
    }
}

/* Owners ask what a second card would add, whether or not that is the best use of the money. It is
 * not worth a word if it costs more than the dearest step that is. */
static void
add_second_card (TpsAdvice *advice, const TpsSearchSpace *space, const TpsChoice *best,
                 double budget, GCancellable *cancellable)
{
  double most_cost = INFINITY;
  g_autoptr (GArray) computers = g_array_new (FALSE, FALSE, sizeof (TpsComputer));
  TpsSearchSpace with_card = *space;
  g_autoptr (GArray) frontier = NULL;

  for (guint i = 0; i < advice->misses->len; i++)
    if (g_array_index (advice->misses, TpsAdviceRow, i).role == TPS_ADVICE_UPGRADE)
      most_cost = g_array_index (advice->misses, TpsAdviceRow, i).choice.cost;
  with_card.computers = computers;
  for (guint i = 0; i < space->computers->len; i++)
    if (g_array_index (space->computers, TpsComputer, i).deal == TPS_DEAL_ADD_CARD)
      g_array_append_val (computers, g_array_index (space->computers, TpsComputer, i));
  frontier =
      tps_find_frontier (&with_card, &space->wish->limits, most_cost, best->merit, cancellable);
  if (frontier == NULL || computers->len == 0)
    return;
  add_upgrades (advice, frontier, best, budget, 1);
  advice->second_card_is_idle =
      space->wish->model == NULL && !best->result.build.cpu_only
      && (frontier->len == 0 || !is_a_step_up (space->wish, choice_at (frontier, 0), best));
}

static void
add_patient_row (TpsAdvice *advice, const TpsSearchSpace *space, const TpsChoice *best,
                 double budget, GCancellable *cancellable)
{
  TpsLimits limits = space->wish->limits;
  g_autoptr (GArray) frontier = NULL;
  const TpsChoice *slower;

  limits.min_speed_tps *= PATIENT_SPEED_SHARE;
  limits.max_wait_s *= PATIENT_WAIT_FACTOR;
  frontier = tps_find_frontier (space, &limits, budget, best != NULL ? best->merit : -INFINITY,
                                cancellable);
  slower = frontier != NULL ? choose (space->wish, frontier, budget) : NULL;
  if (slower != NULL && (best == NULL || slower->merit > best->merit + TPS_INDISTINCT_POINTS))
    add_row (advice->misses, slower, TPS_ADVICE_PATIENT);
}

/* The dearest first within the budget, and the cheapest first past it. */
static int
by_role (gconstpointer first, gconstpointer second)
{
  const TpsAdviceRow *a = first, *b = second;
  int dearer = (a->choice.cost > b->choice.cost) - (a->choice.cost < b->choice.cost);

  if (a->role != b->role)
    return (int) a->role - (int) b->role;
  return a->role == TPS_ADVICE_UPGRADE ? dearer : -dearer;
}

/* A row that would beat the best if its price were believed is set apart, and says so. */
static void
set_bargains_apart (TpsAdvice *advice, const TpsChoice *best)
{
  for (guint i = advice->rows->len - 1; i > 0; i--)
    if (looks_better (&g_array_index (advice->rows, TpsAdviceRow, i).choice, best))
      {
        add_row (advice->misses, &g_array_index (advice->rows, TpsAdviceRow, i).choice,
                 TPS_ADVICE_BARGAIN);
        g_array_remove_index (advice->rows, i);
      }
}

/* Whoever names a model that no runtime is known to start still wants to know what it would take.
 */
static GArray *
find_whole_frontier (TpsSearchSpace *space, GCancellable *cancellable)
{
  const TpsLimits *limits = &space->wish->limits;
  g_autoptr (GArray) frontier = tps_find_frontier (space, limits, INFINITY, -INFINITY, cancellable);

  if (frontier == NULL || frontier->len > 0 || space->wish->model == NULL)
    return g_steal_pointer (&frontier);
  space->must_start = FALSE;
  return tps_find_frontier (space, limits, INFINITY, -INFINITY, cancellable);
}

static gboolean
runs_at_all (const TpsSearchSpace *space, GCancellable *cancellable)
{
  g_autoptr (GArray) frontier =
      tps_find_frontier (space, &(TpsLimits){ 0 }, INFINITY, -INFINITY, cancellable);

  return frontier != NULL && frontier->len > 0;
}

TpsAdvice *
tps_advise (const TpsWish *wish, const TpsStock *stock, GCancellable *cancellable)
{
  g_autoptr (TpsAdvice) advice = g_new0 (TpsAdvice, 1);
  g_autoptr (GArray) setups = tps_list_setups (wish, stock->models);
  g_autoptr (GArray) computers = tps_list_computers (wish, stock);
  TpsSearchSpace space = { wish, stock->prices, setups, computers, .must_start = TRUE };
  double budget = fmin (tps_money_to_double (wish->limits.budget), INFINITY);
  g_autoptr (GArray) frontier = find_whole_frontier (&space, cancellable);
  const TpsChoice *best = frontier != NULL ? choose_best (wish, frontier, budget) : NULL;
  TpsChoice quickened;

  advice->wish = *wish;
  advice->rows = g_array_new (FALSE, FALSE, sizeof (TpsAdviceRow));
  advice->misses = g_array_new (FALSE, FALSE, sizeof (TpsAdviceRow));
  advice->has_computers = computers->len > 0;
  advice->has_setups = setups->len > 0;
  if (frontier == NULL)
    return NULL;
  if (best != NULL)
    {
      const TpsChoice *cheaper =
          best->cost > 0 ? choose (wish, frontier, CHEAPER_SHARE * best->cost) : NULL;

      quickened = speed_up (&space, frontier, best, cancellable);
      best = &quickened;
      add_row (advice->rows, best, TPS_ADVICE_BEST);
      add_row (advice->rows, cheaper, TPS_ADVICE_CHEAPER);
      add_faster_rows (advice, &space, best, budget, cancellable);
      add_options (advice, frontier, best, budget);
      set_bargains_apart (advice, best);
    }
  advice->is_possible = frontier->len > 0 || runs_at_all (&space, cancellable);
  add_patient_row (advice, &space, best, budget, cancellable);
  add_upgrades (advice, frontier, best, budget, MOST_UPGRADES);
  if (best != NULL && best->deal == TPS_DEAL_KEEP)
    add_second_card (advice, &space, best, budget, cancellable);
  g_array_sort (advice->rows, by_role);
  g_array_sort (advice->misses, by_role);
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&advice);
}

void
tps_advice_free (TpsAdvice *advice)
{
  g_array_unref (advice->rows);
  g_array_unref (advice->misses);
  g_free (advice);
}

const TpsAdviceRow *
tps_advice_get_best (const TpsAdvice *advice)
{
  return advice->rows->len > 0 ? &g_array_index (advice->rows, TpsAdviceRow, 0) : NULL;
}

const TpsAdviceRow *
tps_advice_get_next_step (const TpsAdvice *advice)
{
  for (guint i = 0; i < advice->misses->len; i++)
    if (g_array_index (advice->misses, TpsAdviceRow, i).role == TPS_ADVICE_UPGRADE)
      return &g_array_index (advice->misses, TpsAdviceRow, i);
  return NULL;
}
