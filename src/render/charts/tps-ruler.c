/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-ruler.h"

#include "tps-chart-private.h"

#include <math.h>

#define SLACK 1e-9

static double
round_step (TpsScale scale, double least)
{
  if (scale == TPS_SCALE_BINARY)
    return exp2 (ceil (log2 (least) - SLACK));

  double decade = pow (10, floor (log10 (least)));
  double lead = least / decade - SLACK;

  return decade * (lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10);
}

static void
fit_linear (TpsRuler *ruler, double highest, guint max_ticks)
{
  double step = round_step (ruler->scale, highest / (max_ticks - 1));

  /* A whole empty step at the end would waste up to half of the chart. */
  ruler->max = MIN (ceil (highest / step - SLACK) * step, highest + step / 4);
  while (ruler->n_ticks < max_ticks && ruler->n_ticks * step <= ruler->max * (1 + SLACK))
    {
      ruler->ticks[ruler->n_ticks] = ruler->n_ticks * step;
      ruler->n_ticks++;
    }
}

/* The nth round number: 1, 2, 4, 8… or 1, 2, 5, 10… */
static double
log_rung (TpsScale scale, int n)
{
  static const double leads[] = { 1, 2, 5 };
  int decade = (int) floor (n / 3.0);

  return scale == TPS_SCALE_LOG_BINARY ? exp2 (n) : leads[n - decade * 3] * pow (10, decade);
}

static void
fit_log (TpsRuler *ruler, double lowest, double highest, guint max_ticks)
{
  int first = (int) floor (ruler->scale == TPS_SCALE_LOG ? 3 * log10 (lowest) : log2 (lowest)) + 1;
  int stride = 1;

  while (log_rung (ruler->scale, first) > lowest * (1 + SLACK))
    first--;

  int last = first + 1;

  while (log_rung (ruler->scale, last) < highest * (1 - SLACK))
    last++;
  ruler->min = log_rung (ruler->scale, first);
  ruler->max = MIN (log_rung (ruler->scale, last), MAX (highest * 1.25, ruler->min * 2));

  /* Decimal ticks thin out by whole decades. */
  while ((last - first) / stride >= (int) max_ticks)
    stride = ruler->scale == TPS_SCALE_LOG ? (stride / 3 + 1) * 3 : stride + 1;
  for (int n = first; n <= last; n++)
    if (n % stride == 0 && log_rung (ruler->scale, n) <= ruler->max * (1 + SLACK))
      ruler->ticks[ruler->n_ticks++] = log_rung (ruler->scale, n);
}

TpsRuler
tps_ruler_fit (TpsScale scale, double lowest, double highest, guint max_ticks)
{
  TpsRuler ruler = { .scale = scale };

  max_ticks = CLAMP (max_ticks, 3, TPS_RULER_MAX_TICKS);
  if (!(highest > 0 && isfinite (highest)))
    highest = 1;
  if (tps_scale_is_log (scale))
    fit_log (&ruler, lowest > 0 && lowest <= highest ? lowest : highest, highest, max_ticks);
  else
    fit_linear (&ruler, highest, max_ticks);
  return ruler;
}

double
tps_ruler_share (const TpsRuler *ruler, double value)
{
  if (tps_scale_is_log (ruler->scale))
    return log (value / ruler->min) / log (ruler->max / ruler->min);
  return value / ruler->max;
}
