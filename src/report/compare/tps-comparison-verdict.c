/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-comparison-verdict.h"

#include "tps-comparison-rows.h"
#include "tps-odds.h"
#include "tps-units.h"

#include <glib/gi18n.h>
#include <math.h>

/* The ranges are fitted to a few thousand runs, which cannot vouch for more. */
#define SUREST_CHANCE 0.99
#define LIKELY_CHANCE 0.7

static const char *
name_of (const TpsComparison *comparison, guint build)
{
  return tps_build_get_name (&comparison->results[build].build);
}

/* The second, unless the first is sure to beat that one and not another. */
static guint
find_rival (const TpsComparison *comparison, const guint *order, guint n_running)
{
  for (guint place = 1; place < n_running; place++)
    if (tps_comparison_is_too_close (comparison, order[0], order[place]))
      return order[place];
  return order[1];
}

static gboolean
is_a_toss_up (const TpsComparison *comparison, guint first, guint second)
{
  return tps_comparison_is_too_close (comparison, first, second)
         && !(tps_faster_probability (&comparison->results[first], &comparison->results[second])
              >= LIKELY_CHANCE);
}

char *
tps_comparison_dup_headline (const TpsComparison *comparison)
{
  guint order[TPS_COMPARISON_MAX_BUILDS];
  guint n_running = tps_comparison_rank_by_speed (comparison, order);

  for (guint i = 0; n_running == 0 && i < comparison->n_builds; i++)
    if (tps_estimate_runs (&comparison->results[i].estimate))
      return g_strdup (_ ("This model writes no text, so it has no speed to compare"));
  if (n_running == 0)
    return g_strdup (comparison->n_builds == 1 ? _ ("It does not run the model as set")
                                               : _ ("None of these runs the model as set"));
  if (n_running == 1)
    return g_strdup_printf (comparison->n_builds == 1 ? _ ("%s runs the model")
                                                      : _ ("Only %s runs the model as set"),
                            name_of (comparison, order[0]));

  guint rival = find_rival (comparison, order, n_running);

  if (is_a_toss_up (comparison, order[0], rival))
    return g_strdup_printf (_ ("%1$s and %2$s are too close to call"),
                            name_of (comparison, order[0]), name_of (comparison, rival));
  if (tps_comparison_is_too_close (comparison, order[0], rival))
    return g_strdup_printf (n_running < comparison->n_builds ? _ ("As set, %s is probably fastest")
                            : n_running == 2                 ? _ ("%s is probably faster")
                                                             : _ ("%s is probably fastest"),
                            name_of (comparison, order[0]));
  if (n_running < comparison->n_builds)
    return g_strdup_printf (_ ("As set, %s is fastest"), name_of (comparison, order[0]));
  return g_strdup_printf (n_running == 2 ? _ ("%s is faster") : _ ("%s is fastest"),
                          name_of (comparison, order[0]));
}

static void
add_margin (GStrvBuilder *sentences, const TpsComparison *comparison, guint first, guint second)
{
  double chance =
      tps_faster_probability (&comparison->results[first], &comparison->results[second]);
  double ratio = comparison->results[first].estimate.decode_tps
                 / comparison->results[second].estimate.decode_tps;
  g_autofree char *times = tps_format_number (ratio, ratio < 1.1 ? 3 : 2);
  g_autofree char *share =
      tps_format_percent (floor (100 * fmin (chance, SUREST_CHANCE) + 1e-9) / 100);

  if (is_a_toss_up (comparison, first, second))
    {
      if (!isnan (chance))
        /* Translators: a build, and a percentage. */
        g_strv_builder_take (sentences,
                             g_strdup_printf (_ ("The chance that %1$s is faster is %2$s."),
                                              name_of (comparison, first), share));
      return;
    }
  /* Translators: a number such as "1.6", and a build. */
  g_strv_builder_take (sentences,
                       g_strdup_printf (_ ("It writes about %1$s times as fast as %2$s."), times,
                                        name_of (comparison, second)));
  if (!isnan (chance))
    /* Translators: %s is a percentage. */
    g_strv_builder_take (sentences,
                         g_strdup_printf (_ ("The chance that it really is faster is %s."), share));
}

static void
add_best_value (GStrvBuilder *sentences, const TpsComparison *comparison)
{
  int best = tps_comparison_find_best (comparison, "tps_per_1000");

  if (best >= 0 && best == tps_comparison_find_best (comparison, "decode_tps"))
    g_strv_builder_add (sentences, _ ("It also gives the most speed for the money."));
  else if (best >= 0)
    g_strv_builder_take (sentences, g_strdup_printf (_ ("%s gives the most speed for the money."),
                                                     name_of (comparison, best)));
}

char *
tps_comparison_dup_reasons (const TpsComparison *comparison)
{
  g_autoptr (GStrvBuilder) sentences = g_strv_builder_new ();
  guint order[TPS_COMPARISON_MAX_BUILDS];
  guint n_running = tps_comparison_rank_by_speed (comparison, order);
  g_auto (GStrv) list = NULL;

  if (n_running > 1)
    add_margin (sentences, comparison, order[0], find_rival (comparison, order, n_running));
  add_best_value (sentences, comparison);
  for (guint i = 0; n_running > 1 && i < comparison->n_builds; i++)
    if (!tps_estimate_runs (&comparison->results[i].estimate))
      g_strv_builder_take (sentences, g_strdup_printf (_ ("%s does not run the model as set."),
                                                       name_of (comparison, i)));
  list = g_strv_builder_end (sentences);
  return g_strjoinv (" ", list);
}
