/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-form.h"

/* DDR4-3200 on two channels: taken where nothing is known, so that advice errs toward what works.
 */
#define TPS_MODEST_RAM_GBS 51.2

/* A form's rows for a computer's own memory: how much, and of what kind. They start at the choices
 * nearest to `host`. */
void tps_form_add_memory (TpsForm *form, TpsCatalog *catalog, const TpsHost *host);
TpsHost tps_form_get_memory (TpsForm *form, TpsCatalog *catalog);

/* Makes the build the user's own, and its memory the scenario's. */
void tps_own_computer (TpsState *state, const TpsBuild *build);
