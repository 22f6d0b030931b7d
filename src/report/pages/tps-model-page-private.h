/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-model-page.h"
#include "tps-prose-private.h"

/* The sections of a model's page that have a file of their own. */

void _tps_add_quality (TpsPage *page, TpsModel *model);
void _tps_add_downloads (TpsPage *page, TpsModel *model);
void _tps_add_meaning (TpsPage *page, const TpsSurvey *survey);
void _tps_add_steps (TpsPage *page, const TpsSurvey *survey);
void _tps_add_hardware_questions (TpsPage *page, TpsBlock *section, const TpsSurvey *survey);
void _tps_add_record_questions (TpsPage *page, TpsBlock *section, TpsModel *model);

/* Every recorded field, in folds. `models` is searched for the base model. */
void _tps_add_model_record (TpsPage *page, TpsModel *model, GPtrArray *models, gboolean is_open);

/* Sentences that more than one section uses. Each is NULL where there is nothing to say. */
const char *_tps_say_memory (TpsPage *page, const TpsSurvey *survey);
const char *_tps_say_median (TpsPage *page, const TpsSurvey *survey);
const char *_tps_say_reading_speed (TpsPage *page, const TpsSurvey *survey);
const char *_tps_say_history (TpsPage *page, TpsModel *model);

/* Where the weights are published; NULL if that is not on record. */
const char *_tps_find_download_address (TpsPage *page, TpsModel *model);

/* Left out if there is no answer. */
static inline void
add_question (TpsBlock *section, const char *key, const char *question, const char *answer)
{
  if (answer != NULL)
    tps_block_add (section,
                   (TpsBlock){ TPS_BLOCK_QUESTION, key, .title = question, .text = answer });
}

/* The longest context that the model was made for; NAN if that is not on record. */
static inline double
context_limit_of (TpsModel *model)
{
  const TpsShape *shape = tps_model_get_spec (model)->shape;

  return shape != NULL && shape->max_context > 0 ? shape->max_context : NAN;
}
