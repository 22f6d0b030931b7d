/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-quality.h"

/* Quality in words. Each is NULL for an unknown figure. */

/* "General Use", "Coding" and so on. */
const char *tps_area_get_title (TpsArea area);

char *tps_format_points (double points);       /* 73 */
char *tps_format_quality (TpsQuality quality); /* 73 ± 2 */
char *tps_label_quality (double points);       /* Quality 73 */

/* "About as good as GPT-5", or "Between GPT-4o and GPT-5" where none is near. */
char *tps_describe_quality (TpsArea area, double points);

/* The same for a narrow column: "≈ GPT-5", or "> GPT-4o". */
char *tps_describe_quality_briefly (TpsArea area, double points);
