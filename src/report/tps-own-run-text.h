/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-correction.h"

/* The user's own measurements, for people. */

/* "+12 %" for a ratio of 1.12; NULL if it is unknown. */
char *tps_format_difference (double ratio);

/* Names, or the ids of what is no longer in the catalogue; NULL if there is neither. */
const char *tps_own_run_get_build_name (const TpsOwnRun *run);
const char *tps_own_run_get_model_name (const TpsOwnRun *run);

/* What a correction does to the card's estimates, a line for each speed. */
char *tps_correction_describe (const TpsCorrection *correction);

/* Why a run does not count; NULL if it does. */
const char *tps_run_verdict_label (TpsRunVerdict verdict);
