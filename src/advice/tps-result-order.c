/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-result-order.h"

#include <math.h>

int
tps_compare_figures (double a, double b, gboolean descending)
{
  if (isnan (a) || isnan (b))
    return !!isnan (a) - !!isnan (b);
  return descending ? (a < b) - (a > b) : (a > b) - (a < b);
}

TpsTieBreak
tps_tie_break_of (const TpsResult *result)
{
  return (TpsTieBreak){
    .decode_tps = result->estimate.decode_tps,
    .shortfall_gib = result->estimate.shortfall_gib,
    .model = result->model,
    .year = result->build.n_parts > 0 ? tps_card_get_year (tps_result_get_card (result)) : NAN,
  };
}

int
tps_tie_break_compare (const TpsTieBreak *a, const TpsTieBreak *b)
{
  int sign = tps_compare_figures (a->decode_tps, b->decode_tps, TRUE);

  if (sign == 0)
    sign = tps_compare_figures (a->shortfall_gib, b->shortfall_gib, FALSE);
  if (sign == 0 && a->model != b->model)
    sign = tps_model_compare_by_appeal (a->model, b->model);
  return sign != 0 ? sign : tps_compare_figures (a->year, b->year, TRUE);
}

gboolean
tps_result_is_faster (const TpsResult *a, const TpsResult *b)
{
  TpsTieBreak tie_a = tps_tie_break_of (a), tie_b = tps_tie_break_of (b);

  return tps_tie_break_compare (&tie_a, &tie_b) < 0;
}

gboolean
tps_result_has_less_memory (const TpsResult *a, const TpsResult *b)
{
  double gib_a = tps_build_memory_gib (&a->build), gib_b = tps_build_memory_gib (&b->build);

  return gib_a != gib_b ? gib_a < gib_b : tps_result_is_faster (a, b);
}
