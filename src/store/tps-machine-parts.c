/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-machine-parts.h"

GArray *
tps_machine_parts_load (TpsStore *store, GError **error)
{
  g_autoptr (TpsRows) rows = tps_store_select (
      store, error,
      "SELECT card_id, count, memory_gib, usable_gib FROM machine_parts ORDER BY rowid", "");
  GArray *parts = rows != NULL ? g_array_new (FALSE, FALSE, sizeof (TpsMachinePart)) : NULL;

  while (rows != NULL && tps_rows_next (rows))
    {
      TpsMachinePart part = { g_intern_string (tps_rows_text (rows, 0)),
                              (guint) tps_rows_integer (rows, 1), tps_rows_number (rows, 2),
                              tps_rows_number (rows, 3) };

      g_array_append_val (parts, part);
    }
  return parts;
}

gboolean
tps_machine_parts_save (TpsStore *store, GArray *parts, GError **error)
{
  g_autoptr (TpsTransaction) transaction = tps_store_begin (store, error);

  if (transaction == NULL || !tps_store_run (store, error, "DELETE FROM machine_parts", ""))
    return FALSE;
  for (guint i = 0; i < parts->len; i++)
    {
      const TpsMachinePart *part = &g_array_index (parts, TpsMachinePart, i);

      if (!tps_store_run (
              store, error,
              "INSERT INTO machine_parts (card_id, count, memory_gib, usable_gib) VALUES (?, ?, ?, ?)",
              "sidd", part->card_id, (int) part->count, part->memory_gib, part->usable_gib))
        return FALSE;
    }
  return tps_transaction_commit (transaction, error);
}

gboolean
tps_machine_parts_restore (TpsStore *store, TpsCatalog *catalog, GError **error)
{
  g_autoptr (GArray) parts = tps_machine_parts_load (store, error);

  if (parts != NULL)
    tps_machine_parts_apply (parts, catalog);
  return parts != NULL;
}
