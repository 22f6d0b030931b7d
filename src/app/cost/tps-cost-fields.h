/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-cost.h"

#include <adwaita.h>

/* A row for each number of a TpsCostRequest. One that is left to be chosen shows what was. */
typedef struct _TpsCostFields TpsCostFields;

/* The rows change `request` and then call `changed`. The load goes into the first group, and is
 * kept in the settings; the assumptions go into the second. */
TpsCostFields *tps_cost_fields_new (TpsCostRequest *request, GSettings *settings,
                                    AdwPreferencesGroup *load, AdwPreferencesGroup *assumptions,
                                    void (*changed) (gpointer owner), gpointer owner);
void tps_cost_fields_free (TpsCostFields *fields);

void tps_cost_fields_show_chosen (TpsCostFields *fields, const TpsCost *cost);

/* Takes the assumptions back to those of `original`. */
void tps_cost_fields_reset (TpsCostFields *fields, const TpsCostRequest *original);
