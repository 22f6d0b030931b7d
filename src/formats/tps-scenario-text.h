/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-estimate.h"
#include "tps-scenario-keys.h"

/* A scenario as pairs of texts. The keys are the command line's options without their dashes, and
 * the same pairs are what settings and shortlists store. */

/* A TPS_ERROR_USAGE leaves the scenario unchanged. */
gboolean tps_scenario_set (TpsScenario *scenario, const char *key, const char *value,
                           GError **error);
char *tps_scenario_get (const TpsScenario *scenario, const char *key);
gboolean tps_scenario_is_default (const TpsScenario *scenario, const char *key);

/* tps_scenario_check() with a message. */
gboolean tps_scenario_validate (const TpsScenario *scenario, GError **error);

/* "8192", "32k" or "1M"; thousands may be grouped. */
gboolean tps_parse_tokens (const char *text, int min, int *tokens);

/* The words of options and output, which never change and are never translated. */
const char *tps_kv_type_id (TpsKvType kv_type);
const char *tps_backend_id (TpsBackend backend);
const char *tps_fit_id (TpsFit fit);
const char *tps_confidence_id (TpsConfidence confidence);
