/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-quality-text.h"

#include <glib/gi18n.h>
#include <math.h>

/* About the uncertainty of the gap between two well-tested models. */
#define NEAR_POINTS 2.5

const char *
tps_area_get_title (TpsArea area)
{
  const char *const titles[TPS_N_AREAS] = { _ ("General Use"), _ ("Coding"), _ ("Agents"),
                                            _ ("Maths"), _ ("Reading Images") };

  return titles[area];
}

char *
tps_format_points (double points)
{
  return isnan (points) ? NULL : g_strdup_printf ("%.0f", points);
}

char *
tps_format_quality (TpsQuality quality)
{
  return isnan (quality.mean) ? NULL : g_strdup_printf ("%.0f ± %.0f", quality.mean, quality.sd);
}

char *
tps_label_quality (double points)
{
  return isnan (points) ? NULL : g_strdup_printf (_ ("Quality %.0f"), points);
}

static const char *
find_equal (TpsArea area, double points)
{
  TpsLandmark nearest = tps_find_landmark (area, points, TPS_LANDMARK_NEAREST);

  return fabs (nearest.points - points) <= NEAR_POINTS ? nearest.name : NULL;
}

char *
tps_describe_quality (TpsArea area, double points)
{
  const char *equal = find_equal (area, points);
  const char *below = tps_find_landmark (area, points, TPS_LANDMARK_BELOW).name;
  const char *above = tps_find_landmark (area, points, TPS_LANDMARK_ABOVE).name;

  /* Translators: in these four, each %s is a well-known model, such as GPT-5. */
  if (equal != NULL)
    return g_strdup_printf (_ ("About as good as %s"), equal);
  if (below != NULL && above != NULL)
    return g_strdup_printf (_ ("Between %s and %s"), below, above);
  if (below != NULL)
    return g_strdup_printf (_ ("Better than %s"), below);
  return above != NULL ? g_strdup_printf (_ ("Weaker than %s"), above) : NULL;
}

char *
tps_describe_quality_briefly (TpsArea area, double points)
{
  const char *equal = find_equal (area, points);
  const char *below = tps_find_landmark (area, points, TPS_LANDMARK_BELOW).name;
  const char *above = tps_find_landmark (area, points, TPS_LANDMARK_ABOVE).name;

  if (equal != NULL)
    return g_strconcat ("≈ ", equal, NULL);
  if (below != NULL)
    return g_strconcat ("> ", below, NULL);
  return above != NULL ? g_strconcat ("< ", above, NULL) : NULL;
}
