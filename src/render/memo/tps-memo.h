/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-purchase-export.h"

/* A4. Nothing is cut but the competing quotes past the closest, which the workbook has in full. */
GBytes *tps_memo_to_pdf (const TpsPurchaseBrief *brief, GError **error);

/* Any export: the memo is drawn here, and the others are tps_purchase_write()'s. */
GBytes *tps_purchase_export (TpsPurchase *purchase, GPtrArray *cards, TpsExportKind kind,
                             GError **error);
