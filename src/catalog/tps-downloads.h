/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-model.h"
#include "tps-quality-records.h"

/* Never NULL, though all its members may be. Any thread may ask. */
const TpsDownloads *tps_model_get_downloads (TpsModel *model);

/* An array of TpsDownloads: all that are on record. */
const GArray *tps_list_downloads (void);
