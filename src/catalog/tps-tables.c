/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-tables.h"

#define TABLE(schema, folder) extern const TpsSchema schema;
#include "tps-table-list.h"
#undef TABLE

const TpsCatalogTable tps_catalog_tables[] = {
#define TABLE(schema, folder) { &(schema), folder },
#include "tps-table-list.h"
#undef TABLE
  { NULL, NULL },
};
