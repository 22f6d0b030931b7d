/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-schema.h"

/* A table of the catalogue that any thread may search by its first column, which is a text. Declare
 * one as a static with only its schema set: it is read on first use, and kept. */
typedef struct
{
  const TpsSchema *schema;
  GStringChunk *texts;
  GArray *records;
  GHashTable *by_key;
} TpsKeyedTable;

const GArray *tps_keyed_table_get_records (TpsKeyedTable *table);

/* The last record with this key; NULL if there is none. */
gconstpointer tps_keyed_table_find (TpsKeyedTable *table, const char *key);
