/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-user-data.h"

#include "tps-correction.h"
#include "tps-machine-parts.h"
#include "tps-own-entries.h"
#include "tps-prices.h"
#include "tps-quoted-hosts.h"

gboolean
tps_user_data_load (TpsStore *store, TpsCatalog *catalog, TpsPriceBook **prices, GError **error)
{
  TpsPriceBook *loaded = tps_prices_load (store, error);
  gboolean has_all_entries;

  if (loaded == NULL)
    return FALSE;
  tps_price_book_unref (*prices);
  *prices = loaded;
  tps_quoted_hosts_apply (loaded, catalog);
  /* In this order: runs are of the user's cards too, and this machine's copy of a card takes on its
   * correction. One entry that cannot be read holds nothing else back. */
  has_all_entries = tps_own_entries_apply (store, catalog, error);
  if (!has_all_entries)
    error = NULL;
  return tps_corrections_apply (store, catalog, error)
         && tps_machine_parts_restore (store, catalog, error) && has_all_entries;
}
