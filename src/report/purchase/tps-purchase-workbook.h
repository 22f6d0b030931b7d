/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-purchase-brief.h"

/* An .xlsx with the order, the comparison and the assumptions on a sheet each. */
GBytes *tps_purchase_to_workbook (const TpsPurchaseBrief *brief, GError **error);
