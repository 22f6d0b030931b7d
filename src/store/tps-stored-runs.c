/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-stored-runs.h"

/* In the order of tps_bench_run_schema. */
#define BENCH_COLUMNS                                                                              \
  "devices, backends, build, time, model_file, model_type, model_bytes, model_parameters, type_k," \
  " type_v, split_mode, flash_attention, gpu_layers, cpu_moe_layers, batch_tokens,"                \
  " unusual_options, prompt_tokens, gen_tokens, depth_tokens, speed_tps, deviation_tps"
#define FIRST_BENCH_COLUMN 3

static void
read_bench (TpsRows *rows, TpsBenchRun *bench)
{
  for (guint i = 0; i < tps_bench_run_schema.n_fields; i++)
    {
      const TpsField *field = &tps_bench_run_schema.fields[i];
      int column = FIRST_BENCH_COLUMN + (int) i;

      if (tps_field_is_text (field))
        tps_field_text (field, bench) = g_intern_string (tps_rows_text (rows, column));
      else if (field->type == TPS_FIELD_FLAG)
        tps_field_flag (field, bench) = tps_rows_integer (rows, column) != 0;
      else
        tps_field_number (field, bench) = tps_rows_number (rows, column);
    }
}

GArray *
tps_stored_runs_load (TpsStore *store, GError **error)
{
  g_autoptr (TpsRows) rows = tps_store_select (
      store, error, "SELECT id, build_id, model_id, " BENCH_COLUMNS " FROM runs ORDER BY id", "");
  GArray *runs = rows != NULL ? g_array_new (FALSE, FALSE, sizeof (TpsStoredRun)) : NULL;

  while (rows != NULL && tps_rows_next (rows))
    {
      TpsStoredRun run = { tps_rows_integer (rows, 0), g_intern_string (tps_rows_text (rows, 1)),
                           g_intern_string (tps_rows_text (rows, 2)) };

      read_bench (rows, &run.bench);
      if (tps_schema_check (&tps_bench_run_schema, &run.bench, NULL))
        g_array_append_val (runs, run);
    }
  return runs;
}

/* The same for a run however it was saved: a spreadsheet keeps fewer digits than llama-bench. */
static char *
make_fingerprint (const TpsBenchRun *bench)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < tps_bench_run_schema.n_fields; i++)
    {
      const TpsField *field = &tps_bench_run_schema.fields[i];
      char buffer[G_ASCII_DTOSTR_BUF_SIZE];
      const char *value;

      if (tps_field_is_text (field))
        value = tps_field_text (field, bench);
      else if (field->type == TPS_FIELD_FLAG)
        value = tps_field_flag (field, bench) ? "1" : "0";
      else
        value = g_ascii_formatd (buffer, sizeof buffer, "%.6g", tps_field_number (field, bench));
      g_string_append_printf (text, "%s\n", value != NULL ? value : "");
    }
  return g_compute_checksum_for_string (G_CHECKSUM_SHA256, text->str, -1);
}

gboolean
tps_stored_run_save (TpsStore *store, TpsStoredRun *run, guint *n_new, GError **error)
{
  const TpsBenchRun *b = &run->bench;
  g_autofree char *fingerprint = make_fingerprint (b);
  g_autoptr (TpsRows) rows = tps_store_select (
      store, error, "SELECT id FROM runs WHERE fingerprint = ?", "s", fingerprint);

  if (rows == NULL)
    return FALSE;
  if (tps_rows_next (rows))
    {
      run->id = tps_rows_integer (rows, 0);
      return tps_store_run (store, error, "UPDATE runs SET build_id = ?, model_id = ? WHERE id = ?",
                            "ssl", run->build_id, run->model_id, run->id);
    }
  if (!tps_store_run (
          store, error,
          "INSERT INTO runs (fingerprint, build_id, model_id, " BENCH_COLUMNS
          ") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
          "sssssssssddsssidddsddddd", fingerprint, run->build_id, run->model_id, b->devices,
          b->backends, b->build, b->time, b->model_file, b->model_type, b->model_bytes,
          b->model_parameters, b->type_k, b->type_v, b->split_mode, b->flash_attention,
          b->gpu_layers, b->cpu_moe_layers, b->batch_tokens, b->unusual_options, b->prompt_tokens,
          b->gen_tokens, b->depth_tokens, b->speed_tps, b->deviation_tps))
    return FALSE;
  run->id = tps_store_get_last_id (store);
  *n_new += 1;
  return TRUE;
}

gboolean
tps_stored_run_remove (TpsStore *store, gint64 id, GError **error)
{
  return tps_store_run (store, error, "DELETE FROM runs WHERE id = ?", "l", id);
}

GPtrArray *
tps_list_uncorrected_cards (TpsStore *store, GError **error)
{
  g_autoptr (TpsRows) rows =
      tps_store_select (store, error, "SELECT card_id FROM corrections_off", "");
  GPtrArray *ids = rows != NULL ? g_ptr_array_new_with_free_func (g_free) : NULL;

  while (rows != NULL && tps_rows_next (rows))
    g_ptr_array_add (ids, g_strdup (tps_rows_text (rows, 0)));
  return ids;
}

gboolean
tps_correction_set_enabled (TpsStore *store, const char *card_id, gboolean enabled, GError **error)
{
  return tps_store_run (store, error,
                        enabled ? "DELETE FROM corrections_off WHERE card_id = ?"
                                : "INSERT OR IGNORE INTO corrections_off (card_id) VALUES (?)",
                        "s", card_id);
}
