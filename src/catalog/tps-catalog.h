/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-card.h"
#include "tps-host-record.h"
#include "tps-model.h"

#include <gio/gio.h>

/* Every card and model: the built-in ones, and what the user has put over them.
 *
 * It belongs to one thread. A card or model that it has held stays alive as long as the catalogue,
 * even after being replaced or removed, so builds and results borrow them, and a worker needs only
 * a reference to the catalogue and a snapshot.
 *
 * Signal: "changed", after any put or remove, or once for a whole batch. */
#define TPS_TYPE_CATALOG (tps_catalog_get_type ())
G_DECLARE_FINAL_TYPE (TpsCatalog, tps_catalog, TPS, CATALOG, GObject)

TpsCatalog *tps_catalog_new (void);

GListModel *tps_catalog_get_cards (TpsCatalog *self);
GListModel *tps_catalog_get_models (TpsCatalog *self);

/* Snapshots, in the order of the data. */
GPtrArray *tps_catalog_dup_cards (TpsCatalog *self);
GPtrArray *tps_catalog_dup_models (TpsCatalog *self);

/* The TpsModels and TpsCards whose origin is the user. */
GPtrArray *tps_catalog_dup_user_entries (TpsCatalog *self);

/* By exact id; NULL if there is none. tps-match.h finds by name. */
TpsCard *tps_catalog_find_card (TpsCatalog *self, const char *id);
TpsModel *tps_catalog_find_model (TpsCatalog *self, const char *id);

/* Whatever the user has put over it. */
TpsModel *tps_catalog_find_built_in_model (TpsCatalog *self, const char *id);

/* Adds an entry, or takes the place of the one with its id. */
TpsCard *tps_catalog_put_card (TpsCatalog *self, const TpsCardRecord *record, TpsOrigin origin);
TpsModel *tps_catalog_put_model (TpsCatalog *self, const TpsModelRecord *record,
                                 const TpsArchitectureRecord *architecture, TpsOrigin origin);

/* Undoes every put of this id, which brings back the built-in entry if there is one. */
void tps_catalog_remove_card (TpsCatalog *self, const char *id);
void tps_catalog_remove_model (TpsCatalog *self, const char *id);

/* Of const TpsHostSpec. The array is never changed, so a worker may keep a reference. */
GPtrArray *tps_catalog_get_hosts (TpsCatalog *self);

/* Lists these TpsHostRecords, whose texts must outlive the catalogue, after the built-in hosts and
 * in place of those that were set before. */
void tps_catalog_set_quoted_hosts (TpsCatalog *self, GArray *records);

/* What "this-machine" stands for; it has no parts until tps_machine_parts_apply() sets it. */
TpsBuild tps_catalog_get_detected_cards (TpsCatalog *self);
void tps_catalog_set_detected_cards (TpsCatalog *self, const TpsBuild *build);

/* Holds "changed" back between the two calls, which may nest. */
void tps_catalog_begin_batch (TpsCatalog *self);
void tps_catalog_end_batch (TpsCatalog *self);
