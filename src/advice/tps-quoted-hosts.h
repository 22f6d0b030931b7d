/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-price-book.h"

/* Lists each computer that the user has a quote for among the catalogue's hosts. Its id comes from
 * the supplier and their words for it, so a shortlist finds it again in the list's next edition. */
void tps_quoted_hosts_apply (const TpsPriceBook *prices, TpsCatalog *catalog);
