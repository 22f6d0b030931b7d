/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-result.h"

#define TPS_DAYS_A_MONTH (365.0 / 12)

/* What a whole computer takes from the wall; NAN where its cards' power is not on record. */
typedef struct
{
  double working_w;
  double idle_w;
} TpsWallPower;

/* `reading_share` of the working time goes to prompts, which take the cards' rated power. */
TpsWallPower tps_wall_power_of (const TpsResult *result, double reading_share);

/* For a computer that is always on. */
double tps_wall_power_kwh_a_month (TpsWallPower power, double working_hours_a_day);

/* The market's price of a kilowatt-hour where this currency is spent, for the kind of buyer that
 * the build is made for; failing that the home region's, converted. Its amount may be unknown. */
TpsOffer tps_find_tariff (const TpsPriceBook *prices, const TpsBuild *build, const char *currency);

/* An amount that may be less than a coin, in `currency` and on the book's basis of tax where that
 * can be worked out; NAN without an exchange rate. */
double tps_restate_fine (const TpsPriceBook *prices, TpsMoney amount, TpsTax tax,
                         const char *currency);
