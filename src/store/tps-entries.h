/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-catalog.h"
#include "tps-store.h"

/* The user's own models and cards. An id starts with this, as none in any catalogue does, unless
 * the entry is meant to stand in for the built-in one with that id. */
#define TPS_USER_ID_PREFIX "user."

/* A model as it is stored. Without a shape of its own it has its built-in namesake's, or none. */
typedef struct
{
  TpsModelRecord record;
  gboolean has_shape;
  TpsArchitectureRecord architecture;
} TpsModelEntry;

/* The entry that a model came from. Its texts last as long as the model's catalogue. */
TpsModelEntry tps_model_entry_of (TpsModel *model);

gboolean tps_model_entry_check (const TpsModelEntry *entry, GError **error);

gboolean tps_model_entry_equal (const TpsModelEntry *a, const TpsModelEntry *b);
gboolean tps_card_record_equal (const TpsCardRecord *a, const TpsCardRecord *b);

/* Each adds an entry or replaces the one with its id. */
gboolean tps_entries_save_model (TpsStore *store, const TpsModelEntry *entry, GError **error);
gboolean tps_entries_save_card (TpsStore *store, const TpsCardRecord *record, GError **error);

/* Each stores only the fields in which `after` differs from `before`, and so keeps what another
 * program has changed meanwhile. `before` is NULL for a new entry. Call them in a transaction. */
gboolean tps_entries_change_model (TpsStore *store, const TpsModelEntry *before,
                                   const TpsModelEntry *after, GError **error);
gboolean tps_entries_change_card (TpsStore *store, const TpsCardRecord *before,
                                  const TpsCardRecord *after, GError **error);

/* `entries` are TpsModels and TpsCards of the user's; either all are done or none. Restoring what
 * was removed undoes it. */
gboolean tps_entries_remove (TpsStore *store, GPtrArray *entries, GError **error);
gboolean tps_entries_restore (TpsStore *store, GPtrArray *entries, GError **error);

/* Appends each TpsModelEntry and TpsCardRecord, the oldest first. Those that cannot be read are
 * left out, and `unreadable` tells of the first. */
gboolean tps_entries_read (TpsStore *store, GArray *models, GArray *cards, GError **unreadable,
                           GError **error);
