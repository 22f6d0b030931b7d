/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-choice-words.h"
#include "tps-sheet.h"

/* "Coding Agents", and a line on what that means. */
const char *tps_task_get_title (const TpsTask *task);
const char *tps_task_get_summary (const TpsTask *task);

/* "Recommended", "Cheaper" and so on. */
const char *tps_advice_role_label (TpsAdviceRole role);

/* Why the best is the best; or why there is none, and what would do. */
char *tps_advice_dup_verdict (const TpsAdvice *advice);

/* A row for each, then with `with_misses` those that are too slow or past the budget. */
TpsSheet *tps_advice_to_sheet (const TpsAdvice *advice, gboolean with_misses,
                               TpsSheetFormat format);

/* The best in full, as plain text. */
void tps_advice_append_best (const TpsAdvice *advice, GString *text);
