/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-columns.h"

#include <gtk/gtk.h>

typedef enum
{
  TPS_CELL_TEXT,
  TPS_CELL_FIGURE,
  TPS_CELL_SPEED, /* the number, a bar, its range and its confidence */
  TPS_CELL_CARD,  /* the name, with its vendor, segment and marks */
  TPS_CELL_FIT,
  TPS_CELL_PRICE, /* the amount, and below it what kind of price that is */
  TPS_CELL_TICK,  /* whether the build is being compared; has no key */
  TPS_CELL_NONE,  /* only an entry in the sort menu */
} TpsCellKind;

/* How a view shows one column of the column table. */
typedef struct
{
  const char *key;
  TpsCellKind kind;
  int width_chars;
  gboolean expands;
  int hidden_below_sp; /* the table's width under which it makes way; 0 for never */
  const char *title;   /* untranslated; NULL for the column's own */
  char *(*get_subtitle) (const TpsResult *result);
  double longest_bar_tps; /* speeds past this all fill the bar; 0 for no such limit */
} TpsTableColumn;

/* The style class that colours a fit. */
const char *tps_fit_tone (TpsFit fit);

/* The rest is for the table itself. */

const char *tps_table_column_get_title (const TpsTableColumn *column);
GtkWidget *tps_table_column_create_cell (const TpsTableColumn *column);

/* What a cell must know of its table. */
typedef struct
{
  double full_bar_tps;         /* the speed at which a bar is full */
  const char *const *compared; /* the ids to tick */
  gboolean is_compact;         /* only a name and a speed are left, which must say it all */
} TpsTableContext;

void tps_table_column_fill_cell (const TpsTableColumn *column, GtkWidget *cell,
                                 const TpsResult *result, const TpsTableContext *context);

static inline gboolean
tps_table_column_is_figure (const TpsTableColumn *column)
{
  return column->kind == TPS_CELL_FIGURE || column->kind == TPS_CELL_PRICE;
}

/* NULL if the cell says it all. */
char *tps_table_column_dup_tooltip (const TpsTableColumn *column, const TpsResult *result);
