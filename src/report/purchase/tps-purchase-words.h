/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-purchase.h"

/* "€19,927 + $750"; NULL if nothing has a price. */
char *tps_purchase_format_totals (const TpsPurchase *purchase);

/* What the totals leave out or rest on, as sentences; NULL if there is nothing to say. */
char *tps_purchase_dup_remarks (const TpsPurchase *purchase);

/* "37 tokens/s at Q4_K_M", or why there is no speed. */
char *tps_purchase_line_dup_outcome (const TpsPurchaseLine *line);
