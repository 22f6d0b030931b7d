/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-model-page-private.h"
#include "tps-model-rank.h"
#include "tps-text.h"

#define N_EXTREMES 10
#define CHART_FIRST_TOKENS 512
#define CHART_LAST_TOKENS_IF_UNKNOWN 32768
#define CHART_LAST_TOKENS 262144

gboolean
tps_model_is_closed (TpsModel *model)
{
  return tps_model_get_record (model)->weights_open != NULL && !tps_model_has_open_weights (model);
}

TpsSurvey *
tps_page_source_survey (const TpsPageSource *source, TpsModel *model)
{
  return tps_survey_new (model, source->cards, source->all_cards, &source->scenario,
                         source->prices);
}

TpsPageSource
tps_page_source_within_limit (const TpsPageSource *source, TpsModel *model)
{
  TpsPageSource within = *source;
  TpsScenario *scenario = &within.scenario;

  if (scenario->context_tokens > context_limit_of (model))
    {
      scenario->context_tokens = (int) context_limit_of (model);
      scenario->depth_tokens = MIN (scenario->depth_tokens, scenario->context_tokens);
    }
  return within;
}

static void
write_header (TpsPage *page, TpsModel *model)
{
  const TpsModelRecord *record = tps_model_get_record (model);
  const char *size = as_size (page, record->spec.parameters);
  const char *active = as_size (page, tps_model_get_active_parameters (model));

  page->title = record->name;
  page->subtitle =
      join_details (page, as_list (page, record->organisation),
                    active != NULL ? say (page, _ ("%s parameters, %s active"), size, active)
                                   : say (page, _ ("%s parameters"), size),
                    as_date (page, record->spec.published));
  tps_page_add_badge (page, tps_model_has_open_weights (model) ? _ ("Open weights")
                            : tps_model_is_closed (model)      ? _ ("Closed weights")
                                                               : _ ("Openness unknown"));
  if (tps_model_get_origin (model) == TPS_ORIGIN_USER)
    tps_page_add_badge (page, _ ("Yours"));
  if (tps_text_list_has (record->unsourced_fields, "parameters")
      || tps_text_list_has (record->unsourced_fields, "active_parameters"))
    tps_page_add_badge (page, _ ("Size unsourced"));
  if (tps_text_list_has (record->unsourced_fields, "published"))
    tps_page_add_badge (page, _ ("Date unsourced"));
}

static void
add_notices (TpsPage *page, TpsModel *model, const TpsScenario *scenario)
{
  double limit = context_limit_of (model);

  if (!tps_model_has_open_weights (model))
    _tps_add_notice (
        page, "openness_unknown",
        _ ("Whether this model’s weights are public is not on record. The figures hold only if you can get them."));
  if (tps_model_get_kind (model) == TPS_MODEL_KIND_ENCODER)
    _tps_add_notice (
        page, "encoder",
        _ ("This model embeds or classifies text rather than writing it. It has no generation speed, and its memory is a rough guide: that of a chat model of its size."));
  else if (tps_model_get_kind (model) == TPS_MODEL_KIND_SPECIAL)
    _tps_add_notice (
        page, "special",
        _ ("This model is not made for chat, and may need software of its own. The figures treat it as a chat model of its size."));
  if (scenario->context_tokens > limit)
    _tps_add_notice (
        page, "past_context_limit",
        say (
            page,
            _ ("This model reads at most %s tokens, so its figures are for that, and not for the %s that you chose."),
            as_tokens (page, limit), as_tokens (page, scenario->context_tokens)));
}

static void
add_card_tile (TpsPage *page, TpsBlock *section, const char *key, const char *title,
               const char *value, const TpsResult *result)
{
  tps_block_add (section, (TpsBlock){ TPS_BLOCK_TILE, key, .title = title, .value = value,
                                      .text = _tps_name_with_kind (page, result),
                                      .link = link_to_card (result) });
}

static void
add_memory_tile (TpsPage *page, TpsBlock *section, const TpsSurvey *survey)
{
  const TpsResult *least = tps_survey_get_least (survey), *usual = tps_survey_get_usual (survey);
  const char *text;

  if (least == NULL)
    return;
  if (usual == least)
    text = say (page, _ ("At %s"), least->estimate.quant_name);
  else
    /* Translators: such as "At Q3_K_M; 5.9 GiB at Q4_K_M". */
    text = say (page, _ ("At %s; %s at %s"), least->estimate.quant_name,
                as_gib (page, usual->estimate.needs_gib), usual->estimate.quant_name);
  tps_block_add (section,
                 (TpsBlock){ TPS_BLOCK_TILE, "needs_gib", .title = _ ("Memory Needed"),
                             .value = as_gib (page, least->estimate.needs_gib), .text = text });
}

static void
add_glance (TpsPage *page, const TpsSurvey *survey)
{
  const TpsSummary *summary = &survey->summary;
  int context = tps_context_tokens (tps_model_get_spec (survey->model), &survey->scenario);
  TpsBlock *section = _tps_add_section (page, "glance", _ ("What It Takes"),
                                        _tps_describe_scenario (page, &survey->scenario, context));

  add_memory_tile (page, section, survey);
  if (summary->n_running > 0)
    {
      add_card_tile (page, section, "smallest_card_id", _ ("Smallest Card"),
                     as_gib (page, tps_build_memory_gib (&summary->smallest->build)),
                     summary->smallest);
      add_card_tile (page, section, "fastest_card_id", _ ("Fastest Card"),
                     as_speed (page, summary->fastest->estimate.decode_tps), summary->fastest);
    }
  tps_block_add (section,
                 (TpsBlock){ TPS_BLOCK_TILE, "cards_running", .title = _ ("Cards That Run It"),
                             .value = as_count (page, summary->n_running),
                             .text = say (page,
                                          ngettext ("Of %s card, used alone",
                                                    "Of %s cards, each alone", summary->n_cards),
                                          as_count (page, summary->n_cards)) });
  if (summary->n_running > 0)
    {
      tps_block_add (section, (TpsBlock){ TPS_BLOCK_TILE, "median_tps", .title = _ ("Median Speed"),
                                          .value = as_speed (page, summary->median_tps),
                                          .text = _ ("Among the cards that run it") });
      tps_block_add (section, (TpsBlock){ TPS_BLOCK_TILE, "above_reading_speed",
                                          .title = _ ("Faster Than Reading"),
                                          .value = as_count (page, summary->n_above_reading_speed),
                                          .text = say (page, _ ("Cards above %s"),
                                                       as_speed (page, TPS_READING_SPEED_TPS)) });
    }
  else if (summary->nearest_miss != NULL)
    {
      TpsResult miss = tps_summary_measure_miss (summary, &survey->scenario);

      add_card_tile (page, section, "nearest_miss_gib", _ ("Nearest Miss"),
                     say (page, _ ("%s short"), as_gib (page, miss.estimate.shortfall_gib)), &miss);
    }
}

static void
add_own_build (TpsPage *page, const TpsPageSource *source, TpsModel *model)
{
  TpsResult result = tps_result_of (model, &source->own_build, &source->scenario, NULL);
  /* Translators: %s is a card, or a build of several. */
  const char *on_cards = say (page, _ ("On Your %s"), name_of (&result));
  TpsBlock *section = _tps_add_section (
      page, "own_build", result.build.n_parts > 0 ? on_cards : _ ("On Your Computer"), NULL);

  _tps_add_outcome (page, section, &result, &source->scenario);
}

static void
add_card_entry (TpsPage *page, TpsBlock *parent, const char *lead, const TpsResult *result)
{
  TpsCard *card = tps_result_get_card (result);
  const TpsEstimate *estimate = &result->estimate;

  tps_block_add (
      parent,
      (TpsBlock){ TPS_BLOCK_ENTRY, .lead = lead, .title = name_of (result),
                  .text = join_details (
                      page, tps_segment_label (tps_card_get_spec (card)->segment),
                      estimate->quant_name,
                      estimate->fit != TPS_FIT_COMFORTABLE ? tps_fit_label (estimate->fit) : NULL,
                      tps_page_keep (page, tps_price_format (&result->price)),
                      tps_page_keep (page, tps_card_dup_badges (card))),
                  .value = as_speed (page, estimate->decode_tps), .link = link_to_card (result) });
}

static void
add_extreme (TpsPage *page, TpsBlock *section, const TpsSurvey *survey, TpsBlock fold,
             const char *sort_key, gboolean descending)
{
  g_autoptr (GPtrArray) first =
      tps_results_take_first (survey->running, sort_key, descending, N_EXTREMES);
  TpsBlock *parent = tps_block_add (section, fold);

  for (guint i = 0; i < first->len; i++)
    {
      const TpsResult *result = first->pdata[i];

      add_card_entry (page, parent, as_gib (page, tps_build_memory_gib (&result->build)), result);
    }
}

static void
add_cards (TpsPage *page, const TpsSurvey *survey)
{
  TpsBlock *section = _tps_add_section (
      page, "best", _ ("The Best Card at Each Size"),
      _ ("The fastest current desktop or workstation card with that much memory, wherever one runs the model. More memory holds a less compressed copy, which is a little slower."));

  for (const TpsSizeClass *size = survey->sizes; size < survey->sizes + TPS_SURVEY_N_SIZES; size++)
    if (size->n_running > 0)
      add_card_entry (page, section, as_gib (page, size->memory_gib), size->best);

  section = _tps_add_section (page, "extremes", _ ("The Extremes"), NULL);
  add_extreme (page, section, survey,
               (TpsBlock){ TPS_BLOCK_FOLD, "fastest", .title = _ ("The Fastest Cards"),
                           .text = _ ("Whatever they cost, and the newest first on a tie") },
               "decode_tps", TRUE);
  add_extreme (page, section, survey,
               (TpsBlock){ TPS_BLOCK_FOLD, "smallest",
                           .title = _ ("The Smallest Cards That Run It"),
                           .text = _ ("The least memory, and the fastest first on a tie") },
               "memory_gib", FALSE);
}

/* The common sizes of card, and for a model that is past them all, of what holds it. */
static void
add_guides (TpsPage *page, TpsChart *chart, const TpsSurvey *survey)
{
  static const double larger_gib[] = { 128, 192, 256, 512, 1024, 2048 };

  for (guint i = 0; i < TPS_SURVEY_N_SIZES + G_N_ELEMENTS (larger_gib); i++)
    {
      double gib =
          i < TPS_SURVEY_N_SIZES ? survey->sizes[i].memory_gib : larger_gib[i - TPS_SURVEY_N_SIZES];
      /* Translators: a line on a chart; %s is an amount of memory. */
      const char *label = say (page, _ ("%s card"), as_gib (page, gib));

      /* Far smaller ones would pile up at the axis. */
      if (gib >= tps_survey_get_least (survey)->estimate.needs_gib / 2)
        tps_chart_add_guide (chart, gib, label);
    }
}

static void
add_chart (TpsPage *page, const TpsSurvey *survey)
{
  int context = survey->at_quants[0].estimate.context_tokens;
  double limit = context_limit_of (survey->model);
  int last = (int) fmax (
      context, fmin (isnan (limit) ? CHART_LAST_TOKENS_IF_UNKNOWN : limit, CHART_LAST_TOKENS));
  TpsChart *chart = tps_chart_new (TPS_CHART_LINES, _ ("Memory Needed Against Context"));
  TpsBlock *section = _tps_add_section (
      page, "chart", _ ("Memory and Context"),
      _ ("A card holds the model where the line is below the card’s size, with a little to spare for the desktop and the driver."));

  tps_chart_set_x_axis (chart, _ ("Context in tokens"), TPS_SCALE_LOG_BINARY, tps_format_tokens);
  tps_chart_set_y_axis (chart, _ ("Memory needed"), TPS_SCALE_BINARY, tps_format_gib);
  tps_chart_set_caption (chart, tps_model_get_name (survey->model));
  for (const TpsResult *at_quant = survey->at_quants;
       at_quant < survey->at_quants + survey->n_quants; at_quant++)
    {
      guint series = tps_chart_add_series (chart, at_quant->estimate.quant_name);

      for (int tokens = CHART_FIRST_TOKENS; tokens < last; tokens *= 2)
        tps_chart_add_point (chart, series, tokens,
                             tps_survey_needs_gib (survey, at_quant, tokens));
      tps_chart_add_point (chart, series, last, tps_survey_needs_gib (survey, at_quant, last));
    }
  add_guides (page, chart, survey);
  tps_chart_mark_x (chart, context, _ ("Your context"));
  tps_block_add (section, (TpsBlock){ TPS_BLOCK_CHART, "memory_chart", .chart = chart });
}

static void
write_closed (TpsPage *page, const TpsPageSource *source, TpsModel *model)
{
  _tps_add_notice (
      page, "closed",
      _ ("This model cannot be run on your own hardware: its weights are not public."));
  _tps_add_model_record (page, model, source->models, TRUE);
  _tps_add_record_questions (page, _tps_add_section (page, "questions", _ ("Questions"), NULL),
                             model);
}

/* Nothing that is said of speed applies. */
static void
write_encoder (TpsPage *page, const TpsPageSource *source, const TpsSurvey *survey)
{
  if (survey->n_quants > 0)
    add_chart (page, survey);
  _tps_add_model_record (page, survey->model, source->models, TRUE);
  _tps_add_record_questions (page, _tps_add_section (page, "questions", _ ("Questions"), NULL),
                             survey->model);
}

static void
write_open (TpsPage *page, const TpsPageSource *asked, TpsModel *model)
{
  const TpsPageSource source = tps_page_source_within_limit (asked, model);
  g_autoptr (TpsSurvey) survey = tps_page_source_survey (&source, model);

  add_notices (page, model, &asked->scenario);
  if (survey->n_quants == 0)
    _tps_add_notice (
        page, "unsupported",
        _ ("No card supports these settings. Try another runtime, quantisation or cache type."));
  if (tps_model_get_kind (model) == TPS_MODEL_KIND_ENCODER)
    {
      write_encoder (page, &source, survey);
      return;
    }
  _tps_add_quality (page, model);
  if (tps_build_is_set (&source.own_build))
    add_own_build (page, &source, model);
  add_glance (page, survey);
  add_cards (page, survey);
  _tps_add_downloads (page, model);
  _tps_add_meaning (page, survey);
  if (survey->n_quants > 0)
    {
      add_chart (page, survey);
      _tps_add_steps (page, survey);
      _tps_add_hardware_questions (
          page, _tps_add_section (page, "questions", _ ("Questions About Running It"), NULL),
          survey);
    }
  _tps_add_record_questions (
      page, _tps_add_section (page, "record_questions", _ ("Questions About the Model"), NULL),
      model);
  _tps_add_model_record (page, model, source.models, FALSE);
}

TpsPage *
tps_model_page_new (const TpsPageSource *source, TpsModel *model)
{
  TpsPage *page = tps_page_new ();

  write_header (page, model);
  (tps_model_is_closed (model) ? write_closed : write_open) (page, source, model);
  tps_block_prune (&page->root);
  return page;
}
