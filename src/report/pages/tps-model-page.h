/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-page-source.h"
#include "tps-page.h"
#include "tps-survey.h"

/* A model that is known to be closed gets its record and no estimates. */
TpsPage *tps_model_page_new (const TpsPageSource *source, TpsModel *model);

/* Its weights are on record as not public, which is more than their not being on record. */
gboolean tps_model_is_closed (TpsModel *model);

/* The figures that the page is written from. */
TpsSurvey *tps_page_source_survey (const TpsPageSource *source, TpsModel *model);

/* The same, with a context no longer than the model can read. */
TpsPageSource tps_page_source_within_limit (const TpsPageSource *source, TpsModel *model);
