/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-model-filter.h"
#include "tps-shell.h"

/* The popover of a list of models' filters. Signal: "changed". */
#define TPS_TYPE_MODEL_FILTERS (tps_model_filters_get_type ())
G_DECLARE_FINAL_TYPE (TpsModelFilters, tps_model_filters, TPS, MODEL_FILTERS, GtkPopover)

/* Once, before it is shown. */
void tps_model_filters_set_state (TpsModelFilters *self, TpsState *state);

/* Takes up the filters of last time, and keeps each change. */
void tps_model_filters_remember (TpsModelFilters *self);

/* Makes the drop-down a second control of the task. */
void tps_model_filters_mirror_task (TpsModelFilters *self, GtkDropDown *drop_down);

/* Without a search. Its texts last until the next change. */
TpsModelFilter tps_model_filters_get (TpsModelFilters *self);

/* How many controls leave something out. */
guint tps_model_filters_count_active (TpsModelFilters *self);

void tps_model_filters_hide_unfit (TpsModelFilters *self);
void tps_model_filters_reset (TpsModelFilters *self);
