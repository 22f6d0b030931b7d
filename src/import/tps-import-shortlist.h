/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-shortlist.h"

#define TPS_SHORTLIST_MAX_BYTES (10 * 1000 * 1000)

/* Reads the JSON export. An item keeps the price that it was exported with, unless that was a
 * market or launch price. Errors start with `name`. */
TpsShortlist *tps_shortlist_from_json (const char *text, const char *name, GError **error);

/* "scenario_kv_type" for the scenario's "kv-type". */
char *tps_shortlist_scenario_key (const char *key);
