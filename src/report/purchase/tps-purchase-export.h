/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-purchase-brief.h"
#include "tps-purchase-words.h"
#include "tps-sheet.h"

typedef enum
{
  TPS_EXPORT_CSV,
  TPS_EXPORT_CSV_SEMICOLON, /* with decimal commas */
  TPS_EXPORT_JSON,
  TPS_EXPORT_PDF,
  TPS_EXPORT_XLSX,
  TPS_EXPORT_ORDER,
  TPS_EXPORT_ORDER_SEMICOLON,
} TpsExportKind;

#define TPS_EXPORT_KINDS "csv|csv-semicolon|json|pdf|xlsx|order|order-semicolon"

/* From one of those, in any letter case. */
gboolean tps_export_kind_parse (const char *name, TpsExportKind *kind);
const char *tps_export_kind_get_extension (TpsExportKind kind);

/* A row for each item, with its price, estimate, assumptions and versions. */
TpsSheet *tps_purchase_to_sheet (const TpsPurchase *purchase);

/* Any kind but the PDF, which tps-memo.h draws. `cards` are the catalogue's. */
GBytes *tps_purchase_write (TpsPurchase *purchase, GPtrArray *cards, TpsExportKind kind,
                            GError **error);
