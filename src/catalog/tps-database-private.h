/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-database.h"

#include <sqlite3.h>

typedef struct
{
  sqlite3 *database;
  sqlite3_stmt *statement; /* NULL if the image cannot answer the query */
} TpsQuery;

/* The image must outlive the query. */
TpsQuery _tps_query_start (GBytes *image, const char *sql);
void _tps_query_clear (TpsQuery *query);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (TpsQuery, _tps_query_clear)

GArray *_tps_database_read_image (GBytes *image, const TpsSchema *schema, GStringChunk *texts);
