/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-chart.h"
#include "tps-cost.h"

/* An estimated amount: "$1,204", "$0.16". NULL if unknown, as is the next. */
char *tps_format_cost (double amount, const char *currency);

/* "50M", "1.2B". */
char *tps_format_volume (double tokens);

/* "An API is cheapest: $236 a month", and the sentences that follow from it. */
char *tps_cost_dup_headline (const TpsCost *cost);
char *tps_cost_dup_verdict (const TpsCost *cost);

/* "Rent 2× L40S at RunPod (spot)", and what it rests on: its price with its date, and its work. */
char *tps_way_dup_title (const TpsCost *cost, const TpsWay *way);
char *tps_way_dup_basis (const TpsCost *cost, const TpsWay *way);

/* Where the default price of electricity comes from; NULL for the user's own. */
char *tps_tariff_describe (const TpsOffer *tariff);

/* Sentences on what was assumed, which a dialog shows as fields instead. */
char *tps_cost_dup_assumptions (const TpsCost *cost);

/* Sentences on what could mislead in this very answer. */
GStrv tps_cost_dup_cautions (const TpsCost *cost);

/* What has been spent by each month, on the cheapest of each kind of way. */
TpsChart *tps_cost_chart_new (const TpsCost *cost);
