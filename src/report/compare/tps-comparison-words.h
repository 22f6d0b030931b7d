/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-comparison.h"
#include "tps-sheet.h"

/* Sentences on what could mislead in this very comparison. */
GStrv tps_comparison_dup_cautions (const TpsComparison *comparison);

/* A paragraph on how the power, supply, energy and cost figures come about. */
char *tps_comparison_dup_assumptions (const TpsComparison *comparison);

/* For CSV and JSON: a row for each build. */
TpsSheet *tps_comparison_to_sheet (const TpsComparison *comparison, TpsSheetFormat format);
