/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-wish.h"

/* The search asks with this much more reserved on the first card, so that what it finds has memory
 * to spare even where offload fills the cards. */
#define TPS_SPARE_GIB 0.75

/* An array of TpsSetup: each model that may be recommended, under each combination of the open
 * settings. The most capable come first. */
GArray *tps_list_setups (const TpsWish *wish, GPtrArray *models);

/* FALSE for a model that writes no text, or sees no images where the wish has them. */
gboolean tps_model_can_do_task (TpsModel *model, const TpsWish *wish);

/* The model's quality in the area less the setup's losses. One without scores counts from zero. */
double tps_setup_get_merit (const TpsSetup *setup, TpsArea area);
