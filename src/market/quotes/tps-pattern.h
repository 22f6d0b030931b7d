/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* A regular expression in static storage, for any letter case, compiled at its first use. */
typedef struct
{
  const char *source;
  GRegex *regex;
} TpsPattern;

static inline const GRegex *
tps_pattern_get (TpsPattern *pattern)
{
  if (g_once_init_enter_pointer (&pattern->regex))
    g_once_init_leave_pointer (
        &pattern->regex, g_regex_new (pattern->source, G_REGEX_CASELESS | G_REGEX_DOTALL, 0, NULL));
  return pattern->regex;
}

static inline gboolean
tps_pattern_matches (TpsPattern *pattern, const char *text)
{
  return g_regex_match (tps_pattern_get (pattern), text, 0, NULL);
}

/* A group of the first match; NULL if there is none, or the group took no part in it. */
static inline char *
tps_pattern_find (TpsPattern *pattern, const char *text, int group)
{
  g_autoptr (GMatchInfo) match = NULL;
  int start = -1;

  if (g_regex_match (tps_pattern_get (pattern), text, 0, &match))
    g_match_info_fetch_pos (match, group, &start, NULL);
  return start >= 0 ? g_match_info_fetch (match, group) : NULL;
}
