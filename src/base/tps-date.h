/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* YYYY-MM-DD, interned. TPSCALC_TODAY in the environment stands in for the calendar. */
const char *tps_today (void);

/* Whether it is a whole date, YYYY-MM-DD; else a TPS_ERROR_USAGE. */
gboolean tps_date_check (const char *text, GError **error);

/* Between dates as tps_text_to_year() takes them, right to a few days; 0 if either is unknown. */
double tps_days_between (const char *earlier, const char *later);

/* For people: "from today", "3 days old", "5 weeks old", "2 years old". NULL if unknown. */
char *tps_date_describe_age (const char *date);
