/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-import-outcome.h"

#include <glib/gi18n.h>

#define MAX_NOTES 8

static void
announce_one (TpsShell *shell, TpsChange change, const char *name, const char *action,
              const char *id)
{
  AdwToast *toast = tps_toast (shell,
                               change == TPS_CHANGE_ADDED     ? _ ("“%s” added")
                               : change == TPS_CHANGE_UPDATED ? _ ("“%s” updated")
                                                              : _ ("“%s” is unchanged"),
                               name);

  tps_toast_set_link (toast, _ ("_Show"), action, id);
}

static void
show_notes (TpsShell *shell, const GPtrArray *notes)
{
  g_autoptr (GString) body = g_string_new (NULL);

  for (guint i = 0; i < MIN (notes->len, MAX_NOTES); i++)
    g_string_append_printf (body, "%s\n\n", (const char *) notes->pdata[i]);
  if (notes->len > MAX_NOTES)
    g_string_append_printf (body, ngettext ("and %u more", "and %u more", notes->len - MAX_NOTES),
                            notes->len - MAX_NOTES);
  tps_alert (shell, _ ("Imported with Remarks"), g_strchomp (body->str));
}

static gboolean
store_import (TpsStore *store, gpointer import, GError **error)
{
  return tps_import_store (import, store, error);
}

static void
announce_import (TpsShell *shell, gpointer data)
{
  TpsImport *import = data;

  if (import->models->len + import->cards->len != 1)
    tps_toast (shell, _ ("Added: %u. Updated: %u. Unchanged: %u."),
               tps_import_count (import, TPS_CHANGE_ADDED),
               tps_import_count (import, TPS_CHANGE_UPDATED),
               tps_import_count (import, TPS_CHANGE_UNCHANGED));
  else if (import->cards->len == 1)
    {
      const TpsCardChange *card = &g_array_index (import->cards, TpsCardChange, 0);

      announce_one (shell, card->change, card->record.name, "win.show-card", card->record.spec.id);
    }
  else
    {
      const TpsModelChange *model = &g_array_index (import->models, TpsModelChange, 0);

      gtk_widget_activate_action (GTK_WIDGET (shell), "win.set-model", "s",
                                  model->entry.record.spec.id);
      announce_one (shell, model->change, model->entry.record.name, "win.show-model",
                    model->entry.record.spec.id);
    }
  if (import->notes->len > 0)
    show_notes (shell, import->notes);
}

const TpsWrite tps_import_write = { store_import, announce_import,
                                    (GDestroyNotify) tps_import_free };
const TpsWrite tps_borrowed_import_write = { store_import, announce_import };
