/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-result.h"

/* An unknown figure comes last in either direction. */
int tps_compare_figures (double a, double b, gboolean descending);

/* What orders results that are otherwise equal: the faster, then the nearer miss, then the likelier
 * model, then the newer card. A sort reads it once for each row. */
typedef struct
{
  double decode_tps;
  double shortfall_gib;
  TpsModel *model;
  double year;
} TpsTieBreak;

TpsTieBreak tps_tie_break_of (const TpsResult *result);
int tps_tie_break_compare (const TpsTieBreak *a, const TpsTieBreak *b);

/* Both break ties as above. */
gboolean tps_result_is_faster (const TpsResult *a, const TpsResult *b);
gboolean tps_result_has_less_memory (const TpsResult *a, const TpsResult *b);
