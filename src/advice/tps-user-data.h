/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-price-book.h"
#include "tps-store.h"

/* Lays what the user has saved over the catalogue, and puts their prices in place of `*prices`. The
 * command line calls it once; the window at start and after every change of the store.
 *
 * It creates no file. After a failure, which the caller reports, everything is still usable. */
gboolean tps_user_data_load (TpsStore *store, TpsCatalog *catalog, TpsPriceBook **prices,
                             GError **error);
