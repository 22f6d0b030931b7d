/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-purchase.h"
#include "tps-sheet.h"

#define TPS_SHORTLIST_MAX_BYTES (10 * 1000 * 1000)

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

GBytes *tps_purchase_export (const TpsPurchase *purchase, TpsExportKind kind, GError **error);

/* Reads the JSON export. An item keeps the price that it was exported with, unless that was a
 * launch price or `prices` gives the same. Errors start with `name`. */
TpsShortlist *tps_shortlist_from_json (const char *text, const char *name, TpsCatalog *catalog,
                                       const TpsPriceBook *prices, GError **error);

/* "scenario_kv_type" for the scenario's "kv-type". */
char *tps_purchase_scenario_key (const char *key);
