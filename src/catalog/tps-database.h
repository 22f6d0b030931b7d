/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-schema.h"

/* The compiled catalogue, as tps-catalog-file.h chooses it. It has been checked, so reading cannot
 * fail. Columns are found by name, and one that the file lacks reads as empty. */

/* The records of one table, whose texts are kept in `texts`. */
GArray *tps_database_read (const TpsSchema *schema, GStringChunk *texts);

/* The one record with this id; FALSE if there is none. */
gboolean tps_database_find (const TpsSchema *schema, const char *id, gpointer record,
                            GStringChunk *texts);

/* A digest of the data, which exports quote. */
char *tps_database_dup_version (void);
