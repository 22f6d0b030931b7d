/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-date.h"

const char *
tps_today (void)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree char *date = g_date_time_format (now, "%F");

  return g_intern_string (date);
}
