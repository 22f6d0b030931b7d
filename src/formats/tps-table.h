/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-field-text.h"

/* A user's CSV whose columns stand for a schema's fields. */

typedef struct
{
  const char *key;
  const char *titles; /* with ';' between them; the first is the one to name in an error */
  gboolean is_needed;
} TpsFieldTitles;

typedef struct
{
  TpsCsv *csv;
  const TpsSchema *schema;
  guint first_row; /* the one after the header */
  TpsTextStyle style;
  const char *naming_key; /* the first needed field */
  int columns[];          /* for each field; -1 where the file has none */
} TpsTable;

/* The header may follow some rows of titles. With `takes_keys`, a field's key is a title too.
 * `columns` ends with a NULL key. */
TpsTable *tps_table_parse (const char *text, const char *file_name, guint max_rows,
                           const TpsSchema *schema, const TpsFieldTitles *columns,
                           gboolean takes_keys, GError **error);
void tps_table_free (TpsTable *table);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (TpsTable, tps_table_free)

/* NULL if the file has no such column. */
const char *tps_table_cell (const TpsTable *table, guint row, const char *key);

/* Whether the row is an entry, and not a line of notes, a total or the header again. */
gboolean tps_table_is_entry (const TpsTable *table, guint row);

/* Fails for a row with more cells than the header, where an unquoted separator has shifted them. */
gboolean tps_table_check_width (const TpsTable *table, guint row, GError **error);

/* A record for each entry. Errors name the file and the line. */
GArray *tps_table_read_records (const TpsTable *table, const char *file_name, GError **error);

/* Whether a row's first cell calls it a total or an average. */
gboolean tps_table_is_sum_label (const char *cell);
