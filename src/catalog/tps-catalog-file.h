/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Which compiled catalogue is in use: the one inside the program, or a later one that the user has
 * imported. A process keeps to the one that it first read. */

#define TPS_CATALOG_MAX_BYTES 100000000

typedef struct
{
  const char *time;    /* when it was made: 2026-12-26T09:00:00Z. Interned, like the next. */
  const char *version; /* a digest of its data */
  guint n_cards;
  guint n_models;
} TpsCatalogEdition;

/* Checks the file, and keeps a copy beside the user's data. It refuses one that is damaged, of
 * another format, or older than the one in use. `edition` is what the next start will use. */
gboolean tps_catalog_file_import (const char *path, gboolean dry_run, TpsCatalogEdition *edition,
                                  GError **error);
gboolean tps_catalog_file_remove (TpsCatalogEdition *edition, GError **error);
gboolean tps_catalog_file_exists (void);

/* The SQLite image in use, which lasts as long as the process. */
GBytes *tps_catalog_file_get_image (void);

/* Why an imported catalogue is not in use; NULL if it is, if there is none, or if the program's own
 * is newer. */
const char *tps_catalog_file_get_problem (void);
