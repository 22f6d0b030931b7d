/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-own-runs.h"

GArray *
tps_own_runs_load (TpsStore *store, TpsCatalog *catalog, GError **error)
{
  g_autoptr (GArray) all = tps_stored_runs_load (store, error);
  GArray *runs = all != NULL ? g_array_new (FALSE, FALSE, sizeof (TpsOwnRun)) : NULL;

  for (guint i = 0; all != NULL && i < all->len; i++)
    {
      const TpsStoredRun *stored = &g_array_index (all, TpsStoredRun, i);
      TpsOwnRun run = { stored->id, stored->bench, stored->build_id, stored->model_id };

      if (!tps_build_from_id (catalog, run.build_id, &run.build))
        run.build = (TpsBuild){ 0 };
      run.model = tps_catalog_find_model (catalog, run.model_id);
      tps_own_run_check (&run, catalog);
      g_array_append_val (runs, run);
    }
  return runs;
}

gboolean
tps_own_runs_save (TpsStore *store, GArray *runs, guint *n_new, GError **error)
{
  g_autoptr (TpsTransaction) transaction = tps_store_begin (store, error);

  *n_new = 0;
  for (guint i = 0; transaction != NULL && i < runs->len; i++)
    {
      TpsOwnRun *run = &g_array_index (runs, TpsOwnRun, i);
      TpsStoredRun stored = { 0, run->build_id, run->model_id, run->bench };

      if (!tps_stored_run_save (store, &stored, n_new, error))
        return FALSE;
      run->id = stored.id;
    }
  return transaction != NULL && tps_transaction_commit (transaction, error);
}

gboolean
tps_own_runs_remove (TpsStore *store, GArray *runs, GError **error)
{
  g_autoptr (TpsTransaction) transaction = tps_store_begin (store, error);

  for (guint i = 0; transaction != NULL && i < runs->len; i++)
    if (!tps_stored_run_remove (store, g_array_index (runs, TpsOwnRun, i).id, error))
      return FALSE;
  return transaction != NULL && tps_transaction_commit (transaction, error);
}
