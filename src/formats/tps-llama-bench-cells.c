/* SPDX-License-Identifier: GPL-3.0-or-later */
/* From the cells of llama-bench's Markdown to the keys of its JSON. */
#include "tps-llama-bench-private.h"

#include <string.h>

void
_tps_bench_row_set (TpsBenchRow *row, const char *key, char *value)
{
  g_hash_table_insert (row->values, g_strdelimit (g_ascii_strdown (key, -1), " -", '_'), value);
}

/* "4.36 GiB" or "7.62 B" as a plain number. Anything else stays, for the error to quote. */
static char *
expand_unit (const char *cell)
{
  static const struct
  {
    const char *name;
    double factor;
  } units[] = { { "MiB", 1 << 20 }, { "GiB", 1 << 30 }, { "M", 1e6 }, { "B", 1e9 }, { "T", 1e12 } };
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  char *unit;
  double number = g_ascii_strtod (cell, &unit);

  for (guint i = 0; i < G_N_ELEMENTS (units); i++)
    if (unit != cell && g_str_equal (unit + strspn (unit, " "), units[i].name))
      return g_strdup (g_ascii_formatd (buffer, sizeof buffer, "%.12g", number * units[i].factor));
  return g_strdup (cell);
}

/* "pp512+tg128 @ d4096", or the older "tg 128". */
static void
set_test (TpsBenchRow *row, const char *cell)
{
  static const char *const parts[][2] = { { "pp", "n_prompt" },
                                          { "tg", "n_gen" },
                                          { "d", "n_depth" } };

  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      const char *digits = strstr (cell, parts[i][0]);

      if (digits == NULL)
        continue;
      digits += strlen (parts[i][0]);
      digits += strspn (digits, " ");
      _tps_bench_row_set (row, parts[i][1], g_strndup (digits, strspn (digits, "0123456789")));
    }
}

/* "132.19 ± 0.55", whatever a console's code page has made of the sign. */
static void
set_speed (TpsBenchRow *row, const char *cell)
{
  gsize length = strspn (cell, "0123456789.,");
  const char *deviation = strpbrk (cell + length, "0123456789");

  _tps_bench_row_set (row, "avg_ts", length > 0 ? g_strndup (cell, length) : g_strdup (cell));
  if (deviation != NULL)
    _tps_bench_row_set (row, "stddev_ts",
                        g_strndup (deviation, strspn (deviation, "0123456789.,")));
}

void
_tps_bench_row_set_cell (TpsBenchRow *row, const char *title, const char *cell)
{
  static const char *const keys[][2] = {
    { "model", "model_type" }, { "backend", "backends" },   { "ngl", "n_gpu_layers" },
    { "fa", "flash_attn" },    { "sm", "split_mode" },      { "ts", "tensor_split" },
    { "dev", "devices" },      { "nkvo", "no_kv_offload" }, { "embd", "embeddings" },
    { "ncmoe", "n_cpu_moe" },  { "fitt", "fit_target" },    { "ot", "tensor_buft_overrides" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    if (g_str_equal (title, keys[i][0]))
      title = keys[i][1];
  if (g_str_equal (title, "size"))
    _tps_bench_row_set (row, "model_size", expand_unit (cell));
  else if (g_str_equal (title, "params"))
    _tps_bench_row_set (row, "model_n_params", expand_unit (cell));
  else if (g_str_equal (title, "test"))
    set_test (row, cell);
  else if (g_str_equal (title, "t/s"))
    set_speed (row, cell);
  else
    _tps_bench_row_set (row, title, g_strdup (cell));
}
