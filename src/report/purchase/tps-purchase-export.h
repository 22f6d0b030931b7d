/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-purchase-words.h"
#include "tps-sheet.h"

typedef enum
{
  TPS_EXPORT_CSV,
  TPS_EXPORT_CSV_SEMICOLON, /* with decimal commas */
  TPS_EXPORT_JSON,
  TPS_EXPORT_PDF,
} TpsExportKind;

/* From "csv", "csv-semicolon", "json" or "pdf", in any letter case. */
gboolean tps_export_kind_parse (const char *name, TpsExportKind *kind);

/* A row for each item, with its price, estimate, assumptions and versions. */
TpsSheet *tps_purchase_to_sheet (const TpsPurchase *purchase);

/* Any kind but the PDF, which tps_purchase_to_pdf() draws. */
GBytes *tps_purchase_export (const TpsPurchase *purchase, TpsExportKind kind, GError **error);
