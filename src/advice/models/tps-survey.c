/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-survey.h"

#include "tps-model-sweep.h"
#include "tps-result-order.h"
#include "tps-support.h"

#define USUAL_QUANT_BITS 4

static const double common_sizes_gib[TPS_SURVEY_N_SIZES] = { 8, 12, 16, 24, 32, 48, 96 };

/* How readily a person can buy the card, put it in a computer and trust its figures; 0 is best. */
static int
rank_as_purchase (const TpsResult *result)
{
  TpsCard *card = tps_result_get_card (result);
  const TpsCardSpec *spec = tps_card_get_spec (card);
  gboolean is_ordinary =
      g_str_equal (spec->segment, "desktop") || g_str_equal (spec->segment, "workstation");

  if (tps_card_get_standing (card) != TPS_STANDING_CURRENT)
    return 4;
  if (!is_ordinary)
    return tps_card_can_be_multiplied (spec) ? 2 : 3;
  return (tps_card_get_marks (card) & TPS_CARD_MARK_UNSOURCED) != 0;
}

static gboolean
is_better_buy (const TpsResult *a, const TpsResult *b)
{
  TpsFit fit_a = MAX (a->estimate.fit, TPS_FIT_TIGHT), fit_b = MAX (b->estimate.fit, TPS_FIT_TIGHT);

  if (fit_a != fit_b)
    return fit_a < fit_b;
  if (rank_as_purchase (a) != rank_as_purchase (b))
    return rank_as_purchase (a) < rank_as_purchase (b);
  if (!tps_estimate_runs (&a->estimate)
      && tps_build_bandwidth_gbs (&a->build) != tps_build_bandwidth_gbs (&b->build))
    return tps_build_bandwidth_gbs (&a->build) > tps_build_bandwidth_gbs (&b->build);
  return tps_result_is_faster (a, b);
}

static void
sort_into_sizes (TpsSurvey *survey)
{
  for (guint i = 0; i < TPS_SURVEY_N_SIZES; i++)
    survey->sizes[i].memory_gib = common_sizes_gib[i];
  for (guint i = 0; i < survey->results->len; i++)
    {
      const TpsResult *result = &g_array_index (survey->results, TpsResult, i);
      gboolean runs = tps_estimate_runs (&result->estimate);

      if (runs)
        g_ptr_array_add (survey->running, (gpointer) result);
      for (TpsSizeClass *size = survey->sizes; size < survey->sizes + TPS_SURVEY_N_SIZES; size++)
        if (size->memory_gib == result->build.parts[0].card->memory_gib)
          {
            size->n_cards++;
            size->n_running += runs;
            if (size->best == NULL || is_better_buy (result, size->best))
              size->best = result;
          }
    }
}

/* The smallest card that holds the whole model, or else the roomiest that the runtime supports. */
static const TpsResult *
find_just_enough (const TpsSurvey *survey, gboolean only_multipliable)
{
  const TpsResult *smallest = NULL, *roomiest = NULL;

  for (guint i = 0; i < survey->results->len; i++)
    {
      const TpsResult *result = &g_array_index (survey->results, TpsResult, i);

      if (result->estimate.fit == TPS_FIT_UNSUPPORTED
          || (only_multipliable && !tps_card_can_be_multiplied (result->build.parts[0].card)))
        continue;
      if (!tps_result_fits_whole (result))
        {
          if (roomiest == NULL || result->estimate.usable_gib > roomiest->estimate.usable_gib)
            roomiest = result;
        }
      else if (smallest == NULL || tps_result_has_less_memory (result, smallest))
        smallest = result;
    }
  return smallest != NULL ? smallest : roomiest;
}

static const TpsResult *
find_example (const TpsSurvey *survey)
{
  for (const TpsSizeClass *size = survey->sizes; size < survey->sizes + TPS_SURVEY_N_SIZES; size++)
    if (size->best != NULL && tps_result_fits_whole (size->best)
        && tps_card_can_be_multiplied (size->best->build.parts[0].card))
      return size->best;
  return find_just_enough (survey, TRUE);
}

static TpsScenario
without_offload (const TpsScenario *scenario)
{
  TpsScenario whole = *scenario;

  whole.offload = (TpsOffload){ TPS_OFFLOAD_NONE };
  return whole;
}

static void
list_quants (TpsSurvey *survey)
{
  const TpsResult *reference = find_just_enough (survey, FALSE);
  TpsScenario whole = without_offload (&survey->scenario);
  g_autoptr (GPtrArray) ladder = tps_ladder (tps_model_get_spec (survey->model), &whole);

  for (guint i = 0; reference != NULL && i < MIN (ladder->len, TPS_SURVEY_MAX_QUANTS); i++)
    {
      whole.quant = ladder->pdata[i];
      survey->at_quants[survey->n_quants++] =
          tps_result_of (survey->model, &reference->build, &whole, NULL);
    }
}

TpsSurvey *
tps_survey_new (TpsModel *model, GPtrArray *cards, gboolean all_cards, const TpsScenario *scenario,
                const TpsPriceBook *prices)
{
  g_autoptr (GPtrArray) listed = g_ptr_array_sized_new (cards->len);
  TpsSurvey *survey = g_new0 (TpsSurvey, 1);

  for (guint i = 0; i < cards->len; i++)
    if (all_cards || tps_card_get_standing (cards->pdata[i]) != TPS_STANDING_HIDDEN)
      g_ptr_array_add (listed, cards->pdata[i]);
  survey->model = model;
  survey->scenario = *scenario;
  survey->results = tps_sweep_cards (listed, 1, model, scenario, prices, NULL);
  survey->running = g_ptr_array_sized_new (listed->len);
  survey->summary = tps_summarise (survey->results, TRUE);
  sort_into_sizes (survey);
  survey->example = find_example (survey);
  list_quants (survey);
  return survey;
}

void
tps_survey_free (TpsSurvey *survey)
{
  g_ptr_array_unref (survey->running);
  g_array_unref (survey->results);
  g_free (survey);
}

const TpsResult *
tps_survey_get_least (const TpsSurvey *survey)
{
  return survey->n_quants > 0 ? &survey->at_quants[survey->n_quants - 1] : NULL;
}

const TpsResult *
tps_survey_get_usual (const TpsSurvey *survey)
{
  const TpsResult *at_quant = tps_survey_get_least (survey);

  while (at_quant != NULL && at_quant > survey->at_quants
         && at_quant->estimate.quant_bits < USUAL_QUANT_BITS)
    at_quant--;
  return at_quant;
}

double
tps_survey_needs_gib (const TpsSurvey *survey, const TpsResult *at_quant, int context_tokens)
{
  TpsScenario whole = without_offload (&survey->scenario);
  TpsScenario held = tps_scenario_at_quant_of (&whole, at_quant);

  held.context_tokens = context_tokens;
  return tps_result_of (survey->model, &at_quant->build, &held, NULL).estimate.needs_gib;
}
