/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-entries.h"

/* Brings the catalogue into line with the user's stored models and cards, touching only those that
 * differ. An entry that cannot be read is left out and reported, and the others are still loaded.
 */
gboolean tps_own_entries_apply (TpsStore *store, TpsCatalog *catalog, GError **error);
