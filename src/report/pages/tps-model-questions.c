/* SPDX-License-Identifier: GPL-3.0-or-later */

/* What people ask about running a model, answered from its figures. */

#include "tps-explanation.h"
#include "tps-model-page-private.h"
#include "tps-model-sweep.h"
#include "tps-remedy.h"

#define N_SIZES_ASKED_ABOUT 4
#define SPEED_UP_WORTH_HAVING 1.2
#define SPEED_UP_WORTH_NAMING 1.02

static const char *
say_how_much_memory (TpsPage *page, const TpsSurvey *survey)
{
  const TpsResult *least = tps_survey_get_least (survey), *usual = tps_survey_get_usual (survey);
  const TpsResult *best = survey->at_quants;

  return join_sentences (
      page, _tps_say_memory (page, survey),
      least != usual ? say (page, _ ("%s brings that down to %s."), least->estimate.quant_name,
                            as_gib (page, least->estimate.needs_gib))
                     : NULL,
      best != usual ? say (page, _ ("A better copy, %s, takes %s."), best->estimate.quant_name,
                           as_gib (page, best->estimate.needs_gib))
                    : NULL);
}

static const char *
say_runs (TpsPage *page, const TpsResult *result)
{
  const TpsEstimate *estimate = &result->estimate;
  const char *name = _tps_name_with_kind (page, result);
  const char *speed = as_speed (page, estimate->decode_tps);

  if (!tps_result_fits_whole (result))
    return say (page, _ ("%s runs it at %s with part of it in the computer’s memory, at about %s."),
                name, estimate->quant_name, speed);
  return say (page, _ ("%s runs it at %s, at about %s."), name, estimate->quant_name, speed);
}

/* For a model that the example card does not hold: how many of that card would. */
static const char *
say_several_cards (TpsPage *page, const TpsSurvey *survey)
{
  g_autoptr (GArray) remedies = NULL;

  if (survey->example == NULL)
    return NULL;
  remedies = tps_find_remedies (tps_model_get_spec (survey->model), &survey->example->build,
                                &survey->scenario);
  for (guint i = 0; i < remedies->len; i++)
    {
      const TpsRemedy *remedy = &g_array_index (remedies, TpsRemedy, i);

      if (remedy->kind == TPS_REMEDY_CARDS)
        return say_runs (page, &(TpsResult){ survey->model, remedy->build, remedy->estimate });
    }
  return NULL;
}

static const char *
say_which_card (TpsPage *page, const TpsSurvey *survey)
{
  const TpsResult *smallest = survey->summary.smallest, *example = survey->example;
  gboolean example_runs = example != NULL && tps_estimate_runs (&example->estimate);

  if (smallest == NULL)
    return join_sentences (page, _ ("No single card runs it."), say_several_cards (page, survey));
  return join_sentences (page,
                         say (page, _ ("The smallest that runs it has %s."),
                              as_gib (page, tps_build_memory_gib (&smallest->build))),
                         say_runs (page, smallest),
                         example == smallest ? NULL
                         : example_runs      ? say_runs (page, example)
                                             : say_several_cards (page, survey));
}

static const char *
say_how_fast (TpsPage *page, const TpsSurvey *survey)
{
  const TpsResult *fastest = survey->summary.fastest;

  if (fastest == NULL)
    return NULL;
  return join_sentences (page,
                         say (page, _ ("The fastest is %s, at about %s."),
                              _tps_name_with_kind (page, fastest),
                              as_speed (page, fastest->estimate.decode_tps)),
                         _tps_say_median (page, survey), _tps_say_reading_speed (page, survey));
}

static const char *
say_runs_on_size (TpsPage *page, const TpsSizeClass *size)
{
  const TpsResult *best = size->best;
  const char *verdict;

  if (best == NULL)
    return NULL;
  if (best->estimate.fit == TPS_FIT_UNSUPPORTED)
    return _ ("No. No card of that size supports these settings.");
  if (size->n_running == 0)
    return say (page, _ ("No. Even at %s, %s is %s short."), best->estimate.quant_name,
                name_of (best), as_gib (page, best->estimate.shortfall_gib));
  if (!tps_result_fits_whole (best))
    verdict = _ ("Only with offload.");
  else if (size->n_running == size->n_cards)
    verdict = _ ("Yes, on any card of that size.");
  else
    verdict = say (page,
                   ngettext ("Yes, on %s of the %s card of that size.",
                             "Yes, on %s of the %s cards of that size.", size->n_cards),
                   as_count (page, size->n_running), as_count (page, size->n_cards));
  return join_sentences (page, verdict, say_runs (page, best));
}

/* The largest ordinary card that cannot hold the whole model, which is who would try offload. */
static const TpsResult *
find_card_to_offload (const TpsSurvey *survey)
{
  for (guint i = TPS_SURVEY_N_SIZES; i-- > 0;)
    {
      const TpsResult *best = survey->sizes[i].best;

      if (best != NULL
          && (best->estimate.fit == TPS_FIT_NO || best->estimate.fit == TPS_FIT_OFFLOADED))
        return best;
    }
  return survey->summary.nearest_miss;
}

static const char *
say_offload (TpsPage *page, const TpsSurvey *survey)
{
  const TpsResult *small = find_card_to_offload (survey);
  TpsScenario scenario = survey->scenario;
  const char *host = as_gib (page, scenario.host.ram_gib);
  TpsResult offloaded;

  if (small == NULL || small->build.parts[0].card->unified)
    return NULL;
  if (scenario.method == TPS_METHOD_BANDWIDTH)
    return _ (
        "The calibrated method can say what keeping part of it in the computer’s memory would cost in speed.");
  if (!scenario.runtime->offloads)
    return _ ("With llama.cpp as the runtime, part of it can stay in the computer’s memory.");
  scenario.offload = (TpsOffload){ TPS_OFFLOAD_AUTO };
  offloaded = tps_result_of (survey->model, &small->build, &scenario, NULL);
  if (!tps_estimate_runs (&offloaded.estimate))
    return say (page, _ ("Offload does not rescue %s in a computer with %s of memory."),
                name_of (small), host);
  return join_sentences (
      page, say_runs (page, &offloaded),
      say (
          page,
          _ ("This is called offload. That figure assumes %s of memory at %s, and rests on few measurements."),
          host, as_gbs (page, scenario.host.ram_gbs)));
}

static const char *
say_if_it_does_not_fit (TpsPage *page, const TpsSurvey *survey)
{
  const TpsSummary *summary = &survey->summary;
  const char *nearest = NULL;

  if (summary->nearest_miss != NULL)
    {
      TpsResult miss = tps_summary_measure_miss (summary, &survey->scenario);

      nearest = say (page, _ ("The nearest miss is %s, which is %s short at %s."),
                     _tps_name_with_kind (page, &miss), as_gib (page, miss.estimate.shortfall_gib),
                     miss.estimate.quant_name);
    }
  else if (summary->n_running == summary->n_cards)
    nearest = _ ("Every listed card runs it.");
  return join_sentences (page, nearest, say_offload (page, survey),
                         _ ("On a card that only just misses, try a shorter context first."));
}

static const char *
say_two_cards (TpsPage *page, const TpsSurvey *survey)
{
  const TpsResult *one = survey->example;
  TpsScenario held;
  TpsResult two;
  TpsBuild pair;

  if (one == NULL || !tps_result_fits_whole (one))
    return join_sentences (page,
                           _ ("For this model, more cards are first of all a way to make it fit."),
                           say_several_cards (page, survey));
  held = tps_scenario_at_quant_of (&survey->scenario, one);
  pair = tps_build_of_card (tps_result_get_card (one), 2);
  two = tps_result_of (survey->model, &pair, &held, NULL);
  if (!tps_estimate_runs (&two.estimate))
    return say (page, _ ("Not with these settings, which do not run on %s."), name_of (&two));
  return join_sentences (
      page,
      two.estimate.decode_tps >= SPEED_UP_WORTH_HAVING * one->estimate.decode_tps  ? _ ("Yes.")
      : two.estimate.decode_tps > one->estimate.decode_tps * SPEED_UP_WORTH_NAMING ? _ ("Hardly.")
                                                                                   : _ ("No."),
      say (page, _ ("At %s, one %s reaches about %s, and two reach about %s."),
           one->estimate.quant_name, name_of (one), as_speed (page, one->estimate.decode_tps),
           as_speed (page, two.estimate.decode_tps)),
      two.estimate.split == TPS_SPLIT_TENSOR
          ? _ ("They share the work on each token, but lose time exchanging results.")
          : _ (
              "They split the layers and take turns, so a second card adds memory rather than speed."));
}

static const char *
say_why_quants_differ (TpsPage *page, const TpsSurvey *survey)
{
  guint n_quants = survey->summary.n_quants;

  if (survey->n_quants < 2)
    return say (page, _ ("With these settings it does not: there is only %s to try."),
                survey->at_quants[0].estimate.quant_name);
  return join_sentences (
      page,
      _ ("Each card is given the best copy that it holds, so a small card can look fast only because it runs a worse one."),
      n_quants > 0 ? say (page,
                          ngettext ("For this model, %u quantisation is in use.",
                                    "For this model, %u quantisations are in use.", n_quants),
                          n_quants)
                   : NULL,
      _ ("Pin one to compare like with like."));
}

static const char *
say_accuracy (TpsPage *page, const TpsSurvey *survey)
{
  gboolean is_rule = survey->scenario.method == TPS_METHOD_BANDWIDTH;

  return join_sentences (
      page,
      is_rule
          ? _ (
              "The bandwidth rule is only a rule of thumb, and the calibrated method does far better.")
          : _ (
              "These are estimates, fitted to measurements, and each has its own range and confidence."),
      tps_page_keep (page, tps_explain_accuracy ()),
      !is_rule && tps_model_get_spec (survey->model)->shape == NULL
          ? _ ("Expect worse for this model, whose architecture is not on record.")
          : NULL);
}

void
_tps_add_hardware_questions (TpsPage *page, TpsBlock *section, const TpsSurvey *survey)
{
  static const char *const size_keys[N_SIZES_ASKED_ABOUT] = { "on_8", "on_12", "on_16", "on_24" };

  add_question (section, "how_much_memory", _ ("How much memory does it need?"),
                say_how_much_memory (page, survey));
  add_question (section, "which_card", _ ("Which card do I need?"), say_which_card (page, survey));
  add_question (section, "how_fast", _ ("How fast is it?"), say_how_fast (page, survey));
  for (guint i = 0; i < N_SIZES_ASKED_ABOUT; i++)
    add_question (section, size_keys[i],
                  say (page, _ ("Does it run on a card with %s?"),
                       as_gib (page, survey->sizes[i].memory_gib)),
                  say_runs_on_size (page, &survey->sizes[i]));
  add_question (section, "no_fit", _ ("What if it does not fit?"),
                say_if_it_does_not_fit (page, survey));
  add_question (section, "two_cards", _ ("Would two cards be faster?"),
                say_two_cards (page, survey));
  add_question (section, "why_quants", _ ("Why does the quantisation differ between cards?"),
                say_why_quants_differ (page, survey));
  add_question (section, "accuracy", _ ("How accurate is this?"), say_accuracy (page, survey));
}
