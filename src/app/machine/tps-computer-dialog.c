/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "tps-computer-dialog.h"

#include "tps-memory-rows.h"
#include "tps-pick-row.h"
#include "tps-rows.h"
#include "tps-support.h"
#include "tps-undo.h"

#include <glib/gi18n.h>

static const TpsHost modest_host = { 32, TPS_MODEST_RAM_GBS };

static gboolean
save (TpsForm *form, gpointer state, GError **error)
{
  TpsCard *card = tps_pick_row_get (tps_form_find (form, "card"));
  guint count = (guint) adw_spin_row_get_value (tps_form_find (form, "count"));
  TpsBuild build = { .cpu_only = TRUE }, before;

  if (card != NULL)
    build =
        tps_build_of_card (card, tps_card_can_be_multiplied (tps_card_get_spec (card)) ? count : 1);
  /* Detection can find cards of several kinds, of which the form shows the first. */
  if (card != NULL && tps_state_get_own_build (state, &before) && before.n_parts > 1
      && before.parts[0].card == build.parts[0].card && before.parts[0].count == count)
    build = before;
  build.host = tps_form_get_memory (form, tps_state_get_catalog (state));
  tps_own_computer (state, &build);
  return TRUE;
}

static void
show_what_applies (TpsForm *form)
{
  TpsCard *card = tps_pick_row_get (tps_form_find (form, "card"));
  const TpsCardSpec *spec = card != NULL ? tps_card_get_spec (card) : NULL;

  gtk_widget_set_visible (tps_form_find (form, "count"),
                          spec != NULL && tps_card_can_be_multiplied (spec));
  gtk_widget_set_visible (
      gtk_widget_get_ancestor (tps_form_find (form, "ram-size"), ADW_TYPE_PREFERENCES_GROUP),
      spec == NULL || !spec->unified);
}

static void
detect (TpsForm *form)
{
  GtkWidget *shell = GTK_WIDGET (tps_shell_of (form));

  adw_dialog_close (ADW_DIALOG (form));
  gtk_widget_activate_action (shell, "win.this-machine", NULL);
}

static void
own_again (TpsShell *shell, gpointer build)
{
  tps_state_set_own_build (tps_state_of (shell), build);
}

static void
forget (TpsForm *form)
{
  TpsShell *shell = tps_shell_of (form);
  TpsBuild own;

  adw_dialog_close (ADW_DIALOG (form));
  if (!tps_state_get_own_build (tps_state_of (shell), &own))
    return;
  tps_state_set_own_build (tps_state_of (shell), NULL);
  tps_offer_undo (shell, _ ("Your computer was forgotten"), own_again, g_memdup2 (&own, sizeof own),
                  g_free);
}

static void
add_action_row (TpsForm *form, const char *title, const char *icon_name,
                void (*activated) (TpsForm *form))
{
  AdwActionRow *row = tps_row_page_add (tps_form_get_page (form), tps_row_new (title, NULL));

  tps_row_set_link (row, icon_name, NULL, NULL);
  g_signal_connect_object (row, "activated", G_CALLBACK (activated), form, G_CONNECT_SWAPPED);
}

static void
present (GSimpleAction *action, GVariant *parameter, gpointer shell)
{
  TpsState *state = tps_state_of (shell);
  TpsForm *form = tps_form_new (_ ("Your Computer"), _ ("_Save"), save, state, NULL);
  TpsPickRow *card_row =
      tps_pick_row_new (TPS_TYPE_CARD, _ ("Graphics Card or Mac"), _ ("No graphics card"));
  GtkWidget *count_row = adw_spin_row_new_with_range (1, TPS_MACHINE_MAX_CARDS, 1);
  TpsBuild own = { 0 };
  gboolean has_own = tps_state_get_own_build (state, &own);
  TpsHost host =
      tps_build_get_host (&own, has_own ? &tps_state_get_scenario (state)->host : &modest_host);

  add_action_row (form, _ ("Detect This Machine"), "go-next-symbolic", detect);
  tps_row_page_add_group (tps_form_get_page (form), NULL, NULL);
  tps_form_add (form, "card", card_row);
  adw_preferences_row_set_title (tps_form_add (form, "count", count_row), _ ("How Many"));
  if (own.n_parts > 0)
    {
      tps_pick_row_set (card_row, tps_build_get_card (&own, 0));
      adw_spin_row_set_value (ADW_SPIN_ROW (count_row), own.parts[0].count);
    }
  tps_form_add_memory (form, tps_state_get_catalog (state), &host);
  if (has_own)
    {
      tps_row_page_add_group (tps_form_get_page (form), NULL, NULL);
      add_action_row (form, _ ("Forget This Computer"), "user-trash-symbolic", forget);
    }
  show_what_applies (form);
  g_signal_connect_object (card_row, "notify::selected", G_CALLBACK (show_what_applies), form,
                           G_CONNECT_SWAPPED);
  tps_form_present (form, shell);
}

void
tps_computer_dialog_install (TpsShell *shell)
{
  g_action_map_add_action_entries (G_ACTION_MAP (shell),
                                   &(GActionEntry){ "your-computer", present }, 1, shell);
  tps_shell_add_menu_item (shell, TPS_MENU_MAIN, _ ("Your _Computer…"), "win.your-computer");
}
