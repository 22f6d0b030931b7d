/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-build-text.h"
#include "tps-estimate.h"
#include "tps-user-data.h"
#include "tps-writer.h"

#include <gtk/gtk.h>

#define TPS_MAX_COMPARED 6

/* What every view shares, remembered in GSettings. The application owns it, and hands it to the
 * window, which hands it to the views.
 *
 * Signals:
 *   "changed"            the model, the scenario or the user's data: every result is out of date
 *   "data-changed"       the user's data alone
 *   "problem"            see tps_state_take_problem()
 *   "own-build-changed"
 *   "compared-changed" */
#define TPS_TYPE_STATE (tps_state_get_type ())
G_DECLARE_FINAL_TYPE (TpsState, tps_state, TPS, STATE, GObject)

/* `prices` are the catalogue's alone. */
TpsState *tps_state_new (TpsCatalog *catalog, TpsPriceBook *prices);

GSettings *tps_state_get_settings (TpsState *self);
TpsCatalog *tps_state_get_catalog (TpsState *self);

/* For reading; tps_write() changes it. Any write, from here or from the command line, reloads the
 * user's data. */
TpsStore *tps_state_get_store (TpsState *self);
TpsWriter *tps_state_get_writer (TpsState *self);
TpsPriceBook *tps_state_get_prices (TpsState *self);

/* Why the user's data could not be loaded, once; NULL if it was. */
GError *tps_state_take_problem (TpsState *self);

/* Never NULL. */
TpsModel *tps_state_get_model (TpsState *self);
void tps_state_set_model (TpsState *self, TpsModel *model);

const TpsScenario *tps_state_get_scenario (TpsState *self);
void tps_state_set_scenario (TpsState *self, const TpsScenario *scenario);

/* The build that the user has. FALSE, and NULL to set, if there is none. New cards stay in the
 * computer of the old, unless they name their own. */
gboolean tps_state_get_own_build (TpsState *self, TpsBuild *build);
void tps_state_set_own_build (TpsState *self, const TpsBuild *build);

/* The ids of the builds being compared, NULL-terminated. */
const char *const *tps_state_get_compared (TpsState *self);
void tps_state_set_compared (TpsState *self, const char *const *build_ids);

/* Adds one or takes it away. FALSE if there are TPS_MAX_COMPARED already. */
gboolean tps_state_set_is_compared (TpsState *self, const char *build_id, gboolean is_compared);

/* Calls `refresh` when the widget is first shown, and after each of the signals, whose names are
 * separated by spaces: at once while the widget is showing, otherwise when it next shows. */
void tps_state_follow (TpsState *self, const char *signal_names, gpointer widget,
                       void (*refresh) (gpointer widget));

/* What a worker needs of the state. A request that starts with one is freed by
 * tps_snapshot_free(). */
typedef struct
{
  TpsCatalog *catalog; /* keeps every card and model alive */
  GPtrArray *cards;
  GPtrArray *models; /* NULL unless asked for, since the catalogue reads them on first use */
  TpsPriceBook *prices;
  TpsModel *model;
  TpsScenario scenario;
} TpsSnapshot;

TpsSnapshot tps_state_take_snapshot (TpsState *self, gboolean with_models);
void tps_snapshot_free (gpointer request);
