/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-comparison.h"

/* The answer in a line: "GeForce RTX 3090 is fastest". */
char *tps_comparison_dup_headline (const TpsComparison *comparison);

/* By how much and how surely, which gives most for the money, and which do not run the model. It
 * may be empty. */
char *tps_comparison_dup_reasons (const TpsComparison *comparison);
