/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-detected-cards.h"
#include "tps-store.h"

/* An array of TpsMachinePart, empty until one is saved. Saving an empty one forgets the machine. */
GArray *tps_machine_parts_load (TpsStore *store, GError **error);
gboolean tps_machine_parts_save (TpsStore *store, GArray *parts, GError **error);

/* tps_machine_parts_apply() for the saved ones. */
gboolean tps_machine_parts_restore (TpsStore *store, TpsCatalog *catalog, GError **error);
