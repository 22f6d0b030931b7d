/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-import-output.h"

#include "tps-units.h"

#include <math.h>

static void
put_change (TpsCall *call, TpsSheet *sheet, TpsChange change)
{
  const char *labels[] = { [TPS_CHANGE_ADDED] = C_ ("import", "Added"),
                           [TPS_CHANGE_UPDATED] = C_ ("import", "Updated"),
                           [TPS_CHANGE_UNCHANGED] = C_ ("import", "Unchanged") };

  tps_sheet_put_text (sheet,
                      call->format == TPS_SHEET_TABLE ? labels[change] : tps_change_id (change));
}

static void
put_model (TpsCall *call, TpsSheet *sheet, const TpsModelChange *change)
{
  const TpsModelSpec *spec = &change->entry.record.spec;
  TpsModel *built_in = tps_catalog_find_built_in_model (tps_call_get_catalog (call), spec->id);
  const TpsShape *shape = change->entry.has_shape ? &change->entry.architecture.shape
                          : built_in != NULL      ? tps_model_get_spec (built_in)->shape
                                                  : NULL;

  tps_sheet_put_text (sheet, change->entry.record.name);
  tps_put_figure (sheet, call->format, spec->parameters, tps_format_parameters);
  tps_put_figure (sheet, call->format,
                  change->entry.has_shape ? shape->computed_active_parameters
                                          : spec->active_parameters,
                  tps_format_parameters);
  tps_put_figure (sheet, call->format, shape != NULL ? shape->layers : NAN, tps_format_count);
  tps_sheet_put_text (sheet, shape != NULL ? shape->family : NULL);
  tps_sheet_put_text (sheet, spec->file.quant_name);
  tps_put_figure (sheet, call->format,
                  spec->file.tensor_bytes > 0 ? spec->file.tensor_bytes / TPS_GIB : NAN,
                  tps_format_gib);
  tps_sheet_put_number (sheet, spec->file.tensor_bytes > 0 ? spec->file.tensor_bytes : NAN);
  tps_sheet_put_text (sheet, spec->id);
  put_change (call, sheet, change->change);
}

static void
list_models (TpsCall *call, TpsSheet *sheet, GArray *changes, gboolean only_changed)
{
  tps_sheet_add_column (sheet, "model", _ ("Model"));
  tps_sheet_add_column (sheet, "parameters", _ ("Parameters"));
  tps_sheet_add_column (sheet, "active_parameters", _ ("Active"));
  tps_sheet_add_column (sheet, "layers", _ ("Layers"));
  tps_sheet_add_column (sheet, "family", NULL);
  tps_sheet_add_column (sheet, "quant", NULL);
  tps_sheet_add_column (sheet, "file_gib", _ ("File"));
  tps_sheet_add_column (sheet, "tensor_bytes", NULL);
  tps_sheet_add_column (sheet, "model_id", _ ("Model Id"));
  tps_sheet_add_column (sheet, "change", _ ("Change"));
  for (guint i = 0; i < changes->len; i++)
    if (!only_changed || g_array_index (changes, TpsModelChange, i).change != TPS_CHANGE_UNCHANGED)
      put_model (call, sheet, &g_array_index (changes, TpsModelChange, i));
}

static void
list_cards (TpsCall *call, TpsSheet *sheet, GArray *changes, gboolean only_changed)
{
  tps_sheet_add_column (sheet, "card", _ ("Card"));
  tps_sheet_add_column (sheet, "vendor", _ ("Vendor"));
  tps_sheet_add_column (sheet, "memory_gib", _ ("Memory"));
  tps_sheet_add_column (sheet, "bandwidth_gbs", _ ("Bandwidth"));
  tps_sheet_add_column (sheet, "released", NULL);
  tps_sheet_add_column (sheet, "card_id", _ ("Card Id"));
  tps_sheet_add_column (sheet, "change", _ ("Change"));
  for (guint i = 0; i < changes->len; i++)
    {
      const TpsCardChange *card = &g_array_index (changes, TpsCardChange, i);

      if (only_changed && card->change == TPS_CHANGE_UNCHANGED)
        continue;
      tps_sheet_put_text (sheet, card->record.name);
      tps_sheet_put_text (sheet, card->record.spec.vendor_name);
      tps_put_figure (sheet, call->format, card->record.spec.memory_gib, tps_format_gib);
      tps_put_figure (sheet, call->format, card->record.spec.bandwidth_gbs, tps_format_gbs);
      tps_sheet_put_text (sheet, card->record.spec.released);
      tps_sheet_put_text (sheet, card->record.spec.id);
      put_change (call, sheet, card->change);
    }
}

/* Prints once the disk has taken the change, and commits last: so a full disk prints nothing, and
 * output that cannot be written stores nothing. */
gboolean
tps_call_finish_import (TpsCall *call, TpsImport *import, TpsImportOutput output, GError **error)
{
  g_autoptr (TpsSheet) sheet =
      output == TPS_OUTPUT_ONE ? tps_sheet_new_record () : tps_sheet_new ();
  guint n_added = tps_import_count (import, TPS_CHANGE_ADDED);
  guint n_updated = tps_import_count (import, TPS_CHANGE_UPDATED);
  gboolean only_changed = output == TPS_OUTPUT_CHANGED && call->format == TPS_SHEET_TABLE;
  g_autoptr (TpsTransaction) transaction = NULL;

  if (n_added + n_updated > 0 && !tps_call_has (call, "dry-run"))
    {
      transaction = tps_store_begin (tps_call_get_store (call), error);
      if (transaction == NULL || !tps_import_store (import, tps_call_get_store (call), error)
          || !tps_transaction_flush (transaction, error))
        return FALSE;
    }
  if (import->cards->len > 0)
    list_cards (call, sheet, import->cards, only_changed);
  else
    list_models (call, sheet, import->models, only_changed);
  if (!tps_call_print_sheet (call, sheet, error)
      || (transaction != NULL && !tps_transaction_commit (transaction, error)))
    return FALSE;

  for (guint i = 0; i < import->notes->len; i++)
    tps_note ("%s", (const char *) import->notes->pdata[i]);
  if (output != TPS_OUTPUT_ONE)
    tps_note (_ ("Added: %u. Updated: %u. Unchanged: %u."), n_added, n_updated,
              tps_import_count (import, TPS_CHANGE_UNCHANGED));
  if (tps_call_has (call, "dry-run"))
    tps_note ("%s", _ ("This was a dry run: nothing was stored."));
  return TRUE;
}
