/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-fit-records.h"

/* The catalogue's fit, and how good it is. Read on first use and never changed, so any thread may
 * ask. */

const TpsCalibration *tps_calibration_get (void);

/* NULL if there is no such row. */
const TpsScore *tps_score_find (const char *group, const char *hold_out);

/* The figure to quote: generation speed from sources that the fit had not seen. */
const TpsScore *tps_score_headline (void);
