/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-schema.h"

/* What marks an SQLite file as a catalogue: "TpsC". */
#define TPS_CATALOG_APPLICATION_ID 0x54707343

/* Columns are read by name, so adding one or a table keeps the format. It changes when a column
 * comes to mean something else. */
#define TPS_CATALOG_FORMAT 1

typedef struct
{
  const TpsSchema *schema;
  const char *folder; /* in data/ */
} TpsCatalogTable;

/* Those of tps-table-list.h, and then one without a schema. */
extern const TpsCatalogTable tps_catalog_tables[];
