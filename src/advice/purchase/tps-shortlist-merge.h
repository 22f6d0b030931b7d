/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-price-book.h"
#include "tps-shortlist.h"

/* How new items and lists join the stored ones. */

/* To the list of that name, which is created like `wanted` if there is none. An item that differs
 * from a stored one only in its quantity adds to that one's; among alternatives it replaces it. */
gboolean tps_shortlists_add_item (TpsStore *store, const TpsShortlist *wanted,
                                  const TpsShortlistItem *item, GError **error);

/* Stores a list from a file, which is given another name if a different list has its own.
 * Returns the name. */
char *tps_shortlists_import (TpsStore *store, const TpsShortlist *list, GError **error);

/* For a list from a file: an item that the price book would price just so goes on following it. */
void tps_shortlist_loosen_prices (TpsShortlist *list, TpsCatalog *catalog, TpsPriceBook *prices);
