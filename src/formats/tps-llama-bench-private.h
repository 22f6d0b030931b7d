/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "tps-llama-bench.h"

/* What every format comes down to: texts under the keys of llama-bench's JSON. */
typedef struct
{
  GHashTable *values;
  gboolean decimal_comma;
} TpsBenchRow;

/* Takes the value. */
void _tps_bench_row_set (TpsBenchRow *row, const char *key, char *value);
void _tps_bench_row_set_cell (TpsBenchRow *row, const char *title, const char *cell);

gboolean _tps_bench_row_check_length (const TpsBenchRow *row, GError **error);
gboolean _tps_bench_file_add (TpsBenchFile *file, const TpsBenchRow *row, GError **error);

/* What the lines around the results have told so far. */
typedef struct
{
  GString *devices;    /* with commas between them */
  GHashTable *options; /* of an echoed command, under the keys of a row */
} TpsBenchLog;

void _tps_bench_log_read_line (TpsBenchLog *log, TpsBenchFile *file, const char *line);
