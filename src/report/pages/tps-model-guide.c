/* SPDX-License-Identifier: GPL-3.0-or-later */

/* "What the Numbers Mean" and "How to Choose", for someone who has never run a model. */

#include "tps-model-page-private.h"
#include "tps-model-rank.h"

/* The other context that a step sets beside the chosen one. */
#define CONTEXT_FACTOR 4
#define LOSS_WORTH_NAMING 0.5

const char *
_tps_say_memory (TpsPage *page, const TpsSurvey *survey)
{
  const TpsEstimate *usual = &tps_survey_get_usual (survey)->estimate;

  return say (
      page,
      _ ("At %s it needs %s: %s for its weights, and the rest for the context and for working space."),
      usual->quant_name, as_gib (page, usual->needs_gib), as_gib (page, usual->weights_gib));
}

const char *
_tps_say_median (TpsPage *page, const TpsSurvey *survey)
{
  const TpsSummary *summary = &survey->summary;

  if (summary->n_running < 2)
    return NULL;
  return say (page, _ ("Half of the cards that run it reach %s or more."),
              as_speed (page, summary->median_tps));
}

const char *
_tps_say_reading_speed (TpsPage *page, const TpsSurvey *survey)
{
  guint n_above = survey->summary.n_above_reading_speed;
  const char *reading = as_speed (page, TPS_READING_SPEED_TPS);

  if (survey->summary.n_running == 0)
    return NULL;
  if (n_above == 0)
    return say (page, _ ("No card beats %s, which is about as fast as people read."), reading);
  return say (page,
              ngettext ("%s card beats %s, which is about as fast as people read.",
                        "%s cards beat %s, which is about as fast as people read.", n_above),
              as_count (page, n_above), reading);
}

static const char *
say_architecture (TpsPage *page, TpsModel *model)
{
  const TpsModelSpec *spec = tps_model_get_spec (model);
  const char *size = as_size (page, spec->parameters);

  if (tps_model_has_experts (model))
    return say (
        page,
        _ ("This is a mixture of experts: only about %s of its %s parameters work on each token. It needs memory for all of them, but writes faster than a dense model of its size."),
        as_size (page, tps_model_get_active_parameters (model)), size);
  if (spec->shape == NULL)
    return say (
        page,
        _ ("Its architecture is not on record, so it is taken as dense: all of its %s parameters work on each token. If it is a mixture of experts, it is faster than shown."),
        size);
  return _ (
      "This is a dense model: every layer works in full on each token. The card reads those weights again for each one, so the bandwidth of its memory matters most.");
}

static const char *
say_memory_basis (const TpsSurvey *survey)
{
  const TpsModelSpec *spec = tps_model_get_spec (survey->model);

  if (survey->scenario.method == TPS_METHOD_BANDWIDTH)
    return _ (
        "Memory is approximated from the number of parameters alone, as the bandwidth rule does for every model.");
  if (spec->shape == NULL)
    return _ (
        "Memory is approximated from a typical model of this size and date, because the architecture is not on record. Leave room to spare, above all at long contexts.");
  if (spec->shape_is_doubtful)
    return _ (
        "Memory is computed from an architecture whose family TpsCalc does not know, so it may be off.");
  return _ (
      "Memory is computed from the model’s own architecture, layer by layer: its weights, the cache that holds the context, and the buffers that the runtime works in.");
}

static const char *
say_extremes (TpsPage *page, const TpsSurvey *survey)
{
  const TpsResult *smallest = survey->summary.smallest, *fastest = survey->summary.fastest;

  if (smallest == NULL)
    return NULL;
  return say (
      page,
      _ ("The smallest card that runs it has %s: a minimum, not a recommendation. The fastest reaches about %s, whatever it costs."),
      as_gib (page, tps_build_memory_gib (&smallest->build)),
      as_speed (page, fastest->estimate.decode_tps));
}

static const char *
say_quant_names (TpsPage *page, const TpsSurvey *survey)
{
  const TpsResult *least = tps_survey_get_least (survey);

  if (least == NULL)
    return NULL;
  return join_sentences (
      page,
      _ ("A model comes in several copies, called quantisations. The number in a name such as Q4_K_M is roughly the bits kept of each weight: fewer bits need less memory and give worse answers."),
      say (page,
           _ ("The memory needed, %s, is for %s, the smallest copy that your settings allow."),
           as_gib (page, least->estimate.needs_gib), least->estimate.quant_name));
}

static void
add_paragraph (TpsBlock *section, const char *key, const char *title, const char *text)
{
  if (text != NULL)
    tps_block_add (section, (TpsBlock){ TPS_BLOCK_PARAGRAPH, key, .title = title, .text = text });
}

void
_tps_add_meaning (TpsPage *page, const TpsSurvey *survey)
{
  TpsBlock *section = _tps_add_section (page, "meaning", _ ("What the Numbers Mean"), NULL);

  add_paragraph (section, "meaning_quant", _ ("Quantisation"), say_quant_names (page, survey));
  add_paragraph (section, "meaning_extremes", _ ("Smallest and Fastest"),
                 say_extremes (page, survey));
  add_paragraph (
      section, "meaning_speed", _ ("Speed"),
      join_sentences (page,
                      _ ("A model writes in tokens, each about three quarters of an English word."),
                      _tps_say_median (page, survey), _tps_say_reading_speed (page, survey)));
  add_paragraph (section, "meaning_architecture", _ ("Dense or Experts"),
                 say_architecture (page, survey->model));
  add_paragraph (section, "meaning_memory", _ ("Memory"), say_memory_basis (survey));
  add_paragraph (section, "meaning_history", _ ("Where It Came From"),
                 _tps_say_history (page, survey->model));
}

static const char *
say_context (TpsPage *page, const TpsSurvey *survey)
{
  const TpsResult *usual = tps_survey_get_usual (survey);
  int context = usual->estimate.context_tokens;
  double limit = context_limit_of (survey->model);
  int other = (int) fmin (fmin ((double) context * CONTEXT_FACTOR, limit), TPS_MAX_CONTEXT_TOKENS);

  if (other <= context)
    other = MAX (1, context / CONTEXT_FACTOR);
  return join_sentences (
      page, _ ("The context is all the text that the model keeps in view: your words and its own."),
      /* Translators: such as "At Q4_K_M it needs 5.9 GiB for 8k tokens and 8.9 GiB for 32k." */
      say (page, _ ("At %s it needs %s for %s tokens and %s for %s."), usual->estimate.quant_name,
           as_gib (page, usual->estimate.needs_gib), as_tokens (page, context),
           as_gib (page, tps_survey_needs_gib (survey, usual, other)), as_tokens (page, other)),
      isnan (limit) ? _ ("Its own limit is not on record.")
                    : say (page, _ ("Its own limit is %s tokens."), as_tokens (page, limit)));
}

static const char *
say_quality (TpsPage *page, const TpsSurvey *survey)
{
  const TpsEstimate *best = &survey->at_quants[0].estimate;
  const TpsEstimate *least = &tps_survey_get_least (survey)->estimate;
  double loss = tps_model_get_quant_loss (survey->model, least->quant_name, least->quant_bits);

  return join_sentences (
      page, _ ("The loss from quantisation is slight down to four bits, and plain below that."),
      loss >= LOSS_WORTH_NAMING
              && !isnan (tps_model_get_quality (survey->model, TPS_AREA_GENERAL).mean)
          ? say (page, _ ("At %s it gives up about %.1f points of quality."), least->quant_name,
                 loss)
          : NULL,
      best == least
          ? say (page, _ ("With these settings, every figure here is for %s."), best->quant_name)
          : say (page, _ ("%s needs %s, and %s, the lowest that your minimum allows, needs %s."),
                 best->quant_name, as_gib (page, best->needs_gib), least->quant_name,
                 as_gib (page, least->needs_gib)));
}

static const char *
say_speed (TpsPage *page, const TpsSurvey *survey)
{
  const TpsResult *example = survey->example;

  return join_sentences (
      page,
      _ ("Reading speed is enough for chat. Code, agents and models that think before they answer want several times that."),
      example != NULL && tps_estimate_runs (&example->estimate)
          ? say (page, _ ("%s, for one, reaches about %s."), name_of (example),
                 as_speed (page, example->estimate.decode_tps))
          : NULL,
      survey->summary.n_running == 0
          ? _ ("No single card runs this model, so compare builds of several.")
          : NULL);
}

static const char *
say_fit (TpsPage *page, const TpsSurvey *survey)
{
  guint n_comfortable = 0;

  for (guint i = 0; i < survey->running->len; i++)
    n_comfortable +=
        ((const TpsResult *) survey->running->pdata[i])->estimate.fit == TPS_FIT_COMFORTABLE;
  return join_sentences (
      page, _ ("A tight fit runs, but leaves little for a longer context or for other programs."),
      n_comfortable == 0 ? _ ("No single card holds this model comfortably.")
                         : say (page,
                                ngettext ("%s card holds this model comfortably.",
                                          "%s cards hold this model comfortably.", n_comfortable),
                                as_count (page, n_comfortable)));
}

static TpsBlock *
add_step (TpsPage *page, TpsBlock *section, const char *title, const char *text)
{
  return tps_block_add (section,
                        (TpsBlock){ TPS_BLOCK_PARAGRAPH,
                                    .lead = as_count (page, tps_block_count_children (section) + 1),
                                    .title = title, .text = text });
}

void
_tps_add_steps (TpsPage *page, const TpsSurvey *survey)
{
  TpsBlock *section = _tps_add_section (page, "steps", _ ("How to Choose"), NULL);
  const TpsResult *example = survey->example != NULL ? survey->example : survey->at_quants;

  add_step (page, section, _ ("Start with memory"),
            join_sentences (page,
                            _ ("To run at full speed, the model must fit in the card’s memory."),
                            _tps_say_memory (page, survey)));
  add_step (page, section, _ ("Decide on the context"), say_context (page, survey));
  add_step (page, section, _ ("Set a minimum quality"), say_quality (page, survey));
  add_step (page, section, _ ("Then look at speed"), say_speed (page, survey));
  add_step (page, section, _ ("Check the fit"), say_fit (page, survey));
  add_step (
      page, section, _ ("Read the card’s own page"),
      say (
          page,
          _ ("It shows the power that a card draws, the software that supports it and what else it runs. %s is a place to start."),
          name_of (example)))
      ->link = link_to_card (example);
}
