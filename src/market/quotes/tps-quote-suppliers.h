/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-quote-columns.h"

/* A supplier's list replaces its earlier prices, so a name must not be taken for a supplier's
 * lightly. */

/* Whether the supplier's column, as a "Vendor" often does, says who made each product. */
gboolean tps_quote_suppliers_are_makers (const TpsCsv *csv, const TpsQuoteColumns *columns);

/* Whether lines keep the supplier that they name when the user names one too: only in a column
 * that surely holds suppliers, and that does not say the same of every line. */
gboolean tps_quote_suppliers_vary (const TpsCsv *csv, const TpsQuoteColumns *columns);
