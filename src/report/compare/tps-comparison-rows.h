/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-comparison-words.h"

/* A comparison as people read it: a row for each figure and a cell for each build. */

typedef enum
{
  TPS_VERDICT_NONE,
  TPS_VERDICT_BEST,
  TPS_VERDICT_CLOSE, /* it and the leader cannot be told apart */
} TpsVerdict;

/* Each text is NULL if there is nothing to say. */
typedef struct
{
  char *text;
  char *detail;
  char *difference; /* from the baseline */
  TpsVerdict verdict;
} TpsComparisonCell;

typedef struct
{
  const char *key;
  const char *section; /* on the first row of each */
  char *title;
  gboolean applies; /* FALSE if no build has the figure, or it repeats another */
  TpsComparisonCell cells[TPS_COMPARISON_MAX_BUILDS];
} TpsComparisonRow;

/* An array of TpsComparisonRow: always the same rows in the same order. Only builds that run the
 * model compete for a verdict. */
GArray *tps_comparison_list_rows (const TpsComparison *comparison);

const char *tps_verdict_label (TpsVerdict verdict);

/* The one build that is clearly best by the row with this key; -1 if none is. */
int tps_comparison_find_best (const TpsComparison *comparison, const char *key);

/* For a terminal: a column for each build. */
TpsSheet *tps_comparison_to_table (const TpsComparison *comparison);
