/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-machine-dialog.h"

#include "tps-form.h"
#include "tps-machine.h"
#include "tps-memory-rows.h"
#include "tps-pick-row.h"
#include "tps-progress.h"
#include "tps-rows.h"
#include "tps-units.h"

#include <glib/gi18n.h>

static void
on_card_chosen (TpsPickRow *row, GParamSpec *property, TpsSlot *slot)
{
  slot->card = tps_pick_row_get (row);
}

static void
on_counts_changed (AdwSwitchRow *row, GParamSpec *property, TpsSlot *slot)
{
  slot->counts = adw_switch_row_get_active (row);
}

static char *
describe_memory (const TpsDevice *device)
{
  g_autofree char *memory = tps_format_gib (device->memory_gib);
  g_autofree char *usable = tps_format_gib (device->usable_gib);

  if (memory == NULL || usable == NULL)
    return g_steal_pointer (&memory);
  return g_strdup_printf (device->integrated
                              ? _ ("Integrated graphics, which may use %1$s of the system’s %2$s")
                              : _ ("Programs may use %1$s of its %2$s"),
                          usable, memory);
}

static void
add_slot (TpsRowPage *page, const TpsMachine *machine, TpsSlot *slot)
{
  g_autofree char *memory = describe_memory (slot->device);
  g_autofree char *description = tps_join_parts (memory, tps_slot_get_remark (slot, machine));
  TpsPickRow *card_row = tps_pick_row_new (TPS_TYPE_CARD, _ ("In the Catalogue"), _ ("Not chosen"));

  for (guint i = 0; i < slot->candidates->len; i++)
    tps_pick_row_offer (card_row, slot->candidates->pdata[i]);
  tps_pick_row_set (card_row, slot->card);
  g_signal_connect (card_row, "notify::selected", G_CALLBACK (on_card_chosen), slot);

  tps_row_page_add_group (page, tps_device_get_name (slot->device), description);
  tps_row_page_add (page, card_row);
  if (machine->n_slots > 1)
    g_signal_connect (
        tps_row_page_add (page, g_object_new (ADW_TYPE_SWITCH_ROW, "title", _ ("Run Models on It"),
                                              "active", slot->counts, NULL)),
        "notify::active", G_CALLBACK (on_counts_changed), slot);
}

typedef struct
{
  GArray *parts;
  TpsHost host;
} Computer;

static void
computer_free (gpointer computer)
{
  g_array_unref (((Computer *) computer)->parts);
  g_free (computer);
}

static gboolean
store_parts (TpsStore *store, gpointer computer, GError **error)
{
  return tps_machine_parts_save (store, ((Computer *) computer)->parts, error);
}

static void
own_parts (TpsShell *shell, gpointer data)
{
  const Computer *computer = data;
  TpsState *state = tps_state_of (shell);
  TpsBuild build = tps_machine_parts_apply (computer->parts, tps_state_get_catalog (state));
  g_autofree char *view = g_settings_get_string (tps_state_get_settings (state), "view");

  build.host = computer->host;
  tps_own_computer (state, &build);
  if (!g_str_equal (view, "advice"))
    tps_show_view (shell, "models");
}

static gboolean
use_machine (TpsForm *form, gpointer machine, GError **error)
{
  static const TpsWrite write = { store_parts, own_parts, computer_free };
  Computer computer = { tps_machine_dup_parts (machine, error),
                        tps_form_get_memory (form, tps_state_get_catalog (tps_state_of (form))) };

  return computer.parts != NULL
         && tps_form_write (form, &write, g_memdup2 (&computer, sizeof computer));
}

static gpointer
probe (gconstpointer unused, GCancellable *cancellable)
{
  return tps_probe_new ();
}

static void
offer_machine (gpointer shell, gpointer found)
{
  TpsState *state = tps_state_of (shell);
  g_autoptr (GArray) saved = tps_machine_parts_load (tps_state_get_store (state), NULL);
  TpsMachine *machine = tps_machine_new (found, tps_state_get_catalog (state), saved);
  TpsForm *form;

  if (machine->n_slots == 0)
    {
      tps_alert (shell, _ ("No Graphics Card Found"), tps_machine_explain_absence (machine));
      tps_machine_free (machine);
      return;
    }
  form = tps_form_new (_ ("This Machine"), _ ("_Use"), use_machine, machine,
                       (GDestroyNotify) tps_machine_free);
  for (gboolean counts = TRUE; counts >= FALSE; counts--)
    for (guint i = 0; i < machine->n_slots; i++)
      if (machine->slots[i].counts == counts)
        add_slot (tps_form_get_page (form), machine, &machine->slots[i]);
  /* The kind of memory cannot be read without privileges. */
  tps_form_add_memory (form, tps_state_get_catalog (state),
                       &(TpsHost){ machine->probe->ram_gib, TPS_MODEST_RAM_GBS });
  tps_form_present (form, shell);
}

static void
detect (GSimpleAction *action, GVariant *parameter, gpointer shell)
{
  static const TpsJob job = { probe, offer_machine, NULL, (GDestroyNotify) tps_probe_free };

  tps_run_with_progress (shell, _ ("Looking for Graphics Cards"), &job, NULL, NULL);
}

void
tps_machine_dialog_install (TpsShell *shell)
{
  g_action_map_add_action_entries (G_ACTION_MAP (shell), &(GActionEntry){ "this-machine", detect },
                                   1, shell);
  tps_shell_add_menu_item (shell, TPS_MENU_ADD_CARDS, _ ("_Detect This Machine…"),
                           "win.this-machine");
}
