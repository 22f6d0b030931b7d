/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-result.h"
#include "tps-sheet.h"

/* One table of columns feeds the views, the sorting, CSV and JSON. */
typedef struct
{
  const char *key;   /* in CSV, JSON and --sort; never changes */
  const char *title; /* untranslated */

  /* A column has a number, a text, or both: then the text is written and the number sorts. */
  gsize number_offset; /* of a double in TpsResult, in place of get_number */
  double (*get_number) (const TpsResult *result);
  const char *(*get_text) (const TpsResult *result);

  /* For people: from the number, from the whole result, or else the text as it is. */
  char *(*format_number) (double number);
  char *(*format) (const TpsResult *result);

  gboolean sorts_descending; /* at first, because more is better */
  gboolean needs_no_build;   /* any other column is unknown for a result without a build */

  /* Money is written exactly, and ranked within its currency where the number is unknown. */
  TpsMoney (*get_money) (const TpsResult *result);
} TpsColumn;

typedef struct
{
  const TpsColumn *column;
  gboolean descending;
} TpsOrder;

/* The keys of an estimate in CSV and JSON; NULL-terminated, as are all lists of keys. */
extern const char *const tps_estimate_keys[];

/* NULL if there is no such key. */
const TpsColumn *tps_column_find (const char *key);
const char *tps_column_get_title (const TpsColumn *column);

/* NAN if unknown, or if the column has no number. */
double tps_column_get_number (const TpsColumn *column, const TpsResult *result);

/* NULL if unknown. */
char *tps_column_format (const TpsColumn *column, const TpsResult *result);

/* "KEY", "KEY:asc" or "KEY:desc". */
gboolean tps_order_parse (const char *text, TpsOrder *order, GError **error);
char *tps_order_to_text (const TpsOrder *order);

/* Unknown figures come last in either direction. Ties go to the faster, then the nearer miss, then
 * the newer. */
int tps_results_compare (const TpsResult *a, const TpsResult *b, const TpsOrder *order);
void tps_results_sort (GPtrArray *results, const TpsOrder *order);

/* The first `limit` of a list in an order, without sorting the rest. */
GPtrArray *tps_results_take_first (GPtrArray *results, const char *key, gboolean descending,
                                   guint limit);

/* The columns, and the cells of one result: written for people if the format is TPS_SHEET_TABLE. */
void tps_columns_add (TpsSheet *sheet, const char *const *keys);
void tps_columns_put (TpsSheet *sheet, const char *const *keys, const TpsResult *result,
                      TpsSheetFormat format);

/* Both of the above for a list of results. */
TpsSheet *tps_results_to_sheet (GPtrArray *results, const char *const *keys, TpsSheetFormat format);
