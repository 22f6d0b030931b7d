/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-result.h"

/* What a build asks of its case and of the wall. A figure is NAN unless every card has it on
 * record. docs/buying.md gives the assumptions. */

#define TPS_HOST_POWER_W 200.0
#define TPS_SUPPLY_HEADROOM 0.25

double tps_build_power_w (const TpsBuild *build);
double tps_build_slots (const TpsBuild *build);
double tps_build_length_mm (const TpsBuild *build);

/* "2x 6-pin + 4x 8-pin", summed over the cards; NULL if unknown. */
const char *tps_build_get_connectors (const TpsBuild *build);

/* A Mac or the like: its price buys a computer, where a card's leaves one to be bought. */
gboolean tps_build_is_whole_computer (const TpsBuild *build);

/* NAN also where the maker chooses the supply: whole computers, laptops and server modules. */
double tps_build_supply_w (const TpsBuild *build);

/* The speed of all users together, also under a method that knows only one. */
double tps_result_total_tps (const TpsResult *result);

double tps_result_kwh_per_million_tokens (const TpsResult *result);
