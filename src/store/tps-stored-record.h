/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-store.h"
#include "tps-tax.h"

typedef enum
{
  TPS_STORED_ID,       /* gint64; 0 is NULL, which takes a new one */
  TPS_STORED_COUNT,    /* guint, or an enum */
  TPS_STORED_FLAG,     /* gboolean */
  TPS_STORED_NUMBER,   /* double; NAN is NULL */
  TPS_STORED_NAME,     /* const char * that is never NULL */
  TPS_STORED_TEXT,     /* const char *; empty is NULL */
  TPS_STORED_MONEY,    /* TpsMoney, in two columns: "amount, currency" */
  TPS_STORED_TAX,      /* TpsTax, in two likewise: "tax, tax_rate" */
  TPS_STORED_SCENARIO, /* TpsScenario */
} TpsStoredType;

/* Ties a table's column to a member of a struct. One list of these, ended by a field without a
 * column, serves to copy, write and read the struct. */
typedef struct
{
  const char *column;
  gsize offset;
  TpsStoredType type;
} TpsStoredField;

/* For SQL: the columns, and the record's values as quoted literals, with commas between. */
char *tps_stored_dup_columns (const TpsStoredField *fields);
char *tps_stored_dup_values (const TpsStoredField *fields, gconstpointer record);

/* From the current row, whose texts the record borrows. Returns the column after the last. */
int tps_stored_read (const TpsStoredField *fields, TpsRows *rows, int column, gpointer record);

/* From this column and the next. */
TpsTax tps_stored_read_tax (TpsRows *rows, int column);

/* Points the record's texts at copies in `texts`. */
void tps_stored_keep_texts (const TpsStoredField *fields, gpointer record, GStringChunk *texts);
