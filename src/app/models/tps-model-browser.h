/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-shell.h"

/* A table of models with its tiles, search, filters and export, which follows the scenario. */
#define TPS_TYPE_MODEL_BROWSER (tps_model_browser_get_type ())
G_DECLARE_FINAL_TYPE (TpsModelBrowser, tps_model_browser, TPS, MODEL_BROWSER, AdwBreakpointBin)

/* Once, before it is shown. */
void tps_model_browser_set_state (TpsModelBrowser *self, TpsState *state);

/* By their ids. Without a build it lists the whole catalogue; with an upgrade, what that adds. */
void tps_model_browser_set_builds (TpsModelBrowser *self, const char *build_id,
                                   const char *upgrade_id);

/* Takes up the filters of last time, and keeps each change. */
void tps_model_browser_remember_filters (TpsModelBrowser *self);

/* Turns on the filter that leaves out the models that do not run. */
void tps_model_browser_hide_unfit (TpsModelBrowser *self);
