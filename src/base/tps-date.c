/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-date.h"

#include "tps-error.h"
#include "tps-text.h"

#include <glib/gi18n.h>
#include <math.h>

#define YEAR_DAYS 365.25

gboolean
tps_date_check (const char *text, GError **error)
{
  g_autofree char *shown = NULL;

  if (strlen (text) == strlen ("YYYY-MM-DD") && !isnan (tps_text_to_year (text)))
    return TRUE;
  shown = tps_text_excerpt (text);
  return tps_fail (error, TPS_ERROR_USAGE, _ ("“%s” is not a date such as 2026-11-30"), shown);
}

const char *
tps_today (void)
{
  const char *given = g_getenv ("TPSCALC_TODAY");
  g_autoptr (GDateTime) now = NULL;
  g_autofree char *date = NULL;

  if (given != NULL && tps_date_check (given, NULL))
    return g_intern_string (given);
  now = g_date_time_new_now_local ();
  date = g_date_time_format (now, "%F");
  return g_intern_string (date);
}

double
tps_days_between (const char *earlier, const char *later)
{
  double years = tps_text_to_year (later) - tps_text_to_year (earlier);

  return isnan (years) ? 0 : years * YEAR_DAYS;
}

char *
tps_date_describe_age (const char *date)
{
  double days = tps_days_between (date, tps_today ());
  guint count;

  if (date == NULL)
    return NULL;
  if (days < 0.5)
    return g_strdup (C_ ("age of a price", "from today"));
  count = (guint) lround (days);
  if (count < 14)
    return g_strdup_printf (ngettext ("%u day old", "%u days old", count), count);
  count = (guint) lround (days / 7);
  if (count < 9)
    return g_strdup_printf (ngettext ("%u week old", "%u weeks old", count), count);
  count = (guint) lround (days / YEAR_DAYS * 12);
  if (count < 24)
    return g_strdup_printf (ngettext ("%u month old", "%u months old", count), count);
  count = (guint) (days / YEAR_DAYS + 0.05);
  return g_strdup_printf (ngettext ("%u year old", "%u years old", count), count);
}
