/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-cost.h"
#include "tps-sheet.h"

/* For CSV and JSON: a row for each way, with all that it rests on. */
TpsSheet *tps_cost_to_sheet (const TpsCost *cost);

/* For a terminal: the answer, the ways, and what was assumed. */
GString *tps_cost_write_text (const TpsCost *cost);
