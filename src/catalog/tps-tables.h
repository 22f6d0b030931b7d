/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-schema.h"

/* What marks an SQLite file as a catalogue: "TpsC". */
#define TPS_CATALOG_APPLICATION_ID 0x54707343

/* Columns are read by name, so adding one or a table keeps the format. It changes when a column
 * comes to mean something else. */
#define TPS_CATALOG_FORMAT 1

/* The file is the database and then its digest in hexadecimal, since SQLite does not notice a
 * changed figure. */
#define TPS_CATALOG_DIGEST G_CHECKSUM_SHA256
#define TPS_CATALOG_DIGEST_LENGTH 64

typedef struct
{
  const TpsSchema *schema;
  const char *folder; /* in data/ */
} TpsCatalogTable;

/* Those of tps-table-list.h, and then one without a schema. */
extern const TpsCatalogTable tps_catalog_tables[];
